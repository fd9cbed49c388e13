"""Finds the header in a table as it was saved, and gives each row's cells by column."""

from collections.abc import Iterator
from itertools import islice

from marshmallow import Schema

from domain.packs.faults import Fault, closest, quoted, unknown
from domain.packs.grids import Grid, TableSource
from domain.packs.limits import MAX_COLUMNS, MAX_ROWS
from domain.packs.text import slug

HEADER_WITHIN = 30
"""How many rows with something in them may be searched for the header."""

REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")
"""Columns that are the writer's own, like those that start with `#`."""

_TOTALS = ("total", "totals", "grand-total", "subtotal", "sum", "average", "summe", "gesamt")

NumberedRow = tuple[int, dict[str, str]]


def key_of(text: str) -> str:
    """The name that a column heading or a YAML key stands for."""
    return slug(text).replace("-", "_")


def rows_of(table: TableSource, schema: Schema, faults: list[Fault]) -> list[NumberedRow] | None:
    """Each row's number and filled cells, or None after adding to `faults` why the table cannot be read."""
    names = {name.replace("_", ""): name for name in schema.fields}
    fit, top, grid = max((_header(grid, names) for grid in table.readings()), key=lambda found: found[0])
    if grid.fault is not None:
        faults.append(grid.fault)
        return None
    if not any(cell.strip() for row in grid.rows for cell in row):
        return []
    if not fit:
        faults.append(Fault(table.file, f"No row names the columns. They are: {', '.join(schema.fields)}."))
        return None
    columns = _columns(table.file, top + 1, grid.rows[top], names, faults)
    missing = [name for name, field in schema.fields.items() if field.required and name not in columns.values()]
    faults.extend(Fault(table.file, "This column is missing.", top + 1, name) for name in missing)
    rows = list(islice(_body(table.file, grid, top, columns, faults), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        faults.append(Fault(table.file, f"A table has at most {MAX_ROWS:,} rows."))
        return None
    return None if missing else rows


def _header(grid: Grid, names: dict[str, str]) -> tuple[int, int, Grid]:
    """How many columns the likeliest header names, and its index."""
    filled = [index for index, row in enumerate(grid.rows) if any(row)][:HEADER_WITHIN]
    fits = {index: len({_squeezed(cell) for cell in grid.rows[index][:MAX_COLUMNS]} & names.keys()) for index in filled}
    top = max(fits, key=fits.__getitem__, default=0)
    return fits.get(top, 0), top, grid


def _squeezed(heading: str) -> str:
    return slug(heading).replace("-", "")


def _columns(file: str, row: int, header: list[str], names: dict[str, str], faults: list[Fault]) -> dict[int, str]:
    """The name of each column that has a heading. It is empty where the column is not to be read."""
    columns: dict[int, str] = {}
    if any(cell.strip() for cell in header[MAX_COLUMNS:]):
        faults.append(Fault(file, f"A table has at most {MAX_COLUMNS} columns.", row))
    spare = [name for short, name in names.items() if short not in map(_squeezed, header[:MAX_COLUMNS])]
    for index, heading in enumerate(cell.strip() for cell in header[:MAX_COLUMNS]):
        if not heading:
            continue
        name = names.get(_squeezed(heading), "")
        if heading.startswith("#") or (not name and slug(heading) in REMARKS):
            name = ""
        elif not name:
            # Reading on under the likely name finds the faults in the rows as well.
            name = closest(heading, spare) or ""
            hint = "" if name else " To keep a column of your own, start its heading with #."
            faults.append(Fault(file, unknown("column", heading, spare) + hint, row, _letters(index)))
            spare = [other for other in spare if other != name]
        elif name in columns.values():
            faults.append(Fault(file, f"There are two columns {quoted(name)}. Keep one.", row, _letters(index)))
            name = ""
        columns[index] = name
    return columns


def _body(file: str, grid: Grid, top: int, columns: dict[int, str], faults: list[Fault]) -> Iterator[NumberedRow]:
    header = [cell.strip() for cell in grid.rows[top]]
    for number, raw in enumerate(grid.rows[top + 1 :], top + 2):
        cells = {index: text for index, cell in enumerate(raw) if (text := cell.strip())}
        first = min(cells, default=None)
        remark = first == min(columns) and cells[first].startswith("# ")
        if first is None or remark or [cell.strip() for cell in raw] == header:
            continue
        label, *rest = cells.values()
        if slug(label) in _TOTALS and rest and not any(map(str.isalpha, "".join(rest))):
            faults.append(Fault(file, "This looks like a row of totals. Remove it, or start it with “# ”.", number))
            continue
        if strays := [index for index in cells if index not in columns]:
            message = f"{quoted(cells[strays[0]])} is under no heading. A cell that holds the separator needs quotes."
            faults.append(Fault(file, message, number, _letters(strays[0])))
        if named := {columns[index]: text for index, text in cells.items() if columns.get(index)}:
            yield number, named


def _letters(index: int) -> str:
    """A column as a spreadsheet names it: A, B, … AA."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
