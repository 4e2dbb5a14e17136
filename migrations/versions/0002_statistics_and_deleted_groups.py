"""What statistics are kept by, and groups that can be deleted"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("groups", sa.Column("deleted_at", sa.DateTime(), nullable=True))
    op.add_column(
        "groups", sa.Column("history_version", sa.Integer(), server_default="0", nullable=False)
    )
    op.add_column("games", sa.Column("outcome", sa.String(), nullable=True))
