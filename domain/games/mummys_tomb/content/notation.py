"""Reads what an author writes in a cell: a hazard's effects, its tables, and a row of the pyramid."""

import re
from typing import NamedTuple

from marshmallow import ValidationError

from domain.games.mummys_tomb.content.pyramid import Way
from domain.games.mummys_tomb.content.schema import SIDES, Attribute, Effect, Effects, Verb
from domain.packs.cells import one_of, prose, several, whole
from domain.packs.faults import quoted, unknown
from domain.packs.text import slug

ENTRANCES = "ABCD"
ALWAYS = "always"
MOST_TESTS = 7

attribute = one_of("attribute", Attribute)
attributes = several(attribute, ",; \n")

_BARE = {verb.value: verb for verb in Verb if verb not in (Verb.CHANGE, Verb.CHOOSE, Verb.WOUND, Verb.MISS)}
_EXAMPLES = ("+1 fortune", "-1 any 3", "wound 1", "miss 1", *_BARE)
_SPACE = re.compile(rf"(?P<mark>[.PK{ENTRANCES}]?)(?P<number>[1-3]?)")


class Mark(NamedTuple):
    letter: str
    number: int


def effect(text: str) -> Effect:
    words = prose(text).casefold().replace("−", "-")
    if words in _BARE:
        return Effect(_BARE[words])
    if counted := re.fullmatch(r"(wound|miss) (\S+)", words):
        return Effect(Verb(counted[1]), whole(1, 9)(counted[2]))
    if not (change := re.fullmatch(r"([+-][1-9]) (?:any (\S+)|(.+))", words)):
        raise ValidationError(unknown("effect", text, _EXAMPLES))
    if change[2]:
        return Effect(Verb.CHOOSE, int(change[1]), picks=whole(1, len(Attribute))(change[2]))
    return Effect(Verb.CHANGE, int(change[1]), attributes(change[3]))


effects = several(effect, ";")


def bonuses(text: str) -> Effects:
    found = effects(text)
    if any(one.verb is not Verb.CHANGE for one in found):
        raise ValidationError("A bonus names its attributes, as in “+1 fortune will”.")
    return found


def tests(text: str) -> tuple[Attribute, ...]:
    found = tuple(Attribute) if slug(text) == "all" else attributes(text)
    if not 1 <= len(found) <= MOST_TESTS:
        raise ValidationError(f"A hazard has 1 to {MOST_TESTS} tests.")
    return found


def ways(text: str) -> tuple[Way, ...]:
    if slug(text) == "dead-end":
        return ()
    if not (found := several(one_of("way", Way), ",; \n")(text)):
        raise ValidationError("Name a way, or write “dead end”.")
    return tuple(way for way in Way if way in found)


def results(text: str) -> dict[str, Effects]:
    """By a number of failures, an attribute or `always`."""
    found: dict[str, Effects] = {}
    for when, does in several(_line, "|\n")(text):
        key = str(whole(0, MOST_TESTS)(when)) if when[:1].isdigit() else when if when == ALWAYS else attribute(when)
        if key in found:
            raise ValidationError(f"There are two results for {quoted(when)}.")
        found[key] = does
    return found


def table(text: str) -> tuple[Effects, ...]:
    faces: list[Effects] = []
    for band, does in several(_line, "|\n")(text):
        first, _, last = band.replace("–", "-").partition("-")
        if whole(1, SIDES)(first) != len(faces) + 1:
            raise ValidationError(f"The line {quoted(band)} must start at {len(faces) + 1}.")
        faces += [does] * (whole(len(faces) + 1, SIDES)(last or first) - len(faces))
    if len(faces) != SIDES:
        raise ValidationError(f"The table must go on up to {SIDES}.")
    if sum(one.verb is Verb.ROLL for does in faces for one in does) > SIDES // 2:
        raise ValidationError("At most half of the faces may roll again, or the rolling might never end.")
    return tuple(faces)


def row_of_spaces(text: str) -> tuple[Mark, ...]:
    marks = []
    for word in text.upper().split():
        if not (space := _SPACE.fullmatch(word)):
            raise ValidationError(f"{quoted(word)} is no space. Write . or 1 to 3, or P, K or A to D with any number.")
        marks.append(Mark(space["mark"], int(space["number"] or 0)))
    return tuple(marks)


def _line(text: str) -> tuple[str, Effects]:
    when, colon, does = text.partition(":")
    if not colon:
        raise ValidationError(f"{quoted(text)} needs a colon, as in “1: wound 1”.")
    return when.strip().casefold(), effects(does)
