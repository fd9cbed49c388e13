"""Information-set Monte Carlo tree search: one search for every game, from what one seat knows.

Each simulation deals the unknown afresh, and plays a round or two on. The searcher's decisions form the tree; other
seats, and the searcher beyond the tree, play as `standard` does; and the judge values where that ends. At the root all
moves meet the same deals and dice, so that luck cancels out of their differences, and the worse half is dropped in
turns.
"""

from collections.abc import Callable, Sequence
from math import ceil, isqrt, log, log2, sqrt
from random import Random
from statistics import fmean
from typing import Generic

from msgspec import Struct

from domain.kernel.bots import bot_move
from domain.kernel.chance import Odds, QuickLuck
from domain.kernel.engine import Engine
from domain.kernel.event import P, S, Span
from domain.kernel.judging import Judge
from domain.kernel.position import Decision, Position, Transition
from domain.kernel.ruleset import Ruleset, Seen, Setup
from domain.kernel.steps import Choice

WIDEST = 8
"""The most moves that are searched at the root, beside any that may win at once."""
LONGEST = 150
"""Moves in one simulation."""
_DEALS_FOR_CERTAINTY = 30
_VISITS_TO_WIDEN = 24
_EXPLORATION = 0.15


class OutOfTime(Exception):
    pass


class Sight(Struct, Generic[S, P], frozen=True):
    """All that a search is given. Make one with `sight_of`."""

    ruleset: Ruleset[S, P]
    pack: P
    setup: Setup
    position: Position[S, P]
    decision: Decision[S, P]


def sight_of(
    ruleset: Ruleset[S, P], pack: P, setup: Setup, position: Position[S, P], decision: Decision[S, P]
) -> Sight[S, P]:
    known = ruleset.known_to(position.state, decision.seat)
    return Sight(ruleset, pack, setup, Position(known, position.agenda, {}), decision)


class Estimate(Struct, frozen=True):
    move: str
    chance: float
    """That the seat wins after this move."""
    lead: float
    """Over the move that `standard` makes."""
    error: float
    """The standard error of `lead`."""
    simulations: int

    @property
    def safe_lead(self) -> float:
        """A lead must stand out of its noise before it overrules the game's own heuristics."""
        return self.lead - self.error


def search(
    sight: Sight[S, P],
    rng: Random,
    simulations: int,
    *,
    including: Sequence[str] = (),
    is_late: Callable[[], bool] = lambda: False,
) -> list[Estimate]:
    """The moves that were tried, the best first. Those in `including` are searched to the end, whatever they show."""
    tree, deals = _Tree(sight, rng.getrandbits(48)), 0
    usual, *others = _ranked(sight.ruleset, sight.pack, sight.position.state, sight.decision)
    kept = list(dict.fromkeys((usual, *including)))
    winning = [move for move in (usual, *others) if tree.wins_at_once(move, 0) or tree.wins_at_once(move, 1)][:3]
    certain = [move for move in winning if all(tree.wins_at_once(move, deal) for deal in range(_DEALS_FOR_CERTAINTY))]
    kept += [move for move in certain[:1] if move not in kept]
    rivals = [move for move in dict.fromkeys((*winning, *others[: WIDEST - 1])) if move not in kept]
    values: dict[str, list[float]] = {move: [] for move in (*kept, *rivals)}
    rounds = max(1, ceil(log2(len(rivals) + 1)))
    for _ in range(rounds):
        more = max(2, simulations // (rounds * (len(kept) + len(rivals))))
        for deal in range(deals, deals := deals + more):
            if is_late():
                raise OutOfTime
            for move in (*kept, *rivals):
                values[move].append(tree.simulate(move, deal))
        rivals.sort(key=lambda move: -sum(values[move]))
        finalists, rivals = rivals, rivals[: ceil(len(rivals) / 2)]
    last = (*kept, *finalists)
    estimates = [_estimate(move, values[move], values[usual]) for move in values]
    return sorted(estimates, key=lambda one: (one.move not in certain[:1], one.move not in last, -one.safe_lead))


def _estimate(move: str, values: list[float], usual: list[float]) -> Estimate:
    leads = [value - other for value, other in zip(values, usual, strict=False)]
    lead, count = fmean(leads), len(leads)
    error = sqrt(sum([(one - lead) ** 2 for one in leads]) / (count - 1) / count)
    return Estimate(move, min(max(fmean(usual) + lead, 0.0), 1.0), lead, error, count)


def _ranked(ruleset: Ruleset[S, P], pack: P, known: S, decision: Decision[S, P]) -> list[str]:
    if not isinstance(decision.step, Choice) or len(decision.options) == 1:
        return list(decision.options)
    merits = ruleset.merits(Seen(decision.seat, known, pack, decision.step, decision.options))
    return sorted(decision.options, key=lambda move: -merits[move])


class _StreamLuck:
    """Each stream runs by itself, so that two moves meet the same dice however much else they draw."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._streams: dict[str, QuickLuck] = {}

    def outcomes(self, odds: Odds, counter: int) -> tuple[str, ...]:
        if (luck := self._streams.get(odds.stream)) is None:
            luck = self._streams[odds.stream] = QuickLuck(Random(self._seed + int.from_bytes(odds.stream.encode())))
        return luck.outcomes(odds, counter)


class _Node:
    """One of the searcher's later decisions, whatever was dealt or rolled on the way to it.

    It knows its moves by their rank in merit, and opens them one by one.
    """

    __slots__ = ("following", "totals", "tries", "visits")

    def __init__(self, moves: int) -> None:
        self.visits, self.tries, self.totals = 0, [0] * moves, [0.0] * moves
        self.following: dict[object, _Node] = {}

    def pick(self) -> int:
        opened = min(len(self.tries), 1 + isqrt(self.visits // _VISITS_TO_WIDEN))
        return max(range(opened), key=self._promise) if opened > 1 else 0

    def _promise(self, place: int) -> float:
        if not (tries := self.tries[place]):
            return 2.0
        return self.totals[place] / tries + _EXPLORATION * sqrt(log(self.visits) / tries)


class _Tree(Generic[S, P]):
    def __init__(self, sight: Sight[S, P], seed: int) -> None:
        self.sight, self.seed = sight, seed
        self.judge = Judge(sight.ruleset, sight.pack, sight.setup, len(sight.ruleset.results(sight.position.state)))
        self._below_root: dict[object, _Node] = {}
        self._dealt: tuple[int, Position[S, P]] | None = None

    def wins_at_once(self, move: str, deal: int) -> bool:
        state = self._after(move, deal)[1].position.state
        return self.judge.is_settled(state) and self.judge.chance(state, self.sight.decision.seat) == 1

    def simulate(self, move: str, deal: int) -> float:
        ruleset, pack, seat = self.sight.ruleset, self.sight.pack, self.sight.decision.seat
        (engine, now), rng = self._after(move, deal), Random(self.seed + deal)
        nodes: dict[object, _Node] | None = self._below_root
        path: list[tuple[_Node, int]] = []
        edge: str | int = move
        rounds = 0
        for _ in range(LONGEST):
            rounds += any(event.opens and event.opens >= Span.ROUND for event in now.events)
            state = now.position.state
            if rounds >= ruleset.search_rounds or not now.decisions or self.judge.is_settled(state):
                break
            decision = now.decisions[0]
            if nodes is not None and decision.seat == seat and len(decision.options) > 1:
                moves = _ranked(ruleset, pack, ruleset.known_to(state, seat), decision)
                if (node := nodes.get(key := (edge, type(decision.step), len(moves)))) is None:
                    node = nodes[key] = _Node(len(moves))
                path.append((node, edge := node.pick()))
                nodes = node.following if node.visits else None
                now = engine.decide(now.position, decision, moves[edge])
            else:
                now = engine.decide(now.position, decision, bot_move("standard", ruleset, pack, state, decision, rng))
        value = self.judge.chance(now.position.state, seat)
        for node, place in path:
            node.visits += 1
            node.tries[place] += 1
            node.totals[place] += value
        return value

    def _after(self, move: str, deal: int) -> tuple[Engine[S, P], Transition[S, P]]:
        sight = self.sight
        if self._dealt is None or self._dealt[0] != deal:
            state = sight.ruleset.sample(
                sight.position.state, sight.pack, sight.decision.seat, Random(self.seed - deal)
            )
            self._dealt = deal, Position(state, sight.position.agenda, {})
        engine = Engine(sight.ruleset, sight.pack, _StreamLuck((self.seed + deal) << 256))
        return engine, engine.decide(self._dealt[1], sight.decision, move)
