"""How the board plays a cause back. The board gives its pieces these names."""

from collections.abc import Iterator

from domain.games.adventurers.content.schema import CASKET, Pack
from domain.games.adventurers.events import actions, perils, turns
from domain.games.adventurers.state import State
from domain.games.adventurers.telling.causes import Cause
from domain.kernel.telling.beats import Motion
from domain.kernel.telling.teller import SeenEvent


def pawn(state: State, seat: int) -> str:
    """Each of a seat's adventurers has a name of its own, so that a replacement never walks for the dead."""
    return f"pawn-{seat}-{len(state.players[seat].losses)}"


def motions(cause: Cause) -> tuple[Motion, ...]:
    found = [motion for seen in cause.seen for motion in _of_event(seen, cause.pack)]
    if cause.all_of(perils.WallsMoved):
        found += _of_walls(cause)
    return tuple(found)


def _of_event(seen: SeenEvent[State, Pack], pack: Pack) -> Iterator[Motion]:
    event, before = seen.event, seen.before
    match event:
        case actions.Moved() | perils.Pushed():
            yield Motion("walk", pawn(before, event.seat), path=(before.players[event.seat].space, event.space))
        case turns.AdventurerEntered():
            yield Motion("appear", pawn(before, event.seat))
        case actions.TreasureFound():
            worth = _worth(pack, event.outcomes[0]) if event.outcomes else "Treasure"
            yield Motion("gain", pawn(before, event.seat), worth)
        case actions.AlcoveOpened():
            yield Motion("gain", pawn(before, event.seat), _worth(pack, event.card))
        case actions.Escaped():
            yield Motion("gain", pawn(before, event.seat), "Out!")
        case actions.GlyphDeciphered():
            yield Motion("appear", f"clue-{event.zone}")
        case actions.LavaUnmasked():
            yield Motion("appear", "lava-tiles")
        case perils.SunOpened():
            yield Motion("gain", event.space, "Open")
        case perils.Eliminated():
            yield Motion("harm", before.players[event.seat].space, "Lost")
        case perils.BoulderRolled():
            yield Motion("dice", "boulder-dice", faces=event.outcomes or ())
            if event.spaces:
                yield Motion("walk", "boulder", path=pack.track[before.boulder : seen.after.boulder + 1])
        case actions.LockRolled() | actions.BankRolled() | actions.BridgeTested():
            yield Motion("dice", "dice", faces=event.outcomes or ())
        case turns.ActionsRolled() | turns.CasketsOpened():
            yield Motion("dice", "dice", faces=event.outcomes or ())


def _of_walls(cause: Cause) -> Iterator[Motion]:
    before, after = cause.before, cause.after
    for side, start, end in (
        ("left", before.left_wall, after.left_wall),
        ("right", before.right_wall, after.right_wall),
    ):
        if start != end:
            yield Motion("walk", f"wall-{side}", path=(f"wall-{side}-{start}", f"wall-{side}-{end}"))
    yield Motion("harm", "walls", "Walls meet" if cause.all_of(perils.WallsMoved)[-1].met else "Walls close")


def _worth(pack: Pack, card: str) -> str:
    return "Casket" if pack.worth[card] == CASKET else f"+{pack.worth[card]}"
