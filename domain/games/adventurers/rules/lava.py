"""The lava room's tiles, and the clues to its traps.

No clue is drawn until it is looked at, or until a tile turns out to bear its number. Each look is a draw, even of what
is already settled, so that the course of a move tells nothing of what others have learnt.
"""

from collections.abc import Mapping
from typing import ClassVar

from domain.games.adventurers.content.schema import Pack
from domain.games.adventurers.content.wording import DECK_NAMES
from domain.games.adventurers.events.actions import (
    SAFE,
    TRAPS,
    CluePutBack,
    GlyphDeciphered,
    LavaUnmasked,
    TileRead,
    TileTried,
)
from domain.games.adventurers.odds import trap_chances
from domain.games.adventurers.rules.base import Ask, Draw, GamePlay, eliminate
from domain.games.adventurers.secrets import clues_on_show
from domain.games.adventurers.state import Doom, Face, State
from domain.kernel.bags import Bag, draw_from
from domain.kernel.chance import Odds
from domain.kernel.steps import Label
from domain.kernel.words import percent


def trap_warning(known: State, seat: int, tile: int) -> str:
    chance = trap_chances(known, seat, clues_on_show(known, seat))[tile]
    if chance in (0, 1):
        return "A trap: certain death" if chance else "Safe"
    forgotten = known.one_look and known.players[seat].deciphered
    return f"{percent(chance)} that it is a trap{', apart from what you remember' if forgotten else ''}"


def _unsettled(state: State, pack: Pack) -> Bag:
    """The glyphs that a clue which is not yet drawn could show."""
    settled = {*state.clues, *(glyph for player in state.players for glyph in player.read)}
    settled.update(tile.glyph for tile in state.tiles if tile.face is not Face.UNTRIED)
    return tuple(sorted(glyph.id for glyph in pack.glyphs if glyph.id not in settled))


def _back_of(state: State, pack: Pack, seat: int, tile: int) -> Odds:
    glyph, unsettled = state.tiles[tile].glyph, _unsettled(state, pack)
    if glyph not in unsettled:
        return draw_from("lava-tiles", (TRAPS[state.clues.index(glyph)] if glyph in state.clues else SAFE,), seat)
    traps = tuple(trap for trap, clue in zip(TRAPS, state.clues, strict=True) if clue is None)
    return draw_from("lava-tiles", (SAFE,) * (len(unsettled) - len(traps)) + traps, seat)


class Decipher(Draw, frozen=True):
    seat: int

    def _zone(self, state: State, pack: Pack) -> int:
        return pack.plan.zone[state.players[self.seat].space]

    def odds(self, state: State, pack: Pack) -> Odds:
        clue = state.clues[self._zone(state, pack)]
        return draw_from("clues", (clue,) if clue else _unsettled(state, pack), self.seat)

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Look at the clue tile of {DECK_NAMES[self._zone(state, pack)]}. Which glyph is it?"

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        zone = self._zone(play.state, play.pack)
        play.emit(GlyphDeciphered(outcomes, self.seat, zone, play.state.one_look))
        if play.state.one_look:
            play.then(Memorise(self.seat, zone))


class Memorise(Ask[str], frozen=True):
    """The one look. Only this decision shows the glyph, since no past moment has decisions."""

    always_ask: ClassVar = True
    needs_a_tap: ClassVar = True
    zone: int

    def options(self, state: State, pack: Pack) -> Mapping[str, str]:
        return {"put-back": "put-back"}

    def prompt(self, state: State, pack: Pack) -> str:
        return f"The {pack.name_of(state.clues[self.zone] or '')} tile is a trap. You will not be told again."

    def label(self, state: State, pack: Pack, option: str) -> Label:
        return Label("Put the clue back", f"glyph-{state.clues[self.zone]}")

    def choose(self, play: GamePlay, option: str) -> None:
        play.emit(CluePutBack(self.seat))


class Unmask(Draw, frozen=True):
    seat: int

    def odds(self, state: State, pack: Pack) -> Odds:
        return draw_from("lava-room", tuple(sorted(glyph.id for glyph in pack.glyphs)), self.seat, len(pack.glyphs))

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Unmask the lava room. Which glyphs lie on {', '.join(pack.plan.tiles)}?"

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(LavaUnmasked(outcomes))


class TryTile(Draw, frozen=True):
    seat: int

    def odds(self, state: State, pack: Pack) -> Odds:
        return _back_of(state, pack, self.seat, pack.plan.tile[state.players[self.seat].space])

    def prompt(self, state: State, pack: Pack) -> str:
        return "Turn the tile over. Is it safe, or has a zone’s clue the same number?"

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        space = play.state.players[self.seat].space
        play.emit(TileTried(outcomes, self.seat, play.pack.plan.tile[space]))
        if outcomes[0] != SAFE:
            eliminate(play, Doom.LAVA, space)


class ReadTile(Draw, frozen=True):
    seat: int
    tile: int

    def odds(self, state: State, pack: Pack) -> Odds:
        return _back_of(state, pack, self.seat, self.tile)

    def prompt(self, state: State, pack: Pack) -> str:
        return "Peek under the tile. Is it safe, or has a zone’s clue the same number?"

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(TileRead(outcomes, self.seat, self.tile))
