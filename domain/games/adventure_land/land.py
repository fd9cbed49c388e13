"""The grid of the land: its fields, the starting places at its edge, and the lines that adventurers move along."""

COLUMNS = "ABCDEFGHIJK"
ROWS = tuple(str(row) for row in range(1, 11))
FIELDS = tuple(column + row for row in ROWS for column in COLUMNS)
"""In reading order."""
THRONE = FIELDS[-1]

_MOST_STARTS = 5

XY = {column + row: (x, y) for y, row in enumerate(ROWS) for x, column in enumerate(COLUMNS)}
"""Of every place: a field such as `K7`, or a start off the board, which is named for its row or its column."""
XY |= {row: (-1, y) for y, row in enumerate(ROWS[:_MOST_STARTS])}
XY |= {column: (x, -1) for x, column in enumerate(COLUMNS[:_MOST_STARTS])}


def _line(place: str, east: int, south: int) -> tuple[str, ...]:
    x, y = XY[place]
    ahead = ((x + east * step, y + south * step) for step in range(1, len(COLUMNS) + 1))
    return tuple(COLUMNS[x] + ROWS[y] for x, y in ahead if 0 <= x < len(COLUMNS) and 0 <= y < len(ROWS))


AHEAD = {place: (_line(place, 1, 0), _line(place, 0, 1)) for place in XY}
"""The fields to the east and to the south, the nearest first."""
BEHIND = {field: (_line(field, -1, 0), _line(field, 0, -1)) for field in FIELDS}
"""The fields to the west and to the north, the nearest first."""
QUARTER = {
    place: frozenset(field for field in FIELDS if XY[field][0] >= x and XY[field][1] >= y)
    for place, (x, y) in XY.items()
}
"""Every field that an adventurer on this place can ever stand on."""


def starts(seats: int) -> tuple[str, ...]:
    each = _MOST_STARTS if seats == 2 else _MOST_STARTS - 1
    return (*ROWS[:each], *COLUMNS[:each])


def is_field(place: str) -> bool:
    return place in BEHIND


def place_name(place: str) -> str:
    if is_field(place):
        return place
    return f"start {place}"
