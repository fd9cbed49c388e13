"""The course of a logbook: the party, and then quests and settlements by turns."""

from collections.abc import Mapping
from typing import Any

from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.logbook import events
from domain.games.warhammer_quest.logbook.book import Gain, Layout, Member, Muster, Report, Settlement
from domain.games.warhammer_quest.logbook.counters import Tap, taps
from domain.games.warhammer_quest.logbook.events import book_of
from domain.games.warhammer_quest.logbook.forms.layout import LayoutBlank
from domain.games.warhammer_quest.logbook.forms.muster import MusterBlank
from domain.games.warhammer_quest.logbook.forms.parts import Blank
from domain.games.warhammer_quest.logbook.forms.report import ReportBlank
from domain.games.warhammer_quest.logbook.forms.settlement import SettlementBlank
from domain.games.warhammer_quest.rules.base import GamePlay, Rule
from domain.games.warhammer_quest.state import State
from domain.kernel.errors import IllegalSetup
from domain.kernel.forms import Fill, Form, Values
from domain.kernel.ruleset import Setup
from domain.kernel.steps import Label

VARIANT = "logbook"
NOTE_TABLE, BACK = "note-table", "back"
SCRIBE = 0
"""The seat that every form is put to. Anybody at a logbook's table may answer for it."""


def open_logbook(setup: Setup) -> "OpenLogbook":
    if setup.options:
        name = str(next(iter(setup.options)))[:40]
        raise IllegalSetup(f"A logbook has no option “{name}”. Its first form asks for the party and where it stands.")
    return OpenLogbook(setup.seats)


class OpenLogbook(Rule, frozen=True):
    seats: int

    def run(self, play: GamePlay) -> None:
        play.emit(events.LogbookOpened(self.seats))
        play.then(LogParty(SCRIBE))


class Page(Fill[State, Pack], frozen=True, omit_defaults=True):
    """A form that the logbook waits for."""

    def blank(self, state: State, pack: Pack) -> Blank[Any]:
        raise NotImplementedError

    def form(self, state: State, pack: Pack) -> Form:
        return self.blank(state, pack).form()

    def label(self, state: State, pack: Pack, option: Tap) -> Label:
        return option.label


class LogParty(Page, frozen=True):
    def blank(self, state: State, pack: Pack) -> MusterBlank:
        return MusterBlank(book_of(state), pack, 0, Muster((Member(""),) * state.seats))

    def submit(self, play: GamePlay, values: Values) -> None:
        muster = self.blank(play.state, play.pack).read(values)
        play.emit(events.EntryWritten(muster))
        _begin_quest(play, muster.quest)


class LogQuest(Page, frozen=True):
    def blank(self, state: State, pack: Pack) -> ReportBlank:
        book = book_of(state)
        gains = tuple(Gain(area.gain.found, area.gain.lost) for area in book.layout.areas)
        return ReportBlank(book, pack, len(book.entries), Report(state.quest_number, False, gains, book.layout.name))

    def options(self, state: State, pack: Pack) -> Mapping[str, Tap]:
        detail = "Location, enemies, cards and gear, to pack it away"
        return {**taps(book_of(state)), NOTE_TABLE: Tap(Label("Note the table", NOTE_TABLE, detail))}

    def choose(self, play: GamePlay, option: Tap) -> None:
        for event in option.events:
            play.emit(event)
        play.then(self if option.events else NoteTable(SCRIBE))

    def submit(self, play: GamePlay, values: Values) -> None:
        play.emit(events.EntryWritten(self.blank(play.state, play.pack).read(values)))
        if play.state.quest_number == book_of(play.state).muster.quests:
            play.emit(events.LogbookClosed())
        else:
            play.emit(events.LoggedSettlementBegan())
            play.then(LogSettlement(SCRIBE))


class NoteTable(Page, frozen=True):
    def blank(self, state: State, pack: Pack) -> Blank[Layout]:
        book = book_of(state)
        return LayoutBlank(book, pack, len(book.entries), book.layout)

    def options(self, state: State, pack: Pack) -> Mapping[str, Tap]:
        return {BACK: Tap(Label("Back to the counters"))}

    def choose(self, play: GamePlay, option: Tap) -> None:
        play.then(LogQuest(SCRIBE))

    def submit(self, play: GamePlay, values: Values) -> None:
        play.emit(events.TableNoted(self.blank(play.state, play.pack).read(values)))
        play.then(LogQuest(SCRIBE))


class LogSettlement(Page, frozen=True):
    def blank(self, state: State, pack: Pack) -> SettlementBlank:
        book = book_of(state)
        return SettlementBlank(book, pack, len(book.entries), Settlement(state.quest_number, ((),) * state.seats))

    def submit(self, play: GamePlay, values: Values) -> None:
        play.emit(events.EntryWritten(self.blank(play.state, play.pack).read(values)))
        _begin_quest(play, play.state.quest_number + 1)


def _begin_quest(play: GamePlay, number: int) -> None:
    play.emit(events.LoggedQuestBegan(number))
    play.then(LogQuest(SCRIBE))
