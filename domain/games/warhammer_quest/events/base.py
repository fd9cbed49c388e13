"""What the events share: their two kinds, small changes to the state, and names for sentences."""

from typing import Any

from msgspec.structs import replace

from domain.games.warhammer_quest.content.effects import ActionKind
from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.events.drafts import end_act, note, put_action, put_hero, with_own_act
from domain.games.warhammer_quest.state import State
from domain.kernel.event import Event, Outcome

FACE_DOWN = "a face-down enemy"


class Fact(Event[State, Pack], frozen=True, omit_defaults=True):
    """Something that happened by a rule or a choice."""


class Fortune(Outcome[State, Pack], frozen=True, omit_defaults=True):
    """A roll or a draw."""


def with_hero(state: State, seat: int, **changes: Any) -> State:
    put_hero(draft := replace(state), seat, replace(state.heroes[seat], **changes))
    return draft


def with_action(state: State, seat: int, kind: ActionKind, **changes: Any) -> State:
    put_action(draft := replace(state), seat, replace(state.heroes[seat].action(kind), **changes))
    return draft


def with_enemy(state: State, enemy_id: str, **changes: Any) -> State:
    return replace(state, enemies=tuple([replace(e, **changes) if e.id == enemy_id else e for e in state.enemies]))


def with_act(state: State, **changes: Any) -> State:
    return replace(state, act=replace(state.hand, **changes))


def act_ended(state: State) -> State:
    end_act(draft := replace(state))
    return draft


def noting(state: State, what: str, card: str, amount: int = 0) -> State:
    note(draft := with_own_act(state), what, card, amount)
    return draft


def hero_name(state: State, pack: Pack, seat: int) -> str:
    return next((pack.name_of(hero.card) for hero in state.heroes if hero.seat == seat), f"Seat {seat + 1}")


def enemy_name(state: State, pack: Pack, enemy_id: str) -> str:
    enemy = state.enemy(enemy_id)
    return pack.name_of(enemy.card) if enemy and enemy.card else FACE_DOWN


def because(pack: Pack, cause: str | None) -> str:
    """The end of a sentence, which names the card that brought it about."""
    return f" ({pack.name_of(cause)})." if cause else "."
