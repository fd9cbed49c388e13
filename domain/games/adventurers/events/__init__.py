"""The facts of a game, by the part of the temple that they concern."""
