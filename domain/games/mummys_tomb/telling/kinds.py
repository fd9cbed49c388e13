"""The kinds of thing that the first beat of a cause tells. A death has a beat of its own."""

from collections.abc import Iterator

from domain.games.mummys_tomb.events import cards, explorers, mummy
from domain.games.mummys_tomb.events.explorers import Gait
from domain.games.mummys_tomb.telling.causes import Cause
from domain.kernel.telling.kinds import BeatKind, Tag

KINDS = frozenset(
    (
        *(BeatKind.FALL, BeatKind.ENEMY, BeatKind.FIGHT, BeatKind.TRAP),
        *(BeatKind.HARM, BeatKind.HEALING, BeatKind.FIND, BeatKind.PLACE),
    )
)
AMONG_RIVALS = frozenset((BeatKind.BID, BeatKind.SABOTAGE))


def kinds_of(cause: Cause) -> Iterator[Tag]:
    pack = cause.move.pack
    for seen in cause.events:
        match event := seen.event:
            case explorers.LivesLost():
                yield BeatKind.HARM.of(event.seat)
            case explorers.Healed():
                yield BeatKind.HEALING.of(event.seat)
            case cards.DiscoveryTaken():
                yield BeatKind.FIND.of(event.seat)
            case explorers.ContestRolled():
                yield BeatKind.FIGHT.of(event.seat, name=pack.name_of(event.card))
            case explorers.TestsRolled() if event.card not in pack.creature:
                yield BeatKind.TRAP.of(event.seat)
            case mummy.MummyAttacked():
                yield BeatKind.FIGHT.of(event.seat, name="Mummy")
            case mummy.MummyMoved():
                yield BeatKind.ENEMY.of(name="Mummy")
            case mummy.BidsOpened() if any(event.bids):
                yield BeatKind.BID.of(*(seat for seat, bid in enumerate(event.bids) if bid))
            case cards.MovementPlayed() if event.seat != event.on:
                yield BeatKind.SABOTAGE.of(event.seat, event.on)
            case cards.EncounterLaid():
                if event.card in pack.creature:
                    yield BeatKind.ENEMY.of(name=pack.name_of(event.card))
                if not seen.before.solo and event.seat != seen.before.facing:
                    yield BeatKind.SABOTAGE.of(event.seat, seen.before.facing)
            case explorers.Moved() if event.gait in (Gait.WALK, Gait.CLIMB):
                spaces, start = pack.pyramid.space, seen.before.explorers[event.seat].space
                if start and spaces[event.space].level > spaces[start].level:
                    yield BeatKind.PLACE.of(event.seat)
