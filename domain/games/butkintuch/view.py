"""The table as the API and the board show it."""

from msgspec import Struct

from domain.games.butkintuch.content.schema import Pack
from domain.games.butkintuch.content.wording import hazard_harm, hazard_text, item_gist, item_text
from domain.games.butkintuch.layout import (
    SIDES,
    Chart,
    cell_name,
    cells_of,
    chart_of,
    column_of,
    floor_of,
    initials,
    row_of,
)
from domain.games.butkintuch.rules.fighting import damage_of, range_of
from domain.games.butkintuch.rules.rooms import turns_for, way_left
from domain.games.butkintuch.state import FULL_HEALTH, FULL_SANITY, UNSEEN, Mishap, State


class CardView(Struct):
    id: str
    name: str
    kind: str
    icon: str | None
    gist: str
    text: tuple[str, ...]
    flavour: str


class MishapView(Struct):
    hazard: CardView
    roll: int | None
    escaped: bool


class ArchaeologistView(Struct):
    seat: int
    name: str
    icon: str | None
    health: int
    sanity: int
    floor: int
    place: str
    has_treasure: bool
    damage: int
    range: int
    equipped: list[CardView]
    hand_count: int
    hand: list[CardView] | None
    """None while any of it is hidden."""
    glimpsed: list[CardView]
    """What the viewer has been shown of a hand that is partly hidden."""
    mishap: MishapView | None


class SpaceView(Struct):
    name: str
    column: int
    row: int
    kind: str
    """`unexplored`, `caved in`, `room`, `start`, `stairs down`, `stairs up` or `chamber`."""
    hallways: str
    tile: str | None
    items: list[CardView]
    has_treasure: bool


class FloorView(Struct):
    number: int
    name: str
    icon: str | None
    flavour: str
    columns: int
    rows: int
    spaces: list[SpaceView]


class TileView(Struct):
    name: str
    shape: str
    symbol: str
    space: str
    entered_from: str
    turns: list[str]
    onward: str = ""
    """The turn that leads nearest to the treasure chamber."""


class OfferView(Struct):
    seat: int
    partner: int
    terms: str
    answered: bool
    card: CardView | None
    returned: CardView | None


class TombView(Struct):
    round: int
    active: int
    roll: int | None
    steps_left: int
    archaeologists: list[ArchaeologistView]
    floors: list[FloorView]
    tile_in_hand: TileView | None
    offer: OfferView | None
    tiles_left: int
    tiles_needed: int
    items_left: int
    stairs_open: bool
    steps_home: int | None
    """How far the treasure's carrier is from the start."""
    ending: str | None
    full_health: int = FULL_HEALTH
    full_sanity: int = FULL_SANITY


def table_view(known: State, pack: Pack) -> TombView:
    turn, chart = known.turn, chart_of(known.layout)
    return TombView(
        round=known.round,
        active=turn.seat,
        roll=turn.roll or None,
        steps_left=turn.steps,
        archaeologists=[_archaeologist(known, pack, seat) for seat in range(len(known.archaeologists))],
        floors=_floors(known, pack, chart),
        tile_in_hand=_tile_in_hand(known, pack),
        offer=_offer(known, pack),
        tiles_left=len(known.tiles),
        tiles_needed=chart.tiles_needed or 0,
        items_left=len(known.items),
        stairs_open=known.layout.opened,
        steps_home=None if known.carrier is None else chart.from_start[known.archaeologists[known.carrier].place],
        ending=known.ending,
    )


def _item(pack: Pack, card: str) -> CardView:
    item = pack.item[card]
    return CardView(card, item.name, item.kind, item.icon, item_gist(item), item_text(item), item.flavour)


def _mishap(pack: Pack, mishap: Mishap) -> MishapView:
    hazard = pack.hazard[mishap.hazard]
    card = CardView(
        hazard.id, hazard.name, "hazard", hazard.icon, hazard_harm(hazard), hazard_text(hazard), hazard.flavour
    )
    return MishapView(card, mishap.roll, mishap.roll is not None and mishap.roll >= hazard.escape)


def _archaeologist(known: State, pack: Pack, seat: int) -> ArchaeologistView:
    one = known.archaeologists[seat]
    shown, hidden = [_item(pack, card) for card in one.hand if card != UNSEEN], UNSEEN in one.hand
    return ArchaeologistView(
        seat=seat,
        name=pack.name_of(one.card),
        icon=pack.cards[one.card].icon,
        health=one.health,
        sanity=one.sanity,
        floor=floor_of(one.place),
        place=cell_name(one.place),
        has_treasure=known.carrier == seat,
        damage=damage_of(one, pack),
        range=range_of(one, pack),
        equipped=[_item(pack, card) for card in one.equipped],
        hand_count=len(one.hand),
        hand=None if hidden else shown,
        glimpsed=shown if hidden else [],
        mishap=_mishap(pack, one.mishap) if one.mishap else None,
    )


def _floors(known: State, pack: Pack, chart: Chart) -> list[FloorView]:
    layout = known.layout
    tiles = {room.cell: pack.name_of(room.tile) for room in layout.rooms}
    kinds = dict.fromkeys(layout.caved_in, "caved in") | dict.fromkeys(tiles, "room")
    kinds |= dict.fromkeys(chart.feet, "stairs down") | dict.fromkeys(chart.heads, "stairs up")
    kinds |= {layout.start: "start", layout.chamber: "chamber"}
    floors = [
        FloorView(number, card.name, card.icon, card.flavour, card.plan.columns, card.plan.rows, [])
        for number, card in enumerate(pack.floors, 1)
    ]
    for cell in cells_of(layout.floors):
        space = SpaceView(
            name=cell_name(cell),
            column=column_of(cell),
            row=row_of(cell),
            kind=kinds.get(cell, "unexplored"),
            hallways=initials(chart.hallways_of(cell)),
            tile=tiles.get(cell),
            items=[_item(pack, card) for card in known.lying_at(cell)],
            has_treasure=known.treasure == cell,
        )
        floors[floor_of(cell) - 1].spaces.append(space)
    return floors


def _tile_in_hand(known: State, pack: Pack) -> TileView | None:
    digging = known.turn.digging
    if digging is None or digging.tile is None:
        return None
    tile, turns = pack.tile[digging.tile], turns_for(known, pack)
    return TileView(
        name=tile.name,
        shape=tile.shape,
        symbol=tile.symbol,
        space=cell_name(digging.cell),
        entered_from=SIDES[digging.entered],
        turns=[initials(turn) for turn in turns],
        onward=initials(min(turns, key=lambda turn: way_left(known, turn), default=0)),
    )


def _offer(known: State, pack: Pack) -> OfferView | None:
    if (offer := known.turn.offer) is None:
        return None
    card, returned = (_item(pack, one) if one and one != UNSEEN else None for one in (offer.card, offer.returned))
    return OfferView(known.turn.seat, offer.partner, offer.terms, offer.returned is not None, card, returned)
