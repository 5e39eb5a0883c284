"""What the playground and the lessons compute."""
