"""Odds ratios for a table."""
