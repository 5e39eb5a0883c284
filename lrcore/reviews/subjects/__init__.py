"""What each clause of a review is about, and whether it complains or praises."""
