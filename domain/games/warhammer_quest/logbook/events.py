"""What can happen to a logbook."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.events.base import Fact
from domain.games.warhammer_quest.logbook import telling
from domain.games.warhammer_quest.logbook.book import Counter, Entry, Layout, Logbook, PlayArea
from domain.games.warhammer_quest.logbook.reckoning import reckon
from domain.games.warhammer_quest.state import Stage, State
from domain.kernel.event import Span
from domain.kernel.words import count, listed


def book_of(state: State) -> Logbook:
    assert state.logbook is not None
    return state.logbook


def name_at(state: State, seat: int) -> str:
    return book_of(state).muster.heroes[seat].name


def _with_book(state: State, **changes: Any) -> State:
    return replace(state, logbook=replace(book_of(state), **changes))


def _with_layout(state: State, **changes: Any) -> State:
    return _with_book(state, layout=replace(book_of(state).layout, **changes))


class LogbookOpened(Fact, frozen=True):
    seats: int

    def evolve(self, state: State) -> State:
        return State(seats=self.seats, logbook=Logbook())

    def sentence(self, state: State, pack: Pack) -> str:
        return f"A logbook is opened for {self.seats} heroes."


class EntryWritten(Fact, frozen=True):
    entry: Entry

    def evolve(self, state: State) -> State:
        return _with_book(state, entries=(*book_of(state).entries, self.entry), layout=Layout())

    def sentence(self, state: State, pack: Pack) -> str:
        return " ".join(telling.in_full(reckon((*book_of(state).entries, self.entry), pack)[-1]))


class EntryAmended(Fact, frozen=True):
    place: int
    entry: Entry

    def evolve(self, state: State) -> State:
        book = book_of(state)
        entries = list(book.entries)
        entries[self.place] = self.entry
        return _with_book(state, entries=tuple(entries), amended=(*book.amended, self.place))

    def sentence(self, state: State, pack: Pack) -> str:
        old, new = (reckon(book_of(one).entries, pack)[self.place] for one in (state, self.evolve(state)))
        return f"“{telling.title_of(old.entry)}” is amended. {telling.differences(old, new)}".rstrip()


class ConflictFound(Fact, frozen=True):
    """A later entry that no longer fits, since the amendment just before."""

    warns = True

    place: int
    text: str

    def sentence(self, state: State, pack: Pack) -> str:
        return f"This conflicts with “{telling.title_of(book_of(state).entries[self.place])}”: {self.text}"


class ConflictSettled(Fact, frozen=True):
    place: int

    def sentence(self, state: State, pack: Pack) -> str:
        return f"“{telling.title_of(book_of(state).entries[self.place])}” has no conflict any more."


class LoggedQuestBegan(Fact, frozen=True):
    opens = Span.CHAPTER

    number: int

    def evolve(self, state: State) -> State:
        laid_out = _with_book(state, layout=Layout((PlayArea(),) * state.seats))
        return replace(laid_out, stage=Stage.QUEST, quest_number=self.number)

    def heading(self, state: State, pack: Pack) -> str:
        return f"Quest {self.number}"

    def sentence(self, state: State, pack: Pack) -> str:
        return f"Quest {self.number} begins."


class LoggedSettlementBegan(Fact, frozen=True):
    opens = Span.CHAPTER

    def evolve(self, state: State) -> State:
        return replace(state, stage=Stage.SETTLEMENT)

    def heading(self, state: State, pack: Pack) -> str:
        return telling.settlement_title(state.quest_number)

    def sentence(self, state: State, pack: Pack) -> str:
        return "The party returns to the settlement."


class LogbookClosed(Fact, frozen=True):
    def evolve(self, state: State) -> State:
        return replace(state, stage=Stage.FINISHED)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"The party {'wins' if book_of(state).reports[-1].won else 'loses'} the campaign."


class CounterSet(Fact, frozen=True):
    counter: Counter
    value: int
    seat: int = 0
    """Whose wounds."""

    def was(self, state: State) -> int:
        layout = book_of(state).layout
        value: int = getattr(layout.areas[self.seat] if self.counter is Counter.WOUNDS else layout, self.counter)
        return value

    def evolve(self, state: State) -> State:
        if self.counter is not Counter.WOUNDS:
            return _with_layout(state, **{self.counter.value: self.value})
        areas = list(book_of(state).layout.areas)
        areas[self.seat] = replace(areas[self.seat], wounds=self.value)
        return _with_layout(state, areas=tuple(areas))

    def sentence(self, state: State, pack: Pack) -> str:
        if self.counter is Counter.WOUNDS:
            return f"{name_at(state, self.seat)} goes from {self.was(state)} to {count(self.value, 'wound')}."
        return f"{self.counter.capitalize()} goes from {self.was(state)} to {self.value}."


class LoggedRoundBegan(Fact, frozen=True):
    opens = Span.ROUND

    number: int
    leader: int

    def evolve(self, state: State) -> State:
        return _with_layout(state, round=self.number, leader=self.leader)

    def heading(self, state: State, pack: Pack) -> str:
        return f"Round {self.number}"

    def sentence(self, state: State, pack: Pack) -> str:
        return f"Round {self.number} begins, led by {name_at(state, self.leader)}."


class LocationLeft(Fact, frozen=True):
    """Its progress goes with it. Which enemies follow is for the players to note."""

    def evolve(self, state: State) -> State:
        return _with_layout(state, location="", exploration=None, progress=0)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"The party travels on from {book_of(state).layout.location or 'its location'}."


class TableNoted(Fact, frozen=True):
    layout: Layout

    def evolve(self, state: State) -> State:
        seen = dict.fromkeys((*book_of(state).seen, *_names_in(self.layout)))
        return _with_book(state, layout=self.layout, seen=tuple(seen))

    def sentence(self, state: State, pack: Pack) -> str:
        layout = self.layout
        where = f" at {layout.location}" if layout.location else ""
        enemies = [name for kind, name in _names_in(layout) if kind == "enemy"]
        facing = f", facing {listed(enemies)}" if enemies else ""
        return f"The table is noted in round {layout.round}{where}{facing}."


def _names_in(layout: Layout) -> Iterator[tuple[str, str]]:
    if layout.location:
        yield "location", layout.location
    for area in layout.areas:
        yield from (("enemy", name) for name in area.engaged)
        yield from (("condition", name) for name in area.conditions)
        yield from (("dungeon", name) for name in area.items)
    yield from (("enemy", name) for name in layout.shadows)
