"""A turning point in words: what happened, and what it is put down to."""

from msgspec.structs import asdict

from domain.kernel.ai.review import TurningPoint
from domain.kernel.telling.beats import Weight
from events.fold.branches import Branch
from service.play.moments import moment_at
from service.play.table import Table
from service.story.digest import beats_of, names_at
from service.story.points import Point, point_of
from service.story.told_line import onlooker

_MOVES_AFTER = 6
"""How far on to look for what came of a choice."""


class ToldTurningPoint(TurningPoint, frozen=True):
    moment: str = ""
    happened: str = ""
    """The first beat of its move, and the weightiest."""
    followed: str = ""
    """For a choice, the weightiest beat that touched its side in the next few moves."""
    cause: str = ""
    """What the choice and the luck were worth."""


def told(table: Table, branch: Branch, point: TurningPoint, last: int) -> ToldTurningPoint:
    """`last` is the move that settled its contest."""
    own = point_of(table, branch, point.at, None)
    side = (
        "the party"
        if table.cooperative
        else names_at(table, branch, onlooker(table, branch, None), point.at)(point.side)
    )
    return ToldTurningPoint(
        **asdict(point),
        moment=moment_at(table, branch, point.at),
        happened=_happened(own, point.had_luck),
        followed=_followed(table, branch, point, last) if point.choice and own.lead.weight < Weight.DECISIVE else "",
        cause=cause_of(point, side),
    )


def cause_of(point: TurningPoint, side: str) -> str:
    sentences = []
    if point.better:
        sentences.append(f"The choice cost {side} about {_points(point.choice)} of the chance to win.")
    elif point.choice:
        usual = f"“{point.instead_of}”" if point.instead_of else "the usual move"
        sentences.append(f"The choice gave {side} about {_points(point.choice)} more than {usual} would have.")
    if point.had_luck:
        way = "better" if point.luck > 0 else "worse"
        sentences.append(f"The dice and cards fell {way} for {side} than on average, by about {_points(point.luck)}.")
    return " ".join(sentences)


def _points(share: float) -> str:
    return f"{round(100 * abs(share))} points"


def _happened(own: Point, had_luck: bool) -> str:
    first = own.beats[0] if own.beats else own.lead
    is_telling = own.lead is not first and (had_luck or own.lead.weight > Weight.ROUTINE)
    return f"{first.text} {own.lead.text}" if is_telling else first.text


def _followed(table: Table, branch: Branch, point: TurningPoint, last: int) -> str:
    if point.at >= last:
        return ""
    later = beats_of(table, branch, onlooker(table, branch, None), point.at + 1, min(point.at + _MOVES_AFTER, last))
    touching = [one.beat for one in later if table.cooperative or point.side in one.beat.touches]
    lead = max(touching, key=lambda beat: beat.weight, default=None)
    return lead.text if lead and lead.weight > Weight.ROUTINE else ""
