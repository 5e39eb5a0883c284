"""From a file to a table whose columns are understood, and back to a file."""
