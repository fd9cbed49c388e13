"""The kinds of thing that a beat tells, by the events that it has gathered."""

from collections.abc import Iterable, Iterator

from domain.games.adventure_land.adventures.base import adventure_of
from domain.games.adventure_land.adventures.princess import Princess
from domain.games.adventure_land.content.schema import Pack
from domain.games.adventure_land.events import adventures, fights, land, turns
from domain.games.adventure_land.events.base import foe_name
from domain.games.adventure_land.state import State
from domain.games.adventure_land.telling.tale import Seen, seats_of
from domain.kernel.telling.kinds import BeatKind, Tag

_ALWAYS = frozenset((BeatKind.FALL, BeatKind.KILL, BeatKind.ENEMY, BeatKind.FIGHT, BeatKind.FIND))


def kinds_in(known: State) -> frozenset[BeatKind]:
    return _ALWAYS | {BeatKind.NEMESIS, BeatKind.CLUE} if isinstance(adventure_of(known), Princess) else _ALWAYS


def kinds_of(gathered: Iterable[Seen], pack: Pack) -> Iterator[Tag]:
    for seen in gathered:
        match event := seen.event:
            case turns.GameBegan():
                return
            case fights.FightBegan():
                yield BeatKind.FIGHT.of(*event.fight.seats, name=foe_name(pack, event.fight.foe))
            case fights.FightWon():
                fight = seen.before.fray
                kinds = (BeatKind.FIGHT, BeatKind.KILL, *([] if fight.foe else [BeatKind.NEMESIS]))
                yield from (kind.of(*fight.seats, name=foe_name(pack, fight.foe)) for kind in kinds)
            case fights.FightLost():
                fight = seen.before.fray
                yield BeatKind.FIGHT.of(*fight.seats, name=foe_name(pack, fight.foe))
                yield BeatKind.FALL.of(*seats_of(seen.before.party(fight.party)))
            case land.SweptAway() | adventures.Trampled():
                yield BeatKind.FALL.of(*seats_of(seen.before.party(event.party)))
            case land.CreatureAppeared():
                yield BeatKind.ENEMY.of(name=pack.name_of(event.outcomes[0]))
            case adventures.CreatureMarched():
                yield BeatKind.ENEMY.of(name=foe_name(pack, seen.before.creature_on(event.origin)))
            case adventures.HideoutOpened():
                yield BeatKind.ENEMY.of(name=foe_name(pack, None))
            case land.TileTaken() | adventures.KeyGained():
                yield BeatKind.FIND.of(event.seat)
            case land.GoldTaken() | land.CompanionJoined():
                yield BeatKind.FIND.of(seen.after.adventurer(event.adventurer).seat)
            case adventures.HideoutDrawn() | adventures.HideoutSeen():
                yield BeatKind.CLUE.of(event.seat)
