"""Logistic regression from scratch, in NumPy only."""
