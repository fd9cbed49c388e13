"""What holds of every game between two moves, and what a new version of its pack must keep."""

from collections.abc import Iterator

from domain.games.adventurers.content.schema import Kind, Pack
from domain.games.adventurers.rules.moving import is_open
from domain.games.adventurers.secrets import adventurers_of
from domain.games.adventurers.state import ALCOVE, DICE, HEAVIEST, PLANKS, Face, State, Status
from domain.kernel.bags import minus


def flaws(state: State, pack: Pack) -> Iterator[str]:
    """Later checks rely on the earlier ones, so take only the first."""
    yield from _cards(state, pack)
    yield from _temple(state, pack)
    plan, seats = pack.plan, range(len(state.players))
    if not {state.dicekeeper, state.active or 0, *(state.winners or ())} <= set(seats):
        yield "a seat is not at the table"
    for player in state.players:
        if not (1 <= player.load <= HEAVIEST and 0 <= player.actions <= DICE):
            yield "a load or a count of actions is impossible"
        if any(zone not in range(len(state.clues)) or not state.clues[zone] for zone in player.deciphered):
            yield "a glyph was deciphered but never drawn"
        kind = plan.kind.get(player.space)
        if player.status is Status.INSIDE:
            if kind in (None, Kind.CHUTE, Kind.EXIT):
                yield "an adventurer is on no space of the temple"
            # Somebody may stand on a Sun space once it is open, or on a tile or bridge that is yet to be tried.
            elif kind is not Kind.SUN and not is_open(state, plan, player.space):
                yield "an adventurer is where nobody can stand"
        elif kind is not (Kind.EXIT if player.status is Status.ESCAPED else None):
            yield "an adventurer who is not in the temple has a place in it"


def _cards(state: State, pack: Pack) -> Iterator[str]:
    taken = [held for player in state.players for held in player.treasures + player.discards]
    found = [(number, card or "") for number, deck in enumerate(state.decks) for card in deck]
    found += [(held.deck, held.card or "") for held in taken]
    owed = [(number, card) for number, deck in enumerate(pack.decks) for card in deck]
    owed += [(ALCOVE, alcove.id) for alcove in pack.alcoves if alcove.id in state.emptied]
    if sorted(found) != sorted(owed) or len(state.decks) != len(pack.decks):
        yield "a treasure is missing, or in two places"
    if len(state.emptied) != sum(held.deck == ALCOVE for held in taken):
        yield "an alcove was emptied by nobody"
    adventurers = [*state.roster, *(card for player in state.players for card in adventurers_of(player))]
    if sorted(card or "" for card in adventurers) != sorted(pack.ability):
        yield "an adventurer is missing, or in two places"
    if minus(state.wall_deck, *pack.wall_deck):
        yield "the walls deck has a card too many"


def _temple(state: State, pack: Pack) -> Iterator[str]:
    plan, glyphs = pack.plan, sorted(glyph.id for glyph in pack.glyphs)
    clues = tuple(clue for clue in state.clues if clue)
    if minus(clues, *glyphs) or (state.tiles and sorted(tile.glyph for tile in state.tiles) != glyphs):
        yield "a glyph is missing, or in two places"
    if any(
        (tile.face is Face.FALLEN) != (tile.glyph in clues) for tile in state.tiles if tile.face is not Face.UNTRIED
    ):
        yield "a lava tile belies the clues"
    if not all(0 <= wall <= plan.room_width // 2 for wall in (state.left_wall, state.right_wall)):
        yield "a wall is past the middle of the room"
    if not (0 <= state.boulder < len(plan.track) and 0 <= state.planks <= PLANKS):
        yield "the boulder or the bridge is impossible"
    passed = plan.track[: state.boulder + 1]
    if sorted(state.open_suns) != sorted(sun for sun in plan.suns if plan.space[sun].opened_by in passed):
        yield "the Sun spaces do not fit the boulder"


def misfit(old: Pack, new: Pack) -> str | None:
    """What a game in play has laid out, and the new version would change."""
    kept = {
        "the spaces": (old.spaces, new.spaces),
        "the boulder’s way": (old.track, new.track),
        "the walls deck": (old.wall_deck, new.wall_deck),
        "the cards in the treasure decks": (old.decks, new.decks),
        "where the alcoves are": tuple({at: one.id for at, one in pack.alcove_at.items()} for pack in (old, new)),
        "which cards there are": tuple({i: type(card) for i, card in pack.cards.items()} for pack in (old, new)),
    }
    return next((what for what, (before, after) in kept.items() if before != after), None)
