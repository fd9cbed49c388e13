"""Release 0.2's bases for a Warhammer Quest event that changes a draft in place. No event of the game uses them.

Such an event writes `amend`, and names first among its bases the parts that it changes. From that base it gets an
`evolve` which copies those parts alone.
"""

from typing import Any

from msgspec.structs import force_setattr, replace

from domain.games.warhammer_quest.content.effects import ActionKind
from domain.games.warhammer_quest.state import Act, Action, Enemy, Hero, State, Upshot

put = force_setattr

PLACES = {kind: place for place, kind in enumerate(ActionKind)}
"""Of each kind among a hero's actions."""


class OnTable:
    """Changes the state's own fields."""

    __slots__ = ()

    def evolve(self: Any, state: State) -> Any:
        return self.amend(replace(state))


class OnAct:
    """Changes the action in hand too, as do the three below."""

    __slots__ = ()

    def evolve(self: Any, state: State) -> Any:
        return self.amend(with_own_act(state))


class OnHero:
    """Changes the hero in its `seat`."""

    __slots__ = ()

    def evolve(self: Any, state: State) -> Any:
        put_hero(draft := with_own_act(state), self.seat, replace(state.heroes[self.seat]))
        return self.amend(draft)


class OnAction:
    """Changes the action card of its `seat` and `kind`."""

    __slots__ = ()

    def evolve(self: Any, state: State) -> Any:
        put_action(draft := with_own_act(state), self.seat, replace(state.heroes[self.seat].actions[PLACES[self.kind]]))
        return self.amend(draft)


class OnEnemy:
    """Changes its `enemy`."""

    __slots__ = ()

    def evolve(self: Any, state: State) -> Any:
        draft, enemies = with_own_act(state), [*state.enemies]
        for place, enemy in enumerate(enemies):
            if enemy.id == self.enemy:
                enemies[place] = replace(enemy)
        put(draft, "enemies", tuple(enemies))
        return self.amend(draft)


class OnAnything:
    """Changes any part. It copies them all, so it suits an event that comes less than once a turn."""

    __slots__ = ()

    def evolve(self: Any, state: State) -> Any:
        return self.amend(draft_for_fold(state))


def draft_for_fold(self: State) -> State:
    """A copy whose own fields, action in hand, heroes, action cards and enemies nobody else holds."""
    heroes = [replace(hero, actions=tuple(map(replace, hero.actions))) for hero in self.heroes]
    enemies = tuple(map(replace, self.enemies))
    return replace(self, act=self.act and replace(self.act), heroes=tuple(heroes), enemies=enemies)


def with_own_act(state: State) -> State:
    return replace(state) if state.act is None else replace(state, act=replace(state.act))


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


def in_play(state: State, enemy_id: str) -> Enemy:
    for enemy in state.enemies:
        if enemy.id == enemy_id:
            return enemy
    raise LookupError(f"the enemy {enemy_id} is not in play")


def note(draft: State, what: str, card: str, amount: int = 0) -> None:
    """Add to what the roll in hand has caused, if there is one."""
    act = draft.act
    if act is not None and act.icons is not None:
        put(act, "upshots", act.upshots + (Upshot(what, card, amount),))  # noqa: RUF005


def end_act(draft: State) -> None:
    """An action that the quest's end cuts short is remembered only if its roll was settled."""
    act = draft.act
    put(draft, "act", None)
    if act is not None and act.icons is not None:
        others: tuple[Act, ...] = ()
        for earlier in draft.last_acts:
            if earlier.seat != act.seat:
                others += (earlier,)
        put(draft, "last_act", act)
        put(draft, "last_acts", others + (act,))  # noqa: RUF005
