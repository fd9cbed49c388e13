"""Notices: who is called to a game, when, with what words and by which channels."""
