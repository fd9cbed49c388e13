"""Writes a game's starter pack in the forms that an author can edit."""

import codecs
from io import BytesIO
from pathlib import Path

from xlsxwriter import Workbook

from domain.packs.source import MANIFEST_SHEET, files_in, open_source

_WIDEST = 60


def editable_files(folder: Path) -> list[tuple[str, bytes]]:
    # Without a byte-order mark, Excel reads a table in the machine's old code page.
    return [
        (name, codecs.BOM_UTF8 + data if name.endswith(".csv") and not data.isascii() else data)
        for name, data in files_in(folder)
    ]


def editable_workbook(folder: Path) -> bytes:
    source, written = open_source(folder), BytesIO()
    with Workbook(written, {"in_memory": True}) as book:
        # In a cell that is formatted as text, a line that starts with a dash is not taken for a formula.
        lines = book.add_format({"num_format": "@", "font_name": "Consolas"})
        sheet = book.add_worksheet(MANIFEST_SHEET)
        sheet.set_column(0, 0, 2 * _WIDEST, lines)
        for number, line in enumerate((source.manifest or "").splitlines()):
            sheet.write_string(number, 0, line, lines)
        heading = book.add_format({"bold": True, "bottom": 1})
        for name, table in source.tables.items():
            assert table is not None
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for number, row in enumerate(next(iter(table.readings())).rows):
                for column, cell in enumerate(row):
                    if cell.isdecimal() and str(int(cell)) == cell:
                        sheet.write_number(number, column, int(cell))
                    elif cell:
                        sheet.write_string(number, column, cell, None if number else heading)
            sheet.autofit(7 * _WIDEST)
    return written.getvalue()
