"""The link that hands a finished game to the app BG Stats. It is only offered: the server calls nobody.

The format is at https://www.bgstatsapp.com/support/push-plays-to-bg-stats-from-other-apps-or-websites/
"""

from datetime import UTC, tzinfo
from functools import lru_cache
from hashlib import sha256
from itertools import pairwise
from urllib.parse import quote

from msgspec import Struct

from domain.kernel.telling.teller import Ending
from domain.kernel.words import listed
from events.codec import encode
from events.fold.branches import MAIN
from service.play.endings_told import ending_of
from service.play.listeners import listener_of
from service.play.makers import Maker, Makers, person_of
from service.play.table import Table, open_unchecked
from service.story.days import written_day
from service.story.time_played import seconds_between

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
_SOURCE = "questlog"
_SCORE_COLUMNS = ("Points", "Haul")
"""A game has a score if the table of its ending closes with one of these."""


class _Game(Struct, rename="camel"):
    name: str
    source_game_id: str
    no_points: bool
    highest_wins: bool = True


class _Player(Struct, rename="camel", omit_defaults=True):
    name: str
    source_player_id: str
    winner: bool
    start_player: bool
    role: str = ""
    score: int | None = None


class _Play(Struct, rename="camel", omit_defaults=True):
    source_name: str
    source_play_id: str
    play_date: str
    game: _Game
    players: list[_Player]
    board: str
    comments: str
    duration_min: int = 0


def bg_stats_link(table: Table, zone: tzinfo) -> str | None:
    """For a member of a game whose main line has ended. Copies of a game give the play the same id.

    A day that was written in a logbook is sent as its noon in `zone`.
    """
    game = table.game
    is_abandoned = game.tip.ending is not None and game.tip.ending.kind == "abandoned"
    if game.tip.winners is None or is_abandoned or table.caller not in game.members:
        return None
    return _link_as_of(game.id, zone, game.hash, *sorted(table.names(game.members).items()))


@lru_cache(maxsize=500)
def _link_as_of(game_id: str, zone: tzinfo, *_hash_and_names: object) -> str:
    table = open_unchecked(game_id)
    game, ruleset, main = table.game, table.ruleset, table.branch(MAIN)
    state, pack, variant = table.replay.state(main, main.head), table.pack_of(main.tip), ruleset.variant(game.variant)
    ending = ending_of(table, listener_of(table), main.tip, state)
    roles = [ruleset.role_name(state, pack, seat) for seat in range(len(game.seats))]
    times = [stored.record.time for stored in table.journal.log.moves(main, 0, main.head)]
    days = [written_day(chapter.day) for chapter in ruleset.annals.retold(state, pack) if chapter.day]
    ended, scores = days[-1].replace(hour=12, tzinfo=zone) if days else times[-1], _scores(ending)
    play = _Play(
        source_name=_SOURCE,
        source_play_id=_disguised(table.journal.log.origin()),
        play_date=f"{ended.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        game=_Game(ruleset.title, ruleset.id, no_points=not scores),
        players=_players(table, roles, scores),
        board="" if variant.logged else variant.title,
        comments=f"{game.title}. {ending.reason}",
        duration_min=0 if variant.logged else round(sum(seconds_between(*pair) for pair in pairwise(times)) / 60),
    )
    return _ADDRESS + quote(encode(play), safe="")


def _scores(ending: Ending) -> dict[int, int]:
    if not ending.columns or ending.columns[-1] not in _SCORE_COLUMNS:
        return {}
    cells = {score.seat: score.cells[-1] for score in ending.scores}
    return {seat: int(cell) if cell.removeprefix("-").isdigit() else 0 for seat, cell in cells.items()}


def _players(table: Table, roles: list[str | None], scores: dict[int, int]) -> list[_Player]:
    """A person who had several seats is one player, and each bot is one."""
    makers, main = Makers(table), table.branch(MAIN)
    company = [
        Maker(former) if (former := table.game.played_by(seat)) else maker
        for seat, maker in enumerate(makers.company(main))
    ]
    names = makers.names(company)
    held: dict[tuple[str, str], list[int]] = {}
    for seat, maker in enumerate(company):
        number = company[: seat + 1].count(maker)
        name = names[maker] if maker.player or company.count(maker) == 1 else f"{names[maker]} {number}"
        held.setdefault((_disguised(person_of(maker) or name), name), []).append(seat)
    return [
        _Player(
            name=name,
            source_player_id=player_id,
            winner=any(seat in (main.tip.winners or ()) for seat in seats),
            start_player=False,
            role=listed(own) if (own := [role for seat in seats if (role := roles[seat])]) else "",
            score=max(scores[seat] for seat in seats) if scores else None,
        )
        for (player_id, name), seats in held.items()
    ]


def _disguised(private_id: str) -> str:
    return sha256(f"BG Stats {private_id}".encode()).hexdigest()[:16]
