"""The search of a line: its beats first, then its notes and its full record."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct, field

from domain.kernel.stored import name_of
from domain.kernel.telling.beats import Beat, Weight
from domain.kernel.telling.digest import BeatAt
from domain.kernel.telling.kinds import BeatKind
from events.fold.branches import Branch
from service.errors import Invalid
from service.paging import Page, first_after, page_of
from service.play.table import Table
from service.story.digest import ToldBeat, told_beat
from service.story.highlights import lead_of
from service.story.history import ToldMove
from service.story.search.index import IndexedBeat, IndexedMove, RecordLine, index_of
from service.story.search.kinds import NOTE
from service.story.search.question import Fit, Question
from service.story.search.terms import terms_of
from service.story.told_line import onlooker

Order = Literal["played", "best"]

_PLAIN_KINDS = frozenset((*BeatKind, NOTE))


class Search(Struct, frozen=True):
    words: str | None = None
    who: int | None = None
    """A seat. A sentence of the record concerns the roles that it names, or else the seat that made the move."""
    kind: str | None = None
    """A plain kind, or the type of an event."""


class FoundNote(Struct):
    by: str
    text: str
    bookmark: bool


class Hit(ToldMove):
    """A move, with only its events, beats and notes that match."""

    caption: str = ""
    """Where the game stood when it happened."""
    beats: list[ToldBeat] = field(default_factory=list)
    """Where none matches, the move's weightiest."""
    kinds: list[BeatKind] = field(default_factory=list)
    """Of those beats."""
    notes: list[FoundNote] = field(default_factory=list)
    found_in: Literal["beats", "notes", "record"] = "record"


class _Match(NamedTuple):
    move: IndexedMove
    caption: str
    fit: Fit
    beats: list[Beat]
    notes: list[FoundNote]
    events: list[int]
    """Their places in the move's record."""

    def rank(self) -> tuple[int, int]:
        """What somebody stopped to write down weighs as much as a decisive beat."""
        weight = Weight.DECISIVE if self.notes else max((beat.weight for beat in self.beats), default=0)
        return -self.fit, -weight


_decode = msgspec.json.Decoder(Hit).decode


def search(
    table: Table,
    branch: Branch,
    seat: int | None,
    wanted: Search,
    after: str | None,
    limit: int,
    order: Order = "played",
) -> Page[Hit]:
    """Nothing matches that `seat` may not see. The best are those that fit best, and of these the weightiest."""
    if wanted.kind is not None and wanted.kind not in _PLAIN_KINDS and wanted.kind not in event_kinds(table):
        raise Invalid("This game has no such kind of event.", "kind")
    if wanted.who is not None and wanted.who not in range(len(table.game.seats)):
        raise Invalid(f"This game's seats are 0 to {len(table.game.seats) - 1}.", "who")
    first = first_after(after)
    sieve = _Sieve(table, branch, table.eyes(branch, seat), wanted)
    if order == "best":
        page = page_of(sorted(sieve.matches(0), key=_Match.rank), after, limit)
        return Page(list(map(_hit, page.items)), page.next)
    found: list[Hit] = []
    for match in sieve.matches(first):
        if len(found) == limit:
            return Page(found, str(found[-1].n))
        found.append(_hit(match))
    return Page(found, None)


def event_kinds(table: Table) -> list[str]:
    return sorted({name_of(kind) for kind in table.ruleset.event_types})


def roles_of(table: Table, branch: Branch) -> list[str | None]:
    known = table.ruleset.known_to(table.replay.state(branch, branch.head), None)
    return [table.ruleset.role_name(known, table.pack_of(branch.tip), seat) for seat in range(len(table.game.seats))]


def _hit(match: _Match) -> Hit:
    hit, step = _decode(match.move.encoded), match.move.step
    beats = match.beats or list(filter(None, [lead_of(step.beats)]))
    hit.events = [hit.events[place] for place in match.events]
    hit.caption, hit.notes = match.caption, match.notes
    hit.beats = [told_beat(BeatAt(step.at, beat)) for beat in beats]
    hit.kinds = list(dict.fromkeys(tag.kind for beat in beats for tag in beat.kinds))
    hit.found_in = "beats" if match.beats else "notes" if match.notes else "record"
    return hit


class _Sieve:
    def __init__(self, table: Table, branch: Branch, eyes: int | None, wanted: Search) -> None:
        self._wanted = wanted
        self._moves = index_of(table, branch, eyes)
        self._roles = roles_of(table, branch)
        holders = onlooker(table, branch, eyes).holders
        people = set(terms_of(" ".join([*holders, *filter(None, self._roles)])))
        people.update(*{one.people for move in self._moves for beat in move.beats for one in beat.tags})
        own_name = holders[eyes] if eyes in table.my_seats and eyes is not None else ""
        self._question = Question(wanted.words or "", {term for term in people if not term.isdigit()}, own_name)
        self._notes = _notes(table, branch, wanted)

    def matches(self, first: int) -> Iterator[_Match]:
        for at, move in enumerate(self._moves[first:], first):
            if (at in self._notes or self._question.may_be_in(move)) and (match := self._match(at, move)):
                yield match

    def _match(self, at: int, move: IndexedMove) -> _Match | None:
        """A move's caption is of the state after it, where the round or the quest may be over already."""
        caption, fits = self._moves[max(at - 1, 0)].step.caption, []
        for one in move.beats:
            if one.tags and one.beat.is_of(BeatKind.START):
                caption = move.step.caption
            if fit := self._fit(one, caption):
                fits.append((fit, one.beat, caption))
        notes = [note for note in self._notes.get(at, ()) if self._question.is_in_note(note.text, note.by, caption)]
        events = self._events(move, caption)
        if not fits and not notes and events is None:
            return None
        best = max((fit for fit, _, _ in fits), default=Fit.RECORD)
        beats = [beat for fit, beat, _ in fits if fit is best]
        caption = next((then for fit, _, then in fits if fit is best), caption)
        return _Match(move, caption, max(best, Fit.SENTENCE) if notes else best, beats, notes, events or [])

    def _fit(self, one: IndexedBeat, caption: str) -> Fit | None:
        who, kind, tags = self._wanted.who, self._wanted.kind, one.tags
        if who is not None:
            tags = tuple(own for own in tags if who in (own.tag.seats or one.beat.touches))
            if not tags and who not in one.beat.touches:
                return None
        if kind is not None and all(own.tag.kind != kind for own in tags):
            return None
        return self._question.fit(one, tags, caption)

    def _events(self, move: IndexedMove, caption: str) -> list[int] | None:
        """All of them where the move's label matches, and None where nothing does."""
        if self._wanted.kind in _PLAIN_KINDS:
            return None
        is_own = self._wanted.who in (None, move.step.seat)
        if is_own and self._wanted.kind is None and self._question.is_in_record(move.label, caption):
            return list(range(len(move.record)))
        return [place for place, line in enumerate(move.record) if self._is_wanted(line, is_own, caption)] or None

    def _is_wanted(self, line: RecordLine, is_own: bool, caption: str) -> bool:
        if self._wanted.kind not in (None, line.type):
            return False
        if self._wanted.who is not None:
            named = [seat for seat, role in enumerate(self._roles) if role and role in line.text]
            if not (self._wanted.who in named if named else is_own):
                return False
        return self._question.is_in_record(line, caption)


def _notes(table: Table, branch: Branch, wanted: Search) -> dict[int, Sequence[FoundNote]]:
    """By move. A search by seat finds those that its holder wrote."""
    if wanted.kind not in (None, NOTE):
        return {}
    notes = [note for note in table.journal.notes() if branch.holds(note.line, note.at)]
    if wanted.who is not None:
        notes = [note for note in notes if note.by and note.by == table.game.seats[wanted.who].player]
    names = table.names(note.by for note in notes if note.by) if notes else {}
    found: dict[int, Sequence[FoundNote]] = {}
    for note in notes:
        found[note.at] = (*found.get(note.at, ()), FoundNote(names.get(note.by or "", ""), note.text, note.bookmark))
    return found
