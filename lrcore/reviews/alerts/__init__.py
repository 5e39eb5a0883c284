"""Reviews that need action today, whatever their stars."""
