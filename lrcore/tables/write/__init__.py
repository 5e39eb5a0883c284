"""Tables to CSV and Excel."""
