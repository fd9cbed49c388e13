"""All background work is a job, which counts its tries; games' totals are kept; a token says if signing in made it.

No record is changed.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("tries", sa.Integer, nullable=False, server_default="0"))
    op.add_column("jobs", sa.Column("failure", sa.Text))
    op.add_column("jobs", sa.Column("given_up", sa.Boolean, nullable=False, server_default=sa.false()))
    op.execute(
        "INSERT INTO jobs (game_id, kind, branch_id, subject, due, tries)"
        " SELECT game_id, 'notice', 0, player_id, due, tries FROM notices WHERE due IS NOT NULL"
    )
    op.drop_index("ix_notices_due", "notices")
    with op.batch_alter_table("notices") as notices:
        notices.drop_column("due")
        notices.drop_column("tries")

    op.add_column("tokens", sa.Column("by_sign_in", sa.Boolean, nullable=False, server_default=sa.false()))
    op.execute("UPDATE tokens SET by_sign_in = (kind = 'browser' OR label = 'Signed in by password')")

    op.create_table(
        "totals",
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("last", sa.Integer, nullable=False),
        sa.Column("version", sa.String(40), nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
