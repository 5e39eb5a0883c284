"""What the cells mean: gaps, numbers, dates and spellings."""
