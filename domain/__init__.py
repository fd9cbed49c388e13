"""The rules: a kernel that all games share, and one package per game."""

import domain.compat  # noqa: F401
