"""Owners' packs."""

from typing import Any

from domain.kernel.ruleset import Ruleset
from service.errors import Invalid


def choices(caller: str | None, ruleset: Ruleset[Any, Any]) -> list[tuple[str, str]]:
    """The id and name of each pack that the caller can start a game with, the starter pack first."""
    return [("starter", "Starter pack")]


def chosen(caller: str | None, ruleset: Ruleset[Any, Any], pack_id: str | None) -> Any:
    """The newest version of one of the caller's packs; with None, the starter pack."""
    if pack_id not in (None, "starter"):
        raise Invalid("There is no such pack. Leave it out to play with the starter pack.", "pack")
    return ruleset.starter_pack()
