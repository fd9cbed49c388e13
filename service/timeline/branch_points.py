"""Where each branch parts from the others, for drawing them as a tree.

It is worked out from the moves that they share, since an undo or a new main line changes what a branch hangs from.
"""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from events.fold.branches import MAIN, Branch


class Limb(Struct, frozen=True):
    branch: Branch
    parent: int | None
    """The place, in the same list, of the limb that it grows from."""
    fork: int
    """The last move that it shares with that one."""


def limbs(branches: Sequence[Branch]) -> list[Limb]:
    """The main line first, and under each limb its own, the latest fork first, so that no two lines cross."""
    main, *others = sorted(branches, key=lambda branch: (branch.name != MAIN, not branch.playable, branch.id))
    reaches: dict[int, list[tuple[int, Branch]]] = defaultdict(list)
    children: dict[int, list[tuple[int, Branch]]] = defaultdict(list)
    _claim(reaches, main, 0)
    for branch in others:
        line, _, last = next(part for part in reversed(list(branch.stretches(0, branch.head))) if part[0] in reaches)
        fork = min(last, reaches[line][-1][0])
        parent = next(owner for end, owner in reaches[line] if end >= fork)
        children[parent.id].append((fork, branch))
        _claim(reaches, branch, fork + 1)
    grown: list[Limb] = []
    waiting = [Limb(main, None, 0)]
    while waiting:
        grown.append(limb := waiting.pop())
        own = sorted(children[limb.branch.id], key=lambda child: (child[0], -child[1].id))
        waiting += [Limb(branch, len(grown) - 1, fork) for fork, branch in own]
    return grown


def _claim(reaches: dict[int, list[tuple[int, Branch]]], branch: Branch, first: int) -> None:
    """Note how far along each line the branch is the first to be drawn."""
    for line, _, last in branch.stretches(first, branch.head):
        reaches[line].append((last, branch))
