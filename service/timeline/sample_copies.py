"""A copy of the sample campaign, for a visitor to play on from one of its moments."""

import secrets

from domain.kernel.chance import commitment
from domain.kernel.event import Span
from events.fold.branches import MAIN, Tip
from events.records import BranchMade, BranchPromoted, Seat, SeatChanged, SettingsChanged
from service.adapters.database import now
from service.errors import NotFound
from service.play.game_view import ShownGame, show
from service.play.sample_game import is_sample
from service.play.table import Table, change, open_table
from service.timeline.export_import import copy_game


def start_of_copy(table: Table, at: int | None) -> Tip:
    """The moment asked for; or, since nothing is left to play at the end, the start of the last chapter."""
    if not is_sample(table):
        raise NotFound("This game is not the sample campaign.")
    main = table.branch(MAIN)
    if (at := table.moment(main, at)) < main.head:
        return table.journal.tip(main, at)
    earlier = (stored.move for stored in table.journal.log.backwards(main, 0, at - 1))
    starts = (move.at for move in earlier if any(opening.span is Span.CHAPTER for opening in move.opens))
    return table.journal.tip(main, next(starts, 0))


def copy_sample(game_id: str, caller: str, at: int | None) -> ShownGame:
    """The caller takes the seat that is to move. What the bots went on to do stays, as a branch to compare with."""
    start = start_of_copy(open_table(game_id, caller), at)

    def take_over(table: Table) -> ShownGame:
        journal, time = table.journal, now()
        # The sample's seed is public, so the copy gets its own.
        seed = secrets.token_bytes(32)
        journal.append(SettingsChanged(title="My sample campaign"), caller, time)
        fork = BranchMade("My own way", table.game.main, start.at, commitment(seed))
        line = journal.append(fork, caller, time, seed=seed).no
        journal.append(BranchPromoted(line, "As the bots played it"), caller, time)
        journal.append(SeatChanged(start.waiting[0].seat, Seat("player", caller)), caller, time)
        return show(table, table.branch(MAIN))

    return change(copy_game(game_id, caller).id, caller, take_over)
