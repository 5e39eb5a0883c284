"""Printable exercises whose numbers follow from a student's number, and their key."""
