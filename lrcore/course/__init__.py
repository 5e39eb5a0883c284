"""The lessons. Python computes each scene, and one browser player shows it, in the dashboard or the pack."""
