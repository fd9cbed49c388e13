"""A search's simulations: each deals the unknown afresh, plays a few turns on, and has the judge value where that ends.

They grow a tree of information sets, which are told apart by all that the deciding seat knows. At each, a seat plays as
`standard` does, until the searcher finds that another move of its own does better there.
"""

from bisect import bisect_right
from itertools import accumulate
from math import isqrt, sqrt
from random import Random
from typing import Generic

from domain.kernel.ai.levels import bot_move, ranked_moves
from domain.kernel.ai.sight import Sight
from domain.kernel.ai.win_chance import Judge
from domain.kernel.chance import Odds
from domain.kernel.engine import Engine
from domain.kernel.event import P, S, Span
from domain.kernel.position import Decision, Position, Transition

BLOCK = 6
"""So many deals in a row share out each die's faces, and each deck, evenly."""
LONGEST = 150
"""Moves in one simulation."""
_VISITS_TO_WIDEN = 16
_VISITS_A_TRIAL = 4
_NOISE = 0.05
"""About the spread of the difference that one move makes on one deal."""
_TURN = Span.TURN


class _EvenLuck:
    """A deal fixes each turn's rolls, so that two moves meet the same dice however much they rolled before."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._blocks: dict[tuple[int, int, str, int, int], list[float]] = {}
        self._rolls: dict[str, int] = {}
        self._block = self._place = self._turn = 0

    def turn_to(self, deal: int, turn: int) -> None:
        (self._block, self._place), self._turn, self._rolls = divmod(deal, BLOCK), turn, {}

    def outcomes(self, odds: Odds, counter: int) -> tuple[str, ...]:
        roll = self._rolls[odds.stream] = self._rolls.get(odds.stream, 0) + 1
        shares = [self._share((self._block, self._turn, odds.stream, roll, die)) for die in range(odds.count)]
        if odds.weights:
            ends = list(accumulate(odds.weights))
            return (odds.faces[bisect_right(ends, int(shares[0] * ends[-1]))],)
        faces = list(odds.faces)
        take = faces.pop if odds.draw else faces.__getitem__
        return tuple([take(int(share * len(faces))) for share in shares])

    def _share(self, key: tuple[int, int, str, int, int]) -> float:
        if (shares := self._blocks.get(key)) is None:
            random = self._rng.random
            offset = random() * 0.999999
            shares = self._blocks[key] = sorted([(n + offset) / BLOCK for n in range(BLOCK)], key=lambda _: random())
        return shares[self._place]


class _Node:
    """An information set. Its moves are opened one by one, in the order of their merit."""

    __slots__ = ("gains", "moves", "tries", "visits")

    def __init__(self, moves: list[str]) -> None:
        self.moves, self.visits = moves, 0
        self.tries: dict[str, int] = {}
        self.gains: dict[str, float] = {}

    def challenger(self) -> str | None:
        """The move that is due for a trial against the first, by its upper confidence bound."""
        if self.visits % _VISITS_A_TRIAL:
            return None
        opened = self.moves[1 : 1 + isqrt(self.visits // _VISITS_TO_WIDEN)]
        return max(opened, key=lambda move: self._bound(move, 2), default=None)

    def learn(self, move: str, gain: float) -> None:
        self.tries[move], self.gains[move] = self.tries.get(move, 0) + 1, self.gains.get(move, 0.0) + gain
        if self.tries[move] > 1 and self._bound(move, -1) > 0:
            self.moves = list(dict.fromkeys((move, *self.moves)))
            self.tries, self.gains = {}, {}

    def _bound(self, move: str, errors: int) -> float:
        tries = self.tries.get(move)
        return self.gains[move] / tries + errors * _NOISE / sqrt(tries) if tries else 2.0


class Futures(Generic[S, P]):
    def __init__(self, sight: Sight[S, P], seed: int) -> None:
        self.sight, self.simulations, self._seed = sight, 0, seed
        self._judge = Judge(sight.ruleset, sight.pack, sight.setup, len(sight.ruleset.results(sight.position.state)))
        self._luck = _EvenLuck(Random(seed))
        self._engine = Engine(sight.ruleset, sight.pack, self._luck)
        self._nodes: dict[object, _Node] = {}
        self._values: dict[S, float] = {}
        self._deals: dict[int, Position[S, P]] = {}
        self._root = self._node(sight.position.state, sight.decision)
        self.circular: set[str] = set()
        """Moves that lead back to this very decision, such as dropping a thing to pick it up again."""

    def wins_at_once(self, move: str, deal: int) -> bool:
        state = self._after(move, deal).position.state
        return self._judge.is_settled(state) and self._judge.chance(state, self.sight.decision.seat) == 1

    def simulate(self, move: str, deal: int) -> float:
        """A later move is tried in a simulation of its own, so that exploring takes nothing from this one's value."""
        value, path = self._play(move, deal)
        if self._root in path:
            self.circular.add(move)
            return value
        for node in path:
            node.visits += 1
        for node in path:
            if challenger := node.challenger():
                other, way = self._play(move, deal, {node: challenger})
                is_circular = self._root in way or len(set(way)) < len(way)
                node.learn(challenger, -1.0 if is_circular else other - value)
                break
        return value

    def _play(self, move: str, deal: int, trial: dict[_Node, str] | None = None) -> tuple[float, list[_Node]]:
        ruleset, pack, seat = self.sight.ruleset, self.sight.pack, self.sight.decision.seat
        now, path, turns, rng = self._after(move, deal), [], 0, None
        self.simulations += 1
        for _ in range(LONGEST):
            if begun := [event.opens for event in now.events].count(_TURN):
                self._luck.turn_to(deal, turns := turns + begun)
            state = now.position.state
            if turns >= ruleset.search_turns or not now.decisions or self._judge.is_settled(state):
                break
            decision = now.decisions[0]
            if len(decision.options) < 2 or decision.lane is not None:
                rng = rng or Random(self._seed + deal)
                chosen = bot_move("standard", ruleset, pack, state, decision, rng)
            else:
                node = self._node(state, decision)
                chosen = trial.pop(node, node.moves[0]) if trial else node.moves[0]
                if decision.seat == seat:
                    path.append(node)
            now = self._engine.decide(now.position, decision, chosen)
        if (value := self._values.get(state := now.position.state)) is None:
            value = self._values[state] = self._judge.chance(state, seat)
        return value, path

    def _node(self, state: S, decision: Decision[S, P]) -> _Node:
        ruleset = self.sight.ruleset
        known = ruleset.known_to(state, decision.seat)
        if (node := self._nodes.get(key := (known, decision.step))) is None:
            node = self._nodes[key] = _Node(ranked_moves(ruleset, self.sight.pack, known, decision))
        return node

    def _after(self, move: str, deal: int) -> Transition[S, P]:
        sight = self.sight
        if (dealt := self._deals.get(deal)) is None:
            state = sight.position.state
            if sight.ruleset.has_secrets:
                state = sight.ruleset.sample(state, sight.pack, sight.decision.seat, Random(self._seed - 1 - deal))
            dealt = self._deals[deal] = Position(state, sight.position.agenda, {})
        self._luck.turn_to(deal, 0)
        return self._engine.decide(dealt, sight.decision, move)
