"""Bytes to a table, and a table to CSV or Excel."""
