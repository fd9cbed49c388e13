"""The three kinds of step, the deeds of a turn, and the names of the pieces that a player touches."""

from typing import Generic, TypeVar

from msgspec import Struct

from domain.games.butkintuch.content.schema import Pack
from domain.games.butkintuch.layout import cell_name
from domain.games.butkintuch.state import State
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

    seat: int


class DrawCard(Draw, frozen=True):
    def face_name(self, pack: Pack, face: str) -> str:
        return pack.name_of(face)

    def face_icons(self, pack: Pack, face: str) -> tuple[str, ...]:
        icon = pack.cards[face].icon
        return (icon,) if icon else ()


class Deed(Struct, frozen=True, gc=False):
    """One thing that can be done in a turn."""

    def label(self, state: State, pack: Pack, seat: int) -> Label:
        raise NotImplementedError

    def do(self, play: GamePlay, seat: int) -> bool:
        """Returns whether the turn goes on."""
        raise NotImplementedError


def cell_piece(cell: int) -> str:
    return f"cell:{cell_name(cell)}"


def seat_piece(seat: int) -> str:
    return f"seat:{seat}"


def card_piece(state: State, seat: int, card: str) -> str:
    """Of two copies, the one in hand is the first to go."""
    return f"{'hand' if card in state.archaeologists[seat].hand else 'equipped'}:{card}"
