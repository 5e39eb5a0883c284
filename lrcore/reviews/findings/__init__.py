"""What a scored set of reviews says."""
