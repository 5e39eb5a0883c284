"""What every report is built on."""
