"""Where a game began, which tells its copies from other games."""

from collections.abc import Iterable

from events.records import GameCreated, Imported, Record


def origin_of(records: Iterable[Record]) -> int | None:
    """The number of the record that gave it a first host. A site's sample has none, so each copy is a new game."""
    return next((one.no for one in records if one.by and isinstance(one.entry, GameCreated | Imported)), None)
