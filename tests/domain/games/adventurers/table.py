"""A game in the starter temple, set up at the start of any turn, with scripted luck.

   a b c d e f g h i j k l
2  . . . . . .   E E            E entrance    w walls room    o chute, with the boulder on l4
3  . B l l A . w w w w          . corridor    l lava          A, B Sun spaces
4  . l l l l . w w w w   o      r river, from b8 round by b7 and d7 to h8, and out at i8
5  . l l l l . w w w w   o      = the bridge, f9              X the exit, k8
6  . l l l l . w w w w   o      Alcoves are opened from f2 (1 4), e2, c2, a2 (2 3 5) and i10.
7  . r r r   . . . . o o o
8  . r   r r r r r . . X X
9  . . . . . = = = .
10         . . . . .
"""

from msgspec.structs import replace

from domain.games import RULESETS
from domain.games.adventurers.rules.turns import BeginTurn
from domain.games.adventurers.state import Face, Held, Player, State, Status, Tile
from domain.kernel.engine import Engine
from domain.kernel.position import Agenda, Position
from domain.kernel.telling.moves import Listener

GAME = RULESETS["adventurers"]
PACK = GAME.starter_pack()
PLAN = PACK.plan
GLYPHS = dict(zip(PLAN.tiles, (glyph.id for glyph in PACK.glyphs), strict=True))
"""What lies on each lava space, once the room is unmasked."""


def adventurer(space, cards=0, ability=None, **more):
    """`cards` is a count of treasures, or their ids. With no `ability`, theirs is spent."""
    return {"space": space, "cards": cards, "ability": ability, **more}


def lava(**faces):
    return tuple(Tile(glyph, Face(faces.get(space, "untried"))) for space, glyph in GLYPHS.items())


def boulder_on(space):
    rolled = PLAN.along[space]
    suns = tuple(sorted(sun for sun in PLAN.suns if PLAN.along[PLAN.space[sun].opened_by] <= rolled))
    return {"boulder": rolled, "open_suns": suns}


class Luck:
    """Unless it is told otherwise: five actions, walls and a boulder that keep still, and tiles that hold."""

    def __init__(self):
        self.script = {}

    def outcomes(self, odds, counter):
        if waiting := self.script.get(odds.stream):
            outcomes = tuple(waiting.pop(0).split())
        elif odds.draw:
            outcomes = tuple(sorted(odds.faces)[: odds.count])
        else:
            outcomes = ("1" if odds.stream == "boulder-dice" else "6",) * odds.count
        odds.check(outcomes)
        return outcomes


class Scenario:
    """A lone adventurer is joined by a bystander in the river, so that every turn stops at a decision."""

    def __init__(self, *wanted, turn=1, actions=None, **state):
        self.decks, self.roster = [list(deck) for deck in PACK.decks], sorted(PACK.ability)
        players = tuple(self._player(**one) for one in (wanted if wanted[1:] else (*wanted, adventurer("b8"))))
        laid = {"decks": tuple(map(tuple, self.decks)), "wall_deck": PACK.wall_deck, "tiles": lava()}
        start = State(players, roster=tuple(self.roster), **{**laid, **state})
        self.luck, self.events, self.made = Luck(), [], []
        self.engine = Engine(GAME, PACK, self.luck)
        if actions:
            self.next("action-dice", actions)
        self._take(self.engine.run(Position(start, Agenda((BeginTurn(turn),)), {})))

    def _player(self, space, cards, ability, **more):
        card = next((one for one in self.roster if PACK.ability[one] == ability), self.roster[-1])
        self.roster.remove(card)
        hand = []
        for wanted in [None] * cards if isinstance(cards, int) else cards:
            deck = next(n for n, left in enumerate(self.decks) if (wanted in left if wanted else left))
            hand.append(Held(deck, wanted or self.decks[deck][0]))
            self.decks[deck].remove(hand[-1].card)
        player = Player(Status.INSIDE, card, (self.roster.pop(),), space, spent=not ability)
        return replace(player, treasures=tuple(sorted(hand)), **more)

    def _take(self, now):
        self.now = now
        self.events += now.events

    def next(self, stream, *outcomes):
        self.luck.script.setdefault(stream, []).extend(outcomes)
        return self

    def play(self, *moves):
        for move in moves:
            before, seat = self.state, self.asked
            self._take(self.engine.decide(self.now.position, self.now.decisions[0], move))
            self.made.append((before, self.now.events, seat))
        return self

    def end_turn(self):
        """Everybody stops where they are, until the next turn begins or something else is asked."""
        turn = self.state.turn
        while self.state.turn == turn and (idle := {"stop", "keep"} & self.moves):
            self.play(*idle)
        return self

    @property
    def state(self):
        return self.now.position.state

    @property
    def players(self):
        return self.state.players

    @property
    def first(self):
        return self.players[0]

    @property
    def asked(self):
        return self.now.decisions[0].seat

    @property
    def moves(self):
        return {move for decision in self.now.decisions for move in decision.options}

    def aims(self, verb="move"):
        return {move.partition(":")[2] for move in self.moves if move.startswith(f"{verb}:")}

    def dooms(self):
        return [[loss.doom for loss in player.losses] for player in self.players]

    def label(self, move):
        return self.now.decisions[0].label(GAME.known_to(self.state, self.asked), PACK, move)

    def view(self, seat):
        return GAME.view(GAME.known_to(self.state, seat), PACK, seat)

    def listener(self, seat):
        return Listener(GAME, [f"Player {number + 1}" for number in range(len(self.players))], seat, seat)

    def beats(self, seat, moves=1):
        """Of the last moves, as this seat hears them."""
        listener = self.listener(seat)
        return [beat for made in self.made[-moves:] for beat in listener.beats(listener.see(PACK, *made, "")[0])]

    def told(self, seat, kind):
        """The sentence of the last such event, as this seat reads it."""
        event = [event for event in self.events if type(event).__name__ == kind][-1]
        return event.seen_by(seat).sentence(GAME.known_to(self.state, seat), PACK)
