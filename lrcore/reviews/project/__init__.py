"""A review project: its records, its commands and its results."""
