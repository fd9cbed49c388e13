"""Ways to find a moment in a long game: its outline, and a search of its moves."""

import unicodedata
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from domain.kernel.stored import name_of
from events.fold.branches import Branch
from events.records import Opening
from service.errors import Invalid
from service.paging import Page, first_after
from service.play.moments import moment_id
from service.play.table import Table
from service.story.history import ToldEvent, ToldMove, tell


class Heading(Struct):
    at: int
    """The move after which this stretch of play is under way."""
    span: str
    """`turn`, `round` or `chapter`."""
    text: str
    moment: str = ""


class Search(Struct, frozen=True):
    words: str | None = None
    """All are to be found in one sentence, or in the move's label."""
    who: int | None = None
    """A seat. A sentence concerns the roles that it names, or else the seat that made the move."""
    kind: str | None = None
    """The type of an event."""


class _Opens(Struct):
    opens: tuple[Opening, ...] = ()


class _Opener(Struct):
    no: int
    entry: _Opens


_opener = msgspec.json.Decoder(_Opener).decode


def outline(table: Table, branch: Branch) -> list[Heading]:
    """Headings are public, and are read without folding an event."""
    moves = map(_opener, table.journal.log.bodies(branch, 0, branch.head))
    return [
        Heading(at, opening.span.name.lower(), opening.heading, moment_id(at, move.no))
        for at, move in enumerate(moves)
        for opening in move.entry.opens
    ]


def event_kinds(table: Table) -> list[str]:
    return sorted({name_of(kind) for kind in table.ruleset.event_types})


def names_in_pack(table: Table) -> list[str]:
    """What the game's cards and pieces are called."""
    return sorted(set(_names(msgspec.to_builtins(table.pack_of(table.game.tip)))))


def search(
    table: Table, branch: Branch, seat: int | None, wanted: Search, after: str | None, limit: int
) -> Page[ToldMove]:
    """The moves that match, each with only its events that do. Nothing matches that `seat` may not see."""
    if wanted.kind is not None and wanted.kind not in event_kinds(table):
        raise Invalid("This game has no such kind of event.", "kind")
    if wanted.who is not None and wanted.who not in range(len(table.game.seats)):
        raise Invalid(f"This game's seats are 0 to {len(table.game.seats) - 1}.", "who")
    sieve = _Sieve(wanted, [] if wanted.who is None else _roles(table, branch))
    found: list[ToldMove] = []
    for move in tell(table, branch, seat, first_after(after), branch.head):
        if (kept := sieve.keep(move)) is not None:
            if len(found) == limit:
                return Page(found, str(found[-1].n))
            found.append(kept)
    return Page(found, None)


class _Sieve:
    def __init__(self, wanted: Search, roles: list[str | None]) -> None:
        self._wanted, self._roles = wanted, roles
        self._words = _plain(wanted.words or "").split()

    def keep(self, move: ToldMove) -> ToldMove | None:
        own = self._wanted.who in (None, move.seat)
        if own and self._wanted.kind is None and self._says(move.label):
            return move
        events = [event for event in move.events if self._fits(event, own)]
        return msgspec.structs.replace(move, events=events) if events else None

    def _fits(self, event: ToldEvent, own: bool) -> bool:
        named = [seat for seat, role in enumerate(self._roles) if role and role in event.text]
        concerns = self._wanted.who in named if named else own
        return concerns and self._wanted.kind in (None, event.type) and self._says(event.text)

    def _says(self, text: str) -> bool:
        plain = _plain(text) if self._words else text
        return all(word in plain for word in self._words)


def _plain(text: str) -> str:
    """Without case, accents or the curly apostrophe that phones type."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _roles(table: Table, branch: Branch) -> list[str | None]:
    known = table.ruleset.known_to(table.replay.state(branch, branch.head), None)
    return [table.ruleset.role_name(known, table.pack_of(branch.tip), seat) for seat in range(len(table.game.seats))]


def _names(part: object) -> Iterator[str]:
    if isinstance(part, dict):
        if isinstance(name := part.get("name"), str):
            yield name
        part = list(part.values())
    if isinstance(part, list | tuple):
        for inner in part:
            yield from _names(inner)
