"""Deleting a group: out of reach at once, restorable for a while, and then gone."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import delete, select

from scorekeeper.store.database import db, writing
from scorekeeper.store.signals import announce_keys
from scorekeeper.store.tables import Game, Group, now

KEPT_FOR = timedelta(days=30)


def delete_group(group: Group) -> None:
    with writing():
        # The next start makes a new home group, rather than printing a dead link.
        group.deleted_at, group.is_home = now(), False
        announce_keys(group)


def deleted_groups() -> Sequence[Group]:
    query = select(Group).where(Group.deleted_at > now() - KEPT_FOR).order_by(Group.deleted_at)
    return db.session.scalars(query).all()


def restore_group(group_id: str) -> Group | None:
    with writing():
        group = next((group for group in deleted_groups() if group.id == group_id), None)
        if group:
            group.deleted_at = None
        return group


def purge_expired() -> None:
    expired = select(Group.id).where(Group.deleted_at <= now() - KEPT_FOR)
    for group_id in db.session.scalars(expired).all():
        with writing():
            # Games first: they refer to the players and rules that go with the group.
            db.session.execute(delete(Game).where(Game.group_id == group_id))
            db.session.execute(delete(Group).where(Group.id == group_id))
