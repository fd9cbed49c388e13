"""A table's cells, from a text file or from the sheet of a workbook."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import Protocol

from msgspec import Struct

from domain.packs.faults import Fault

_SEPARATORS = ",;\t|"


class Grid(Struct, frozen=True):
    """A table's cells, row by row from the top of its file."""

    rows: list[list[str]]
    fault: Fault | None = None
    """Why the rows stop short."""


class TableSource(Protocol):
    @property
    def file(self) -> str:
        """What faults call this table."""

    def readings(self) -> Iterable[Grid]:
        """Each way in which its cells might be meant, likeliest first. The reader takes the one whose header fits."""


class TextTable(Struct, frozen=True):
    file: str
    text: str

    def readings(self) -> Iterator[Grid]:
        for separator in _SEPARATORS:
            if separator == "," or separator in self.text:
                yield self._split(separator)

    def _split(self, separator: str) -> Grid:
        # Spaces round a quoted cell are a typist's habit that the strict reader would refuse.
        text = re.sub(rf'" +(?=\n|\Z|{re.escape(separator)})', '"', self.text)
        rows: list[list[str]] = []
        try:
            for row in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True):
                rows.append(row)
        except csv.Error:
            message = 'A quoted cell does not end where it should. Close its quotes, and write a " inside it as "".'
            return Grid(rows, Fault(self.file, message, len(rows) + 1))
        return Grid(rows)


class Worksheet(Struct, frozen=True):
    file: str
    rows: list[list[str]]

    def readings(self) -> Iterator[Grid]:
        yield Grid(self.rows)
