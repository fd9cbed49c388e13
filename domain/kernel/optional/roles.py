"""Whom the seats play. By default they have only numbers."""

from typing import ClassVar

from msgspec import Struct

from domain.kernel.essentials import Essentials
from domain.kernel.event import P, S


class Role(Struct, frozen=True):
    """Somebody whom a seat can play."""

    id: str
    name: str
    blurb: str


class RolesPart(Essentials[S, P]):
    role_option: ClassVar[str | None] = None
    """The set-up option that lists a role for each seat."""
    role_word: ClassVar[str] = "seat"
    """What the game calls a role, such as `hero`."""
    open_role: ClassVar[str | None] = None
    """What stands in that list for a seat that chooses at the table."""

    def roles(self, pack: P) -> tuple[Role, ...]:
        return ()

    def role_name(self, known: S, pack: P, seat: int) -> str | None:
        """Whom this seat plays, once that is settled."""
        return None
