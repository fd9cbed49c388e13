"""What each seat has done on a game's main line, kept as a projection. A worker counts a game when it falls still."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from zlib import crc32

import msgspec

from domain.games import RULESETS
from domain.kernel.ruleset import Ruleset
from events.codec import codec_of, encode
from events.fold.branches import MAIN
from events.fold.game import Game
from events.store.totals import StoredTotals, read_totals, write_totals
from service.adapters.database import connection, db
from service.play.table import open_unchecked
from service.story.history import seen_story

MOVES = "moves"


class GameTotals(msgspec.Struct):
    line: int
    at: int
    """The last move that is counted."""
    open_book: bool
    """Whether secrets were counted too, as they are once the game has ended."""
    pack: str | None
    roles: list[str | None]
    seats: list[dict[str, int]]


def version_of(ruleset: Ruleset[Any, Any]) -> str:
    """Changes with the state and with the measures."""
    return f"{codec_of(ruleset).state_version}-{crc32(encode(list(ruleset.annals.measures))):x}"


def totals_of(games: Sequence[Game]) -> dict[str, GameTotals]:
    """By game. Moves that a worker has not counted yet are counted here, and that commits."""
    stored = read_totals(connection(), [game.id for game in games])
    found = {}
    for game in games:
        row = stored.get(game.id)
        kept = _usable(row, RULESETS[game.ruleset])
        found[game.id] = kept if kept and row and row.last == game.last else count_again(game.id)
    return found


def count_again(game_id: str) -> GameTotals:
    """Only the moves since the last count, unless the main line has changed in some other way. It commits."""
    table = open_unchecked(game_id)
    main, seats = table.branch(MAIN), range(len(table.game.seats))
    pack, open_book = table.pack_of(main.tip), table.shows_all(main)
    kept = _usable(read_totals(connection(), [game_id]).get(game_id), table.ruleset)
    if kept and main.holds(kept.line, kept.at) and (kept.open_book, kept.pack) == (open_book, main.tip.pack):
        first, running = kept.at + 1, [Counter(totals) for totals in kept.seats]
    else:
        first, running = 0, [Counter() for _ in seats]
    for stored, facts in seen_story(table, main, None, first, main.head):
        if stored.move.seat is not None:
            running[stored.move.seat][MOVES] += 1
        for before, event in facts:
            for count in table.ruleset.annals.counts(event, before, pack):
                running[count.seat][count.measure] += count.amount
    known = table.known(main, table.replay.state(main, main.head), None)
    roles = [table.ruleset.role_name(known, pack, seat) for seat in seats]
    counted = GameTotals(main.line_at(main.head), main.head, open_book, main.tip.pack, roles, list(map(dict, running)))
    write_totals(
        connection(), game_id, StoredTotals(table.game.last, version_of(table.ruleset), encode(counted).decode())
    )
    db.session.commit()
    return counted


def _usable(row: StoredTotals | None, ruleset: Ruleset[Any, Any]) -> GameTotals | None:
    if row is not None and row.version == version_of(ruleset):
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(row.body, type=GameTotals)
    return None
