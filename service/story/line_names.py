"""What a line of play is called for a reader."""

from events.fold.branches import MAIN, Branch
from service.play.table import Table


def title_of(table: Table, branch: Branch) -> str:
    if branch.undone:
        return f"Taken back to move {branch.fork}"
    return "Main line" if branch.name == MAIN else f"Branch: {branch.name}"
