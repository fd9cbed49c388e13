"""Where The Adventurers keeps its secrets: treasures from the decks, adventurers in reserve, and the lava's clues."""

from msgspec.structs import replace

from domain.games.adventurers.state import ALCOVE, Face, Held
from tests.support.probe import Probe


def hidden_piles(state, seat):
    for number, player in enumerate(state.players):
        if number != seat:
            yield from ((number, pile) for pile in (("discards",) if player.shown else ("treasures", "discards")))


class TempleProbe(Probe):
    def secrets(self, state, pack, seat):
        """Every glyph's name is on the table, so a clue is left to `disguise`."""
        hidden, seen = set(), set()
        piles = set(hidden_piles(state, seat))
        for number, player in enumerate(state.players):
            (seen if number == seat else hidden).update(player.reserve)
            for pile in ("treasures", "discards"):
                for held in getattr(player, pile):
                    (hidden if (number, pile) in piles and held.deck != ALCOVE else seen).add(held.card)
        return [word for card in hidden - seen for word in (card, pack.name_of(card))]

    def disguise(self, state, pack, seat, rng):
        if not state.players:
            return state

        def shuffled(cards):
            return rng.sample(sorted(cards), len(cards))

        players, piles = list(state.players), list(hidden_piles(state, seat))
        hidden = [held for number, pile in piles for held in getattr(players[number], pile)]
        decks = [shuffled([*deck, *(h.card for h in hidden if h.deck == n)]) for n, deck in enumerate(state.decks)]
        for number, pile in piles:
            cards = getattr(players[number], pile)
            dealt = [held if held.deck == ALCOVE else Held(held.deck, decks[held.deck].pop()) for held in cards]
            players[number] = replace(players[number], **{pile: tuple(sorted(dealt))})

        others = [number for number in range(len(players)) if number != seat]
        roster = shuffled([*state.roster, *(card for number in others for card in players[number].reserve)])
        for number in others:
            reserve = sorted(roster.pop() for _ in players[number].reserve)
            players[number] = replace(players[number], reserve=tuple(reserve))

        zones, read = ((), ()) if seat is None else (players[seat].deciphered, players[seat].read)
        tried = {*read, *(tile.glyph for tile in state.tiles if tile.face is not Face.UNTRIED)}
        known = [clue if zone in zones or clue in tried else None for zone, clue in enumerate(state.clues)]
        glyphs = shuffled({glyph.id for glyph in pack.glyphs} - tried - set(known))
        return replace(
            state,
            players=tuple(players),
            decks=tuple(tuple(sorted(deck)) for deck in decks),
            roster=tuple(sorted(roster)),
            clues=tuple(clue or glyphs.pop() for clue in known),
        )


PROBE = TempleProbe()
