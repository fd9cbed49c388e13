"""The Adventurers: a race through a temple, ahead of a boulder."""
