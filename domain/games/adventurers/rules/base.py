"""The three kinds of step, and the questions that many rules ask."""

from typing import Generic, TypeVar

from domain.games.adventurers.content.schema import Ability, Pack
from domain.games.adventurers.events.perils import Eliminated
from domain.games.adventurers.state import Doom, Player, State, Status
from domain.kernel.seats import clockwise
from domain.kernel.steps import Chance, Choice, Play, Step

T = TypeVar("T")

GamePlay = Play[State, Pack]
AnyStep = Step[State, Pack]

ABILITY = "ability"
"""The piece that is the deciding seat's ability."""


class Rule(Step[State, Pack], frozen=True, omit_defaults=True):
    """A step that needs neither a player nor luck."""


class Ask(Choice[State, Pack, T], Generic[T], frozen=True, omit_defaults=True):
    """A decision."""


class Draw(Chance[State, Pack], frozen=True, omit_defaults=True):
    """A roll or a draw."""

    def face_name(self, pack: Pack, face: str) -> str:
        return pack.name_of(face) if face in pack.cards and not face.isdigit() else face.replace("-", " ").capitalize()

    def face_icons(self, pack: Pack, face: str) -> tuple[str, ...]:
        card = pack.cards.get(face)
        return (card.icon,) if card and card.icon and not face.isdigit() else ()


def ability_of(player: Player, pack: Pack) -> Ability | None:
    """Until it has been used."""
    return None if player.spent else pack.ability[player.adventurer]


def in_order(state: State) -> list[int]:
    return clockwise(state.dicekeeper, len(state.players))


def inside(state: State) -> list[int]:
    return [seat for seat in in_order(state) if state.players[seat].status is Status.INSIDE]


def eliminate(play: GamePlay, doom: Doom, *spaces: str) -> None:
    """Everybody on these spaces."""
    for seat in inside(play.state):
        if play.state.players[seat].space in spaces:
            play.emit(Eliminated(seat, doom))
