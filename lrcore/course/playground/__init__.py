"""From the playground's settings to recorded runs."""
