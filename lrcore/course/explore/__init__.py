"""One model of reviews, seen four ways at once."""
