"""The pictures of the lessons, one module for each page."""
