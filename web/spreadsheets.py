"""Statistics as CSV, written so that a spreadsheet takes every name as text and never as a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO

from flask import Response, send_file

from service.story.career import Career
from service.story.statistics import Statistics

CSV = "text/csv"
GROUPINGS = ("seat", "player", "chapter")

CsvRow = Sequence[str | int]

# Where the list separator is a semicolon, a spreadsheet starts a cell after each one.
_NOT_TEXT = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[-+=@\uff0b\uff0d\uff1d\uff20])|^(?=\s*[.(]?\d)")


def game_csv(game_id: str, statistics: Statistics, by: str) -> Response:
    titles, rows = [measure.title for measure in statistics.measures], list[CsvRow]()
    seats: list[CsvRow] = [(seat.seat + 1, seat.role or "", seat.player) for seat in statistics.seats]
    if by == "player":
        rows.append(("Player", "Seats", *titles))
        rows += [(one.player, len(one.seats), *one.totals.values()) for one in statistics.players]
    elif by == "chapter":
        rows.append(("Chapter", "Seat", "Role", "Player", *titles))
        for chapter in statistics.chapters:
            rows += [(chapter.title, *seats[n], *totals.values()) for n, totals in enumerate(chapter.seats)]
    else:
        rows.append(("Seat", "Role", "Player", *titles))
        rows += [(*seats[one.seat], *one.totals.values()) for one in statistics.seats]
    return _download(f"questlog-{game_id}-by-{by}.csv", rows)


def career_csv(careers: Iterable[Career]) -> Response:
    """One figure a row, since each game has measures of its own."""
    rows: list[CsvRow] = [("Game", "Role", "Measure", "Amount")]
    for career in careers:
        for one in (career.overall, *career.roles):
            figures = [("Games", one.games), ("Finished", one.finished), ("Won", one.won)]
            early = [("Resigned", one.resigned), ("Abandoned", one.abandoned), ("Quests given up", one.given_up)]
            figures += [(title, amount) for title, amount in early if amount]
            figures += [(measure.title, one.totals[measure.id]) for measure in career.measures]
            rows += [(career.title, one.role or "All", *figure) for figure in figures]
    return _download("questlog-statistics.csv", rows)


def _download(name: str, rows: Iterable[CsvRow]) -> Response:
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_NOT_TEXT.sub("'", cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    # Without a byte-order mark, Excel reads the file in the machine's old code page.
    return send_file(BytesIO(text.getvalue().encode("utf-8-sig")), CSV, as_attachment=True, download_name=name)
