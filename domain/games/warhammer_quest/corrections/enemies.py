"""Corrections that move enemies, or ready and exhaust them."""

from domain.games.warhammer_quest.content.effects import Zone
from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.corrections.base import Correction, hero_options, refuse
from domain.games.warhammer_quest.corrections.cards import PILES, piled
from domain.games.warhammer_quest.events import enemies as events
from domain.games.warhammer_quest.events.corrections import CardMoved, EnemyCalledFor, EnemyPutAway, Pile
from domain.games.warhammer_quest.rules.base import GamePlay, enemy_label
from domain.games.warhammer_quest.rules.enemies import Discard, TurnUp
from domain.games.warhammer_quest.rules.spawning import deal, enter, move
from domain.games.warhammer_quest.state import DeckName, Enemy, State
from domain.kernel.forms import Field, Form, Option, Values
from domain.kernel.words import capital

TOP = "top"
_ZONES = (
    Option(Zone.SHADOWS.value, "The shadows, face up"),
    Option(Zone.FACEDOWN.value, "The shadows, face down"),
    Option(Zone.LAIR.value, "The lair"),
)


def _in_play(state: State, pack: Pack) -> list[Option]:
    return [Option(e.id, capital(enemy_label(state, pack, e.id, "").text.strip())) for e in state.enemies]


class MoveEnemy(Correction, frozen=True):
    def applies(self, state: State, pack: Pack) -> bool:
        return state.in_quest and bool(self._enemies(state, pack))

    def _enemies(self, state: State, pack: Pack) -> tuple[Option, ...]:
        top = [Option(TOP, "The top card of the enemy deck")] if state.undealt or state.enemy_deck.discard else []
        return (*_in_play(state, pack), *top, *piled(state, pack, DeckName.ENEMY, pack.enemies))

    def form(self, state: State, pack: Pack) -> Form:
        places = (*hero_options(pack, state.standing, "Engaged with {}"), *_ZONES, *PILES)
        fields = (
            Field("enemy", "Enemy", "choice", True, options=self._enemies(state, pack)),
            Field("to", "Goes to", "choice", True, options=places),
        )
        help = "To turn an enemy over, move it to the shadows face up. To defeat one, set its wounds."
        return Form("Move or spawn an enemy", fields, "Move", help)

    def apply(self, play: GamePlay, values: Values) -> None:
        which, to = values["enemy"], values["to"]
        if to in tuple(Pile):
            self._put_away(play, which, Pile(to))
            return
        zone, seat = (Zone.ENGAGED, int(to)) if to.isdigit() else (Zone(to), play.state.addressed)
        enemy = play.state.enemy(which)
        if zone is not Zone.FACEDOWN and (which == TOP or (enemy and enemy.card is None)):
            play.emit(EnemyCalledFor(seat if zone is Zone.ENGAGED else zone, from_deck=which == TOP))
        if which == TOP:
            deal(play, zone, seat)
        elif zone is Zone.FACEDOWN:
            refuse("to", "Only the top card of the deck can go face down. An enemy that is known never turns back.")
        elif enemy is not None:
            self._move(play, enemy, zone, seat)
        else:
            origin, card = which.split(":")
            play.emit(events.EnemySummoned(card, origin))
            enter(play, play.state.enemies[-1].id, zone, seat)

    def _move(self, play: GamePlay, enemy: Enemy, zone: Zone, seat: int) -> None:
        if enemy.card is not None and enemy.zone is zone and enemy.hero in (None, seat):
            refuse("to", f"{play.pack.name_of(enemy.card)} is there already.")
        move(play, enemy.id, zone, seat)
        play.then(TurnUp(enemy.id))

    def _put_away(self, play: GamePlay, which: str, pile: Pile) -> None:
        origin, _, card = which.partition(":")
        if which == TOP:
            refuse("enemy", "Name the card, or spawn the top card first.")
        if (enemy := play.state.enemy(which)) is None:
            if origin == pile:
                refuse("to", f"{play.pack.name_of(card)} is there already.")
            play.emit(CardMoved(DeckName.ENEMY, card, Pile(origin), pile))
        elif enemy.card is not None or (pile is Pile.DECK and not enemy.could_be):
            play.emit(EnemyPutAway(which, pile))
        elif pile is Pile.DISCARD:
            play.emit(EnemyCalledFor(None))
            play.then(Discard(which))
        else:
            refuse("enemy", "Turn that enemy face up first.")


class ReadyEnemies(Correction, frozen=True):
    def applies(self, state: State, pack: Pack) -> bool:
        return state.in_quest and bool(state.enemies)

    def form(self, state: State, pack: Pack) -> Form:
        now, options = tuple(enemy.id for enemy in state.enemies if enemy.exhausted), tuple(_in_play(state, pack))
        field = Field("exhausted", "Exhausted enemies", "choices", value=now, options=options, most=len(options))
        return Form("Ready or exhaust enemies", (field,))

    def apply(self, play: GamePlay, values: Values) -> None:
        for enemy in play.state.enemies:
            if enemy.exhausted != (enemy.id in values["exhausted"]):
                play.emit(events.EnemyReadied(enemy.id) if enemy.exhausted else events.EnemyExhausted(enemy.id))
