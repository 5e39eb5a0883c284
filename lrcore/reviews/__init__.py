"""Review analysis: from a shop's exports to findings that can be acted on."""
