"""What a search offers before anything is typed: kinds, names and words to try."""

from collections.abc import Iterator

import msgspec

from domain.kernel.telling.kinds import BeatKind
from events.fold.branches import Branch
from service.play.listeners import listener_of
from service.play.table import Table
from service.story.search.kinds import NOTE, NOTE_TITLE, WORDINGS
from service.story.told_line import told_line

_MOST_EXAMPLES = 6


def plain_kinds(table: Table, branch: Branch) -> dict[str, str]:
    """Those that this game can have, each with its title. Its end is among the wins or the losses."""
    kinds = listener_of(table).kinds(table.replay.state(branch, branch.head))
    return {kind.value: WORDINGS[kind].title for kind in kinds if kind is not BeatKind.END} | {NOTE: NOTE_TITLE}


def examples(table: Table, branch: Branch, eyes: int | None) -> list[str]:
    """Each finds something on this line."""
    tags = {tag.kind: tag for step in told_line(table, branch, eyes) for beat in step.beats for tag in beat.kinds}
    words = {kind: wording.example for kind, wording in WORDINGS.items()}
    if fall := tags.get(BeatKind.FALL):
        words[BeatKind.FALL] = f"{fall.who[0]} fell"
    if (loss := tags.get(BeatKind.LOSS)) and loss.name:
        words[BeatKind.LOSS] = "quest lost"
    if (kill := tags.get(BeatKind.KILL)) and kill.name:
        words[BeatKind.KILL] = f"who killed {kill.name}"
    if (harm := tags.get(BeatKind.HARM)) and harm.who:
        words[BeatKind.HARM] = f"{harm.who[0]} hurt"
    return [example for kind, example in words.items() if example and kind in tags][:_MOST_EXAMPLES]


def names_in_pack(table: Table) -> list[str]:
    """What the game's cards and pieces are called."""
    return sorted(set(_names(msgspec.to_builtins(table.pack_of(table.game.tip)))))


def _names(part: object) -> Iterator[str]:
    if isinstance(part, dict):
        if isinstance(name := part.get("name"), str):
            yield name
        part = list(part.values())
    if isinstance(part, list | tuple):
        for inner in part:
            yield from _names(inner)
