"""The playground's controls, and the player that replays its runs in the browser."""
