"""The tomb's teller: a beat for each cause, and those of the start, the turns and the end."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from domain.games.butkintuch.content.schema import Pack
from domain.games.butkintuch.events import harm, items, rooms, trades, turns
from domain.games.butkintuch.rules.ending import LEAVE_IT
from domain.games.butkintuch.rules.trading import NO_OFFER
from domain.games.butkintuch.rules.turns import END_TURN
from domain.games.butkintuch.state import State
from domain.games.butkintuch.telling import cards, exploring, rivals, standing
from domain.games.butkintuch.telling.causes import (
    BOOKKEEPING,
    CONSEQUENCES,
    Cause,
    Move,
    causes_in,
    is_followed,
    pawn_piece,
)
from domain.games.butkintuch.telling.kinds import KINDS, kinds_of
from domain.kernel.telling.beats import LONGEST_BEAT, Beat, Feat, Motion, Weight
from domain.kernel.telling.kinds import BeatKind
from domain.kernel.telling.teller import Aim, Ending, Teller
from domain.kernel.telling.voice import Voice
from domain.kernel.words import count

_OF_A_ROOM = (
    rooms.DoorwayChosen,
    rooms.TileDrawn,
    rooms.TileSetAside,
    rooms.TileLaid,
    rooms.HazardMet,
    rooms.RolledToEscape,
    items.ItemFound,
    items.NothingFound,
)
_PASSES = {END_TURN: ("end", "the turn"), LEAVE_IT: ("leave", "the treasure lying"), NO_OFFER: ("make", "no offer")}
"""The moves that leave no event, by their labels."""


def _beats_of(cause: Cause) -> Iterator[Beat]:
    event = cause.seen[0].event
    if any(isinstance(seen.event, _OF_A_ROOM) for seen in cause.seen):
        yield from exploring.room_beats(cause)
    elif (tell := _TELLERS.get(type(event))) and (beat := tell(cause, event)):
        yield beat


def _opening(cause: Cause, opened: turns.TombOpened) -> Beat:
    return Beat("The tomb is open. Only one can leave with its treasure.", Weight.NOTABLE)


def _last_tile(cause: Cause, ran_out: rooms.TilesRanOut) -> Beat:
    text = "The tiles run out. The stairs and the treasure chamber open to all their neighbours."
    return Beat(text, Weight.NOTABLE, cause.move.voice.everybody)


def _claim(cause: Cause, taken: harm.TreasureTaken) -> Beat:
    seat, one = taken.seat, cause.move.who(taken.seat)
    text = f"{one.does('take')} the treasure, and can win by carrying it to the start."
    shown, feat = Motion("gain", pawn_piece(seat), "Treasure"), Feat(seat, "took the treasure")
    return Beat(text, Weight.DECISIVE, (seat,), (pawn_piece(seat),), (shown,), feat)


def _first_rolls(cause: Cause, roll: turns.RolledForFirst) -> Beat:
    if (began := cause.find(turns.DescentBegan)) is None:
        text = f"{cause.move.who(roll.seat).does('roll')} {roll.outcomes[0]} to go first."
        return Beat(text, touches=(roll.seat,), motions=(Motion("dice", faces=roll.outcomes),))
    first = cause.move.who(began.first)
    return Beat(f"{first.does('roll')} highest, and {first.verb('go')} first.", pieces=(pawn_piece(began.first),))


def _roll(cause: Cause, roll: turns.RolledToMove) -> Beat | None:
    move = cause.move
    if not is_followed(move, roll.seat):
        return None
    one = move.who(roll.seat)
    changed = "" if str(roll.steps) == roll.outcomes[0] else f", which cards make {count(roll.steps, 'step')}"
    # A die that is rolled for a seat is not its doing, and leaves the headline to what it did.
    by_hand = move.seat == roll.seat and move.events[0].event is roll
    text, dice = f"{one.does('roll')} {roll.outcomes[0]} to move{changed}.", Motion("dice", faces=roll.outcomes)
    return Beat(text, touches=(roll.seat,) * by_hand, motions=(dice,))


def _passing(move: Move) -> Iterator[Beat]:
    if move.seat is not None and move.label in _PASSES and (is_followed(move, move.seat) or move.label == LEAVE_IT):
        verb, rest = _PASSES[move.label]
        yield Beat(f"{move.who(move.seat).does(verb)} {rest}.", touches=(move.seat,))


def _ended(move: Move, beats: list[Beat]) -> list[Beat]:
    """The winner's last walk is one beat with the end. So is a fall that loses the game for all, where both fit."""
    escapes = tuple(map(BeatKind.ESCAPE.of, move.winners or ()))
    end = Beat(standing.reason_of(move.after, move.voice), Weight.DECISIVE, move.voice.everybody, kinds=escapes)
    if beats and move.winners and isinstance(move.events[0].event, rooms.Walked):
        return [replace(end, pieces=beats[0].pieces, motions=beats[0].motions)]
    if beats and not move.winners and beats[-1].weight is Weight.DECISIVE:
        both = f"{beats[-1].text} {end.text}"
        if len(both) <= LONGEST_BEAT:
            return [*beats[:-1], replace(beats[-1], text=both, touches=end.touches)]
    return [*beats, end]


_TELLERS: dict[type, Callable[[Cause, Any], Beat | None]] = {
    turns.TombOpened: _opening,
    turns.RolledForFirst: _first_rolls,
    turns.RolledToMove: _roll,
    rooms.Walked: exploring.walk_beat,
    rooms.CavedIn: exploring.cave_in_beat,
    rooms.TilesRanOut: _last_tile,
    items.ItemEquipped: cards.equip_beat,
    items.ItemUsed: cards.use_beat,
    items.ItemDropped: cards.drop_beat,
    items.ItemPickedUp: cards.pick_up_beat,
    harm.ConditionChanged: cards.bite_beat,
    harm.Attacked: rivals.attack_beat,
    harm.CurseForced: rivals.force_beat,
    harm.TreasureTaken: _claim,
    trades.TradeOffered: rivals.offer_beat,
    trades.CardHeldOut: rivals.hold_out_beat,
    trades.TradeRefused: rivals.refusal_beat,
    trades.TradeAgreed: rivals.trade_beat,
}
"""By the event with which a cause begins."""


class TombTeller(Teller[State, Pack]):
    bookkeeping = BOOKKEEPING
    told = frozenset({*_TELLERS, *_OF_A_ROOM, *CONSEQUENCES, turns.GameEnded})

    def beats(self, move: Move) -> list[Beat]:
        found = list(_passing(move))
        for cause in causes_in(move):
            found += (replace(beat, kinds=tuple(kinds_of(cause))) for beat in _beats_of(cause))
        return _ended(move, found) if move.winners is not None else found

    def kinds(self, known: State) -> frozenset[BeatKind]:
        return KINDS

    def aim(self, known: State, pack: Pack, voice: Voice[State]) -> Aim:
        return standing.aim_of(known, voice)

    def standing(self, known: State, pack: Pack, voice: Voice[State]) -> str:
        return standing.standing_of(known, voice)

    def ending(self, known: State, pack: Pack, voice: Voice[State], winners: tuple[int, ...]) -> Ending:
        return standing.ending_of(known, voice, winners)
