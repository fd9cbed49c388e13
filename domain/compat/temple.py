"""The Adventurers' warning of release 0.2."""

from domain.games.adventurers.content.schema import Pack
from domain.games.adventurers.rules.dangers import on_stopping
from domain.games.adventurers.state import State


def risk_of_stopping(state: State, pack: Pack, space: str) -> str | None:
    danger = on_stopping(state, pack, space)
    return str(danger) if danger.chance else None
