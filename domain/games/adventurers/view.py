"""The table as the API and the board show it."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from domain.games.adventurers import odds
from domain.games.adventurers.content.schema import CASKET, ZONES, Ability, Glyph, Pack
from domain.games.adventurers.content.wording import ABILITIES, DECK_NAMES, place_name, sun_letter
from domain.games.adventurers.events.base import who
from domain.games.adventurers.events.perils import DOOMS
from domain.games.adventurers.floor import Floor, floor_of
from domain.games.adventurers.rules.load import pile_of
from domain.games.adventurers.rules.walls import have_met
from domain.games.adventurers.secrets import clues_on_show
from domain.games.adventurers.signposts import Signpost, signposts, way_to_mark
from domain.games.adventurers.state import ALCOVE, Face, Held, State, Status, Trial, load_of
from domain.kernel.words import percent


class TreasureView(Struct):
    name: str
    value: int | None
    """None for a casket."""
    face_up: bool
    icon: str | None
    flavour: str
    piece: str


class CardView(Struct):
    id: str
    name: str
    ability: Ability
    text: str
    icon: str | None
    flavour: str


class LossView(Struct):
    name: str
    fate: str
    space: str


class AdventurerView(Struct):
    seat: int
    name: str
    status: Status
    card: CardView | None
    ability_used: bool
    space: str | None
    place: str | None
    load: int
    actions: int
    treasure_count: int
    treasures: list[TreasureView] | None
    alcove_treasures: list[TreasureView]
    reserve_count: int
    reserve: list[CardView] | None
    deciphered: list[int]
    """The zones, from 1."""
    losses: list[LossView]
    caskets: tuple[int, ...]
    score: int | None
    next_load: int = 0
    """What the treasures now held would make it at the next roll."""


class DeckView(Struct):
    name: str
    cards: int
    mix: list[int | None]
    """The values that it began with."""


class ClueView(Struct):
    name: str
    glyph: str | None
    icon: str | None


class TileView(Struct):
    name: str
    space: str
    icon: str | None
    face: Face
    trapped: bool | None
    """None while this seat cannot tell."""


class SunView(Struct):
    name: str
    letter: str
    space: str
    opened_by: str | None
    open: bool


class AlcoveView(Struct):
    id: str
    name: str
    value: int
    combination: tuple[int, ...]
    taken: bool
    space: str
    x: int
    y: int
    icon: str | None
    flavour: str


class WallsView(Struct):
    left: int
    right: int
    met: bool
    cards_left: dict[str, int]
    chance_to_meet: str


class Rolls(Struct):
    actions: tuple[int, ...]
    wall_cards: tuple[str, ...]
    boulder: tuple[int, ...]
    trial: Trial | None


class TempleView(Struct):
    stage: str
    turn: int
    dicekeeper: int
    active: int | None
    one_look: bool
    boulder: int
    boulder_dice: int
    """How many it rolls next."""
    threatened: dict[str, str]
    """The chance that the boulder's next roll reaches each space."""
    walls: WallsView
    planks: int
    adventurers: list[AdventurerView]
    decks: list[DeckView]
    clues: list[ClueView]
    tiles: list[TileView]
    suns: list[SunView]
    alcoves: list[AlcoveView]
    rolls: Rolls
    glyphs: tuple[Glyph, ...]
    floor: Floor
    signposts: dict[str, Signpost] = {}
    way_out: tuple[str, ...] = ()


def table_view(known: State, pack: Pack, seat: int | None) -> TempleView:
    plan, clues, over = pack.plan, clues_on_show(known, seat), known.winners is not None
    dice, half = odds.boulder_dice(len(known.boulder_dice) + 1), plan.room_width // 2
    ahead = () if over else plan.track[known.boulder + 1 : known.boulder + 1 + dice]
    closing = odds.walls_meet(known.wall_deck, half - known.left_wall, half - known.right_wall)
    return TempleView(
        stage="finished" if over else "playing" if known.turn else "setup",
        turn=known.turn,
        dicekeeper=known.dicekeeper,
        active=known.active,
        one_look=known.one_look,
        boulder=known.boulder,
        boulder_dice=dice,
        threatened={space: percent(odds.boulder_covers(gap, dice)) for gap, space in enumerate(ahead, 1)},
        signposts=signposts(known, pack, seat),
        way_out=way_to_mark(known, plan, seat),
        walls=WallsView(
            known.left_wall, known.right_wall, have_met(known, plan), dict(Counter(known.wall_deck)), percent(closing)
        ),
        planks=known.planks,
        adventurers=[_adventurer(known, pack, number, seat) for number in range(len(known.players))],
        decks=[
            DeckView(name, len(deck), sorted((pack.worth[card] or None for card in whole), key=lambda n: n or 100))
            for name, deck, whole in zip(DECK_NAMES, known.decks, pack.decks, strict=False)
        ],
        clues=[
            ClueView(name, *((pack.name_of(clue), pack.cards[clue].icon) if clue else (None, None)))
            for name, clue in zip(DECK_NAMES[:ZONES], clues, strict=True)
        ],
        tiles=list(_tiles(known, pack, seat, clues)),
        suns=[
            SunView(place_name(pack, at), sun_letter(pack, at), at, plan.space[at].opened_by, at in known.open_suns)
            for at in plan.suns
        ],
        alcoves=[
            AlcoveView(
                a.id, a.name, a.worth, a.combination, a.id in known.emptied, a.space, a.x, a.y, a.icon, a.flavour
            )
            for a in pack.alcoves
        ],
        rolls=Rolls(known.action_dice, known.wall_cards, known.boulder_dice, known.trial),
        glyphs=pack.glyphs,
        floor=floor_of(plan),
    )


def _tiles(known: State, pack: Pack, seat: int | None, clues: tuple[str | None, ...]) -> Iterator[TileView]:
    for space, tile, chance in zip(pack.plan.tiles, known.tiles, odds.trap_chances(known, seat, clues), strict=False):
        glyph = pack.cards[tile.glyph]
        yield TileView(glyph.name, space, glyph.icon, tile.face, bool(chance) if chance in (0, 1) else None)


def _adventurer(known: State, pack: Pack, number: int, seat: int | None) -> AdventurerView:
    player = known.players[number]
    seen = sorted((_treasure(held, pack) for held in player.treasures if held.card), key=lambda t: t.value or 100)
    face_up = [treasure for treasure in seen if treasure.face_up]
    is_shown = number == seat or player.shown or len(seen) > len(face_up)
    reserve = [_card(card, pack) for card in player.reserve if card]
    return AdventurerView(
        seat=number,
        name=who(known, pack, number),
        status=player.status,
        card=_card(player.adventurer, pack) if player.adventurer else None,
        ability_used=player.spent,
        space=player.space or None,
        place=place_name(pack, player.space) if player.space else None,
        load=player.load,
        next_load=load_of(len(player.treasures)),
        actions=player.actions,
        treasure_count=len(player.treasures),
        treasures=seen if is_shown else None,
        alcove_treasures=face_up,
        reserve_count=len(player.reserve),
        reserve=reserve if reserve or number == seat else None,
        deciphered=[zone + 1 for zone in player.deciphered],
        losses=[LossView(pack.name_of(loss.adventurer), DOOMS[loss.doom], loss.space) for loss in player.losses],
        caskets=player.caskets,
        score=player.score,
    )


def _treasure(held: Held, pack: Pack) -> TreasureView:
    card = pack.cards[held.card or ""]
    value = None if pack.worth[card.id] == CASKET else pack.worth[card.id]
    return TreasureView(card.name, value, held.deck == ALCOVE, card.icon, card.flavour, pile_of(held, pack))


def _card(adventurer: str, pack: Pack) -> CardView:
    card, ability = pack.cards[adventurer], pack.ability[adventurer]
    return CardView(card.id, card.name, ability, ABILITIES[ability], card.icon, card.flavour)
