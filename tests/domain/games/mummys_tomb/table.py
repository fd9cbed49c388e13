"""A game set up from a small picture, with scripted dice and cards."""

from msgspec.structs import replace

from domain.games import RULESETS
from domain.games.mummys_tomb.content.schema import PLACE, Attribute
from domain.games.mummys_tomb.rules.encounters import Face
from domain.games.mummys_tomb.rules.rounds import BeginRound, BeginTurn, EndTurn
from domain.games.mummys_tomb.soundness import cards_in
from domain.games.mummys_tomb.state import Explorer, Laid, State
from domain.kernel.bags import minus
from domain.kernel.engine import Engine
from domain.kernel.position import Agenda, Position

TOMB = RULESETS["mummys-tomb"]
PACK = TOMB.starter_pack()
PASS, FAIL = 6, 7
"""Rolls against the 6 that every attribute has here."""


def explorer(space, *hand, **fields):
    """Dr Quill's stars are Cunning, Fortune and Egyptology. Attributes can be given by name."""
    scores = tuple(fields.pop(attribute, 6) for attribute in Attribute)
    return Explorer("dr-quill", space, scores, **{"lives": 4, "leaves": 6, "hand": tuple(sorted(hand))} | fields)


class Script:
    def __init__(self):
        self.dice, self.cards = [], []

    def outcomes(self, odds, counter):
        if odds.draw:
            chosen = [self.cards.pop(0) for _ in self.cards[: odds.count]]
            drawn = (*chosen, *minus(odds.faces, *chosen)[: odds.count - len(chosen)])
        else:
            drawn = tuple(str(self.dice.pop(0)) for _ in range(odds.count))
        odds.check(drawn)
        return drawn


class Scenario:
    """Cards that the picture does not place are in the deck, or with a `deck` given, in the discards."""

    def __init__(self, *explorers, pack=PACK, **fields):
        self.luck, self.events, self.pack = Script(), [], pack
        self.engine = Engine(TOMB, pack, self.luck)
        self.state = State(explorers, **{"rounds": 100, "round": 1} | fields)
        rest = minus(pack.deck, *cards_in(self.state))
        if "deck" in fields:
            self.state = replace(self.state, discards=rest)
        else:
            apart = tuple(card for card in rest if len(explorers) == 1 and card not in pack.movement)
            self.state = replace(self.state, deck=minus(rest, *apart), encounter_deck=apart)

    def __getitem__(self, seat):
        return self.state.explorers[seat]

    def run(self, *steps, dice=(), cards=()):
        return self._after(lambda: self.engine.run(Position(self.state, Agenda(steps[::-1]), {})), dice, cards)

    def turn(self, seat=0, **luck):
        """Begin this seat's turn, whatever was waited for."""
        return self.run(BeginTurn(seat), **luck)

    def round(self, **luck):
        return self.run(BeginRound(), **luck)

    def play(self, *moves, seat=None, dice=(), cards=()):
        """The luck is for the last of the moves."""
        for move in moves[:-1]:
            self.play(move, seat=seat)
        decision = next(one for one in self.now.decisions if seat in (None, one.seat))
        return self._after(lambda: self.engine.decide(self.now.position, decision, moves[-1]), dice, cards)

    def _after(self, work, dice, cards):
        self.luck.dice, self.luck.cards = list(dice), list(cards)
        self.before, self.now = self.state, work()
        self.state, self.events = self.now.position.state, self.events + self.now.events
        assert (self.luck.dice, self.luck.cards) == ([], []), "some luck was not called for"
        assert TOMB.flaw(self.state, self.pack) is None
        return self

    @property
    def asked(self):
        """Each seat that must decide, with the kind of its decision."""
        return [(one.seat, type(one.step).__name__) for one in self.now.decisions]

    @property
    def moves(self):
        return set(self.now.decisions[0].options)

    def detail(self, move):
        return self.now.decisions[0].label(self.state, self.pack, move).detail

    def score(self, attribute, seat=0):
        return self[seat].scores[PLACE[Attribute(attribute)]]

    def changes(self, seat=0):
        """The attributes that are no longer 6, and by how much."""
        return {one.value: score - 6 for one, score in zip(Attribute, self[seat].scores, strict=True) if score != 6}

    def happened(self, kind):
        return [event for event in self.events if type(event).__name__ == kind]


def facing(*cards, dice=(), at="2d4", rivals=None, pack=PACK, **fields):
    """Seat 0 has come by East from the space to the west, and must face these cards, which seat 1 played."""
    mover = explorer(at, **{"trail": ("north", "east")} | fields)
    laid = tuple(Laid(card, pack.cards[card].kind, int(card not in pack.discovery)) for card in cards)
    way_back = f"{at[0]}{chr(ord(at[1]) - 1)}{at[2]}"
    table = Scenario(mover, *rivals or [explorer("1g7")], pack=pack, turn=0, encounter=laid, way_back=way_back)
    return table.run(Face(), EndTurn(0), dice=dice)
