"""Turns one game's events, steps, states and packs into JSON and back."""

import operator
import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property, reduce
from hashlib import sha256
from typing import Any, Generic, TypeVar

import msgspec

from domain.kernel.event import Event, P, S
from domain.kernel.position import Agenda
from domain.kernel.ruleset import Ruleset
from domain.kernel.steps import Step
from domain.kernel.stored import Stored

T = TypeVar("T")

encode = msgspec.json.Encoder().encode

_MODULE_PATH = re.compile(r"(?<=<class ')(\w+\.)+")
"""Left out of a state's version, so that moving a class spoils no snapshot."""


class UnreadableMove(Exception):
    """A fault in a game's code: it made an event or a step that could be written, but never read again."""


class _Events(msgspec.Struct, Generic[T]):
    events: list[T]


class _Body(msgspec.Struct, Generic[T]):
    entry: _Events[T]


class Codec(Generic[S, P]):
    def __init__(self, ruleset: Ruleset[S, P]) -> None:
        self.ruleset = ruleset
        event: Any = reduce(operator.or_, ruleset.event_types)
        step: Any = reduce(operator.or_, ruleset.step_types)
        self._events = msgspec.json.Decoder(list[event]).decode
        self._body = msgspec.json.Decoder(_Body[event]).decode
        self._agenda = msgspec.json.Decoder(Agenda[step]).decode
        self._has_old_events = any(kind.upcast is not Stored.upcast for kind in ruleset.event_types)
        self.state = msgspec.json.Decoder(type(ruleset.blank)).decode
        self.pack = msgspec.json.Decoder(ruleset.pack_type).decode

    def events(self, stored: msgspec.Raw) -> list[Event[S, P]]:
        events = self._events(stored)
        return list(map(_newest, events)) if self._has_old_events else events

    def events_in(self, body: str) -> list[Event[S, P]]:
        """The events of a stored move, without the cost of reading the rest of its record."""
        events = self._body(body).entry.events
        return list(map(_newest, events)) if self._has_old_events else events

    def agenda(self, stored: msgspec.Raw) -> Agenda[Step[S, P]]:
        agenda = self._agenda(stored)
        return Agenda(tuple(map(_newest, agenda.steps)), tuple(tuple(map(_newest, lane)) for lane in agenda.lanes))

    def encode_events(self, events: Sequence[Event[S, P]]) -> msgspec.Raw:
        return self._readable(events, self._events, "event_types")

    def encode_agenda(self, agenda: Agenda[Step[S, P]]) -> msgspec.Raw:
        return self._readable(agenda, self._agenda, "step_types")

    def _readable(self, value: object, decode: Callable[[bytes], object], listed_in: str) -> msgspec.Raw:
        """The log is never changed, so one record that cannot be read would close its game for good."""
        encoded = encode(value)
        try:
            decode(encoded)
        except msgspec.ValidationError as error:
            raise UnreadableMove(
                f"A move of {self.ruleset.id} was not stored, since it could not be read back: {error}. "
                f"Each class must be in the ruleset's `{listed_in}`, and each field must hold its declared type."
            ) from error
        return msgspec.Raw(encoded)

    @cached_property
    def state_version(self) -> str:
        """Changes with the state's shape by itself, and with its meaning when the ruleset says so."""
        shape = _MODULE_PATH.sub("", repr(msgspec.inspect.type_info(type(self.ruleset.blank))))
        return f"{self.ruleset.state_version}-{sha256(shape.encode()).hexdigest()[:12]}"


@cache
def codec_of(ruleset: Ruleset[S, P]) -> Codec[S, P]:
    return Codec(ruleset)


def _newest(stored: Any) -> Any:
    while (newer := stored.upcast()) is not stored:
        stored = newer
    return stored
