"""Reads the map of a pack, and finds what would keep it from being played."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from marshmallow import Schema, ValidationError
from msgspec import Struct

from domain.games.adventure_land.content.schema import BESIEGED, CAPITAL, CITY_COLOURS, Terrain
from domain.games.adventure_land.land import COLUMNS, FIELDS, ROWS, THRONE, XY
from domain.packs.cells import Cell, whole
from domain.packs.entries import PackEntry, Place
from domain.packs.faults import Fault, unknown
from domain.packs.text import slug

_WILDS = (Terrain.FOREST, Terrain.MOUNTAIN, Terrain.FOG)


class Plot(Struct, frozen=True):
    """One field as it was written."""

    terrain: Terrain
    city: str | None = None
    bend: int = 0
    """Its number along the river."""


def _plot(text: str) -> Plot:
    word = slug(text).replace("grey", "gray").replace("capital", CAPITAL)
    if word in _WILDS:
        return Plot(Terrain(word))
    if word in CITY_COLOURS:
        return Plot(Terrain.CITY, word)
    if not word.startswith(Terrain.RIVER):
        raise ValidationError(unknown("terrain", text, (*map(str, _WILDS), "river 1", *CITY_COLOURS)))
    if not (number := word.removeprefix(Terrain.RIVER).strip("-")):
        raise ValidationError("Number the river’s fields from the left edge on: river 1, river 2 and so on.")
    return Plot(Terrain.RIVER, bend=whole(1, len(FIELDS))(number))


MAP = Schema.from_dict({"row": Cell(whole(1, len(ROWS))), **{column.lower(): Cell(_plot) for column in COLUMNS}})()


class Survey:
    """The rows of a map that are each sound in themselves. Ask for its `faults` before anything else."""

    def __init__(self, rows: Sequence[PackEntry[dict[str, Any]]]) -> None:
        self._rows = rows
        self._places: dict[str, Place] = {str(row.value["row"]): row.place for row in rows}
        self.plots: dict[str, Plot] = {
            f"{column}{row.value['row']}": row.value[column.lower()] for row in rows for column in COLUMNS
        }

    def of(self, terrain: Terrain) -> list[str]:
        return [field for field in FIELDS if self.plots[field].terrain is terrain]

    def city(self, colour: str) -> tuple[str, ...]:
        return tuple(field for field in FIELDS if self.plots[field].city == colour)

    def river(self) -> tuple[str, ...]:
        return tuple(sorted(self.of(Terrain.RIVER), key=lambda field: self.plots[field].bend))

    def faults(self) -> list[Fault]:
        return list(self._row_faults()) or [*self._city_faults(), *self._river_faults()]

    def _row_faults(self) -> Iterator[Fault]:
        for row in self._rows:
            if self._places[str(row.value["row"])] is not row.place:
                yield row.place.fault(f"There are two rows {row.value['row']}.", "row")
        if missing := [row for row in ROWS if row not in self._places]:
            yield self._rows[-1].place.fault(f"A map has rows 1 to 10. It lacks: {', '.join(missing)}.", "row")

    def _city_faults(self) -> Iterator[Fault]:
        file = self._rows[0].place.file
        if self.plots[THRONE].city != CAPITAL:
            yield self._at(THRONE, f"{THRONE} must be in the capital: write {CAPITAL}.")
        for colour in CITY_COLOURS:
            if not self.city(colour):
                yield Fault(file, f"No field is {colour}, so that city’s key could not be earned.")
        fog, room = self.of(Terrain.FOG), sum(len(self.city(colour)) for colour in BESIEGED)
        if not fog:
            yield Fault(file, "No field is fog, so there would be no creature to fight.")
        elif len(fog) > room:
            trouble = f"The blue and red cities have {room} fields, too few for the creatures of {len(fog)} fog fields."
            yield self._at(fog[room], trouble)

    def _river_faults(self) -> Iterator[Fault]:
        river = self.river()
        for number, field in enumerate(river, 1):
            if self.plots[field].bend != number:
                yield self._at(field, f"The river’s numbers go up by one: river {number} is due here.")
                return
        if not river:
            yield Fault(self._rows[0].place.file, "No field is river, so the water sprite has nowhere to swim.")
        elif XY[river[0]][0]:
            yield self._at(river[0], "The river starts at the left edge, in column A.")
        for above, field in pairwise(river):
            if sum(abs(one - other) for one, other in zip(XY[above], XY[field], strict=True)) != 1:
                yield self._at(field, f"The river breaks: {field} shares no side with {above}, the field before it.")

    def _at(self, field: str, message: str) -> Fault:
        return self._places[field[1:]].fault(message, field[0].lower())
