"""What the events share: their two kinds, small changes to the state, and names for sentences."""

from typing import Any

from msgspec.structs import replace

from domain.games.warhammer_quest.content.effects import ActionKind
from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.state import State, Upshot
from domain.kernel.event import Event, Outcome

FACE_DOWN = "a face-down enemy"


class Fact(Event[State, Pack], frozen=True, omit_defaults=True):
    """Something that happened by a rule or a choice."""


class Fortune(Outcome[State, Pack], frozen=True, omit_defaults=True):
    """A roll or a draw."""


def with_hero(state: State, seat: int, **changes: Any) -> State:
    heroes = list(state.heroes)
    heroes[seat] = replace(heroes[seat], **changes)
    return replace(state, heroes=tuple(heroes))


def with_action(state: State, seat: int, kind: ActionKind, **changes: Any) -> State:
    heroes = list(state.heroes)
    actions = list(heroes[seat].actions)
    for place, action in enumerate(actions):
        if action.kind is kind:
            actions[place] = replace(action, **changes)
            break
    heroes[seat] = replace(heroes[seat], actions=tuple(actions))
    return replace(state, heroes=tuple(heroes))


def with_enemy(state: State, enemy_id: str, **changes: Any) -> State:
    enemies = list(state.enemies)
    for place, enemy in enumerate(enemies):
        if enemy.id == enemy_id:
            enemies[place] = replace(enemy, **changes)
            break
    return replace(state, enemies=tuple(enemies))


def with_act(state: State, **changes: Any) -> State:
    return replace(state, act=replace(state.hand, **changes))


def act_ended(state: State) -> State:
    """An action that the quest's end cuts short is remembered only if its roll was settled."""
    act = state.act
    if act is None or act.icons is None:
        return replace(state, act=None)
    others = [earlier for earlier in state.last_acts if earlier.seat != act.seat]
    return replace(state, act=None, last_act=act, last_acts=(*others, act))


def noting(state: State, what: str, card: str, amount: int = 0) -> State:
    """Add to what the roll in hand has caused, if there is one."""
    act = state.act
    if act is None or act.icons is None:
        return state
    return replace(state, act=replace(act, upshots=(*act.upshots, Upshot(what, card, amount))))


def hero_name(state: State, pack: Pack, seat: int) -> str:
    return next((pack.name_of(hero.card) for hero in state.heroes if hero.seat == seat), f"Seat {seat + 1}")


def enemy_name(state: State, pack: Pack, enemy_id: str) -> str:
    enemy = state.enemy(enemy_id)
    return pack.name_of(enemy.card) if enemy and enemy.card else FACE_DOWN


def because(pack: Pack, cause: str | None) -> str:
    """The end of a sentence, which names the card that brought it about."""
    return f" ({pack.name_of(cause)})." if cause else "."
