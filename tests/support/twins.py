"""Pairs of games that differ only in what one seat may not know."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from domain.kernel.engine import Engine
from domain.kernel.errors import IllegalMove
from domain.kernel.position import Transition
from tests.support.playthrough import Playthrough

LONGEST = 40
"""Moves after the two part."""


@dataclass
class ScriptedLuck:
    script: dict[tuple[str, int], tuple[str, ...]]

    def outcomes(self, odds, counter):
        outcomes = self.script.get((odds.stream, counter), ())
        odds.check(outcomes)
        return outcomes


@dataclass
class Script:
    """All that settles a game. A move is a seat and an id."""

    luck: dict[tuple[str, int], tuple[str, ...]]
    moves: list[tuple[int, str]]
    transitions: list[Transition] = field(default_factory=list)


def script_of(played: Playthrough) -> Script:
    luck = {
        (fate.odds.stream, fate.counter): now.events[fate.event].outcomes
        for now in played.transitions
        for fate in now.fates
    }
    return Script(luck, [(move.decision.seat, move.id) for move in played.moves], played.transitions)


def twins(played: Playthrough, seat: int | None, rng: Random) -> Iterator[tuple[int, Script]]:
    """Games with one outcome or one other seat's move changed, each with the move at which it parts.

    A twin goes on with the same moves and luck for as long as the probe finds that `seat` could not tell it apart.
    """
    first = script_of(played)
    moments = list(range(len(played.transitions)))
    rng.shuffle(moments)
    for at in moments:
        for other in _altered(played, first, at, seat, rng):
            _play(played, other, at, seat)
            if len(other.transitions) > at and other.transitions[at].position != first.transitions[at].position:
                yield at, other


def _altered(played: Playthrough, first: Script, at: int, seat: int | None, rng: Random) -> Iterator[Script]:
    for fate in played.transitions[at].fates:
        key = fate.odds.stream, fate.counter
        kept, *rest = first.luck[key]
        if faces := sorted(set(fate.odds.faces) - {kept, *rest}):
            yield Script(first.luck | {key: (rng.choice(faces), *rest)}, first.moves)
    if at and (made := played.moves[at - 1]).decision.seat != seat:
        for move in rng.sample(others := sorted(set(made.decision.options) - {made.id}), min(2, len(others))):
            yield Script(first.luck, [*first.moves[: at - 1], (made.decision.seat, move), *first.moves[at:]])


def _play(played: Playthrough, other: Script, parting: int, seat: int | None) -> None:
    engine = Engine(played.ruleset, played.pack, ScriptedLuck(other.luck))
    other.transitions = played.transitions[:parting]
    for at in range(parting, min(parting + LONGEST, len(played.transitions) - 1)):
        try:
            now = _step(engine, played, other, at)
        except IllegalMove:
            return
        if not now.decisions or not _alike(played, seat, other, now, at):
            return
        other.transitions = [*other.transitions, now]


def _step(engine: Engine, played: Playthrough, other: Script, at: int) -> Transition:
    if not at:
        return engine.start(played.setup)
    last, (mover, move) = other.transitions[-1], other.moves[at - 1]
    (decision,) = [decision for decision in last.decisions if decision.seat == mover]
    return engine.decide(last.position, decision, move)


def _alike(played: Playthrough, seat: int | None, other: Script, now: Transition, at: int) -> bool:
    """Whether all that happens in the open is the same. A move that changes no state is in the open."""

    def trail(state, events):
        states = [state := event.evolve(state) for event in events]
        return [played.probe.disguise(one, played.pack, seat, Random(0)) for one in states]

    ours = played.transitions[at]
    before = (played.states[at - 1], other.transitions[-1].position.state) if at else (played.ruleset.blank,) * 2
    if now.position.state == ours.position.state and before[0] == before[1]:
        return False
    theirs, mine = trail(before[1], now.events), trail(before[0], ours.events)
    if at and other.moves[at - 1][1] != played.moves[at - 1].id and len(mine) != len(theirs):
        return False
    return bool(mine) == bool(theirs) and _same_course(mine, theirs) and _same_open_luck(played, seat, ours, now)


def _same_course(mine: list, theirs: list) -> bool:
    """One may stop short of the other, as when it waits for a seat that the other skips. That is a leak to be found."""
    return all(a == b for a, b in zip(mine, theirs, strict=False))


def _same_open_luck(played: Playthrough, seat: int | None, ours: Transition, theirs: Transition) -> bool:
    """Dice are thrown in the open, unless their event says otherwise."""
    for one, another in zip(ours.fates, theirs.fates, strict=False):
        first, second = ours.events[one.event], theirs.events[another.event]
        if not one.odds.draw and first.outcomes != second.outcomes and first.seen_by(seat) == first:
            return False
    return True
