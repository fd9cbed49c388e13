"""Who made each move of a game, and who held each seat at the time."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from domain.kernel.steps import Topic
from events.fold.branches import Branch
from events.fold.places import seats_after
from events.records import GameCreated, Imported, PlayerReplaced, Record, Seat, SeatChanged
from events.store.record_rows import StoredMove
from service.play.table import Table

_ELSEWHERE = "~"
"""Goes before the importer's own id, for past play that they did not claim."""


class Maker(NamedTuple):
    """A person or a bot. With neither, it is a seat that nobody has taken yet."""

    player: str | None = None
    level: str | None = None


_NOBODY = Maker()
STAND_IN = Maker(level="standard")
"""Moves in a person's seat: it makes their small choices, and plays a branch out."""


class Makers:
    """Play from before an import is the importer's in the seats that they claimed, and in no others.

    The play of a guest who was replaced is their successor's.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        records = table.journal.log.of_kinds((GameCreated, SeatChanged, Imported, PlayerReplaced))
        self._numbers = [record.no for record in records]
        self._seatings = _seatings(records)
        standing = {one.no for one in table.game.replacements or ()}
        self._claims = [one for one in records if one.no in standing or (isinstance(one.entry, Imported) and one.by)]
        self._is_logged = table.ruleset.variant(table.game.variant).logged

    @property
    def last_change(self) -> int:
        """The number of the newest record that changed a seat."""
        return self._numbers[-1]

    def holder(self, seat: int, no: int) -> Maker:
        """At record `no`. A seat that was still open is its next holder's."""
        first = bisect_right(self._numbers, no) - 1
        for since, seats in zip(self._numbers[first:], self._seatings[first:], strict=True):
            if seats[seat].kind != "open":
                return self._claimed(Maker(seats[seat].player, seats[seat].level), seat, max(no, since))
        return _NOBODY

    def holders(self, no: int) -> list[Maker]:
        return [self.holder(seat, no) for seat in range(len(self._table.game.seats))]

    def company(self, branch: Branch) -> list[Maker]:
        """By seat, who ended a line or plays it now. Nobody plays an imported line before its next move."""
        game, tip = self._table.game, branch.tip
        return self.holders(game.last if tip.winners is None and tip.no > game.imported else tip.no)

    def of_move(self, stored: StoredMove, seat: int) -> Maker:
        """Of a move of that seat. Whoever types in a bot's dice or chooses its hero does not play its seat."""
        record = stored.record
        holder = self.holder(seat, record.no)
        if holder.level:
            return holder
        return self._claimed(Maker(record.by), seat, record.no) if record.by else STAND_IN

    def of_figure(self, stored: StoredMove, seat: int) -> Maker:
        """Whose it is, if a seat did or suffered something in a move. A logbook's writer only reports the play."""
        if seat == stored.move.seat and not self._is_logged:
            return self.of_move(stored, seat)
        return self.holder(seat, stored.record.no)

    def is_played_out(self, branch: Branch, stored: StoredMove) -> bool:
        """Whether a bot made a move that was a person's to make, other than for a missed deadline."""
        seat = stored.move.seat
        if seat is None or stored.record.by or stored.move.overdue or not self.holder(seat, stored.record.no).player:
            return False
        waits = self._table.journal.tip(branch, stored.move.at - 1).waiting
        return not any(wait.seat == seat and wait.topic is Topic.SMALL for wait in waits)

    def names(self, makers: Iterable[Maker]) -> dict[Maker, str]:
        wanted = set(makers)
        names = self._table.names(person_of(maker) for maker in wanted if maker.player)
        return {maker: name_of(maker, names) for maker in wanted}

    def _claimed(self, maker: Maker, seat: int, no: int) -> Maker:
        for record in self._claims:
            if record.no > no and maker.player:
                if not isinstance(record.entry, PlayerReplaced):
                    maker = _after_import(maker, seat, record)
                elif maker.player == record.entry.old:
                    maker = Maker(record.entry.new)
        return maker


def person_of(maker: Maker) -> str:
    """The id under which a person's name is kept."""
    return (maker.player or "").removeprefix(_ELSEWHERE)


def name_of(maker: Maker, names: dict[str, str]) -> str:
    if maker.player:
        return names[person_of(maker)]
    return f"{maker.level.capitalize()} bot" if maker.level else "Open seat"


def _after_import(maker: Maker, seat: int, record: Record) -> Maker:
    imported = record.entry
    assert isinstance(imported, Imported)
    if imported.as_played:
        return maker
    if imported.seats[seat].kind != "bot" if imported.own is None else seat in imported.own:
        return Maker(record.by)
    return Maker(f"{_ELSEWHERE}{record.by}") if maker.player == record.by else maker


def _seatings(records: Iterable[Record]) -> list[tuple[Seat, ...]]:
    """The seats after each record."""
    seatings: list[tuple[Seat, ...]] = []
    for record in records:
        match record.entry:
            case GameCreated(seats=seats) | Imported(seats=seats):
                seatings.append(seats)
            case PlayerReplaced() as change:
                seatings.append(seats_after(seatings[-1], change))
            case SeatChanged(number, to):
                seatings.append((*seatings[-1][:number], to, *seatings[-1][number + 1 :]))
    return seatings
