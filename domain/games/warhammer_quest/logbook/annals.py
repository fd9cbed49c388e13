"""A logbook's chronicle, which reads as amended, and its statistics."""

from collections.abc import Iterable, Iterator, Sequence

from domain.games.warhammer_quest.annals import QuestAnnals
from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.logbook import events, telling
from domain.games.warhammer_quest.logbook.book import Counter, Entry, Muster, Report
from domain.games.warhammer_quest.logbook.counters import health_of, wounds_of
from domain.games.warhammer_quest.logbook.reckoning import Reckoned, Standing, reckon
from domain.games.warhammer_quest.state import Stage, State
from domain.kernel.annals import Annals, Count, Retold, Sheet, Summary
from domain.kernel.event import Event
from domain.kernel.words import listed


class LogbookAnnals(Annals[State, Pack]):
    measures = QuestAnnals.measures
    merits = ("gear", "wounds_healed", "wounds_suffered")
    gauge = "Wounds"

    def retold(self, state: State, pack: Pack) -> Sequence[Retold]:
        book = events.book_of(state)
        reckoned = reckon(book.entries, pack)
        # The party and a settlement have no date, and may have been written down long after their quest.
        days = {report.quest: report.date or None for report in book.reports}
        chapters = [
            _chapter(one, days.get(one.entry.quest), place in book.amended, one is reckoned[-1])
            for place, one in enumerate(reckoned)
        ]
        if state.stage is Stage.QUEST:
            title = telling.quest_title(state.quest_number, book.layout.name)
            chapters.append(Retold(title, Summary(None, "Not yet logged")))
        return chapters

    def readings(self, state: State, pack: Pack) -> Sequence[int]:
        if state.stage is not Stage.QUEST:
            return ()
        book = events.book_of(state)
        if any(report.quest == state.quest_number for report in book.reports):
            return ()
        return [wounds_of(book, seat) for seat in range(len(book.muster.heroes))]

    def counts(self, event: Event[State, Pack], state: State, pack: Pack) -> Iterable[Count]:
        book = events.book_of(state)
        match event:
            case events.EntryWritten():
                return _gear(event.entry, 1)
            case events.EntryAmended():
                return [*_gear(book.entries[event.place], -1), *_gear(event.entry, 1)]
            case events.CounterSet(Counter.WOUNDS, value, seat):
                more = value - event.was(state)
                fell = [Count(seat, "defeats")] if more > 0 and value == health_of(book, seat) else []
                return [Count(seat, "wounds_suffered" if more > 0 else "wounds_healed", abs(more)), *fell]
        return ()


def _gear(entry: Entry, sign: int) -> list[Count]:
    if isinstance(entry, Muster):
        return []
    if isinstance(entry, Report):
        return [Count(seat, "gear", sign * len(gain.found)) for seat, gain in enumerate(entry.gains)]
    return [Count(seat, "gear", sign) for seat, own in enumerate(entry.errands) for errand in own if errand.bought]


def _chapter(reckoned: Reckoned, day: str | None, amended: bool, is_last: bool) -> Retold:
    entry, deeds = reckoned.entry, telling.deeds(reckoned)
    deeds += [f"In conflict with an amendment: {breach.text}" for breach in reckoned.conflicts]
    deeds += ["This entry was amended later."] if amended else []
    title, sheets = telling.title_of(entry), tuple(_sheets(reckoned.after))
    if isinstance(entry, Report):
        summary = Summary(entry.won, "Won" if entry.won else "Lost", entry.notes, sheets if is_last else ())
        return Retold(title, summary, tuple(deeds), day)
    summary = Summary() if isinstance(entry, Muster) else Summary(story=entry.notes, sheets=sheets)
    return Retold(title, summary, tuple(deeds), day)


def _sheets(standing: Standing) -> Iterator[Sheet]:
    for seat, hero in enumerate(standing.heroes):
        facts = (
            ("Advanced actions", listed(hero.advanced) if hero.advanced else "none"),
            ("Gear", listed(map(telling.item_text, hero.gear)) if hero.gear else "none"),
            ("Gear capacity", str(hero.capacity)),
        )
        yield Sheet(hero.name, facts, seat)
    cards = telling.pool_cards(standing.pool)
    yield Sheet("Campaign pool", (("Cards", listed(cards) if cards else "none"),))
