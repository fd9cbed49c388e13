"""Enemies enter play."""

from domain.games.warhammer_quest.content.effects import Effect, Moment, Verb, Zone
from domain.games.warhammer_quest.content.schema import EnemyCard, Pack
from domain.games.warhammer_quest.events import enemies as events
from domain.games.warhammer_quest.rules.abilities import trigger_own
from domain.games.warhammer_quest.rules.aiming import Source
from domain.games.warhammer_quest.rules.base import Draw, GamePlay, Rule
from domain.games.warhammer_quest.rules.effects import ON_TABLE, does
from domain.games.warhammer_quest.rules.enemies import ENEMY_DECK, Engage, retreat
from domain.games.warhammer_quest.state import State
from domain.kernel.chance import Odds


def enemy_copies(state: State, card: str) -> int:
    """How many copies of an enemy card this quest is using."""
    unseen = {enemy.shuffle: enemy.could_be.count(card) for enemy in state.enemies if enemy.could_be}
    return state.enemy_deck.copies(card) + sum(unseen.values()) + sum([enemy.card == card for enemy in state.enemies])


def is_dead(state: State, card: EnemyCard) -> bool:
    """Whether it is a nemesis that can no longer appear."""
    return card.nemesis and card.id in state.slain + state.vanquished


class Spawn(Rule, frozen=True):
    """Enemies spawn one at a time: to the active hero if there is one, else clockwise from the leader."""

    amount: int
    zone: Zone = Zone.ENGAGED
    card: str | None = None
    after: int | None = None
    """The seat that got the last one."""

    def run(self, play: GamePlay) -> None:
        state = play.state
        if self.amount <= 0:
            return
        first = state.leader if self.after is None else self.after + 1
        seat = state.standing_from(first % state.seats if state.active is None else state.active)
        if self.card is not None:
            _summon(play, self.card, self.zone, seat)
        elif state.undealt or state.enemy_deck.discard:
            deal(play, self.zone, seat)
        else:
            return
        if self.amount > 1:
            play.then(Spawn(self.amount - 1, self.zone, self.card, seat))


def deal(play: GamePlay, zone: Zone, seat: int) -> None:
    """Spawn the top card of the deck, which is first made anew if it is empty."""
    if not play.state.undealt:
        play.emit(events.EnemyDeckReshuffled())
    if zone is Zone.FACEDOWN:
        play.emit(events.EnemyLurked())
    else:
        play.then(DrawEnemy(zone, seat))


class DrawEnemy(Draw, frozen=True):
    zone: Zone
    seat: int

    def odds(self, state: State, pack: Pack) -> Odds:
        return Odds(ENEMY_DECK, state.enemy_deck.cards, min(state.undealt, 1), draw=True, seat=self.seat)

    def prompt(self, state: State, pack: Pack) -> str:
        return "Draw the top card of the enemy deck. Which is it?"

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(events.EnemyDrawn(outcomes))
        enter(play, play.state.enemies[-1].id, self.zone, self.seat)


def enter(play: GamePlay, enemy_id: str, zone: Zone, seat: int) -> None:
    move(play, enemy_id, zone, seat)
    if enemy := play.state.enemy(enemy_id):
        trigger_own(play, Moment.REVEALED, enemy)


def move(play: GamePlay, enemy_id: str, zone: Zone, seat: int) -> None:
    if zone is Zone.ENGAGED:
        Engage(enemy_id, seat).run(play)
    elif zone is Zone.LAIR:
        play.emit(events.EnemyRetreated(enemy_id, to_lair=True))
    else:
        retreat(play, enemy_id)


def _summon(play: GamePlay, name: str, zone: Zone, seat: int) -> None:
    """Spawn by name, face up: from the deck, else from its discard pile, else from the box."""
    state, pack = play.state, play.pack
    for card in sorted(pack.families.get(name) or (pack.enemy[name],), key=lambda card: card.elite):
        if is_dead(state, card) or (card.nemesis and _call_nemesis(play, card.id, zone, seat)):
            return
        if card.id in state.enemy_deck.cards and state.undealt:
            play.emit(events.EnemySummoned(card.id, "deck"))
        elif card.id in state.enemy_deck.discard:
            play.emit(events.EnemySummoned(card.id, "discard"))
        elif enemy_copies(state, card.id) < card.copies:
            play.emit(events.EnemySummoned(card.id, "box"))
        else:
            continue
        enter(play, play.state.enemies[-1].id, zone, seat)
        return


def _call_nemesis(play: GamePlay, card: str, zone: Zone, seat: int) -> bool:
    """Move a nemesis that is in play, face up or face down. False if it is not."""
    state = play.state
    all_dealt = () if state.undealt else state.enemy_deck.cards
    for enemy in state.enemies:
        if enemy.card == card:
            if zone is not Zone.LAIR or enemy.zone is not Zone.LAIR:
                move(play, enemy.id, zone, seat)
            return True
        if enemy.card is None and card in (enemy.could_be or all_dealt):
            play.emit(events.NemesisFound(enemy.id, card))
            enter(play, enemy.id, zone, seat)
            return True
    return False


@does(ON_TABLE, Verb.SPAWN)
def _spawn(play: GamePlay, effect: Effect, source: Source) -> None:
    play.then(Spawn(effect.amount, effect.zone, effect.card))
