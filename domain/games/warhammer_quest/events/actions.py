"""One action, from the choice of its card to its end."""

from functools import lru_cache

from msgspec.structs import replace

from domain.games.warhammer_quest.content.effects import ActionKind, Effect, Verb
from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.content.wording import face_name
from domain.games.warhammer_quest.events.base import Fact, Fortune, enemy_name, hero_name
from domain.games.warhammer_quest.events.drafts import PLACES, OnAct, OnAction, OnAnything, OnTable, end_act, note, put
from domain.games.warhammer_quest.events.heroes import action_name
from domain.games.warhammer_quest.state import Act, Icons, Modifiers, State
from domain.kernel.words import count, listed

_MODIFIED = {
    Verb.DICE: "hero die",
    Verb.ENEMY_DICE: "enemy die",
    Verb.SUCCESS: "success",
    Verb.DEFENCE: "defence",
    Verb.ATTACKS: "attack icon",
    Verb.REROLL: "reroll",
    Verb.REROLL_ENEMY: "enemy reroll",
    Verb.TARGETS: "target",
}


def modifier_words(effect: Effect) -> str:
    """What an effect does to an action, to follow the name of its card."""
    if effect.verb in _MODIFIED:
        noun = _MODIFIED[effect.verb]
        amount = f"{abs(effect.amount)} defence" if noun == "defence" else count(abs(effect.amount), noun)
        return f"adds {amount}" if effect.amount > 0 else f"takes away {amount}"
    if effect.verb is Verb.PIERCE:
        return f"ignores {effect.amount} resilience"
    return "wards off nemesis icons" if effect.verb is Verb.WARD else "makes the attack ranged"


def icon_words(icons: Icons) -> str:
    ours = [count(icons.successes, "success"), *([f"{icons.defence} defence"] if icons.defence else [])]
    theirs = [*([count(icons.attacks, "enemy attack")] if icons.attacks else []), *["a nemesis icon"] * icons.nemesis]
    return listed(ours + theirs)


@lru_cache(maxsize=1024)
def _modified(modifiers: Modifiers, verb: Verb, amount: int) -> Modifiers:
    return replace(modifiers, **{verb.value: getattr(modifiers, verb) + amount})


def _without(dice: tuple[str, ...], places: tuple[int, ...]) -> tuple[str, ...]:
    return tuple([face for place, face in enumerate(dice) if place not in places])


class ActionChosen(OnAction, Fact, frozen=True):
    seat: int
    kind: ActionKind

    def amend(self, draft: State) -> State:
        action = draft.heroes[self.seat].actions[PLACES[self.kind]]
        put(action, "exhausted", True)
        put(draft, "act", Act(self.seat, self.kind, action.card))
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{hero_name(state, pack, self.seat)} chooses {action_name(state, pack, self.seat, self.kind)}."


class HeroAided(OnAct, Fact, frozen=True):
    seat: int

    def amend(self, draft: State) -> State:
        put(draft.hand, "aided", self.seat)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{hero_name(state, pack, state.hand.seat)} aids {hero_name(state, pack, self.seat)}."


class EnemyTargeted(OnAct, Fact, frozen=True):
    enemy: str

    def amend(self, draft: State) -> State:
        act = draft.hand
        put(act, "targets", (*act.targets, self.enemy))
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{hero_name(state, pack, state.hand.seat)} targets {enemy_name(state, pack, self.enemy)}."


class TokensSpent(OnAnything, Fact, frozen=True):
    amount: int

    def amend(self, draft: State) -> State:
        act = draft.hand
        action = draft.heroes[act.seat].actions[PLACES[act.kind]]
        put(action, "tokens", action.tokens - self.amount)
        put(act, "spent", self.amount)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{hero_name(state, pack, state.hand.seat)} spends {count(self.amount, 'success token')}."


class ActionModified(OnAct, Fact, frozen=True):
    verb: Verb
    amount: int
    cause: str

    def amend(self, draft: State) -> State:
        act = draft.act
        assert act is not None
        put(act, "modifiers", _modified(act.modifiers, self.verb, self.amount))
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{pack.name_of(self.cause)} {modifier_words(Effect(self.verb, self.amount))}."


class HeroDiceRolled(OnAct, Fortune, frozen=True):
    criticals: bool = False
    """Whether these are the new rolls of criticals."""
    replaced: tuple[int, ...] = ()
    """The places of the dice that an effect rerolled."""

    def amend(self, draft: State) -> State:
        act = draft.act
        assert act is not None
        if self.replaced:
            put(act, "hero_dice", _without(act.hero_dice, self.replaced))
            put(act, "modifiers", replace(act.modifiers, reroll=0))
        if self.criticals:
            put(act, "exploded", act.exploded + len(self.outcomes))
        put(act, "hero_dice", act.hero_dice + self.outcomes)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        how = "rolls again for the critical" if self.criticals else "rerolls" if self.replaced else "rolls"
        faces = ", ".join(face_name(pack.hero_face[face]) for face in self.outcomes)
        return f"{hero_name(state, pack, state.hand.seat)} {how}: {faces}."


class EnemyDiceRolled(OnAct, Fortune, frozen=True):
    replaced: tuple[int, ...] = ()

    def amend(self, draft: State) -> State:
        act = draft.act
        assert act is not None
        if self.replaced:
            put(act, "enemy_dice", _without(act.enemy_dice, self.replaced))
            put(act, "modifiers", replace(act.modifiers, reroll_enemy=0))
        put(act, "enemy_dice", act.enemy_dice + self.outcomes)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        faces = ", ".join(face_name(pack.enemy_face[face]) for face in self.outcomes)
        dice = "die shows" if len(self.outcomes) == 1 else "dice show"
        return f"The {'rerolled ' if self.replaced else ''}enemy {dice}: {faces}."


class RollSettled(OnAct, Fact, frozen=True):
    icons: Icons

    def amend(self, draft: State) -> State:
        assert draft.act is not None
        put(draft.act, "icons", self.icons)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"In all: {icon_words(self.icons)}."


class EnemiesStruck(OnAct, Fact, frozen=True):
    seat: int
    cards: tuple[str, ...]
    attack: int
    defence: int = 0

    def amend(self, draft: State) -> State:
        for card in self.cards:
            note(draft, "struck", card)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        strike = f"{listed(map(pack.name_of, self.cards))} {'strikes' if len(self.cards) == 1 else 'strike'}"
        blocked = f"; defence stops {'it all' if self.defence >= self.attack else self.defence}" if self.defence else ""
        return f"{strike} {hero_name(state, pack, self.seat)} for {self.attack}{blocked}."


class NemesisStirred(OnAct, Fact, frozen=True):
    card: str

    def amend(self, draft: State) -> State:
        note(draft, "nemesis", self.card)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"The nemesis icon rouses {pack.name_of(self.card)}."


class ActionEnded(OnTable, Fact, frozen=True):
    def amend(self, draft: State) -> State:
        end_act(draft)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{hero_name(state, pack, state.hand.seat)}'s {state.hand.kind} action ends."
