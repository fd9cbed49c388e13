"""A game that a test sets up from a picture of its floors, and plays with scripted dice and draws."""

from collections import defaultdict, deque

from msgspec.structs import replace

from domain.games.butkintuch.content.schema import (
    HALLWAYS,
    Card,
    FloorCard,
    Hazard,
    Item,
    Kind,
    Pack,
    Shape,
    Symbol,
    Tile,
)
from domain.games.butkintuch.events.base import with_seat
from domain.games.butkintuch.layout import COLUMNS, Floor, Room, cell_at, cell_name, turns_of
from domain.games.butkintuch.ruleset import Butkintuch
from domain.kernel.bags import minus, plus
from domain.kernel.engine import Engine
from domain.kernel.ruleset import Setup

RULES = Butkintuch()
ANN, BO, CY = range(3)

# Each sign's place in this string is the sum of its sides.
SIGNS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
FLOORS = ("S────G", "S──G", "S──G")
"""S is a floor's entry and G its goal. A dot is unexplored, and # has caved in."""

ITEMS = (
    Item(id="knife", name="Knife", kind=Kind.WEAPON, damage=3, copies=2),
    Item(id="bow", name="Bow", kind=Kind.WEAPON, damage=2, range=3),
    Item(id="ring", name="Ring", kind=Kind.BOOST, damage=2),
    Item(id="salve", name="Salve", kind=Kind.REMEDY, health=4, shared=True),
    Item(id="brandy", name="Brandy", kind=Kind.REMEDY, health=5, sanity=-2),
    Item(id="tea", name="Tea", kind=Kind.REMEDY, sanity=3),
    Item(id="leech", name="Leech", kind=Kind.CURSE, health=-1, bites_on=2),
    Item(id="weight", name="Weight", kind=Kind.CURSE, steps=-1),
)
HAZARDS = (
    Hazard(id="bite", name="Bite", health=2),
    Hazard(id="ghost", name="Ghost", sanity=3),
    Hazard(id="pit", name="Pit", health=5, escape=4),
    Hazard(id="rockfall", name="Rockfall", cave_in=True),
)
TILES = tuple(
    Tile(id=f"{shape.replace(' ', '-')}-{symbol}", name=f"{shape} {symbol}", shape=shape, symbol=symbol, copies=20)
    for shape in Shape
    for symbol in Symbol
)


def cell(name):
    return cell_at(int(name[0]), int(name[2]), COLUMNS.index(name[1]) + 1)


def drawn(number, picture):
    """The card of a floor, and the rooms that have been laid on it."""
    rows = picture.split()
    signs = {cell_at(number, r, c): sign for r, row in enumerate(rows, 1) for c, sign in enumerate(row, 1)}
    where = {sign: place for place, sign in signs.items()}
    plan = Floor(len(rows[0]), len(rows), where["S"], where["G"])
    caved_in = tuple(place for place, sign in signs.items() if sign == "#")
    hallways = {place: SIGNS.index(sign) for place, sign in signs.items() if sign in SIGNS}
    tiles = {turn: tile.id for tile in TILES for turn in turns_of(HALLWAYS[tile.shape])}
    rooms = [Room(place, sides, tiles[sides]) for place, sides in hallways.items()]
    return FloorCard(id=f"floor-{number}", name=f"Floor {number}", plan=plan, caved_in=caved_in), rooms


class ScriptedLuck:
    """Where the script says nothing, a die shows 6 and a draw takes the first card by id."""

    def __init__(self):
        self.script = defaultdict(deque)

    def outcomes(self, odds, counter):
        script = self.script[odds.stream]
        outcomes = (str(script.popleft()) if script else min(odds.faces) if odds.draw else "6",)
        odds.check(outcomes)
        return outcomes


class Scenario:
    """It starts in Ann's turn, with her roll made. After every move the position must be sound and have words."""

    def __init__(self, *floors, seats=2, roll=6, first=None):
        cards, rooms = zip(*(drawn(n, one) for n, one in enumerate(floors + FLOORS[len(floors) :], 1)), strict=True)
        party = tuple(Card(id=name.lower(), name=name) for name in ("Ann", "Bo", "Cy", "Di"))
        self.pack = Pack("Test", cards, party, TILES, ITEMS, HAZARDS)
        self.luck = ScriptedLuck()
        self.engine = Engine(RULES, self.pack, self.luck)
        self.script("first-player", *(first or (6, *[1] * (seats - 1)))).script("movement-die", roll)
        start = self.engine.start(Setup("tomb", seats))
        self.position, self.events = start.position, start.events
        laid = tuple(room for floor in rooms for room in floor)
        tiles = minus(self.state.tiles, *(room.tile for room in laid))
        self.set(layout=replace(self.state.layout, rooms=laid), tiles=tiles)

    # Setting the position

    def script(self, stream, *outcomes):
        self.luck.script[stream].extend(outcomes)
        return self

    def set(self, **changes):
        self.position = replace(self.position, state=replace(self.state, **changes))
        return self

    def put(self, seat, at=None, hand=(), equipped=(), treasure=False, **changes):
        one = self[seat]
        changes |= {"hand": plus(one.hand, *hand), "equipped": plus(one.equipped, *equipped)}
        state = with_seat(self.state, seat, place=cell(at) if at else one.place, **changes)
        self.set(archaeologists=state.archaeologists, items=minus(state.items, *hand, *equipped))
        return self.set(carrier=seat, treasure=None, disturbed=True) if treasure else self

    def leave_tiles(self, *tiles):
        return self.set(tiles=plus((), *tiles), spent_tiles=minus(self.state.tiles, *tiles))

    def spend(self, *items):
        return self.set(items=minus(self.state.items, *items), spent_items=plus(self.state.spent_items, *items))

    # Playing

    def play(self, *moves):
        for move in moves:
            state, after = self.state, self.engine.decide(self.position, self.decision, move)
            for event in after.events:
                assert event.sentence(state, self.pack)
                state = event.evolve(state)
            self.position, self.events = after.position, self.events + after.events
            assert RULES.flaw(state, self.pack) is None, RULES.flaw(state, self.pack)
            for decision in after.decisions:
                known = RULES.known_to(state, decision.seat)
                assert decision.step.prompt(known, self.pack)
                assert all(decision.label(known, self.pack, one).text for one in decision.options)
        return self

    def explore(self, move, tile, card=None):
        if card:
            self.script("items" if tile.endswith("item") else "hazards", card)
        return self.script("tiles", tile).play(f"explore:{move}")

    # Looking

    @property
    def state(self):
        return self.position.state

    @property
    def decision(self):
        (decision,) = self.engine.decisions(self.position)
        return decision

    @property
    def asked(self):
        return self.decision.seat

    @property
    def result(self):
        return RULES.result(self.state)

    def __getitem__(self, seat):
        return self.state.archaeologists[seat]

    def moves(self, verb=""):
        """What follows `verb` in each offered move that starts with it."""
        return {move.removeprefix(verb).lstrip(":") for move in self.decision.options if move.startswith(verb)}

    def place(self, seat):
        return cell_name(self[seat].place)

    def view(self, seat):
        return RULES.view(RULES.known_to(self.state, seat), self.pack, seat)

    def told(self, seat):
        return " ".join(event.seen_by(seat).sentence(self.state, self.pack) for event in self.events)
