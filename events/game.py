"""A game as a whole: who sits where, and who must act."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from domain.kernel.steps import Topic
from events.records import Dice, Seat, Visibility, Wait
from events.tree import UNSTARTED, Branch, Tip

Status = Literal["open", "playing", "finished"]


class Game(Struct, frozen=True, kw_only=True):
    id: str
    ruleset: str
    variant: str
    title: str
    pack: str
    dice: Dice
    visibility: Visibility
    host: str | None
    seats: tuple[Seat, ...]
    created: datetime
    updated: datetime
    chosen_seed: bool
    last: int = 0
    """The number of the newest record."""
    hash: str = ""
    main: int = 0
    tip: Tip = UNSTARTED
    """The head of the main line."""
    ended: int | None = None
    """The number of the record with which the main line ended."""
    open_seeds: tuple[int, ...] = ()

    @property
    def people(self) -> tuple[str, ...]:
        """Everybody who holds a seat, each once."""
        return tuple(dict.fromkeys(seat.player for seat in self.seats if seat.player is not None))

    @property
    def members(self) -> frozenset[str]:
        return frozenset(player for player in (self.host, *self.people) if player is not None)

    def seats_of(self, player: str | None) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if player is not None and seat.player == player]

    def status(self, tip: Tip) -> Status:
        if tip.winners is not None:
            return "finished"
        return "open" if any(seat.kind == "open" for seat in self.seats) else "playing"

    def waiting(self, tip: Tip) -> tuple[Wait, ...]:
        return tip.waiting if self.status(tip) == "playing" else ()

    def decider(self, wait: Wait) -> int:
        """The seat that answers a decision: its own, or the next person's where a bot would decide for the party."""
        if wait.topic is Topic.PARTY:
            for step in range(len(self.seats)):
                if self.seats[seat := (wait.seat + step) % len(self.seats)].kind == "player":
                    return seat
        return wait.seat

    def bot_level(self, wait: Wait) -> str | None:
        """The level of the bot that answers a decision, if one does."""
        return self.seats[self.decider(wait)].level

    def awaited(self) -> set[str]:
        """The people for whom the main line waits."""
        players = (self.seats[self.decider(wait)].player for wait in self.waiting(self.tip))
        return {player for player in players if player is not None}

    def bot_waits(self, branch: Branch) -> list[Wait]:
        """The decisions that bots are to make now."""
        return [wait for wait in self.waiting(branch.tip) if self.bot_level(wait)]

    def seed_of(self, branch: Branch) -> int:
        """The number of the record that holds the seed for the branch's next move."""
        return branch.seed

    def is_seeded(self, branch: Branch) -> bool:
        """Whether somebody could know the luck that is to come."""
        seed = self.seed_of(branch)
        played_on = self.ended is None or branch.id != self.main
        return (self.chosen_seed and seed == 0) or (seed in self.open_seeds and played_on)

    def is_open_book(self, branch: Branch) -> bool:
        """Whether the branch's secrets show to all: those played before the main line ended do."""
        return self.ended is not None and branch.tip.no <= self.ended and branch.line <= self.ended
