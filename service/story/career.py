"""A player's record over all their games: by role, quest, party and company, with their time and best moments."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct

from domain.games import RULESETS
from domain.kernel.ruleset import Ruleset
from domain.kernel.words import count, listed
from service.play.moments import moment_id
from service.story.best_moments import KeptMoment, Rank, with_names
from service.story.measures import Measure, Totals, measures_of, sum_of
from service.story.played_games import Played, played_games

_BEST_MOMENTS = 5
_QUEST_NUMBER = re.compile(r"^[^:]* [0-9]+: ")


class RoleRecord(Struct):
    role: str | None
    games: int
    finished: int
    won: int
    totals: Totals
    resigned: int = 0
    """They are among the finished games, as losses."""
    abandoned: int = 0
    """They are not among the finished games."""
    given_up: int = 0
    """Quests."""


class Results(Struct):
    """How it went with one quest, party or company."""

    name: str
    played: int
    won: int
    lost: int
    game: str
    moment: str
    """With `game`, where the latest ended or stands."""
    resigned: int = 0
    given_up: int = 0
    """Both are among the lost."""
    abandoned: int = 0
    """Neither won nor lost."""


class BestMoment(Struct):
    game: str
    title: str
    """The game's."""
    moment: str
    text: str
    time: datetime
    """When the game was last played."""


class Career(Struct):
    ruleset: str
    title: str
    measures: list[Measure]
    overall: RoleRecord
    roles: list[RoleRecord]
    seconds: int = 0
    """The time played, without breaks."""
    quests: list[Results] = []
    """Those that have ended. A game that has none counts as one, under the name of its variant."""
    parties: list[Results] = []
    """By the roles of a co-operative game."""
    companies: list[Results] = []
    """By who else played."""
    best_moments: list[BestMoment] = []


def careers(caller: str) -> list[Career]:
    """For each ruleset, the main lines of the games in which the caller has played."""
    return careers_from(played_games(caller)[0], caller)


def careers_from(played: Iterable[Played], player: str) -> list[Career]:
    by_ruleset: dict[str, list[Played]] = {}
    for one in played:
        by_ruleset.setdefault(one.game.ruleset, []).append(one)
    return [_career(RULESETS[ruleset], games, player) for ruleset, games in by_ruleset.items()]


def _career(ruleset: Ruleset[Any, Any], played: list[Played], player: str) -> Career:
    measures = measures_of(ruleset)
    roles = Counter(role for one in played for seat in one.seats if (role := one.totals.roles[seat]))
    return Career(
        ruleset=ruleset.id,
        title=ruleset.title,
        measures=measures,
        overall=_record(None, played, measures, player),
        roles=[_record(role, played, measures, player) for role, _ in roles.most_common()],
        seconds=round(sum(one.share.seconds for one in played)),
        quests=_merged(quest for one in played for quest in _quests(ruleset, one, player)),
        parties=_by(_party, [one for one in played if ruleset.variant(one.game.variant).cooperative]),
        companies=_by(_company, played),
        best_moments=_best_moments(played),
    )


def _record(role: str | None, played: list[Played], measures: list[Measure], player: str) -> RoleRecord:
    with_seats = ((one, [seat for seat in one.seats if role in (None, one.totals.roles[seat])]) for one in played)
    games = [(one, seats) for one, seats in with_seats if seats]
    return RoleRecord(
        role=role,
        games=len(games),
        finished=sum(one.is_finished for one, _ in games),
        won=sum(one.won_with(seats) for one, seats in games),
        totals=sum_of(measures, (one.share.seats.get(seat, {}) for one, seats in games for seat in seats)),
        resigned=sum(one.resigned for one, _ in games),
        abandoned=sum(one.is_abandoned for one, _ in games),
        given_up=sum(quest.given_up and player in quest.players for one, _ in games for quest in one.totals.chapters),
    )


def _quests(ruleset: Ruleset[Any, Any], one: Played, player: str) -> Iterator[Results]:
    variant = ruleset.variant(one.game.variant)
    ended = [chapter for chapter in one.totals.chapters if chapter.won is not None and variant.cooperative]
    for chapter in ended:
        if player in chapter.players:
            name, won = _QUEST_NUMBER.sub("", chapter.title), int(bool(chapter.won))
            yield Results(name, 1, won, 1 - won, one.game.id, chapter.moment, given_up=int(chapter.given_up))
    if (one.is_finished or one.is_abandoned) and not ended:
        yield _result(variant.title, one)


def _party(one: Played) -> str | None:
    roles = sorted(filter(None, one.totals.roles))
    return listed(roles) if len(roles) == len(one.totals.roles) else None


def _company(one: Played) -> str:
    others = [(maker, one.names[seat]) for seat, maker in enumerate(one.totals.company) if seat not in one.held]
    people = sorted({maker: name for maker, name in others if maker.player}.values())
    bots = sum(bool(maker.level) for maker, _ in others)
    company = [*people, count(bots, "bot")] if bots else people
    return f"With {listed(company)}" if company else "Alone"


def _by(name_of: Callable[[Played], str | None], played: Sequence[Played]) -> list[Results]:
    return _merged(_result(name, one) for one in played if (name := name_of(one)))


def _result(name: str, one: Played) -> Results:
    won, tip = one.won_with(one.seats), one.game.tip
    lost, moment = int(one.is_finished and not won), moment_id(tip.at, tip.no)
    return Results(name, 1, int(won), lost, one.game.id, moment, int(one.resigned), abandoned=int(one.is_abandoned))


def _merged(latest_first: Iterable[Results]) -> list[Results]:
    """One for each name, the most played first."""
    by_name: dict[str, Results] = {}
    for one in latest_first:
        if (first := by_name.setdefault(one.name, one)) is not one:
            first.played += one.played
            first.won += one.won
            first.lost += one.lost
            first.resigned += one.resigned
            first.given_up += one.given_up
            first.abandoned += one.abandoned
    return sorted(by_name.values(), key=lambda results: -results.played)


def _best_moments(played: Sequence[Played]) -> list[BestMoment]:
    """The best of each rank, then the second best of each, and so on. Of equals the latest, and no two read alike."""
    kept = [(moment, one) for one in played for moment in one.share.best]
    kept.sort(key=lambda found: (found[0].rank, found[0].figures), reverse=True)
    taken = Counter[Rank]()
    places: dict[str, tuple[int, KeptMoment, Played]] = {}
    for moment, one in kept:
        if taken[moment.rank] < _BEST_MOMENTS and (text := with_names(moment.text, one.names)) not in places:
            places[text] = taken[moment.rank], moment, one
            taken[moment.rank] += 1
    chosen = sorted(places, key=lambda text: places[text][0])[:_BEST_MOMENTS]
    return [
        BestMoment(one.game.id, one.game.title, moment.moment, text, one.totals.time or one.game.updated)
        for text, (_, moment, one) in places.items()
        if text in chosen
    ]
