"""The analyst's work: its records, its commands and its store."""
