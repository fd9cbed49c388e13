"""Bots and their search."""
