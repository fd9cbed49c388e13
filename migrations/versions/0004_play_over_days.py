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
    pass


def _rematches() -> None:
    pass


def _ways_back_in() -> None:
    pass
