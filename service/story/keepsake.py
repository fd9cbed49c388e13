"""What a keepsake holds. Whoever asks for it, that is only what a watcher may see."""

from dataclasses import dataclass

from events.fold.branches import MAIN
from service.play.game_view import ShownGame, show
from service.play.table import Table, open_table
from service.story.chronicle import Chapter, write_chronicle
from service.story.highlights import Highlight, highlights, lead_of
from service.story.line_names import title_of
from service.story.notes import ShownNote
from service.story.statistics import Statistics, count_game
from service.story.told_line import Step, told_line


@dataclass(frozen=True)
class KeptMoment:
    game: ShownGame
    headline: str
    pieces: tuple[str, ...]
    notes: list[ShownNote]
    deciding: bool
    """Whether it decided a chapter, or is where the game stands."""


@dataclass(frozen=True)
class Keepsake:
    table: Table
    game: ShownGame
    line_title: str
    chapters: list[Chapter]
    statistics: Statistics
    moments: list[KeptMoment]


def gather_keepsake(game_id: str, caller: str | None, branch_name: str = MAIN) -> Keepsake:
    table = Table(open_table(game_id, caller).journal, None)
    branch = table.branch(branch_name)
    chapters, line = write_chronicle(table, branch).chapters, told_line(table, branch, None)
    deciding = {chapter.deciding.at: chapter.deciding.text for chapter in chapters if chapter.deciding}
    notes = [note for chapter in chapters for note in chapter.notes]
    chosen = {one.step.at: one for one in highlights(line)}

    def kept(step: Step, highlight: Highlight | None) -> KeptMoment:
        lead = highlight.beat if highlight else lead_of(step.beats)
        return KeptMoment(
            game=show(table, branch, step.at),
            headline=deciding.get(step.at) or (lead.text if lead else step.caption),
            pieces=lead.pieces if lead else (),
            notes=[note for note in notes if note.at == step.at],
            deciding=step.at in deciding or step.at == branch.head,
        )

    moments = [kept(line[at], chosen.get(at)) for at in sorted({*chosen, *deciding, branch.head})]
    return Keepsake(table, moments[-1].game, title_of(table, branch), chapters, count_game(table, branch), moments)
