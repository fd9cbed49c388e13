"""What a line of play is called for a reader: by who made it, when and where."""

from datetime import datetime
from functools import cached_property
from itertools import pairwise

from msgspec import Struct

from events import records as said
from events.fold.branches import MAIN, Branch, Stretch
from events.records import Record
from service.play.table import Table


class Milestone(Struct, frozen=True):
    """Something that was done to a line. Pages show its time in the reader's own zone."""

    text: str
    by: str
    """Empty for a game that nobody began, as the sample."""
    time: datetime


def title_of(table: Table, branch: Branch) -> str:
    """Short enough for a phone's bar: “Branch: Rest instead (Ana, move 40)”."""
    return LineNames(table, branch.id).title(branch)


def origin_of(table: Table, branch: Branch) -> Milestone:
    """The long form: “Ana started it from move 40 (Quest 2, round 3), with the same luck.”, and when."""
    return LineNames(table, branch.id).origin(branch)


def present_name(table: Table, name: str) -> str | None:
    """Of the line that has this name, or else was the last to have it."""
    if table.journal.named(name) is not None:
        return name
    holder = LineNames(table).last_called(name)
    return None if holder is None else table.journal.branch(holder).name


class _Naming(Struct, frozen=True):
    record: Record
    name: str


class LineNames:
    """Names many lines from one reading of the log. It knows the lines made from record `first` on."""

    def __init__(self, table: Table, first: int = 0) -> None:
        self._table = table
        self._first = first
        self._people: dict[str, str] = {}

    def name(self, branch: Branch) -> str:
        """With nothing of who or where, for a place that says those beside it."""
        if branch.undone:
            return f"Undone: {_moves(branch.fork + 1, branch.head)}"
        if branch.name == MAIN:
            # The first line has no name of its own, so most games' pages read no log for this.
            given = self._given_name(branch) if branch.id else None
            return f"Main line: {given}" if given else "Main line"
        if not self._is_former_main(branch):
            return branch.name
        if given := self._given_name(branch):
            return f"Former main line: {given}"
        return branch.name.replace("former main", "Former main line")

    def title(self, branch: Branch) -> str:
        name = self.name(branch)
        if branch.undone:
            return f"{name} ({self._by(self._making(branch))})"
        if branch.name == MAIN or self._is_former_main(branch):
            return name
        where = "" if f"move {branch.fork}" in name else f", move {branch.fork}"
        return f"Branch: {name} ({self._by(self._making(branch))}{where})"

    def origin(self, branch: Branch) -> Milestone:
        record = self._making(branch)
        by = self._by(record)
        if branch.id == 0:
            return Milestone("The game began on this line.", by if record.by else "", record.time)
        match record.entry:
            case said.BranchMade(at=at):
                luck = "fresh" if branch.fresh else "the same"
                place = self._place(self._holding_start(branch), at)
                text = f"{by} started it from {place}, with {luck} luck."
            case said.Undone():
                text = f"{by} took these moves back, to {self._place(branch, branch.fork)}."
            case _:
                text = f"{by} set these moves aside with a redo, after {self._place(branch, branch.fork)}."
        return Milestone(text, by, record.time)

    def milestones(self, branch: Branch) -> list[Milestone]:
        """Its origin, then each renaming and each change of the main line that touched it."""
        told = [self.origin(branch)]
        for old, new in pairwise(self._namings.get(branch.id, [])):
            by = self._by(new.record)
            if new.name == MAIN:
                text = f"{by} made it the main line."
            elif old.name == MAIN:
                text = f"{by} made another line the main line."
            else:
                text = f"{by} renamed it from “{old.name}” to “{new.name}”."
            told.append(Milestone(text, by, new.record.time))
        return told

    def last_called(self, name: str) -> int | None:
        """The id of the line that was last given this name."""
        held = [(one.record.no, line) for line, names in self._namings.items() for one in names if one.name == name]
        return max(held)[1] if held else None

    @cached_property
    def _namings(self) -> dict[int, list[_Naming]]:
        """Every name that each line has had, the oldest first."""
        main, namings = 0, {0: [_Naming(self._table.journal.record(0), MAIN)]}
        kinds = (said.BranchMade, said.BranchChanged, said.BranchPromoted)
        for record in self._table.journal.of_kinds(kinds, self._first):
            match record.entry:
                case said.BranchMade(name=name):
                    namings[record.no] = [_Naming(record, name)]
                case said.BranchChanged(line, name) if line in namings and namings[line][-1].name != name:
                    namings[line].append(_Naming(record, name))
                case said.BranchPromoted(line, former):
                    namings.get(main, []).append(_Naming(record, former))
                    namings.get(line, []).append(_Naming(record, MAIN))
                    main = line
        return namings

    def _given_name(self, branch: Branch) -> str | None:
        """The last one that a person chose."""
        namings = reversed(self._namings[branch.id])
        return next((n.name for n in namings if isinstance(n.record.entry, said.BranchMade | said.BranchChanged)), None)

    def _is_former_main(self, branch: Branch) -> bool:
        return any(naming.name == MAIN for naming in self._namings[branch.id])

    def _holding_start(self, branch: Branch) -> Branch:
        """A line with the move from which the branch was started: an undo may have taken it from the branch itself."""
        start = Stretch(branch.id, branch.fork + 1)
        if start in branch.path:
            return branch
        return next(line for line in self._table.journal.branches() if start in line.path)

    def _place(self, branch: Branch, at: int) -> str:
        return place_words(at, self._table.journal.tip(branch, at).caption)

    def _making(self, branch: Branch) -> Record:
        return self._table.journal.record(branch.id) if branch.undone else self._namings[branch.id][0].record

    def _by(self, record: Record) -> str:
        by = self._table.game.author(record.by, record.no)
        if by is not None and by not in self._people:
            self._people |= self._table.names([by])
        return self._people.get(by or "", "Somebody")


def place_words(at: int, caption: str) -> str:
    return f"move {at} ({caption})" if caption else f"move {at}"


def _moves(first: int, last: int) -> str:
    return f"move {last}" if first >= last else f"moves {first}–{last}"
