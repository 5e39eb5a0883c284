"""What the lessons compute, one module for each page."""
