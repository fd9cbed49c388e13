"""The review of one contest: how the chances stood after each move, and where they turned.

It is worked out in small steps, each of which depends on nothing but the draft so far, so it can stop and go on.
"""

from collections.abc import Callable
from math import hypot, sqrt
from random import Random
from statistics import fmean, pstdev
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.ai.levels import bot_move, ranked_moves
from domain.kernel.ai.reasons import reasons
from domain.kernel.ai.search import Estimate, search
from domain.kernel.ai.sight import sight_of
from domain.kernel.ai.win_chance import Judge
from domain.kernel.chance import QuickLuck
from domain.kernel.engine import Engine
from domain.kernel.event import P, S, Span
from domain.kernel.position import Decision, Position
from domain.kernel.ruleset import Ruleset, Setup
from domain.kernel.steps import Choice

MOST_TURNING_POINTS = 6
LEAST_SWING = 0.05
LEAST_GAIN = 0.02
"""A move is called better only if it gains this much, and twice the error of that figure."""
LEAST_LUCK = 0.04
_LUCKS_SHARE = 0.25
"""Of a swing, for luck to be called its cause."""
_DOUBTS, _SWINGS = 6, 4
"""How many moves of each sort get a full search."""
_LOOK_AHEAD = 20
"""Moves, unless a round begins sooner, and no sooner than a search would stop."""
_REPLAYS = 32


class Moment(Struct, Generic[S, P], frozen=True):
    """A position, and the move that led to it. The set-up and a correction have no seat."""

    position: Position[S, P]
    pack: P
    seat: int | None = None
    move: str | None = None
    had_luck: bool = False


class ChancePoint(Struct, frozen=True):
    at: int
    chances: list[float]
    """Each seat's, with every secret known."""
    margins: list[float]
    """How unsure each chance is, either way."""


class Better(Struct, frozen=True):
    move: str
    label: str
    gain: float
    error: float
    """The standard error of `gain`."""
    detail: str | None = None
    """What the table said to expect of it."""


class TurningPoint(Struct, frozen=True):
    at: int
    seat: int
    """Who moved."""
    move: str
    side: int
    """The seat whose chance the figures are of: the mover, unless the luck fell on another."""
    before: float
    after: float
    choice: float
    """By what the mover knew: what was lost against the better move, or else won against that of `standard`."""
    luck: float
    """What the rolls and draws of this move gave, against their average."""
    better: Better | None
    why: tuple[str, ...] | None = None
    """Why the better move beats this one, or this one the usual move. None where that has not been looked into."""
    instead_of: str | None = None
    """The label of the usual move, where this one was better."""

    @property
    def had_luck(self) -> bool:
        """Enough to speak of."""
        return abs(self.luck) >= LEAST_LUCK

    @property
    def has_cause(self) -> bool:
        """Chances also move when the judge only catches up with what was bound to come. That teaches nothing."""
        swing = self.after - self.before
        return bool(self.choice) or (self.had_luck and self.luck * swing >= _LUCKS_SHARE * swing**2)

    @property
    def is_explained(self) -> bool:
        return not self.choice or self.why is not None

    @property
    def weight(self) -> float:
        """A choice counts double, since only from that is there something to learn."""
        return max(2 * abs(self.choice) + abs(self.luck), abs(self.after - self.before) / 2)


class Draft(Struct):
    points: list[ChancePoint] = []
    doubts: list[float] = []
    """For each move, what a quick search says that it lost."""
    examined: int = 0
    turning_points: list[TurningPoint] = []
    """The weightiest first."""
    progress: float = 0.0

    @property
    def is_done(self) -> bool:
        return self.progress == 1

    @property
    def is_explained(self) -> bool:
        """Earlier releases stored drafts that are done and give no reasons. Further steps add those."""
        return self.is_done and all(point.is_explained for point in self.turning_points)

    @property
    def with_cause(self) -> list[TurningPoint]:
        """The turning points to show. Earlier releases stored others too."""
        return [point for point in self.turning_points if point.has_cause]


class Reviewer(Generic[S, P]):
    """Of the contest that starts from the position after move `first`, and is settled by move `last`."""

    def __init__(
        self,
        ruleset: Ruleset[S, P],
        setup: Setup,
        contest: int,
        first: int,
        last: int,
        moment: Callable[[int], Moment[S, P]],
    ) -> None:
        self.ruleset, self.setup, self.contest, self.first, self.moment = ruleset, setup, contest, first, moment
        self.moves = max(1, last - first)
        self._points = last - first + 1
        self._trials = min(max(10 * ruleset.careful_budget // self.moves, 4), 16)

    def review(self) -> Draft:
        draft = Draft()
        while not draft.is_done:
            self.step(draft)
        return draft

    def step(self, draft: Draft, *, skip: bool = False) -> None:
        """Do a little more. With `skip`, make do without the rules, which have failed at this step."""
        if draft.is_done:
            self._explain_next(draft, skip)
            return
        if len(draft.points) < self._points:
            draft.points.append(self.point(self.first + len(draft.points), 0 if skip else None))
        elif len(draft.doubts) < self._points - 1:
            draft.doubts.append(0.0 if skip else self._doubt(draft, len(draft.doubts) + 1))
        elif waiting := self._candidates(draft)[draft.examined :]:
            found = None if skip else self._examined(draft, waiting[0])
            if found and found.has_cause and found.weight >= LEAST_SWING:
                ranked = sorted([*draft.turning_points, self._explained(found)], key=lambda one: -one.weight)
                draft.turning_points = ranked[:MOST_TURNING_POINTS]
            draft.examined += 1
        else:
            draft.progress = 1.0
            return
        shares = len(draft.points) / self._points, len(draft.doubts) / self.moves, draft.examined / (_DOUBTS + _SWINGS)
        draft.progress = round(0.99 * fmean(shares), 3)

    def point(self, at: int, trials: int | None = None) -> ChancePoint:
        """Halfway between the judge's word and a look ahead. The margin is their gap and the look's own noise."""
        moment = self.moment(at)
        chances, margins = self._chances(moment.position, moment.pack, self._trials if trials is None else trials)
        return ChancePoint(at, [round(chance, 3) for chance in chances], [round(margin, 3) for margin in margins])

    def _chances(
        self, position: Position[S, P], pack: P, trials: int, seed: int = 0
    ) -> tuple[list[float], list[float]]:
        judge = Judge(self.ruleset, pack, self.setup, self.contest)
        now = _judged(judge, position.state)
        if judge.is_settled(position.state) or not trials:
            return now, [0.0] * len(now)
        # Neighbouring moments meet the same dice, which keeps noise out of the steps between them.
        ahead = [_judged(judge, self._played_on(judge, position, Random(seed + trial))) for trial in range(trials)]
        pairs = list(zip(now, zip(*ahead, strict=True), strict=True))
        return (
            [(word + fmean(looks)) / 2 for word, looks in pairs],
            [hypot((word - fmean(looks)) / 2, pstdev(looks) / sqrt(max(1, trials - 1))) for word, looks in pairs],
        )

    def _played_on(self, judge: Judge[S, P], position: Position[S, P], rng: Random) -> S:
        engine = Engine(self.ruleset, judge.pack, QuickLuck(rng))
        now, turns = engine.run(position), 0
        for _ in range(_LOOK_AHEAD):
            state = now.position.state
            if not now.decisions or not now.decisions[0].options or judge.is_settled(state):
                break
            move = bot_move("standard", self.ruleset, judge.pack, state, now.decisions[0], rng)
            now = engine.decide(now.position, now.decisions[0], move)
            opened = [event.opens for event in now.events if event.opens]
            turns += opened.count(Span.TURN)
            if turns >= self.ruleset.search_turns and any(span >= Span.ROUND for span in opened):
                break
        return now.position.state

    def _decision(self, start: Moment[S, P], made: Moment[S, P]) -> Decision[S, P] | None:
        """The one that a move answered, unless today's rules no longer offer that move."""
        decisions = Engine(self.ruleset, start.pack, QuickLuck(Random(0))).decisions(start.position)
        asked = (one for one in decisions if one.seat == made.seat)
        return next((one for one in asked if made.move in one.options or not isinstance(one.step, Choice)), None)

    def _doubt(self, draft: Draft, place: int) -> float:
        """A move that `standard` would have made too is searched only if its seat's chance fell soon after."""
        start, made = self.moment(self.first + place - 1), self.moment(self.first + place)
        decision = self._decision(start, made)
        if decision is None or len(decision.options) < 2:
            return 0.0
        usual = bot_move("standard", self.ruleset, start.pack, start.position.state, decision, Random(0))
        before, *after = [point.chances[decision.seat] for point in draft.points[place - 1 : place + 2]]
        if made.move == usual and before - min(after) < LEAST_SWING:
            return 0.0
        budget = max(8, min(8 * self.ruleset.careful_budget // self.moves, self.ruleset.careful_budget // 4))
        played, best = self._searched(start, made, decision, budget, Random(f"doubt {place}"))
        return round(best.lead - played.lead, 3)

    def _searched(
        self,
        start: Moment[S, P],
        made: Moment[S, P],
        decision: Decision[S, P],
        budget: int,
        rng: Random,
        shown: int = 0,
    ) -> tuple[Estimate, Estimate]:
        """The move that was made, and the best."""
        assert made.move is not None
        sight = sight_of(self.ruleset, start.pack, self.setup, start.position, decision)
        estimates = search(sight, rng, budget, including=[made.move], shown=shown)
        return next(one for one in estimates if one.move == made.move), estimates[0]

    def _candidates(self, draft: Draft) -> list[int]:
        swings = [
            max(abs(new - old) for old, new in zip(before.chances, after.chances, strict=True))
            for before, after in zip(draft.points, draft.points[1:], strict=False)
        ]
        doubtful, steep = _greatest(draft.doubts, _DOUBTS, LEAST_GAIN), _greatest(swings, _SWINGS, LEAST_SWING)
        return list(dict.fromkeys(doubtful + steep))

    def _examined(self, draft: Draft, place: int) -> TurningPoint | None:
        """It searches with other dice than the quick search, whose greatest doubts are partly its greatest errors."""
        at, before, after = self.first + place, draft.points[place - 1].chances, draft.points[place].chances
        start, made = self.moment(at - 1), self.moment(at)
        decision = self._decision(start, made)
        if decision is None or made.move is None:
            return None
        choice, better = self._choice(start, made, decision, Random(f"examine {place}"))
        if not made.had_luck:
            expected = after
        elif isinstance(decision.step, Choice):
            expected = self._expected(start, decision, made.move)
        else:
            expected = before
        luck = [came - due for came, due in zip(after, expected, strict=True)]
        side = max(range(len(luck)), key=lambda seat: abs(luck[seat]))
        if choice or abs(luck[side]) <= 2 * abs(luck[decision.seat]):
            side = decision.seat
        figures = before[side], after[side], round(choice, 3), round(luck[side], 3)
        return TurningPoint(at, decision.seat, made.move, side, *figures, better)

    def _choice(
        self, start: Moment[S, P], made: Moment[S, P], decision: Decision[S, P], rng: Random
    ) -> tuple[float, Better | None]:
        if len(decision.options) < 2:
            return 0.0, None
        played, best = self._searched(start, made, decision, self.ruleset.careful_budget, rng, shown=2)
        gain, error = best.lead - played.lead, hypot(best.error, played.error)
        if gain < max(LEAST_GAIN, 2 * error):
            return (played.lead if played.lead >= max(LEAST_GAIN, 2 * played.error) else 0.0), None
        label = decision.label(self.ruleset.known_to(start.position.state, decision.seat), start.pack, best.move)
        return -gain, Better(best.move, label.text, round(gain, 3), round(error, 3))

    def _explain_next(self, draft: Draft, skip: bool) -> None:
        for place, point in enumerate(draft.turning_points):
            if not point.is_explained:
                draft.turning_points[place] = replace(point, why=()) if skip else self._explained(point)
                return

    def _explained(self, point: TurningPoint) -> TurningPoint:
        if point.is_explained:
            return point
        start = self.moment(point.at - 1)
        decision = self._decision(start, self.moment(point.at))
        if decision is None:
            return replace(point, why=())
        sight = sight_of(self.ruleset, start.pack, self.setup, start.position, decision)
        known = sight.position.state
        if point.better:
            better = replace(point.better, detail=decision.label(known, start.pack, point.better.move).detail)
            return replace(point, better=better, why=reasons(sight, better.move, point.move, point.at))
        usual = ranked_moves(self.ruleset, start.pack, known, decision)[0]
        label = decision.label(known, start.pack, usual)
        return replace(point, instead_of=label.text, why=reasons(sight, point.move, usual, point.at))

    def _expected(self, start: Moment[S, P], decision: Decision[S, P], move: str) -> list[float]:
        """The chances after a move, on average over its rolls and draws."""
        engine = Engine(self.ruleset, start.pack, QuickLuck(Random("replays")))
        replays = (engine.decide(start.position, decision, move).position for _ in range(_REPLAYS))
        chances = [self._chances(position, start.pack, 2, 2 * number)[0] for number, position in enumerate(replays)]
        return [fmean(column) for column in zip(*chances, strict=True)]


def _judged(judge: Judge[S, P], state: S) -> list[float]:
    """Rivals are judged one by one, so their chances can come to more than a whole."""
    if judge.cooperative:
        return [judge.chance(state, 0)] * judge.setup.seats
    chances = judge.chances(state)
    whole = 1.0 if judge.is_settled(state) else max(1.0, sum(chances))
    return [chance / whole for chance in chances]


def _greatest(amounts: list[float], count: int, least: float) -> list[int]:
    """Their places, from 1."""
    places = [place for place, amount in enumerate(amounts, 1) if amount >= least]
    return sorted(places, key=lambda place: -amounts[place - 1])[:count]
