"""What a game waits for from each person, on any branch, and whether they know it already."""

from datetime import timedelta
from operator import attrgetter

from msgspec import Struct

from events.fold.branches import Branch
from events.records import Record, Wait
from events.store.record_rows import StoredMove
from service.play.table import Table

_AT_ONCE = timedelta(minutes=1)
"""A question that comes within this of a tap still finds its player at the table."""
_LOOKED_BACK = 200


class Awaited(Struct, frozen=True):
    player: str
    occasion: str
    """Names the wait, so that it is told once."""
    branch: Branch
    wait: Wait | None
    """None for a request."""


def awaited(table: Table) -> list[Awaited]:
    """The open request first, and then the main line. On each branch, a person's oldest decision stands for all."""
    game = table.game
    if game.archived:
        return []
    main = table.journal.branch(game.main)
    asked = f"proposal {game.pending.no}" if game.pending else ""
    found = [Awaited(player, asked, main, None) for player in game.must_agree()]
    if table.ruleset.variant(game.variant).logged:
        return found
    for branch in sorted(table.journal.branches(), key=lambda one: (one.id != game.main, -one.tip.no)):
        oldest: dict[str, Wait] = {}
        for wait in sorted(game.open_waits(branch), key=attrgetter("since")):
            if (player := game.seats[game.decider(wait)].player) and not game.bot_level(wait):
                oldest.setdefault(player, wait)
        found += [Awaited(player, f"turn {branch.decision_id(wait)}", branch, wait) for player, wait in oldest.items()]
    return found


def last_change(table: Table, branch: Branch) -> Record:
    """Its newest move, or what began its line if that came later."""
    return table.journal.record(max(branch.tip.no, branch.line))


def is_known(table: Table, one: Awaited) -> bool:
    """Whether the player brought the wait about themselves, or has played since it began."""
    branch, wait = one.branch, one.wait
    if wait is None:
        return False
    first = branch.path[-1].first
    is_rewound = wait.since < first and wait not in dict(branch.held)
    since_the_tap: list[StoredMove] = []
    earliest = max(first if is_rewound else 0, branch.head - _LOOKED_BACK)
    for stored in table.journal.log.backwards(branch, earliest, branch.head):
        if _is_tap(stored) and table.game.author(stored.record.by, stored.record.no) == one.player:
            return stored.move.at >= wait.since or _is_same_turn(stored, since_the_tap)
        if stored.move.at <= wait.since:
            since_the_tap.append(stored)
    if not is_rewound:
        return False
    rewind = table.journal.record(branch.line)
    return table.game.author(rewind.by, rewind.no) == one.player and getattr(rewind.entry, "proposal", None) is None


def _is_tap(stored: StoredMove) -> bool:
    return stored.record.by is not None and stored.move.seat is not None and not stored.move.ordered


def _is_same_turn(tap: StoredMove, later: list[StoredMove]) -> bool:
    """Only bots and orders have moved since the tap, at once, and no new turn has begun."""
    if any(_is_tap(one) or one.record.time - tap.record.time > _AT_ONCE for one in later):
        return False
    return not any(one.move.opens for one in (tap, *later))
