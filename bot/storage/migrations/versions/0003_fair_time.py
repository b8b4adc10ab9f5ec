"""When a match's question was put, and which results were won against standing orders."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("matches", sa.Column("asked", sa.BigInteger))
    # The last that anyone touched it is no earlier than its question, so nobody loses by this.
    op.execute("UPDATE matches SET asked = touched WHERE status = 'running'")
    against_orders = sa.Column(
        "against_orders", sa.Boolean, nullable=False, server_default=sa.false()
    )
    op.add_column("results", against_orders)
