"""A game of Adventure Land, set up from a few words and played with scripted luck."""

from collections import defaultdict

from msgspec.structs import replace

from domain.games import RULESETS
from domain.games.adventure_land.adventures.base import adventure_named
from domain.games.adventure_land.content.schema import CITY_COLOURS
from domain.games.adventure_land.land import FIELDS
from domain.games.adventure_land.rules.turns import GoOn, Turn
from domain.games.adventure_land.state import Adventurer, Creature, Player, State
from domain.kernel.bags import minus
from domain.kernel.engine import Engine
from domain.kernel.position import Agenda, Position
from domain.kernel.ruleset import Setup

RULESET = RULESETS["adventure-land"]
PACK = RULESET.starter_pack()
SWORD = {card.strength: card.id for card in PACK.swords}
HERB = {card.strength: card.id for card in PACK.herbs}
CREATURE = {card.strength: card.id for card in PACK.creatures if not card.super}
WEAKEST_SUPER = min((card for card in PACK.creatures if card.super), key=lambda card: card.strength)
RED, BLUE, GREEN, AMBER = range(4)
ALL_KEYS = CITY_COLOURS


def player(swords=(), herbs=(), defeated=(), **more):
    """Tiles and creatures are given by their strengths."""
    swords, herbs = (tuple(sorted(kind[n] for n in held)) for kind, held in ((SWORD, swords), (HERB, herbs)))
    return Player(swords, herbs, defeated=tuple(sorted(CREATURE[n] for n in defeated)), **more)


class Script:
    """What is not scripted is the first that can come up: a 1, or the first card by its name."""

    def __init__(self, **streams):
        self.streams = defaultdict(list, {name: str(words).split() for name, words in streams.items()})

    def outcomes(self, odds, counter):
        waiting = self.streams[odds.stream]
        weights = odds.weights or [1] * len(odds.faces)
        first = min(face for face, weight in zip(odds.faces, weights, strict=True) if weight)
        outcomes = tuple(waiting.pop(0) if waiting else first for _ in range(odds.count))
        odds.check(outcomes)
        return outcomes


class Scenario:
    """`figures` has a string for each seat, such as `C3+2 A K9+1$3`: places, with companions and gold.

    Each adventurer's id is his first place, after his seat's number where he is not Red's. Red is to move; with
    `cards`, his turn begins with those terrain cards.
    """

    def __init__(self, adventure, *figures, players=(), creatures=None, tiles="", cards=None, luck=None, **more):
        rules, seats = adventure_named(adventure), max(2, len(figures))
        players = (*players, *[Player()] * (seats - len(players)))
        lairs = {field: CREATURE.get(card, card) for field, card in (creatures or {}).items()}
        tiles = tuple(sorted(tiles.split()))
        gone = (*lairs.values(), *(card for one in players for card in one.defeated))
        whole_deck = minus(tuple(sorted(FIELDS)), *tiles, *(() if rules.has_supers else lairs))
        state = State(
            adventure,
            players,
            tuple(_adventurer(seat, word) for seat, words in enumerate(figures) for word in words.split()),
            whole_deck if rules.has_deck else (),
            tiles,
            tuple(Creature(*pair) for pair in lairs.items()),
            minus(PACK.all_creatures(supers=rules.has_supers), *gone),
            minus(PACK.all_swords, *(card for one in players for card in one.swords)),
            minus(PACK.all_herbs, *(card for one in players for card in one.herbs)),
            round=1,
            moves_left=2,
        )
        self.engine = Engine(RULESET, PACK, Script(terrain=cards or "", **(luck or {})))
        steps = (Turn(BLUE), GoOn()) if cards is None else (Turn(RED),)
        self.events = []
        self._take(self.engine.run(Position(replace(state, **more), Agenda(steps), {})))

    @classmethod
    def new(cls, adventure, seats, **luck):
        table = cls.__new__(cls)
        table.engine, table.events = Engine(RULESET, PACK, Script(**luck)), []
        table._take(table.engine.start(Setup(adventure, seats)))
        return table

    def _take(self, transition):
        self.now, self.state = transition, transition.position.state
        self.events += transition.events

    @property
    def decision(self):
        (decision,) = self.now.decisions
        return decision

    def offered(self, verb):
        """The last word of each move with this verb."""
        return [move.rpartition(":")[2] for move in self.decision.options if move.startswith(f"{verb}:")]

    def play(self, *moves):
        for move in moves:
            self._take(self.engine.decide(self.now.position, self.decision, move))
        return self

    def move(self, adventurer, field, verb="move"):
        return self.play(f"pick:{adventurer}", f"{verb}:{adventurer}:{field}")

    def reach(self, adventurer):
        return self.play(f"pick:{adventurer}").offered("move")

    def places(self, seat=RED):
        return [one.place for one in self.state.adventurers if one.seat == seat]

    def told(self, kind):
        return [event for event in self.events if type(event).__name__ == kind]

    def view(self, seat):
        return RULESET.view(RULESET.known_to(self.state, seat), PACK, seat)

    def label(self, move):
        return self.decision.label(RULESET.known_to(self.state, self.decision.seat), PACK, move)

    @property
    def red(self):
        return self.state.players[RED]

    @property
    def winners(self):
        return RULESET.result(self.state).winners


def _adventurer(seat, word):
    rest, _, gold = word.partition("$")
    place, _, companions = rest.partition("+")
    return Adventurer(f"{seat or ''}{place}", seat, place, int(companions or 0), int(gold or 0))
