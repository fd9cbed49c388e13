"""What play over days keeps beside the log. No record is changed."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _orders()
    _notices()
    _push()
    _absence()
    _rematches()
    _ways_back_in()


def _orders() -> None:
    op.create_table(
        "orders",
        sa.Column("game_id", sa.String(32), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("player_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )


def _notices() -> None:
    def player(*, primary_key: bool) -> sa.Column[str]:
        whose = sa.ForeignKey("players.id", ondelete="CASCADE")
        return sa.Column("player_id", sa.String(32), whose, primary_key=primary_key, nullable=False)

    op.create_table(
        "calls",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("game_id", sa.String(32), nullable=False),
        player(primary_key=False),
        sa.Column("for_table", sa.Boolean, nullable=False),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("occasion", sa.String(60), nullable=False),
        sa.Column("due", sa.BigInteger),
        sa.Column("served", sa.Text, nullable=False, server_default=""),
        sa.Column("subject", sa.Text),
        sa.Column("text", sa.Text),
        sa.Column("path", sa.Text),
        sqlite_autoincrement=True,
    )
    op.create_index("calls_once", "calls", ["game_id", "player_id", "for_table", "kind", "occasion"], unique=True)
    op.create_index("ix_calls_due", "calls", ["due"])
    op.create_table(
        "notice_choices",
        player(primary_key=True),
        sa.Column("unwanted", sa.Text, nullable=False),
        sa.Column("quiet_from", sa.String(5)),
        sa.Column("quiet_until", sa.String(5)),
        sa.Column("zone", sa.Text, nullable=False),
        sa.Column("stopped_address", sa.Text),
        sa.Column("site", sa.Text),
    )
    op.create_table(
        "table_webhooks",
        sa.Column("game_id", sa.String(32), primary_key=True),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("given_by", sa.String(32)),
    )
    op.create_table(
        "nudges",
        sa.Column("game_id", sa.String(32), primary_key=True),
        player(primary_key=True),
        sa.Column("sent", sa.BigInteger, nullable=False),
    )
    # A wait that was told is not told again, and gets no reminder. One that is still to be told keeps its job.
    op.execute(
        "INSERT INTO calls (game_id, player_id, for_table, kind, occasion) SELECT game_id, player_id, false,"
        " CASE WHEN substr(occasion, 1, 4) = 'turn' THEN 'turn' ELSE 'request' END, occasion FROM notices"
    )
    op.execute(
        "UPDATE jobs SET branch_id = coalesce("
        "(SELECT id FROM calls WHERE calls.game_id = jobs.game_id AND calls.player_id = jobs.subject), 0)"
        " WHERE kind = 'notice'"
    )


def _push() -> None:
    def owner() -> sa.Column[str]:
        player = sa.ForeignKey("players.id", ondelete="CASCADE")
        return sa.Column("player_id", sa.String(32), player, nullable=False, index=True)

    op.add_column("players", sa.Column("email_confirmed", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("players", sa.Column("new_email", sa.Text))
    op.create_table(
        "mailed_links",
        sa.Column("hash", sa.String(64), primary_key=True),
        owner(),
        sa.Column("purpose", sa.String(16), nullable=False),
        sa.Column("stamp", sa.String(64), nullable=False),
        sa.Column("expires", sa.DateTime(timezone=True), nullable=False),
    )
    token = sa.ForeignKey("tokens.hash", ondelete="CASCADE")
    op.create_table(
        "push_subscriptions",
        sa.Column("id", sa.String(64), primary_key=True),
        owner(),
        sa.Column("token_hash", sa.String(64), token, nullable=False, index=True),
        sa.Column("endpoint", sa.Text, nullable=False),
        sa.Column("p256dh", sa.Text, nullable=False),
        sa.Column("auth", sa.Text, nullable=False),
        sa.Column("contact", sa.Text, nullable=False),
        sa.Column("last_push", sa.String(32)),
        sa.Column("not_before", sa.DateTime(timezone=True)),
        sa.Column("created", sa.DateTime(timezone=True), nullable=False),
    )


def _absence() -> None:
    op.create_table(
        "absences",
        sa.Column("player_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("last_day", sa.String(10), nullable=False),
        sa.Column("ends", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "deadline_checks",
        sa.Column("game_id", sa.String(32), primary_key=True),
        sa.Column("due", sa.BigInteger, nullable=False, index=True),
    )


def _rematches() -> None:
    op.add_column("invites", sa.Column("meant_for", sa.String(32)))
    op.add_column("invites", sa.Column("declined", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("ix_invites_meant_for", "invites", ["meant_for"])
    op.create_table(
        "rematches",
        sa.Column("game_id", sa.String(32), primary_key=True),
        sa.Column("next_id", sa.String(32), nullable=False),
    )


def _ways_back_in() -> None:
    op.add_column("players", sa.Column("asked_to_keep_link", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("invites", sa.Column("made_at", sa.Integer))
    op.create_table(
        "ways_back",
        sa.Column("hash", sa.String(64), primary_key=True),
        sa.Column("game_id", sa.String(32), nullable=False, index=True),
        sa.Column(
            "player_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("made_by", sa.String(32), nullable=False),
        sa.Column("made_at", sa.Integer, nullable=False),
        sa.Column("expires", sa.DateTime(timezone=True), nullable=False),
        sa.Column("used_at", sa.Integer),
        sa.Column("chat", sa.Text, nullable=False),
    )
