"""Changes to a draft: a copy of the state that nobody else holds. Its own fields are set, and nothing below them."""

from msgspec.structs import force_setattr, replace

from domain.games.warhammer_quest.content.effects import ActionKind
from domain.games.warhammer_quest.state import Action, Enemy, Hero, State, Upshot

put = force_setattr

PLACES = {kind: place for place, kind in enumerate(ActionKind)}
"""Of each kind among a hero's actions."""


def put_hero(draft: State, seat: int, hero: Hero) -> None:
    heroes = [*draft.heroes]
    heroes[seat] = hero
    put(draft, "heroes", tuple(heroes))


def put_action(draft: State, seat: int, action: Action) -> None:
    """In the place of the hero's action of that kind."""
    heroes = [*draft.heroes]
    actions = [*heroes[seat].actions]
    actions[PLACES[action.kind]] = action
    heroes[seat] = replace(heroes[seat], actions=tuple(actions))
    put(draft, "heroes", tuple(heroes))


def in_play(state: State, enemy_id: str) -> tuple[int, Enemy]:
    """The enemy's place among them all, and the enemy."""
    place = 0
    for enemy in state.enemies:
        if enemy.id == enemy_id:
            return place, enemy
        place += 1  # noqa: SIM113
    raise LookupError(f"the enemy {enemy_id} is not in play")


def put_enemy(draft: State, place: int, enemy: Enemy) -> None:
    enemies = [*draft.enemies]
    enemies[place] = enemy
    put(draft, "enemies", tuple(enemies))


def note(draft: State, what: str, card: str, amount: int = 0) -> None:
    """Add to what the roll in hand has caused, if there is one."""
    act = draft.act
    if act is not None and act.icons is not None:
        put(draft, "act", replace(act, upshots=act.upshots + (Upshot(what, card, amount),)))  # noqa: RUF005


def end_act(draft: State) -> None:
    """An action that the quest's end cuts short is remembered only if its roll was settled."""
    act = draft.act
    put(draft, "act", None)
    if act is not None and act.icons is not None:
        latest = [*draft.last_acts, act]
        for place, earlier in enumerate(draft.last_acts):
            if earlier.seat == act.seat:
                del latest[place]
                break
        put(draft, "last_act", act)
        put(draft, "last_acts", tuple(latest))
