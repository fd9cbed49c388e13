"""What each seat and player has done, in one game and over all of a player's games."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import Struct

from domain.games import RULESETS
from domain.kernel.event import Span
from domain.kernel.ruleset import Ruleset
from events.fold.branches import Branch
from events.fold.game import Game
from events.store.game_lists import GameFilter, games_of
from service.adapters.database import connection
from service.play.table import Table
from service.story.chronicle import OPENING
from service.story.game_totals import MOVES, totals_of
from service.story.history import seen_story

CAREER_GAMES = 200

Totals = dict[str, int]
"""An amount for every measure, by its id."""


class Measure(Struct):
    id: str
    title: str


class SeatTotals(Struct):
    seat: int
    role: str | None
    player: str
    """Whoever holds the seat now."""
    totals: Totals


class PlayerTotals(Struct):
    player: str
    seats: list[int]
    totals: Totals


class ChapterTotals(Struct):
    title: str
    first: int
    seats: list[Totals]


class Point(Struct):
    at: int
    seats: list[Totals]
    """From the start of the game."""


class Statistics(Struct):
    measures: list[Measure]
    seats: list[SeatTotals]
    players: list[PlayerTotals]
    """Each bot is a player of its own."""
    chapters: list[ChapterTotals]
    points: list[Point]
    """At the start of each round and chapter, and at the head."""


class RoleRecord(Struct):
    role: str | None
    games: int
    finished: int
    won: int
    totals: Totals


class Career(Struct):
    ruleset: str
    title: str
    measures: list[Measure]
    overall: RoleRecord
    roles: list[RoleRecord]


class _SeatPlayed(NamedTuple):
    game: Game
    seat: int
    role: str | None
    totals: Totals


def measures_of(ruleset: Ruleset[Any, Any]) -> list[Measure]:
    return [Measure(*measure) for measure in {**ruleset.annals.measures, MOVES: "Moves made"}.items()]


def count_game(table: Table, branch: Branch) -> Statistics:
    """Counts only what a watcher may see, so everybody reads the same figures."""
    ruleset, measures = table.ruleset, measures_of(table.ruleset)
    chapters, points = _count(table, branch, measures)
    known, holders = table.known(branch, table.replay.state(branch, branch.head), None), _holders(table)
    seats = [
        SeatTotals(number, ruleset.role_name(known, table.pack_of(branch.tip), number), holders[number], totals)
        for number, totals in enumerate(points[-1].seats)
    ]
    held: dict[str | int, list[SeatTotals]] = {}
    for seat in seats:
        held.setdefault(table.game.seats[seat.seat].player or seat.seat, []).append(seat)
    players = [
        PlayerTotals(own[0].player, [seat.seat for seat in own], _sum(measures, (seat.totals for seat in own)))
        for own in held.values()
    ]
    return Statistics(measures, seats, players, chapters, points)


def careers(caller: str) -> list[Career]:
    """For each ruleset, the main lines of the latest games in which the caller has a seat."""
    games = [game for game in games_of(connection(), caller, GameFilter(), None, CAREER_GAMES) if game.seats_of(caller)]
    totals = totals_of(games)
    played: dict[str, list[_SeatPlayed]] = {}
    for game in games:
        kept = totals[game.id]
        for seat in game.seats_of(caller):
            played.setdefault(game.ruleset, []).append(_SeatPlayed(game, seat, kept.roles[seat], kept.seats[seat]))
    return [_career(RULESETS[ruleset], seats) for ruleset, seats in played.items()]


def _count(table: Table, branch: Branch, measures: list[Measure]) -> tuple[list[ChapterTotals], list[Point]]:
    annals, pack = table.ruleset.annals, table.pack_of(branch.tip)

    def nothing() -> list[Totals]:
        return [_sum(measures, ()) for _ in table.game.seats]

    chapters, points, running = [ChapterTotals(OPENING, 0, nothing())], {0: nothing()}, nothing()

    def add(seat: int, measure: str, amount: int) -> None:
        chapters[-1].seats[seat][measure] += amount
        running[seat][measure] += amount

    for stored, facts in seen_story(table, branch, None, 0, branch.head):
        move = stored.move
        if move.seat is not None:
            add(move.seat, MOVES, 1)
        for known, event in facts:
            if event.opens is Span.CHAPTER:
                chapters.append(ChapterTotals(event.heading(known, pack), move.at, nothing()))
            for count in annals.counts(event, known, pack):
                add(count.seat, count.measure, count.amount)
        if move.at == branch.head or any(opening.span >= Span.ROUND for opening in move.opens):
            points[move.at] = [dict(totals) for totals in running]
    is_blank = len(chapters) > 1 and chapters[0].seats == nothing()
    return chapters[1:] if is_blank else chapters, [Point(*point) for point in points.items()]


def _holders(table: Table) -> list[str]:
    names = table.names(table.game.people)
    return [
        names[seat.player] if seat.player else f"{seat.level.capitalize()} bot" if seat.level else "Open seat"
        for seat in table.game.seats
    ]


def _career(ruleset: Ruleset[Any, Any], played: list[_SeatPlayed]) -> Career:
    measures = measures_of(ruleset)

    def record(role: str | None, seats: list[_SeatPlayed]) -> RoleRecord:
        finished = {one.game.id for one in seats if one.game.tip.winners is not None}
        won = {one.game.id for one in seats if one.seat in (one.game.tip.winners or ())}
        totals = _sum(measures, (one.totals for one in seats))
        return RoleRecord(role, len({one.game.id for one in seats}), len(finished), len(won), totals)

    roles = Counter(one.role for one in played if one.role).most_common()
    by_role = [record(role, [one for one in played if one.role == role]) for role, _ in roles]
    return Career(ruleset.id, ruleset.title, measures, record(None, played), by_role)


def _sum(measures: list[Measure], parts: Iterable[Totals]) -> Totals:
    listed = list(parts)
    return {measure.id: sum(part.get(measure.id, 0) for part in listed) for measure in measures}
