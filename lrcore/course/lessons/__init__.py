"""One module for each lesson: its controls, what it computes and what it draws."""
