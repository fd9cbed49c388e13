"""Keeps the tables of games, members, branches and notes, and reads one game's rows back.

The main line's tip is stored with its game, and not with its branch, so that most moves leave `branches` alone.
"""

from collections.abc import Iterable, Mapping
from datetime import datetime

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from events.codec import encode
from events.fold.branches import MAIN, UNDONE, UNSTARTED, Branch
from events.fold.game import Game
from events.fold.notes import Note
from events.store.schema import branches, games, members, notes, records
from events.store.statements import Statement

decode_game = msgspec.json.Decoder(Game).decode
_branch = msgspec.json.Decoder(Branch).decode
_note = msgspec.json.Decoder(Note).decode

_this_game = games.c.id == bindparam("game_id")
_of_game = branches.c.game == bindparam("game_id")
_this_branch = (_of_game, branches.c.id == bindparam("branch_id"))
_GAME = Statement(select(games.c.summary).where(_this_game))
_first_seed = select(records.c.secret).where(records.c.game == games.c.id, records.c.no == 0).scalar_subquery()
_OPENING = Statement(
    select(games.c.summary, branches.c.summary, _first_seed)
    .outerjoin(branches, (branches.c.game == games.c.id) & (branches.c.name == MAIN))
    .where(_this_game)
)
_LOCK = update(games).where(_this_game).values(last=games.c.last)
_ADVANCE = Statement(
    update(games).where(_this_game, games.c.last == bindparam("expected")),
    *(column.name for column in games.c if not column.primary_key),
)
_game_if_main = select(games.c.summary).where(games.c.id == branches.c.game, branches.c.name == MAIN).scalar_subquery()
_BRANCHES = select(branches.c.summary, _game_if_main).where(_of_game)
_BRANCH = Statement(_BRANCHES.where(branches.c.id == bindparam("branch_id")))
_NAMED = Statement(_BRANCHES.where(branches.c.name == bindparam("name")))
_COUNT_BRANCHES = select(func.count()).where(_of_game, ~branches.c.name.startswith(UNDONE))
_UPDATE_BRANCH = Statement(update(branches).where(*_this_branch), "name", "bot_due", "summary")
_MOVE_BRANCH = Statement(
    update(branches).where(*_this_branch, branches.c.name == bindparam("was")), "bot_due", "summary"
)
"""Setting the name too would write a page of its index at every move."""


def milliseconds(time: datetime) -> int:
    return round(time.timestamp() * 1000)


def lock_game(connection: Connection, game_id: str) -> None:
    """Make other writers of this game wait until the transaction ends."""
    connection.execute(_LOCK, {"game_id": game_id})


def read_game(connection: Connection, game_id: str) -> Game | None:
    summary = _GAME.value(connection, {"game_id": game_id})
    return None if summary is None else decode_game(summary)


def read_opening(connection: Connection, game_id: str) -> tuple[Game, Branch | None, bytes | None] | None:
    """All that most moves need, at once: the game, its main line, and the seed that it began with."""
    for summary, main, seed in _OPENING.rows(connection, {"game_id": game_id}):
        game = decode_game(summary)
        return game, main and replace(_branch(main), tip=game.tip), seed and bytes.fromhex(seed)
    return None


def read_branch(connection: Connection, game_id: str, key: int | str) -> Branch | None:
    """A branch by its id or its name."""
    query, field = (_BRANCH, "branch_id") if isinstance(key, int) else (_NAMED, "name")
    return next((_whole(*row) for row in query.rows(connection, {"game_id": game_id, field: key})), None)


def read_branches(connection: Connection, game_id: str) -> list[Branch]:
    return [_whole(*row) for row in connection.execute(_BRANCHES, {"game_id": game_id})]


def _whole(branch: str, game: str | None) -> Branch:
    return _branch(branch) if game is None else replace(_branch(branch), tip=decode_game(game).tip)


def count_branches(connection: Connection, game_id: str) -> int:
    """Undone lines aside."""
    return connection.execute(_COUNT_BRANCHES, {"game_id": game_id}).scalar_one()


def read_notes(connection: Connection, game_id: str) -> list[Note]:
    query = select(notes.c.summary).where(notes.c.game == game_id).order_by(notes.c.no)
    return [_note(summary) for summary in connection.scalars(query)]


def write_notes(connection: Connection, game_id: str, changed: Mapping[int, Note | None]) -> None:
    for no, note in changed.items():
        if note is None:
            connection.execute(delete(notes).where(notes.c.game == game_id, notes.c.no == no))
        else:
            connection.execute(insert(notes), {"game": game_id, "no": no, "summary": encode(note).decode()})


def advance_game(connection: Connection, game: Game, expected: int) -> bool:
    """Store a game, unless its newest record is no longer number `expected`."""
    return _ADVANCE.write(connection, {"game_id": game.id, "expected": expected, **_game_row(game)}) == 1


def write_game(connection: Connection, game: Game) -> None:
    if connection.execute(update(games).where(games.c.id == game.id), _game_row(game)).rowcount == 0:
        connection.execute(insert(games), {"id": game.id, **_game_row(game)})


def write_members(connection: Connection, game: Game) -> None:
    connection.execute(delete(members).where(members.c.game == game.id))
    if game.members:
        connection.execute(insert(members), [{"player": player, "game": game.id} for player in game.members])


def write_branches(connection: Connection, game: Game, changed: Iterable[Branch]) -> None:
    for branch in changed:
        due = milliseconds(game.updated) if game.bot_waits(branch) else None
        stored = replace(branch, tip=UNSTARTED) if branch.name == MAIN else branch
        row = {"name": branch.name, "bot_due": due, "summary": encode(stored).decode()}
        keyed = {"game_id": game.id, "branch_id": branch.id, "was": branch.name, **row}
        if not (_MOVE_BRANCH.write(connection, keyed) or _UPDATE_BRANCH.write(connection, keyed)):
            connection.execute(insert(branches), {"game": game.id, "id": branch.id, **row})


def _game_row(game: Game) -> dict[str, object]:
    return {
        "last": game.last,
        "ruleset": game.ruleset,
        "title": game.title.casefold(),
        "status": game.status(game.tip),
        "archived": game.archived,
        "awaited": " ".join(sorted(game.awaited())),
        "updated": milliseconds(game.updated),
        "summary": encode(game).decode(),
    }
