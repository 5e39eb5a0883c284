"""Predictions to metrics, curves and thresholds."""
