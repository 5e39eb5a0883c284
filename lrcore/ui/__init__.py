"""Streamlit glue: state, caches, shared widgets and small browser components."""
