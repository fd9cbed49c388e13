"""The rules: a kernel that all games share, and one package per game."""
