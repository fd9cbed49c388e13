"""The three kinds of step, and what a player can do with a turn."""

from typing import Generic, TypeVar

from msgspec import Struct

from domain.games.adventure_land.content.schema import Pack
from domain.games.adventure_land.state import State
from domain.kernel.steps import Chance, Choice, Label, Play, Step

T = TypeVar("T")

GamePlay = Play[State, Pack]
AnyStep = Step[State, Pack]


class Rule(Step[State, Pack], frozen=True, omit_defaults=True):
    """A step that needs neither a player nor luck."""


class Ask(Choice[State, Pack, T], Generic[T], frozen=True, omit_defaults=True):
    """A decision."""


class Draw(Chance[State, Pack], frozen=True, omit_defaults=True):
    """A roll or a draw."""


class DrawTile(Draw, frozen=True):
    """A draw of a sword, a herb or a creature."""

    def face_name(self, pack: Pack, face: str) -> str:
        return f"{pack.name_of(face)} ({'' if face in pack.points else '+'}{pack.strength[face]})"

    def face_icons(self, pack: Pack, face: str) -> tuple[str, ...]:
        return (icon,) if (icon := pack.cards[face].icon) else ()


class Deed(Struct, frozen=True, gc=False):
    """One thing that the active player can do."""

    def label(self, state: State, pack: Pack) -> Label:
        raise NotImplementedError

    def do(self, play: GamePlay) -> None:
        raise NotImplementedError


def piece_at(place: str) -> str:
    """What is touched on the board."""
    return f"place:{place}"
