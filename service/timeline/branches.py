"""Making, listing, naming and promoting branches."""

from itertools import count

from msgspec import Struct

from events.fold.branches import MAIN, Branch
from events.fold.game import Status
from events.fold.invariants import BRANCH_NAME_LENGTH, branch_name_fault
from events.records import AskBranch, AskPromotion, BranchChanged, Luck
from service import limits
from service.adapters.database import now
from service.errors import Invalid
from service.play.game_view import ShownGame, show
from service.play.table import Table, change, open_table
from service.text import one_line
from service.timeline.proposals import ask, require_free_name


class ShownBranch(Struct):
    name: str
    head: int
    caption: str
    status: Status
    source: str | None
    """The branch that it left."""
    at: int
    """The move after which it left."""
    luck: Luck
    archived: bool
    undone: bool


def list_branches(game_id: str, caller: str | None, *, everything: bool = False) -> list[ShownBranch]:
    return shown_branches(open_table(game_id, caller), everything=everything)


def all_branches(table: Table) -> list[Branch]:
    """With archived branches and undone lines."""
    return table.journal.branches()


def free_branch_name(table: Table, wanted: str) -> str:
    """The wanted name, with a number after it if a branch has it already."""
    names = (wanted if number == 1 else f"{wanted} ({number})" for number in count(1))
    return next(name for name in names if table.journal.named(name) is None)


def shown_branches(table: Table, *, everything: bool = False) -> list[ShownBranch]:
    """The main line, then the others from the oldest. `everything` adds archived branches and undone lines."""
    branches = sorted(all_branches(table), key=lambda branch: branch.name != MAIN)
    return [_shown(table, branch) for branch in branches if everything or branch.playable]


def make_branch(
    game_id: str, caller: str, name: str, at: int | None = None, source: str = MAIN, luck: Luck = "same"
) -> ShownGame:
    """The game on its new branch; or, with `pending` set, as it was, where others must agree."""

    def fork(table: Table) -> ShownGame:
        table.require_player()
        branch = table.branch(source)
        wish = AskBranch(_new_name(table, name), branch.id, table.moment(branch, at), luck)
        if table.journal.count_branches() >= limits.BRANCHES:
            raise Invalid(f"A game can have {limits.BRANCHES:,} branches at most.")
        return show(table, ask(table, wish, free=table.cooperative or table.game.ended is not None))

    return change(game_id, caller, fork)


def change_branch(
    game_id: str, caller: str, name: str, new_name: str | None = None, archived: bool | None = None
) -> ShownGame:
    def edit(table: Table) -> ShownGame:
        table.require_player()
        branch = _side_branch(table, name)
        wanted = BranchChanged(
            branch.id,
            branch.name if new_name in (None, branch.name) else _new_name(table, new_name or ""),
            branch.archived if archived is None else archived,
        )
        if (wanted.name, wanted.archived) != (branch.name, branch.archived):
            table.journal.append(wanted, caller, now())
        return show(table, table.journal.branch(branch.id))

    return change(game_id, caller, edit)


def promote(game_id: str, caller: str, name: str) -> ShownGame:
    """Make a branch the main line. The old one stays, as a branch."""

    def propose(table: Table) -> ShownGame:
        _side_branch(table, name)
        return show(table, ask(table, AskPromotion(table.playable(name).id)))

    return change(game_id, caller, propose)


def _side_branch(table: Table, name: str) -> Branch:
    branch = table.branch(name)
    if branch.name == MAIN:
        raise Invalid("This is the main line. To replace it, make another branch the main line.")
    if branch.undone:
        raise Invalid("An undone line stays as it is. Make a branch from it first.")
    return branch


def _new_name(table: Table, typed: str) -> str:
    name = one_line(typed, "name", BRANCH_NAME_LENGTH)
    if fault := branch_name_fault(name):
        raise Invalid(fault, "name")
    require_free_name(table, name)
    return name


def _shown(table: Table, branch: Branch) -> ShownBranch:
    return ShownBranch(
        name=branch.name,
        head=branch.head,
        caption=branch.tip.caption,
        status=table.game.status(branch.tip),
        source=None if branch.source is None else table.journal.branch(branch.source).name,
        at=branch.fork,
        luck="fresh" if branch.fresh else "same",
        archived=branch.archived,
        undone=branch.undone,
    )
