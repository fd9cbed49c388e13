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
    pass


def _push() -> None:
    pass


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
    pass
