"""One game, opened for one caller: who may look at it, and how it is changed safely."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from domain.games import RULESETS
from domain.kernel.chance import SeededLuck
from domain.kernel.engine import Engine
from domain.kernel.errors import RulesError
from events.codec import codec_of
from events.game import Game
from events.journal import Collision, Journal
from events.packs import load_pack
from events.replay import Replay
from events.tree import Branch
from service import queue
from service.database import connection, db
from service.errors import Invalid, MovedOn, NotAllowed, NotFound, NotSignedIn
from service.text import is_key, is_storable

T = TypeVar("T")

_ATTEMPTS = 3
_NO_SUCH_GAME = "There is no such game, or it is not yours to see."


class Table:
    def __init__(self, journal: Journal, caller: str | None) -> None:
        self.journal = journal
        self.caller = caller
        self.ruleset = RULESETS[journal.game.ruleset]
        self.codec = codec_of(self.ruleset)
        self.replay = Replay(journal.log, self.codec)

    @property
    def game(self) -> Game:
        return self.journal.game

    @property
    def my_seats(self) -> list[int]:
        return self.game.seats_of(self.caller)

    @cached_property
    def pack(self) -> Any:
        return load_pack(self.journal.log.connection, self.codec, self.game.pack)

    def branch(self, name: str) -> Branch:
        branch = self.journal.named(name) if is_storable(name) else None
        if branch is None:
            raise NotFound("This game has no such branch.")
        return branch

    def moment(self, branch: Branch, at: int | None) -> int:
        if at is not None and not 0 <= at <= branch.head:
            raise Invalid(f"There is no move {at}: this branch runs from 0 to {branch.head}.", "at")
        return branch.head if at is None else at

    def seed(self, branch: Branch) -> bytes:
        seed = self.journal.seed(self.game.seed_of(branch))
        assert seed is not None
        return seed

    def engine(self, branch: Branch) -> Engine[Any, Any]:
        return Engine(self.ruleset, self.pack, SeededLuck(self.seed(branch)), table_dice=self.game.dice == "table")

    def eyes(self, branch: Branch, seat: int | None) -> int | None:
        """The seat to show the game as: the one asked for, else the caller's first to decide, else their first."""
        mine = self.my_seats
        if seat is None:
            deciding = (self.game.decider(wait) for wait in self.game.waiting(branch.tip))
            return next((number for number in (*deciding, *mine) if number in mine), None)
        if seat not in range(len(self.game.seats)):
            raise Invalid(f"This game's seats are 0 to {len(self.game.seats) - 1}.", "seat")
        if seat not in mine and not self.game.is_open_book(branch):
            raise NotAllowed(f"Seat {seat} is not yours.")
        return seat

    def known(self, branch: Branch, state: Any, seat: int | None) -> Any:
        return state if self.game.is_open_book(branch) else self.ruleset.known_to(state, seat)


def open_unchecked(game_id: str, caller: str | None = None, *, lock: bool = False) -> Table:
    """For bots and the operator, who need no permission to look."""
    journal = Journal.open(connection(), game_id, lock=lock) if is_key(game_id) else None
    if journal is None:
        raise NotFound(_NO_SUCH_GAME)
    return Table(journal, caller)


def open_table(game_id: str, caller: str | None, *, lock: bool = False) -> Table:
    try:
        table = open_unchecked(game_id, caller, lock=lock)
        if caller not in table.game.members and table.game.visibility != "link":
            raise NotFound(_NO_SUCH_GAME)
    except NotFound:
        if caller is None:
            raise NotSignedIn("Sign in to see this game.") from None
        raise
    return table


def change(game_id: str, caller: str | None, edit: Callable[[Table], T], *, checked: bool = True) -> T:
    """Run `edit`, and commit what it appended. If somebody else got there first, run it again on the new game."""
    for attempt in range(_ATTEMPTS):
        try:
            table = (open_table if checked else open_unchecked)(game_id, caller, lock=attempt > 0)
            answer = edit(table)
            commit(table)
        except Collision:
            db.session.rollback()
        except RulesError as error:
            db.session.rollback()
            raise Invalid(str(error)) from error
        except BaseException:
            db.session.rollback()
            raise
        else:
            return answer
    raise MovedOn("The game kept changing under this request. Try again.")


def commit(table: Table) -> None:
    """Make what was appended durable, and only then tell others of it."""
    journal = table.journal
    journal.save()
    waking = [branch_id for branch_id in journal.changed if journal.game.bot_waits(journal.branch(branch_id))]
    db.session.commit()
    # Without a caller, a bot has moved, and its task goes on by itself.
    if table.caller is not None:
        for branch_id in waking:
            queue.wake_bots(journal.game.id, branch_id)
