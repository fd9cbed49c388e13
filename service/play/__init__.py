"""Opening a game, and playing it."""
