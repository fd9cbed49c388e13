"""The base of everything that a game writes to the log, and how old versions of it are read."""

from typing import Any

from msgspec import Struct


class Stored(Struct, frozen=True, tag=True, tag_field="type", gc=False):
    """Stored under its class name, or under `tag=` where the class has been renamed.

    A new field with a default needs nothing more. Any other change is a new version: the new class takes the tag
    `Name.2`, and the old class stays, with the tag `Name` and an `upcast` that returns the new one.
    """

    def upcast(self) -> Any:
        return self


def kinds_of(*bases: type[Any]) -> tuple[type[Any], ...]:
    """Every class below these, however deep."""
    below = (kind for base in bases for kind in base.__subclasses__())
    return tuple(dict.fromkeys(found for kind in below for found in (kind, *kinds_of(kind))))


def name_of(stored: Stored | type[Stored]) -> str:
    """The stable name, without its version."""
    return str(stored.__struct_config__.tag).partition(".")[0]
