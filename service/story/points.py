"""The point of one moment: what its move came to, in a headline."""

from msgspec import Struct

from domain.kernel.telling.beats import Beat
from domain.kernel.telling.moves import fitted
from events.fold.branches import Branch
from service.play.table import Table
from service.story.digest import label_for, names_at, told_moves
from service.story.highlights import lead_of
from service.story.told_line import onlooker


class Point(Struct, frozen=True):
    lead: Beat
    """Where nothing came of the move, it says what was chosen."""
    beats: list[Beat]

    @property
    def pieces(self) -> list[str]:
        """What the headline is about on the board, or else what the rest of the move is."""
        about = ([*beat.pieces, *(one.piece for one in beat.motions if one.piece)] for beat in (self.lead, *self.beats))
        return next(filter(None, about), [])

    @property
    def others(self) -> list[Beat]:
        return [beat for beat in self.beats if beat is not self.lead]


def point_of(table: Table, branch: Branch, at: int, eyes: int | None) -> Point:
    """Everybody is called by name, so that it reads the same to the friend who is sent it."""
    listener = onlooker(table, branch, eyes)
    stored, beats = next(told_moves(table, branch, listener, at, at))
    if lead := lead_of(beats):
        return Point(lead, beats)
    if (seat := stored.move.seat) is None:
        return Point(Beat("The game is set up."), beats)
    name = names_at(table, branch, listener, at)(seat)
    return Point(Beat(fitted(f"{name} chooses “{label_for(listener, stored)}”."), touches=(seat,)), beats)


def preview(table: Table, branch: Branch, at: int) -> str | None:
    """The headline for a chat app, which sees what a watcher does, and only where watching is allowed."""
    return point_of(table, branch, at, None).lead.text if table.game.visibility == "link" else None
