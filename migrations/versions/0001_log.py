"""The log, its projections, and players."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_GUARDS = {
    "sqlite": [
        """CREATE TRIGGER records_never_change BEFORE UPDATE ON records
           BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
        """CREATE TRIGGER records_stay BEFORE DELETE ON records
           WHEN NOT EXISTS (SELECT 1 FROM tombstones WHERE game = OLD.game)
           BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
        """CREATE TRIGGER packs_never_change BEFORE UPDATE ON packs
           BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
        """CREATE TRIGGER packs_stay BEFORE DELETE ON packs
           WHEN EXISTS (SELECT 1 FROM records WHERE instr(body, OLD.hash) > 0)
           BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    ],
    "postgresql": [
        """CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
           BEGIN RAISE EXCEPTION 'the log is append-only' USING ERRCODE = 'integrity_constraint_violation'; END $$""",
        """CREATE FUNCTION refuse_delete() RETURNS trigger LANGUAGE plpgsql AS $$
           BEGIN
             IF EXISTS (SELECT 1 FROM tombstones WHERE game = OLD.game) THEN RETURN OLD; END IF;
             RAISE EXCEPTION 'the log is append-only' USING ERRCODE = 'integrity_constraint_violation';
           END $$""",
        """CREATE TRIGGER records_never_change BEFORE UPDATE OR TRUNCATE ON records
           FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()""",
        "CREATE TRIGGER records_stay BEFORE DELETE ON records FOR EACH ROW EXECUTE FUNCTION refuse_delete()",
        """CREATE TRIGGER packs_never_change BEFORE UPDATE OR TRUNCATE ON packs
           FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()""",
        """CREATE FUNCTION refuse_pack_delete() RETURNS trigger LANGUAGE plpgsql AS $$
           BEGIN
             IF NOT EXISTS (SELECT 1 FROM records WHERE strpos(body, OLD.hash) > 0) THEN RETURN OLD; END IF;
             RAISE EXCEPTION 'the log is append-only' USING ERRCODE = 'integrity_constraint_violation';
           END $$""",
        "CREATE TRIGGER packs_stay BEFORE DELETE ON packs FOR EACH ROW EXECUTE FUNCTION refuse_pack_delete()",
    ],
}


def upgrade() -> None:
    _log()
    _projections()
    _accounts()
    _owned_packs()


def _partial_index(name: str, table: str, columns: list[str], *, unique: bool = False) -> None:
    filled = sa.text(f"{columns[-1]} IS NOT NULL")
    op.create_index(name, table, columns, unique=unique, sqlite_where=filled, postgresql_where=filled)


def _log() -> None:
    op.create_table(
        "records",
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("no", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.String(40), nullable=False),
        sa.Column("line", sa.Integer),
        sa.Column("at", sa.Integer),
        sa.Column("request", sa.String(64)),
        sa.Column("secret", sa.String(64)),
        sa.Column("salt", sa.String(32), nullable=False),
        sa.Column("hash", sa.String(64), nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_index("records_by_place", "records", ["game", "line", "at"], unique=True)
    _partial_index("records_by_request", "records", ["game", "request"], unique=True)
    op.create_table(
        "packs",
        sa.Column("hash", sa.String(64), primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "tombstones",
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("purged", sa.BigInteger, nullable=False),
    )
    for guard in _GUARDS[op.get_bind().dialect.name]:
        op.execute(guard)


def _projections() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("last", sa.Integer, nullable=False),
        sa.Column("ruleset", sa.String(40), nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("archived", sa.Boolean, nullable=False),
        sa.Column("awaited", sa.Text, nullable=False),
        sa.Column("updated", sa.BigInteger, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
    )
    op.create_index("games_by_updated", "games", ["updated"])
    op.create_table(
        "analyses",
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("key", sa.String(60), primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "members",
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("game", sa.String(32), primary_key=True),
    )
    op.create_index("members_by_game", "members", ["game"])
    op.create_table(
        "branches",
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("name", sa.String(80), nullable=False),
        sa.Column("bot_due", sa.BigInteger),
        sa.Column("summary", sa.Text, nullable=False),
    )
    op.create_index("branches_by_name", "branches", ["game", "name"])
    _partial_index("branches_by_bot_due", "branches", ["bot_due"])
    op.create_table(
        "notes",
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("no", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("summary", sa.Text, nullable=False),
    )
    op.create_table(
        "snapshots",
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("line", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("version", sa.String(40), nullable=False),
        sa.Column("checksum", sa.BigInteger, nullable=False),
        sa.Column("state", sa.LargeBinary, nullable=False),
    )


def _accounts() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("login", sa.Text),
        sa.Column("password", sa.Text),
        sa.Column("email", sa.Text),
        sa.Column("webhook", sa.Text),
        sa.Column("created", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index("ix_players_login", "players", ["login"], unique=True)
    op.create_table(
        "tokens",
        sa.Column("hash", sa.String(64), primary_key=True),
        sa.Column("player_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("expires", sa.DateTime(timezone=True)),
        sa.Column("created", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index("ix_tokens_player_id", "tokens", ["player_id"])
    op.create_table(
        "invites",
        sa.Column("code", sa.String(32), primary_key=True),
        sa.Column("game_id", sa.String(32), nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("taken_by", sa.String(32)),
        sa.Column("made_by", sa.String(32)),
    )
    op.create_index("ix_invites_game_id", "invites", ["game_id"])
    op.create_table(
        "former_players",
        sa.Column("game_id", sa.String(32), primary_key=True),
        sa.Column("player_id", sa.String(32), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "chat",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("game_id", sa.String(32), nullable=False),
        sa.Column("player_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("sent", sa.DateTime(timezone=True), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("chat_by_game", "chat", ["game_id", "id"])
    op.create_table(
        "notices",
        sa.Column("game_id", sa.String(32), primary_key=True),
        sa.Column("player_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("occasion", sa.String(60), nullable=False),
        sa.Column("due", sa.BigInteger),
        sa.Column("tries", sa.Integer, nullable=False),
    )
    op.create_index("ix_notices_due", "notices", ["due"])
    op.create_table(
        "jobs",
        sa.Column("game_id", sa.String(32), primary_key=True),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("branch_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("subject", sa.String(40), primary_key=True),
        sa.Column("due", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "site_values",
        sa.Column("name", sa.String(40), primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )


def _owned_packs() -> None:
    op.create_table(
        "owned_packs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        sa.Column("ruleset", sa.String(40), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_index("ix_owned_packs_owner_id", "owned_packs", ["owner_id"])
    op.create_table(
        "pack_versions",
        sa.Column("pack_id", sa.String(32), sa.ForeignKey("owned_packs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("cards", sa.Integer, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("hash", sa.String(64), nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("upload", sa.LargeBinary, nullable=False),
        sa.Column("created", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index("ix_pack_versions_hash", "pack_versions", ["hash"])
