"""The chance to win at one moment, from what the reader may know."""

from random import Random
from statistics import fmean

from msgspec import Struct

from domain.kernel.ai.win_chance import Judge
from domain.kernel.ruleset import Setup
from events.fold.branches import Branch
from service.play.table import Table

_GUESSES = 12
"""So many ways in which the secrets could lie are judged."""


class Chance(Struct, frozen=True):
    seat: int | None
    """None for the party."""
    value: float


def rivals_are_playing(table: Table) -> bool:
    """Whether the main line of a competitive game between people goes on. One who has lent their seat counts."""
    game = table.game
    people = {*game.people, *(lender for seat in game.seats for lender in seat.lenders)}
    return not table.cooperative and game.ended is None and len(people) + (game.status(game.tip) == "open") > 1


def chance_to_win(table: Table, branch: Branch, at: int, seat: int | None, *, sees_all: bool) -> Chance | None:
    """Of the quest in hand, or else the game: the party's, the seat's, or for a watcher the favourite's."""
    ruleset, tip = table.ruleset, table.journal.tip(branch, at)
    if tip.winners is not None or ruleset.variant(table.game.variant).logged or rivals_are_playing(table):
        return None
    state, pack = table.replay.state(branch, at), table.pack_of(tip)
    states = [state]
    if ruleset.has_secrets and not sees_all:
        if seat is None:
            return None
        known, rng = ruleset.known_to(state, seat), Random(0)
        states = [ruleset.sample(known, pack, seat, rng) for _ in range(_GUESSES)]
    judge = Judge(ruleset, pack, Setup(table.game.variant, len(table.game.seats)), len(ruleset.results(state)))

    def chance_of(number: int) -> float:
        value = fmean(judge.chance(one, number) for one in states)
        return value and min(max(value, 0.01), 0.99)

    if table.cooperative:
        return Chance(None, chance_of(0))
    seat = max(range(len(table.game.seats)), key=chance_of) if seat is None else seat
    return Chance(seat, chance_of(seat))
