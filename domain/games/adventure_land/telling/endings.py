"""Why a game ended as it did, and its scores."""

from collections.abc import Iterator

from domain.games.adventure_land.adventures.base import adventure_of
from domain.games.adventure_land.content.schema import Pack
from domain.games.adventure_land.land import THRONE
from domain.games.adventure_land.rules.turns import ranking
from domain.games.adventure_land.state import State, Verdict
from domain.kernel.telling.beats import Beat, Weight
from domain.kernel.telling.teller import Ending, Score, SeenMove
from domain.kernel.telling.voice import Voice
from domain.kernel.words import count, listed

_HEADINGS = {"Keys": "For keys", "Creatures": "Creatures", "Gold": "Gold", "Freeing the king": "King", THRONE: THRONE}
"""A phone has room for five columns, so the four majorities share one."""


def last_beat(known: State, pack: Pack, voice: Voice[State]) -> Beat:
    return Beat(_reason(known, pack, voice), Weight.DECISIVE, voice.everybody)


def turning_point(move: SeenMove[State, Pack]) -> Iterator[Beat]:
    """The king's adventure goes on after its last creature, with another aim."""
    if move.after.adventure == "king" and move.before.creatures and not move.after.creatures:
        text = "The last creature has fallen, and the king is free for good. Now race for the capital."
        yield Beat(text, Weight.DECISIVE, move.voice.everybody)


def ending(known: State, pack: Pack, voice: Voice[State]) -> Ending:
    places = ranking(known, pack)
    rows = {seat: _row(known, pack, seat) for seat in sorted(places, key=lambda seat: places[seat][0])}
    scores = tuple(Score(seat, tuple(map(str, row.values()))) for seat, row in rows.items())
    return Ending(_reason(known, pack, voice), tuple(rows[0]), scores)


def _row(known: State, pack: Pack, seat: int) -> dict[str, int]:
    adventure = adventure_of(known)
    if adventure.cooperative:
        left = sum(one.seat == seat for one in known.adventurers)
        return {"Victories": len(known.players[seat].defeated), "Survivors": left}
    row: dict[str, int] = {}
    for what, points in adventure.score(known, pack, seat).items():
        heading = _HEADINGS.get(what, "Majorities")
        row[heading] = row.get(heading, 0) + points
    return row | {"Points": sum(row.values())}


def _reason(known: State, pack: Pack, voice: Voice[State]) -> str:
    assert known.ending is not None
    verdict, foes = known.ending.verdict, count(len(known.creatures), "creature")
    match verdict:
        case Verdict.PRINCESS_RESCUED:
            who, fight = voice.who(known.ending.winners[0], known), known.fray
            beaten = f"{who.does('defeat')} the giant, {fight.total} against {fight.strength}"
            return f"{beaten}, {who.verb('rescue')} the princess and {who.verb('win')}."
        case Verdict.GIANT_WON if adventure_of(known).is_out_of_time(known):
            return "The cards are gone and nobody moves any more, so the giant keeps the princess. Everybody loses."
        case Verdict.GIANT_WON:
            return "Nobody can still both earn the points and reach the princess, so the giant wins. Everybody loses."
        case Verdict.OVERRUN if known.adventurers:
            return f"The cards run out with {foes} still standing. Everybody loses."
        case Verdict.OVERRUN:
            return f"The last adventurer is gone, with {foes} still standing. Everybody loses."
        case Verdict.KING_LOST:
            return f"Nobody moves any more, with {foes} left and the king still a prisoner. Everybody loses."
        case Verdict.KING_RESCUED:
            return _won_on_points(known, pack, voice, known.ending.winners)
    spare = count(len(known.deck), "card") if known.deck else "no card"
    return f"The last creature falls with {spare} to spare. Everybody wins, and the result is {verdict}."


def _won_on_points(known: State, pack: Pack, voice: Voice[State], winners: tuple[int, ...]) -> str:
    points = {seat: mark for seat, (_, mark) in ranking(known, pack).items()}
    is_full = pack.capital <= {one.place for one in known.adventurers}
    cause = f"The king is free and {'the capital is full' if is_full else 'nobody moves any more'}."
    people, best = [voice.who(seat, known) for seat in winners], count(points[winners[0]], "point")
    if people[1:]:
        return f"{cause} {listed(map(str, people))} share the win, with {best} each."
    others = (seat for seat in points if seat not in winners)
    rival = max(others, key=lambda seat: (seat == voice.reader, points[seat]))
    return f"{cause} {people[0].does('win')} with {best} to {voice.who(rival, known).whose} {points[rival]}."
