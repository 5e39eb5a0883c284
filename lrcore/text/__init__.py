"""Chinese and English text: folding, units, negation and words."""
