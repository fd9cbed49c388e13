"""Tells a player what happened in the pyramid, how they stand and what they must do to win."""
