"""Stored work: documents of any kind, and the list of them."""
