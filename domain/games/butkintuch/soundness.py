"""What must hold of a game between any two moves."""

from collections.abc import Iterator

from domain.games.butkintuch.content.schema import HALLWAYS, Kind, Pack
from domain.games.butkintuch.layout import cells_of, chart_of, turns_of
from domain.games.butkintuch.state import FULL_HEALTH, FULL_SANITY, Archaeologist, State
from domain.kernel.bags import minus


def flaws(state: State, pack: Pack) -> Iterator[str]:
    """The first is sure to be true. Later ones may rest on what it found wrong."""
    layout, party, digging = state.layout, state.archaeologists, state.turn.digging
    in_hand = [digging.tile] if digging and digging.tile else []
    tiles = [*state.tiles, *state.spent_tiles, *in_hand, *(room.tile for room in layout.rooms)]
    items = [*state.items, *state.spent_items, *(card for _, card in state.dropped)]
    items += [card for one in party for card in one.cards]
    piles = {"tiles": tiles, "items": items, "hazards": [*state.hazards, *state.spent_hazards]}
    for (name, cards), deck in zip(piles.items(), pack.decks, strict=True):
        if tuple(sorted(cards)) != deck:
            yield f"the {name} are not those of the pack"
    if layout.floors != pack.layout.floors:
        yield "the floors are not those of the pack"
    taken = [*layout.caved_in, *(room.cell for room in layout.rooms)]
    taken += [cell for floor in layout.floors for cell in (floor.entry, floor.goal)]
    if len(set(taken)) < len(taken) or not set(taken) <= set(cells_of(layout.floors)):
        yield "a tile lies on another, or off the board"
    if any(room.hallways not in turns_of(HALLWAYS[pack.tile[room.tile].shape]) for room in layout.rooms):
        yield "a tile has hallways that its shape lacks"
    chart = chart_of(layout)
    if chart.tiles_needed is None:
        yield "the stairs are cut off"
    places = {one.place for one in party} | {place for place, _ in state.dropped}
    if not places <= chart.from_start.keys() or state.treasure not in (None, layout.chamber, *chart.from_start):
        yield "something is where no hallway leads"
    seats = range(len(party))
    if state.turn.seat not in seats or state.first not in seats or state.carrier not in (None, *seats):
        yield "a seat is not at the table"
    if (state.treasure is None) == (state.carrier is None):
        yield "the treasure is not in one place"
    if state.carrier is not None and not (party[state.carrier].health and party[state.carrier].sanity):
        yield "somebody dead or insane carries the treasure"
    for one in party:
        yield from _own_flaws(one, pack)


def _own_flaws(one: Archaeologist, pack: Pack) -> Iterator[str]:
    if one.card not in (card.id for card in pack.archaeologists):
        yield "an archaeologist is not in the pack"
    if not (0 <= one.health <= FULL_HEALTH and 0 <= one.sanity <= FULL_SANITY):
        yield "health or sanity is out of range"
    if sum(pack.item[card].kind is Kind.WEAPON for card in one.equipped) > 1:
        yield "two weapons are equipped"
    if any(minus(bag, *one.hand) for bag in one.seen):
        yield "a card is known to be in a hand that lacks it"
