"""A table to clean, labelled reviews."""
