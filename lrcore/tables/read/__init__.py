"""Bytes to cells of text."""
