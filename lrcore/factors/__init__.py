"""Factor analysis: which columns of a table matter, and by how much."""
