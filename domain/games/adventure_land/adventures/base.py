"""The points at which an adventure can change the base game. What stands here is the base game's own rule."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from domain.games.adventure_land.content.schema import Pack
from domain.games.adventure_land.rules.base import AnyStep, Deed, GamePlay
from domain.games.adventure_land.state import Adventurer, Ending, Party, State

_NO_DEEDS: Mapping[str, Deed] = {}


class Adventure:
    id: ClassVar[str]
    title: ClassVar[str]
    cooperative: ClassVar[bool] = False
    most_swords: ClassVar[int] = 3
    most_swords_for_giant: ClassVar[int] = 3
    has_deck: ClassVar[bool] = True
    cards_aside: ClassVar[int] = 0
    """Terrain cards that are never turned over."""
    has_supers: ClassVar[bool] = False
    has_troops: ClassVar[bool] = False
    shares_fields: ClassVar[bool] = False
    """Whether `may_join` is ever true."""
    passes_sprite: ClassVar[bool] = False
    carries_gold: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        _BY_ID[cls.id] = cls()

    def set_up(self, play: GamePlay) -> None:
        """Before any terrain card is turned over."""

    def fog_card(self, state: State, field: str) -> AnyStep | None:
        """What happens in place of a new creature."""
        return None

    def barred(self, state: State) -> str | None:
        """A field on which no ordinary move ends."""
        return None

    def may_join(self, state: State, pack: Pack, party: Party, others: Party) -> bool:
        """Whether a move may end where `others` stand."""
        return False

    def purchases(self, state: State, seat: int) -> Mapping[str, Deed]:
        return _NO_DEEDS

    def errands(self, state: State, party: Party, in_line: Callable[[Party, str], bool]) -> Mapping[str, Deed]:
        """What a party can do besides its ordinary moves."""
        return _NO_DEEDS

    def acts_in_secret(self, state: State, seat: int) -> bool:
        """Whether the seat may have an errand that the others cannot see."""
        return False

    def reward(self, state: State, pack: Pack, party: Party, field: str) -> str | None:
        """For a move's label: what it earns besides what lies on the field."""
        return None

    def drowned_by(self, state: State, pack: Pack, party: Party, field: str) -> Party:
        """For a move's label: those whom it will cost their lives."""
        return ()

    def after_move(self, play: GamePlay, party: Party, field: str) -> None:
        """Before the party, given as it stood, meets what is on the field."""

    def after_gain(self, play: GamePlay, seat: int) -> None:
        """Once a seat has moved, or has been joined by a companion."""

    def after_victory(self, play: GamePlay) -> None:
        """Once a fight has been won."""

    def ending(self, state: State, pack: Pack) -> Ending | None:
        """Asked before each move, and after a turn's last."""
        return None

    def is_out_of_time(self, state: State) -> bool:
        """Asked between turns."""
        return state.idle >= state.seats and not self.cards_left(state)

    def last_ending(self, state: State, pack: Pack) -> Ending:
        """How the game ends when it is out of time."""
        raise NotImplementedError

    def score(self, state: State, pack: Pack, seat: int) -> dict[str, int]:
        """Victory points as things stand, by what they are for."""
        return {}

    def swords_against(self, *, giant: bool) -> int:
        return self.most_swords_for_giant if giant else self.most_swords

    def cards_left(self, state: State) -> int:
        return len(state.deck) - self.cards_aside

    def gold_of(self, state: State, adventurer: Adventurer) -> int:
        """What he can spend in a fight."""
        return adventurer.gold if self.carries_gold else state.players[adventurer.seat].gold


_BY_ID: dict[str, Adventure] = {}


def adventure_named(adventure_id: str) -> Adventure:
    return _BY_ID[adventure_id]


def adventure_of(state: State) -> Adventure:
    return _BY_ID[state.adventure]


def creature_points(state: State, pack: Pack, seat: int) -> int:
    return sum([pack.points[card] for card in state.players[seat].defeated])
