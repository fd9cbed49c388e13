"""A move is lighter to write and to read.

The main line's tip is kept in `games` alone, SQLite has no index of the games' times, and a new move's row says where
its events stand. No record is changed.
"""

import msgspec
import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_NO_TIP = {"no": 0, "at": -1, "caption": "", "waiting": [], "winners": None}
_PAGE = sa.text("SELECT game, id, summary FROM branches WHERE name = 'main' AND game > :after ORDER BY game LIMIT 500")
_REWRITE = sa.text("UPDATE branches SET summary = :summary WHERE game = :game AND id = :id")


def upgrade() -> None:
    connection, after = op.get_bind(), ""
    for name in ("events_from", "events_length"):
        op.add_column("records", sa.Column(name, sa.Integer))
    if connection.dialect.name == "sqlite":
        op.drop_index("games_by_updated", "games", if_exists=True)
    # A projection that is missing or damaged is for `questlog rebuild` to mend, which migrates first.
    if not sa.inspect(connection).has_table("branches"):
        return
    while page := connection.execute(_PAGE, {"after": after}).all():
        connection.execute(_REWRITE, [{"game": game, "id": no, "summary": _tipless(was)} for game, no, was in page])
        after = page[-1].game


def _tipless(summary: str) -> str:
    try:
        return msgspec.json.encode(msgspec.json.decode(summary, type=dict) | {"tip": _NO_TIP}).decode()
    except msgspec.DecodeError:
        return summary
