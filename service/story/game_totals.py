"""What each person has done on a game's main line, kept as a projection. A worker counts a game when it falls still."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from zlib import crc32

import msgspec
from msgspec.structs import replace

from domain.games import RULESETS
from domain.kernel.ruleset import Ruleset
from events.codec import codec_of, encode
from events.fold.branches import MAIN, Branch
from events.fold.game import Game
from events.store.totals import StoredTotals, read_totals, write_totals
from service.adapters.database import connection, db
from service.play.makers import Makers
from service.play.table import Table, open_unchecked
from service.story.best_moments import seat_marks
from service.story.digest import told_moves
from service.story.history import seen_story
from service.story.tally import GameTotals, PlayedChapter, Tally
from service.story.told_line import onlooker

_SHAPE = 3
"""Rises when `GameTotals` changes in shape or in meaning."""
_decode = msgspec.json.Decoder(GameTotals).decode


def version_of(ruleset: Ruleset[Any, Any]) -> str:
    """Changes with the state and with the measures."""
    return f"{codec_of(ruleset).state_version}-{crc32(encode(list(ruleset.annals.measures))):x}-{_SHAPE}"


def totals_of(games: Sequence[Game], patience: float = math.inf) -> dict[str, GameTotals]:
    """By game. Moves that a worker has not counted yet are counted here, and that commits.

    After `patience` seconds, the games that would need it are left out.
    """
    stored, deadline = read_totals(connection(), [game.id for game in games]), time.monotonic() + patience
    versions = {name: version_of(ruleset) for name, ruleset in RULESETS.items()}
    found = {}
    for game in games:
        row = stored.get(game.id)
        if row and row.last == game.last and (kept := _usable(row, versions[game.ruleset])):
            found[game.id] = kept
        elif time.monotonic() < deadline:
            found[game.id] = count_again(game.id)
    return found


def count_again(game_id: str) -> GameTotals:
    """Only the moves since the last count, unless the main line or a seat has changed. It commits."""
    table = open_unchecked(game_id)
    main, makers = table.branch(MAIN), Makers(table)
    totals = _to_go_on_from(table, main, makers) or _nothing_yet(table, main)
    tally, first = Tally(table, main, makers, totals), totals.at + 1
    listener = replace(onlooker(table, main, None), holders=seat_marks(len(table.game.seats)))
    told = told_moves(table, main, listener, first, main.head)
    for (stored, facts), (_, beats) in zip(seen_story(table, main, None, first, main.head), told, strict=True):
        tally.add(stored, facts, beats)
    tally.finish()
    write_totals(
        connection(), game_id, StoredTotals(table.game.last, version_of(table.ruleset), encode(totals).decode())
    )
    db.session.commit()
    return totals


def _to_go_on_from(table: Table, main: Branch, makers: Makers) -> GameTotals | None:
    row = read_totals(connection(), [table.game.id]).get(table.game.id)
    if row is None or row.last < makers.last_change or not (kept := _usable(row, version_of(table.ruleset))):
        return None
    is_alike = (kept.open_book, kept.pack) == (table.shows_all(main), main.tip.pack)
    return kept if is_alike and main.holds(kept.line, kept.at) else None


def _nothing_yet(table: Table, main: Branch) -> GameTotals:
    origin = table.journal.log.origin()
    return GameTotals(0, -1, table.shows_all(main), main.tip.pack, origin, [PlayedChapter("")])


def _usable(row: StoredTotals, version: str) -> GameTotals | None:
    if row.version == version:
        with suppress(msgspec.DecodeError):
            return _decode(row.body)
    return None
