"""The story of a branch, chapter by chapter. It holds only what a watcher may see, so it can be printed and shared."""

from datetime import datetime
from typing import Any

from msgspec import Struct

from domain.kernel.annals import Retold, Summary
from domain.kernel.event import Span
from events.fold.branches import Branch
from service.play.table import Table
from service.story.days import written_day
from service.story.history import seen_story
from service.story.notes import ShownNote, shown_notes

OPENING = "The beginning"
"""The title of what comes before the first chapter, or of a whole game that has none."""


class Deed(Struct):
    at: int
    text: str


class Chapter(Struct):
    title: str
    first: int
    """The move in which it began."""
    last: int
    began: datetime
    summary: Summary = Summary()
    deeds: list[Deed] = []
    notes: list[ShownNote] = []


class Chronicle(Struct):
    chapters: list[Chapter]


def write_chronicle(table: Table, branch: Branch) -> Chronicle:
    annals, pack = table.ruleset.annals, table.pack_of(branch.tip)
    chapters: list[Chapter] = []

    def close(known: Any, at: int) -> None:
        chapters[-1].summary, chapters[-1].last = annals.summary(known, pack), at

    for stored, facts in seen_story(table, branch, None, 0, branch.head):
        at, time = stored.move.at, stored.record.time
        chapters = chapters or [Chapter(OPENING, at, at, time)]
        for known, event in facts:
            if event.opens is Span.CHAPTER:
                close(known, at)
                chapters.append(Chapter(event.heading(known, pack), at, at, time))
            if annals.is_memorable(event, known, pack) and (text := event.sentence(known, pack)):
                chapters[-1].deeds.append(Deed(at, text))
        if (reason := stored.move.reason) is not None:
            label = stored.move.label
            chapters[-1].deeds.append(Deed(at, f"{label}." if label == reason else f"{label}. The reason: “{reason}”"))
    head = table.known(branch, table.replay.state(branch, branch.head), None)
    close(head, branch.head)
    for chapter, retold in zip(chapters, annals.retold(head, pack), strict=False):
        _retell(chapter, retold)
    for note in shown_notes(table, branch):
        if note.text:
            next(chapter for chapter in reversed(chapters) if chapter.first <= note.at).notes.append(note)
    is_blank = len(chapters) > 1 and not (chapters[0].deeds or chapters[0].notes)
    return Chronicle(chapters[1:] if is_blank else chapters)


def _retell(chapter: Chapter, retold: Retold) -> None:
    chapter.title, chapter.summary = retold.title, retold.summary
    chapter.deeds[:0] = [Deed(chapter.last, text) for text in retold.deeds]
    if retold.day:
        chapter.began = written_day(retold.day)
