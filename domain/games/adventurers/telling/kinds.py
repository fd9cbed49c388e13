"""The kinds of thing that the beat of a cause tells."""

from collections.abc import Iterator

from domain.games.adventurers.events import actions, perils, turns
from domain.games.adventurers.telling.causes import Cause
from domain.kernel.telling.kinds import BeatKind, Tag

KINDS = frozenset(
    (BeatKind.FALL, BeatKind.RETURN, BeatKind.ESCAPE, BeatKind.TRAP, BeatKind.FIND, BeatKind.CLUE, BeatKind.ABILITY)
)


def kinds_of(cause: Cause) -> Iterator[Tag]:
    for seen in cause.seen:
        match event := seen.event:
            case perils.Eliminated():
                yield Tag(BeatKind.FALL, (event.seat,), who=(cause.who(event.seat).name,))
                yield BeatKind.TRAP.of(event.seat)
            case actions.Escaped():
                yield BeatKind.ESCAPE.of(event.seat)
            case turns.AdventurerEntered() if seen.before.players[event.seat].losses:
                yield BeatKind.RETURN.of(event.seat, name=cause.pack.name_of(event.adventurer))
            case actions.TreasureFound() | actions.AlcoveOpened():
                yield BeatKind.FIND.of(event.seat)
            case actions.GlyphDeciphered() | actions.TileRead():
                yield BeatKind.CLUE.of(event.seat)
            case turns.AbilityUsed():
                yield BeatKind.ABILITY.of(event.seat)
            case perils.WallsMoved() | perils.ExitSealed():
                yield BeatKind.TRAP.of()
            case perils.BoulderRolled() if event.spaces:
                yield BeatKind.TRAP.of()
            case actions.BridgeTested() if seen.after.planks < seen.before.planks:
                yield BeatKind.TRAP.of(event.seat)
