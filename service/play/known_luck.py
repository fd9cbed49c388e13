"""Whether anybody could know a line's luck in advance. That belongs to its moves, whatever the line is called."""

from collections.abc import Iterator

from events.fold.branches import Branch
from events.records import SeedOpened
from service.play.table import Table


def is_seeded(table: Table, branch: Branch) -> bool:
    """Whether its seed was chosen, or one of its moves, or its next, comes from a seed that was open by then."""
    game = table.game
    if table.ruleset.variant(game.variant).logged:
        return False
    return game.is_seeded(branch) or any(
        seed in game.open_seeds and not _opened_after(table, seed, table.journal.tip(branch, last).no)
        for seed, last in _last_moves(branch)
    )


def _last_moves(branch: Branch) -> Iterator[tuple[int, int]]:
    """Each seed that the line has used, with the last move that came from it."""
    ends = [*(use.first - 1 for use in branch.seeds[1:]), branch.head]
    for use, end in zip(branch.seeds, ends, strict=True):
        if use.first <= (last := min(end, branch.head)):
            yield use.seed, last


def _opened_after(table: Table, seed: int, no: int) -> bool:
    later = (record.entry for record in table.journal.of_kinds([SeedOpened], no))
    return any(isinstance(entry, SeedOpened) and entry.seed == seed for entry in later)
