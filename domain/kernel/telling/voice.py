"""Names the seats for one reader, who is “you”."""

from collections.abc import Callable, Sequence
from typing import Generic

from msgspec import Struct

from domain.kernel.event import S

_IRREGULAR = {"be": ("are", "is"), "have": ("have", "has")}


class Person(Struct, frozen=True):
    """As text it is `you` or a name. A beat's “you” and “your” get their capitals by themselves."""

    name: str
    is_reader: bool

    def __str__(self) -> str:
        return "you" if self.is_reader else self.name

    @property
    def whose(self) -> str:
        return "your" if self.is_reader else f"{self.name}’s"

    def does(self, verb: str) -> str:
        """`does("fall")` is `you fall` or `Warden falls`."""
        return f"{self} {self.verb(verb)}"

    def verb(self, verb: str) -> str:
        """The verb alone, for the second half of a sentence."""
        if verb in _IRREGULAR:
            return _IRREGULAR[verb][not self.is_reader]
        if self.is_reader:
            return verb
        if verb.endswith("y") and verb[-2] not in "aeiou":
            return f"{verb[:-1]}ies"
        return f"{verb}es" if verb.endswith(("s", "ch", "sh", "x", "o")) else f"{verb}s"


class Voice(Struct, Generic[S], frozen=True):
    reader: int | None
    """The seat that is “you”. None for a watcher, and for somebody who holds several."""
    holders: Sequence[str]
    """Who sits in each seat."""
    role_name: Callable[[S, int], str | None]

    @property
    def everybody(self) -> tuple[int, ...]:
        return tuple(range(len(self.holders)))

    def who(self, seat: int, known: S) -> Person:
        """By the role that the seat has in that state, or else by its holder."""
        return Person(self.role_name(known, seat) or self.holders[seat], seat == self.reader)
