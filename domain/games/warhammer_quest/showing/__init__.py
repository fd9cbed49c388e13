"""Builds the view of a state."""
