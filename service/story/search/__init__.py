"""Finds the moves of a line by a player’s words."""
