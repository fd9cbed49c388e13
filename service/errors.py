"""The ways in which a use case says no. Each message is written for the person who asked."""

from typing import ClassVar


class Refusal(Exception):
    code: ClassVar[str]


class NotSignedIn(Refusal):
    code = "unauthorized"


class NotAllowed(Refusal):
    code = "forbidden"


class NotFound(Refusal):
    code = "not_found"


class MovedOn(Refusal):
    code = "conflict"


class Invalid(Refusal):
    code = "invalid"

    def __init__(self, message: str, field: str | None = None, faults: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.field = field
        self.faults = faults or ({field: message} if field else {})


class TooFast(Refusal):
    code = "too_fast"

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


class CannotStart(Exception):
    """A fault in the settings or the machine, told to the operator in one line."""
