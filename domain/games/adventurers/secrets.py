"""What each seat knows, and how the rest could lie."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from domain.games.adventurers.content.schema import Pack
from domain.games.adventurers.state import ALCOVE, Face, Held, Player, State
from domain.kernel.bags import minus


def known_to(state: State, seat: int | None) -> State:
    return replace(
        state,
        players=tuple([player if n == seat else _from_outside(player) for n, player in enumerate(state.players)]),
        roster=(None,) * len(state.roster),
        decks=tuple([(None,) * len(deck) for deck in state.decks]),
        clues=clues_known(state, seat),
    )


def clues_on_show(known: State, seat: int | None) -> tuple[str | None, ...]:
    """Where a glyph is shown only once, a seat may know it but must not be reminded."""
    if not known.one_look or seat is None or known.winners is not None:
        return known.clues
    return clues_known(known, seat, deciphered=False)


def sample(known: State, pack: Pack, seat: int, rng: Random) -> State:
    seen = [held for player in known.players for held in player.treasures + player.discards]
    decks = [
        _shuffled(minus(deck, *(held.card for held in seen if held.deck == number and held.card)), rng)
        for number, deck in enumerate(pack.decks)
    ]
    met = {card for player in known.players for card in adventurers_of(player)}
    roster = _shuffled(tuple(card.id for card in pack.adventurers if card.id not in met), rng)

    def dealt(cards: tuple[Held, ...]) -> tuple[Held, ...]:
        return tuple(sorted(held if held.card else Held(held.deck, decks[held.deck].pop()) for held in cards))

    players = tuple(
        replace(
            player,
            reserve=tuple(sorted(card or roster.pop() for card in player.reserve)),
            treasures=dealt(player.treasures),
            discards=dealt(player.discards),
        )
        for player in known.players
    )
    judged = {*known.clues, *known.players[seat].read, *(t.glyph for t in known.tiles if t.face is not Face.UNTRIED)}
    glyphs = _shuffled(tuple(glyph.id for glyph in pack.glyphs if glyph.id not in judged), rng)
    clues = tuple(clue or glyphs.pop() for clue in known.clues)
    left = tuple(tuple(sorted(deck)) for deck in decks)
    return replace(known, players=players, roster=tuple(sorted(roster)), decks=left, clues=clues)


def adventurers_of(player: Player) -> Iterator[str | None]:
    yield from player.reserve
    yield from dict.fromkeys(filter(None, (*(loss.adventurer for loss in player.losses), player.adventurer)))


def clues_known(state: State, seat: int | None, *, deciphered: bool = True) -> tuple[str | None, ...]:
    player = Player() if seat is None or not state.players else state.players[seat]
    zones = player.deciphered if deciphered else ()
    plain = [*player.read, *[tile.glyph for tile in state.tiles if tile.face is Face.FALLEN]]
    return tuple([clue if zone in zones or clue in plain else None for zone, clue in enumerate(state.clues)])


def _from_outside(player: Player) -> Player:
    treasures = player.treasures if player.shown else _backs(player.treasures)
    return replace(player, reserve=(None,) * len(player.reserve), treasures=treasures, discards=_backs(player.discards))


def _backs(cards: tuple[Held, ...]) -> tuple[Held, ...]:
    return tuple([held if held.deck == ALCOVE else Held(held.deck, None) for held in cards])


def _shuffled(cards: tuple[str, ...], rng: Random) -> list[str]:
    return rng.sample(cards, len(cards))
