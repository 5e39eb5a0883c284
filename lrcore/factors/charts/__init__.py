"""Pictures of which factors matter."""
