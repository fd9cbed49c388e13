"""What can be put right in a logbook: any entry, also after the campaign, and the counters of the quest in hand."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.logbook import events
from domain.games.warhammer_quest.logbook.book import Counter, Muster, Report
from domain.games.warhammer_quest.logbook.counters import most, wounds_of
from domain.games.warhammer_quest.logbook.events import book_of
from domain.games.warhammer_quest.logbook.forms.muster import MusterBlank
from domain.games.warhammer_quest.logbook.forms.parts import Blank
from domain.games.warhammer_quest.logbook.forms.report import ReportBlank
from domain.games.warhammer_quest.logbook.forms.settlement import SettlementBlank
from domain.games.warhammer_quest.logbook.reckoning import reckon
from domain.games.warhammer_quest.logbook.steps import SCRIBE
from domain.games.warhammer_quest.logbook.telling import key_of, title_of
from domain.games.warhammer_quest.rules.base import GamePlay
from domain.games.warhammer_quest.state import Stage, State
from domain.kernel.forms import Field, Fill, Form, Values


def corrections(state: State) -> dict[str, Fill[State, Pack]]:
    found: dict[str, Fill[State, Pack]] = {"counters": SetCounters(SCRIBE)} if state.stage is Stage.QUEST else {}
    return found | {amendment_of(key_of(entry)): Amend(SCRIBE, n) for n, entry in enumerate(book_of(state).entries)}


def amendment_of(key: str) -> str:
    return f"amend:{key}"


class Amend(Fill[State, Pack], frozen=True):
    place: int

    def _blank(self, state: State, pack: Pack) -> Blank[Any]:
        book = book_of(state)
        entry = book.entries[self.place]
        if isinstance(entry, Muster):
            return MusterBlank(book, pack, self.place, entry)
        if isinstance(entry, Report):
            return ReportBlank(book, pack, self.place, entry)
        return SettlementBlank(book, pack, self.place, entry)

    def form(self, state: State, pack: Pack) -> Form:
        title = f"Amend “{title_of(book_of(state).entries[self.place])}”"
        help = "Later entries stay as they are. You will see any that no longer fit before it is saved."
        return replace(self._blank(state, pack).form(), title=title, button="Amend", help=help)

    def submit(self, play: GamePlay, values: Values) -> None:
        before = reckon(book_of(play.state).entries, play.pack)
        entry = self._blank(play.state, play.pack).read(values)
        if entry == before[self.place].as_needed:
            return
        play.emit(events.EntryAmended(self.place, entry))
        for place, (old, new) in enumerate(zip(before, reckon(book_of(play.state).entries, play.pack), strict=True)):
            for breach in new.conflicts:
                if breach not in old.conflicts:
                    play.emit(events.ConflictFound(place, breach.text))
            if old.conflicts and not new.conflicts:
                play.emit(events.ConflictSettled(place))


class SetCounters(Fill[State, Pack], frozen=True):
    def _counters(self, state: State) -> Iterator[tuple[Field, Counter, int]]:
        book = book_of(state)
        for counter, least in ((Counter.ROUND, 1), (Counter.PERIL, 0), (Counter.PROGRESS, 0)):
            now, limit = getattr(book.layout, counter), most(book, counter)
            yield Field(counter.value, counter.capitalize(), "number", True, now, least=least, most=limit), counter, 0
        for seat, hero in enumerate(book.muster.heroes):
            now, limit = wounds_of(book, seat), most(book, Counter.WOUNDS, seat)
            field = Field(f"hero{seat}_wounds", hero.name, "number", True, now, most=limit, group="Wounds")
            yield field, Counter.WOUNDS, seat

    def form(self, state: State, pack: Pack) -> Form:
        fields = tuple(field for field, _, _ in self._counters(state))
        return Form("Set the counters", fields, help="The round, peril, progress and wounds of the quest in hand.")

    def submit(self, play: GamePlay, values: Values) -> None:
        for field, counter, seat in self._counters(play.state):
            if values[field.name] != field.value:
                play.emit(events.CounterSet(counter, values[field.name], seat))
