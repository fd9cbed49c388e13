"""Tells a player what happened, as a person at the table would say it. Nothing here is stored."""
