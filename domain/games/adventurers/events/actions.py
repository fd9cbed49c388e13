"""What adventurers do: move, search, decipher, and try their luck."""

from enum import StrEnum
from typing import ClassVar, Self

from msgspec.structs import replace

from domain.games.adventurers.content.schema import Pack
from domain.games.adventurers.content.wording import DECK_NAMES, bearing, place_name, treasure_name
from domain.games.adventurers.events.base import Fact, Fortune, after_action, said, who, with_player, without
from domain.games.adventurers.state import ALCOVE, Face, Held, State, Status, Tile, Trial
from domain.kernel.bags import plus
from domain.kernel.dice import pips
from domain.kernel.seats import changed
from domain.kernel.words import count, listed

SAFE = "safe"
TRAPS = ("zone-1", "zone-2", "zone-3", "zone-4")
"""What the back of a lava tile can say besides: the zone whose clue has its number."""


class Gait(StrEnum):
    STEP = "step"
    LEAP = "leap"
    SPRINT = "sprint"
    CLIMB = "climb"


class Moved(Fact, frozen=True):
    seat: int
    space: str
    gait: Gait = Gait.STEP

    def evolve(self, state: State) -> State:
        # A climb has been paid for by its roll.
        actions = state.players[self.seat].actions - (self.gait in (Gait.STEP, Gait.LEAP))
        players = changed(state.players, self.seat, space=self.space, actions=actions, searched=False)
        return replace(state, players=players, lock=())

    def sentence(self, state: State, pack: Pack) -> str:
        start, name = state.players[self.seat].space, who(state, pack, self.seat)
        if self.gait is Gait.CLIMB:
            return f"{name} climbs out of the river."
        verb = "goes" if self.gait is Gait.STEP else f"{self.gait}s"
        return f"{name} {verb} {bearing(pack, start, self.space)} {whither(state, pack, start, self.space)}."


def whither(state: State, pack: Pack, start: str, end: str) -> str:
    place = place_name(pack, end)
    if end in pack.plan.tile and state.tiles:
        return f"onto the {pack.name_of(state.tiles[pack.plan.tile[end]].glyph)} tile"
    return f"{'along' if place == place_name(pack, start) else 'to'} {place}"


class Escaped(Fact, frozen=True):
    seat: int

    def evolve(self, state: State) -> State:
        return replace(with_player(state, self.seat, status=Status.ESCAPED, actions=0), active=None)

    def sentence(self, state: State, pack: Pack) -> str:
        cards = count(len(state.players[self.seat].treasures), "treasure")
        return f"{who(state, pack, self.seat)} escapes into the daylight with {cards}."


class TreasureFound(Fortune, frozen=True):
    seat: int
    deck: int
    tile: int | None = None

    def evolve(self, state: State) -> State:
        decks = list(state.decks)
        decks[self.deck] = without(decks[self.deck], *self.outcomes)
        tiles = state.tiles if self.tile is None else changed(state.tiles, self.tile, face=Face.SEARCHED)
        hand = tuple(sorted((*state.players[self.seat].treasures, Held(self.deck, self.outcomes[0]))))
        return after_action(replace(state, decks=tuple(decks), tiles=tiles), self.seat, treasures=hand, searched=True)

    def sentence(self, state: State, pack: Pack) -> str:
        found = treasure_name(pack, self.outcomes[0]) if self.outcomes else "a treasure"
        return f"{who(state, pack, self.seat)} searches {DECK_NAMES[self.deck]} and finds {found}."

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, outcomes=None)


class TreasureDiscarded(Fact, frozen=True):
    seat: int
    deck: int
    card: str | None

    def evolve(self, state: State) -> State:
        player, held = state.players[self.seat], Held(self.deck, self.card)
        hand = list(player.treasures)
        hand.remove(held)
        return with_player(state, self.seat, treasures=tuple(hand), discards=tuple(sorted((*player.discards, held))))

    def sentence(self, state: State, pack: Pack) -> str:
        card = treasure_name(pack, self.card) if self.card else f"a treasure from {DECK_NAMES[self.deck]}"
        return f"{who(state, pack, self.seat)} drops {card}."

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat or self.deck == ALCOVE else replace(self, card=None)


class GlyphDeciphered(Fortune, frozen=True):
    seat: int
    zone: int
    one_look: bool = False

    def evolve(self, state: State) -> State:
        zones = tuple(sorted({*state.players[self.seat].deciphered, self.zone}))
        return after_action(_with_clue(state, self.zone, self.outcomes[0]), self.seat, deciphered=zones)

    def sentence(self, state: State, pack: Pack) -> str:
        learnt = f": the {pack.name_of(self.outcomes[0])} tile is a trap" if self.outcomes else ""
        return f"{who(state, pack, self.seat)} deciphers the glyph of {DECK_NAMES[self.zone]}{learnt}."

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat and not self.one_look else replace(self, outcomes=None)


class CluePutBack(Fact, frozen=True):
    # Taking this back would be a second look, so the table must agree to it.
    reveals: ClassVar = True
    seat: int

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} commits the glyph to memory."


class LavaUnmasked(Fortune, frozen=True):
    def evolve(self, state: State) -> State:
        return replace(state, tiles=tuple(map(Tile, self.outcomes)))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"The smoke clears over the lava room’s tiles: {listed(map(pack.name_of, self.outcomes))}."


class TileTried(Fortune, frozen=True):
    seat: int
    tile: int

    def evolve(self, state: State) -> State:
        face = Face.SAFE if self.outcomes[0] == SAFE else Face.FALLEN
        return replace(_judged(state, self.tile, self.outcomes[0]), tiles=changed(state.tiles, self.tile, face=face))

    def sentence(self, state: State, pack: Pack) -> str:
        name = pack.name_of(state.tiles[self.tile].glyph)
        if self.outcomes[0] == SAFE:
            return f"The {name} tile holds."
        return f"The {name} tile gives way: it is the trap of {DECK_NAMES[TRAPS.index(self.outcomes[0])]}."


class TileRead(Fortune, frozen=True):
    seat: int
    tile: int

    def evolve(self, state: State) -> State:
        read = plus(state.players[self.seat].read, state.tiles[self.tile].glyph)
        return with_player(_judged(state, self.tile, self.outcomes[0]), self.seat, read=read)

    def sentence(self, state: State, pack: Pack) -> str:
        verdict = f": it is {'safe' if self.outcomes[0] == SAFE else 'a trap'}" if self.outcomes else ""
        return f"{who(state, pack, self.seat)} reads the {pack.name_of(state.tiles[self.tile].glyph)} tile{verdict}."

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, outcomes=None)


def _with_clue(state: State, zone: int, glyph: str) -> State:
    return replace(state, clues=(*state.clues[:zone], glyph, *state.clues[zone + 1 :]))


def _judged(state: State, tile: int, verdict: str) -> State:
    return state if verdict == SAFE else _with_clue(state, TRAPS.index(verdict), state.tiles[tile].glyph)


class LockRolled(Fortune, frozen=True):
    seat: int
    combination: tuple[int, ...]
    kept: tuple[int, ...] = ()

    def evolve(self, state: State) -> State:
        dice = self.kept + pips(self.outcomes)
        good = tuple(die in self.combination and die not in dice[:place] for place, die in enumerate(dice))
        return after_action(replace(state, lock=dice, trial=Trial(self.seat, "alcove", dice, good)), self.seat)

    def sentence(self, state: State, pack: Pack) -> str:
        missing = [number for number in self.combination if number not in self.kept + pips(self.outcomes)]
        deed = f"keeps {said(self.kept)}, and rolls" if self.kept else "tries the alcove’s lock with"
        lacks = f" It still needs {said(missing)}." if missing else ""
        return f"{who(state, pack, self.seat)} {deed} {said(self.outcomes)}.{lacks}"


class AlcoveOpened(Fact, frozen=True):
    seat: int
    card: str

    def evolve(self, state: State) -> State:
        hand = tuple(sorted((*state.players[self.seat].treasures, Held(ALCOVE, self.card))))
        return replace(with_player(state, self.seat, treasures=hand), lock=(), emptied=plus(state.emptied, self.card))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} opens the alcove and takes {treasure_name(pack, self.card)}."


class BankRolled(Fortune, frozen=True):
    seat: int
    again: bool = False

    def evolve(self, state: State) -> State:
        dice = pips(self.outcomes)
        state = replace(state, trial=Trial(self.seat, "river", dice, tuple(die != 1 for die in dice)))
        return state if self.again else after_action(state, self.seat)

    def sentence(self, state: State, pack: Pack) -> str:
        deed = "tries again for the bank" if self.again else "grabs for the bank"
        return f"{who(state, pack, self.seat)} {deed}, and rolls {said(self.outcomes)}."


class BridgeShaken(Fact, frozen=True):
    seat: int

    def evolve(self, state: State) -> State:
        return after_action(state, self.seat)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} jumps up and down on the bridge."


class BridgeTested(Fortune, frozen=True):
    seat: int
    load: int

    def evolve(self, state: State) -> State:
        dice = pips(self.outcomes)
        held = tuple(die >= self.load for die in dice)
        return replace(state, planks=sum(held), trial=Trial(self.seat, "bridge", dice, held))

    def sentence(self, state: State, pack: Pack) -> str:
        left = sum(die >= self.load for die in pips(self.outcomes))
        upshot = "every plank holds" if left == state.planks else f"it is down to {count(left, 'plank')}"
        return f"Under a load of {self.load} the bridge rolls {said(self.outcomes)}: {upshot if left else 'it falls'}."
