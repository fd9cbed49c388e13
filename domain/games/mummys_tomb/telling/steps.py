"""The beats of moves through the pyramid: the explorers' and the Mummy's."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.games.mummys_tomb.content.pyramid import CHAMBER, heading, space_name
from domain.games.mummys_tomb.events import cards, explorers, mummy
from domain.games.mummys_tomb.events.explorers import Gait
from domain.games.mummys_tomb.telling.causes import Cause
from domain.games.mummys_tomb.telling.pieces import MUMMY, dice, pawn, stride
from domain.games.mummys_tomb.telling.upshots import with_upshots
from domain.kernel.telling.beats import Beat, Feat, Weight
from domain.kernel.words import count, listed


def played(cause: Cause, event: cards.MovementPlayed) -> Iterator[Beat]:
    move, step = cause.move, cause.one(explorers.Moved)
    if step:
        yield from moved(cause, step, None if event.seat == event.on else event.seat)
        return
    victim = move.who(event.on)
    text = f"{move.who(event.seat).does('play')} {move.pack.name_of(event.card)} on {victim}."
    if event.card in move.pack.dead_ends:
        text += f" It will cost {victim} the next turn."
    yield Beat(text, Weight.NOTABLE, (event.on, event.seat), (pawn(event.on),))


def moved(cause: Cause, event: explorers.Moved, by: int | None = None) -> Iterator[Beat]:
    move, seat, start = cause.move, event.seat, cause.before.explorers[event.seat].space or CHAMBER
    who, pyramid = move.who(seat), move.pack.pyramid
    here, there = pyramid.space[start], pyramid.space[event.space]
    beat = Beat("", touches=(seat,), pieces=(pawn(seat),), motions=(stride(pawn(seat), start, event.space),))
    if event.gait is Gait.CLIMB:
        text = f"{who.does('climb')} into the Chamber of Osiris. Only its three trials guard the Elixir now."
        feat = Feat(seat, "reached the chamber")
        yield replace(beat, text=text, weight=Weight.NOTABLE, touches=move.voice.everybody, feat=feat)
        return
    way = f"{heading(here, there)} to {there.id[1:].upper() if here.level == there.level else f'level {there.level}'}"
    way += ", onto a Key space" * there.key
    if event.gait is Gait.SENT and by is None and move.seat != seat and move.events[0] is cause.events[0]:
        by = move.seat
    if by is not None:
        text = f"{move.who(by).does('push')} {who} {way}."
        yield replace(beat, text=text, weight=Weight.NOTABLE, touches=(seat, by))
    elif event.gait is Gait.WALK:
        climbed = Feat(seat, f"climbed to level {there.level}") if there.level > here.level else None
        yield replace(beat, text=f"{who.does('go')} {way}.", feat=climbed)
    else:
        verb = who.does("fall") if event.gait is Gait.FALL else f"{who.does('be')} sent"
        yield replace(beat, text=f"{verb} {way}.", weight=Weight.NOTABLE)


def sealed(cause: Cause, event: mummy.BidSealed) -> Iterator[Beat]:
    if opened := cause.one(mummy.BidsOpened):
        yield from bids_opened(cause, opened)
    elif event.leaves is not None and cause.is_own(event.seat):
        yield Beat(f"{cause.move.who(event.seat).does('seal')} a bid of {count(event.leaves, 'leaf')}.")


def bids_opened(cause: Cause, event: mummy.BidsOpened) -> Iterator[Beat]:
    move, spenders = cause.move, tuple(seat for seat, bid in enumerate(event.bids) if bid)
    if not spenders:
        yield Beat(f"Nobody bids for the Mummy, so it {'stays where it is' if cause.before.mummy else 'sleeps on'}.")
        return
    highest, reader = count(max(bid or 0 for bid in event.bids), "leaf"), move.voice.reader
    if event.winner is None:
        text = f"The highest bids tie at {highest}, so nobody moves the Mummy."
    else:
        text = f"{move.who(event.winner).does('win')} the Mummy with a bid of {highest}."
    if reader is not None and reader != event.winner and (own := event.bids[reader]) is not None:
        text += f" You spent {count(own, 'leaf')}." if own else " You bid nothing."
    yield Beat(text, Weight.NOTABLE, spenders)


def stirred(cause: Cause, event: mummy.MummyRolled) -> Iterator[Beat]:
    """A roll that changes nothing is told only where somebody has thrown it by hand."""
    if step := cause.one(mummy.MummyMoved):
        first, *rest = mummy_moved(cause, step)
        yield from (replace(first, motions=(dice(event.outcomes), *first.motions)), *rest)
    elif cause.move.events[0] is cause.events[0]:
        yield Beat(f"The Mummy rolls {event.outcomes[0]}, and does not stir.", motions=(dice(event.outcomes),))


def mummy_moved(cause: Cause, event: mummy.MummyMoved) -> Iterator[Beat]:
    move, before = cause.move, cause.before
    if attack := cause.one(mummy.MummyAttacked):
        victim = move.who(attack.seat)
        deed = "The Mummy catches" if attack.by is None else f"{move.who(attack.by).does('set')} the Mummy on"
        yield from with_upshots(cause, attack.seat, f"{deed} {victim}.", Weight.NOTABLE, attack.by)
        return
    master, steps = None if before.solo else move.seat, move.pack.pyramid.steps[event.space]
    if master is None:
        deed = "The Mummy shuffles closer" if before.mummy else f"The Mummy rises on level {event.space[0]}"
    else:
        verb = (
            f"{move.who(master).does('send')} the Mummy to"
            if before.mummy
            else f"{move.who(master).does('raise')} the Mummy at"
        )
        deed = f"{verb} {space_name(event.space)}"
    prey = [(steps[one.space], seat) for seat, one in enumerate(before.explorers) if one.space and seat != master]
    near = tuple(seat for distance, seat in prey if distance == 1)
    if near:
        deed += f", right beside {listed(str(move.who(seat)) for seat in near)}"
    elif prey:
        deed += f", {min(prey)[0]} spaces from {move.who(min(prey)[1])}"
    weight = Weight.NOTABLE if near else Weight.ROUTINE
    touches = () if master is None else (*near, master)
    yield Beat(f"{deed}.", weight, touches, (MUMMY,), (stride(MUMMY, before.mummy, event.space),))


def mummy_stayed(cause: Cause) -> Iterator[Beat]:
    seat = cause.move.seat
    if seat is None:
        yield Beat("The Mummy stays where it is.")
    else:
        yield Beat(f"{cause.move.who(seat).does('leave')} the Mummy be.", touches=(seat,))
