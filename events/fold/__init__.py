"""Records folded into a game. No SQL runs here."""
