"""Enemies, from their deck to their discard pile."""

from typing import Literal

from msgspec.structs import replace

from domain.games.warhammer_quest.content.effects import Zone
from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.decks import Deck
from domain.games.warhammer_quest.events.base import Fact, Fortune, because, enemy_name, hero_name, with_enemy
from domain.games.warhammer_quest.events.drafts import OnAct, OnAnything, OnEnemy, OnTable, in_play, note, put
from domain.games.warhammer_quest.state import Enemy, State
from domain.kernel.bags import minus, plus_one
from domain.kernel.words import capital, count

_ENGAGED = Zone.ENGAGED


def _spawn(draft: State, card: str | None) -> None:
    number = draft.spawned + 1
    enemy = Enemy(f"e{number}", card) if card else Enemy(f"e{number}", card, shuffle=draft.shuffles)
    put(draft, "enemies", draft.enemies + (enemy,))  # noqa: RUF005
    put(draft, "spawned", number)


def _turn_up(draft: State, enemy_id: str, card: str) -> None:
    turned = in_play(draft, enemy_id)
    if turned.could_be:
        fellows = [
            replace(enemy, could_be=minus(enemy.could_be, card))
            if enemy.shuffle == turned.shuffle and enemy is not turned
            else enemy
            for enemy in draft.enemies
        ]
        put(draft, "enemies", tuple(fellows))
    else:
        put(draft, "enemy_deck", draft.enemy_deck.without(card))
    put(turned, "card", card)
    put(turned, "could_be", ())
    put(turned, "shuffle", 0)


def _remove(draft: State, enemy_id: str, *, discard: bool) -> Enemy:
    gone, rest = in_play(draft, enemy_id), []
    for enemy in draft.enemies:
        if enemy is not gone:
            rest.append(enemy)
    put(draft, "enemies", tuple(rest))
    if discard and gone.card:
        put(draft, "enemy_deck", draft.enemy_deck.discarding(gone.card))
    return gone


def _subject(state: State, pack: Pack, enemy_id: str) -> str:
    return capital(enemy_name(state, pack, enemy_id))


class EnemyDrawn(OnTable, Fortune, frozen=True):
    """Every enemy enters in the shadows, and takes the next id. The next event may move it."""

    def amend(self, draft: State) -> State:
        (card,) = self.outcomes
        put(draft, "enemy_deck", draft.enemy_deck.without(card))
        _spawn(draft, card)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{pack.name_of(self.outcomes[0])} appears."


class EnemySummoned(OnTable, Fact, frozen=True):
    """Spawned by name."""

    card: str
    taken_from: Literal["deck", "discard", "box"]

    def amend(self, draft: State) -> State:
        deck = draft.enemy_deck
        if self.taken_from == "deck":
            put(draft, "enemy_deck", deck.without(self.card))
        elif self.taken_from == "discard":
            put(draft, "enemy_deck", replace(deck, discard=minus(deck.discard, self.card)))
        _spawn(draft, self.card)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{pack.name_of(self.card)} appears."


class EnemyLurked(OnTable, Fact, frozen=True):
    """Spawned face down. Which card it is, is drawn when it is turned up."""

    def amend(self, draft: State) -> State:
        _spawn(draft, None)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return "An enemy lurks face down in the shadows."


class EnemyRevealed(OnEnemy, Fortune, frozen=True):
    enemy: str

    def amend(self, draft: State) -> State:
        _turn_up(draft, self.enemy, self.outcomes[0])
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"A face-down enemy turns out to be {pack.name_of(self.outcomes[0])}."


class NemesisFound(OnEnemy, Fact, frozen=True):
    """A nemesis that is called by name lay face down."""

    enemy: str
    card: str

    def amend(self, draft: State) -> State:
        _turn_up(draft, self.enemy, self.card)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"A face-down enemy turns out to be {pack.name_of(self.card)}."


class EnemyDeckReshuffled(Fact, frozen=True):
    def evolve(self, state: State) -> State:
        deck = state.enemy_deck
        enemies = [
            replace(enemy, could_be=deck.cards) if enemy.card is None and not enemy.could_be else enemy
            for enemy in state.enemies
        ]
        return replace(state, enemies=tuple(enemies), enemy_deck=Deck(deck.discard), shuffles=state.shuffles + 1)

    def sentence(self, state: State, pack: Pack) -> str:
        return "The enemy discard pile is shuffled into a new deck."


class EnemyEngaged(OnEnemy, Fact, frozen=True):
    enemy: str
    seat: int

    def amend(self, draft: State) -> State:
        for enemy in draft.enemies:
            if enemy.id == self.enemy:
                put(enemy, "zone", _ENGAGED)
                put(enemy, "hero", self.seat)
                break
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{_subject(state, pack, self.enemy)} engages {hero_name(state, pack, self.seat)}."


class HeroOverrun(Fact, frozen=True):
    """A fourth enemy tried to engage."""

    enemy: str
    seat: int

    def evolve(self, state: State) -> State:
        return with_enemy(state, self.enemy, zone=Zone.SHADOWS, hero=None)

    def sentence(self, state: State, pack: Pack) -> str:
        hero, enemy = hero_name(state, pack, self.seat), enemy_name(state, pack, self.enemy)
        return f"{hero} already faces three enemies, so {enemy} strikes in passing and goes to the shadows."


class EnemyRetreated(OnEnemy, Fact, frozen=True):
    enemy: str
    to_lair: bool = False

    def amend(self, draft: State) -> State:
        for enemy in draft.enemies:
            if enemy.id == self.enemy:
                put(enemy, "zone", Zone.LAIR if self.to_lair else Zone.SHADOWS)
                put(enemy, "hero", None)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{_subject(state, pack, self.enemy)} goes to the {'lair' if self.to_lair else 'shadows'}."


class EnemyActivated(OnTable, Fact, frozen=True):
    enemy: str
    seat: int | None = None
    """The hero who activates it in the enemy phase; None where an effect does."""

    def amend(self, draft: State) -> State:
        if self.seat is not None:
            put(draft, "active", self.seat)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        if self.seat is None:
            return f"{_subject(state, pack, self.enemy)} activates."
        return f"{hero_name(state, pack, self.seat)} activates {enemy_name(state, pack, self.enemy)}."


class EnemyExhausted(OnEnemy, Fact, frozen=True):
    enemy: str

    def amend(self, draft: State) -> State:
        for enemy in draft.enemies:
            if enemy.id == self.enemy:
                put(enemy, "exhausted", True)
                break
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{_subject(state, pack, self.enemy)} is exhausted."


class EnemyReadied(Fact, frozen=True):
    enemy: str

    def evolve(self, state: State) -> State:
        return with_enemy(state, self.enemy, exhausted=False)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{_subject(state, pack, self.enemy)} is readied."


class EnemiesReadied(OnAnything, Fact, frozen=True):
    def amend(self, draft: State) -> State:
        for enemy in draft.enemies:
            put(enemy, "exhausted", False)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return "All enemies are readied."


class EnemyWounded(OnEnemy, Fact, frozen=True):
    enemy: str
    amount: int
    resisted: int = 0
    cause: str | None = None

    def amend(self, draft: State) -> State:
        enemy = in_play(draft, self.enemy)
        put(enemy, "wounds", enemy.wounds + self.amount)
        if self.resisted:
            note(draft, "resisted", enemy.card or "", self.resisted)
        if self.amount:
            note(draft, "wounded", enemy.card or "", self.amount)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        resisted = f" resists {self.resisted}, and" if self.resisted else ""
        wounds = count(self.amount, "wound") if self.amount else "no wound"
        return f"{_subject(state, pack, self.enemy)}{resisted} suffers {wounds}{because(pack, self.cause)}"


class EnemyHealed(Fact, frozen=True):
    enemy: str
    amount: int

    def evolve(self, state: State) -> State:
        return with_enemy(state, self.enemy, wounds=in_play(state, self.enemy).wounds - self.amount)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{_subject(state, pack, self.enemy)} recovers {count(self.amount, 'wound')}."


class EnemyDefeated(OnAct, Fact, frozen=True):
    enemy: str
    nemesis: bool = False
    """A nemesis goes to the box, so that no reshuffle brings it back."""

    def amend(self, draft: State) -> State:
        enemy = _remove(draft, self.enemy, discard=not self.nemesis)
        if (act := draft.act) and act.rolled:
            put(act, "slain", (*act.slain, enemy))
        put(draft, "slain", plus_one(draft.slain, enemy.card or ""))
        note(draft, "defeated", enemy.card or "")
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{_subject(state, pack, self.enemy)} is defeated."


class EnemyDiscarded(OnTable, Fact, frozen=True):
    enemy: str

    def amend(self, draft: State) -> State:
        _remove(draft, self.enemy, discard=True)
        return draft

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{_subject(state, pack, self.enemy)} is discarded."
