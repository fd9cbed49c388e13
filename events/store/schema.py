"""The tables of the log, and of everything that can be rebuilt from it."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, MetaData, String, Table, Text, text

metadata = MetaData()

# The log. Triggers refuse to change these rows, or to delete those of a game without a tombstone.

records = Table(
    "records",
    metadata,
    Column("game", String(32), primary_key=True),
    Column("no", Integer, primary_key=True, autoincrement=False),
    Column("kind", String(40), nullable=False),
    Column("line", Integer),
    Column("at", Integer),
    Column("request", String(64)),
    Column("secret", String(64)),
    Column("salt", String(32), nullable=False),
    Column("hash", String(64), nullable=False),
    Column("body", Text, nullable=False),
    # Never read or written. Release 0.2 filled them, and dropping them would rewrite the whole log.
    Column("events_from", Integer),
    Column("events_length", Integer),
    Index("records_by_place", "game", "line", "at", unique=True),
    Index(
        "records_by_request",
        "game",
        "request",
        unique=True,
        sqlite_where=text("request IS NOT NULL"),
        postgresql_where=text("request IS NOT NULL"),
    ),
)

packs = Table(
    "packs",
    metadata,
    Column("hash", String(64), primary_key=True),
    Column("body", Text, nullable=False),
)

tombstones = Table(
    "tombstones",
    metadata,
    Column("game", String(32), primary_key=True),
    Column("purged", BigInteger, nullable=False),
)

# Projections. Times are milliseconds since 1970.

games = Table(
    "games",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("last", Integer, nullable=False),
    Column("ruleset", String(40), nullable=False),
    Column("title", Text, nullable=False),
    Column("status", String(16), nullable=False),
    Column("archived", Boolean, nullable=False),
    Column("awaited", Text, nullable=False),
    Column("updated", BigInteger, nullable=False),
    Column("summary", Text, nullable=False),
    # For notices. An embedded site has few enough games to go through, and saves a page at every move.
    Index("games_by_updated", "updated").ddl_if(dialect="postgresql"),
)

members = Table(
    "members",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("game", String(32), primary_key=True),
    Index("members_by_game", "game"),
)

branches = Table(
    "branches",
    metadata,
    Column("game", String(32), primary_key=True),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("name", String(80), nullable=False),
    Column("bot_due", BigInteger),
    Column("summary", Text, nullable=False),
    Index("branches_by_name", "game", "name"),
    Index(
        "branches_by_bot_due",
        "bot_due",
        sqlite_where=text("bot_due IS NOT NULL"),
        postgresql_where=text("bot_due IS NOT NULL"),
    ),
)

notes = Table(
    "notes",
    metadata,
    Column("game", String(32), primary_key=True),
    Column("no", Integer, primary_key=True, autoincrement=False),
    Column("summary", Text, nullable=False),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("game", String(32), primary_key=True),
    Column("line", Integer, primary_key=True, autoincrement=False),
    Column("at", Integer, primary_key=True, autoincrement=False),
    Column("version", String(40), nullable=False),
    Column("checksum", BigInteger, nullable=False),
    Column("state", LargeBinary, nullable=False),
)

analyses = Table(
    "analyses",
    metadata,
    Column("game", String(32), primary_key=True),
    Column("key", String(60), primary_key=True),
    Column("body", Text, nullable=False),
)

totals = Table(
    "totals",
    metadata,
    Column("game", String(32), primary_key=True),
    Column("last", Integer, nullable=False),
    Column("version", String(40), nullable=False),
    Column("body", Text, nullable=False),
)

PROJECTIONS = (games, members, branches, notes, snapshots, analyses, totals)
