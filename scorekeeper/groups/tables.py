from datetime import datetime
from typing import Literal

from sqlalchemy import JSON, ForeignKey, Text, UniqueConstraint, true
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.base.database import Model, now

COLOURS = 10
GuestRole = Literal["table", "closed_table", "game", "cup", "evening", "trip"]
"""A table's key scores its game, until the cup is closed. The others only show something."""
TABLE_ROLES: tuple[GuestRole, ...] = ("table", "closed_table")


class Group(Model):
    __tablename__ = "groups"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    keeper_key: Mapped[str] = mapped_column(unique=True)
    viewer_key: Mapped[str] = mapped_column(unique=True)
    is_home: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=now)
    deleted_at: Mapped[datetime | None]
    # Rises when finished games or players change, so that statistics can be kept until then.
    history_version: Mapped[int] = mapped_column(default=0, server_default="0")
    # False for a group that a stranger's first game made, until someone names it.
    is_named: Mapped[bool] = mapped_column(default=True, server_default=true())
    # The browser that last renewed the keeper key, which gets the new one if its answer was lost.
    renewed_by: Mapped[str | None]


class GuestKey(Model):
    __tablename__ = "guest_keys"
    __table_args__ = (UniqueConstraint("group_id", "role", "subject"),)

    key: Mapped[str] = mapped_column(primary_key=True)
    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"))
    role: Mapped[GuestRole] = mapped_column(Text)
    # The id of the game, cup or trip, or the evening's date.
    subject: Mapped[str]
    language: Mapped[str]


class Player(Model):
    __tablename__ = "players"
    __table_args__ = (UniqueConstraint("group_id", "name_key"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"))
    name: Mapped[str]
    name_key: Mapped[str]
    short_name: Mapped[str] = mapped_column(default="", server_default="")
    # Of those merged into this one, and those that phones made up for them with no signal.
    former_ids: Mapped[list[str]] = mapped_column(JSON, default=list, server_default="[]")
    colour: Mapped[int]
    retired: Mapped[bool] = mapped_column(default=False)
    seated_at: Mapped[datetime] = mapped_column(default=now)

    @property
    def initial(self) -> str:
        return self.name[0].upper()
