"""Groups, and the keys that let people in."""

import hmac
import secrets
from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Literal

from flask import current_app
from sqlalchemy import bindparam, delete, or_, select

from scorekeeper.base.database import db, now, writing
from scorekeeper.base.names import clean_name
from scorekeeper.base.signals import keys_changed, send_on_commit
from scorekeeper.groups.tables import TABLE_ROLES, Group, GuestKey

Role = Literal["keeper", "viewer"]
HOME_NAME = "Hjemme"

_GROUPS = select(Group).where(Group.deleted_at.is_(None))
_ONE_GROUP = select(Group).where(Group.id == bindparam("id"))


def create_group(name: str, *, request_id: str | None = None, is_named: bool = True) -> Group:
    """A second try with the same `request_id`, which must be a secret, finds the first."""
    name, group_id = clean_name(name), request_id and _digest(request_id)[:16]
    with writing():
        # Deleted ones too, whose ids are still taken.
        while group_id and (found := db.session.get(Group, group_id)):
            if not found.deleted_at:
                return found
            group_id = _digest(group_id)[:16]
        return _add_group(name, group_id, is_named=is_named)


def home_group() -> Group:
    """The group of whoever runs the server. Made on first use."""
    with writing():
        found = db.session.scalar(select(Group).where(Group.is_home))
        return found or _add_group(HOME_NAME, is_home=True)


def rename_group(group: Group, name: str) -> None:
    with writing():
        group.name, group.is_named = clean_name(name), True
        send_on_commit(keys_changed, group, group.id)


def renew_key(
    group: Group, role: Role, *, replaces: str | None = None, by: str | None = None
) -> None:
    """`replaces` is the mark of the key that was seen, and `by` a secret of the browser's."""
    with writing():
        db.session.refresh(group)
        if replaces not in (None, key_mark(group, role)):
            return
        if role == "keeper":
            group.renewed_by = by and _digest(by + group.keeper_key)
            # Whoever is shut out may have seen them.
            tables = select(GuestKey).where(
                GuestKey.group_id == group.id, GuestKey.role.in_(TABLE_ROLES)
            )
            for table in db.session.scalars(tables).all():
                table.key = new_key()
        setattr(group, f"{role}_key", new_key())
        send_on_commit(keys_changed, group, group.id)


def key_mark(group: Group, role: Role) -> str:
    return _digest(getattr(group, f"{role}_key"))[:12]


def was_renewed_by(group: Group, browser: str, old_key: str) -> bool:
    return group.renewed_by is not None and group.renewed_by == _digest(browser + old_key)


def all_groups() -> Sequence[Group]:
    return db.session.scalars(_GROUPS.order_by(Group.created_at)).all()


def find_group(group_id: str) -> Group | None:
    """Also one that is deleted, which no key opens."""
    return db.session.scalar(_ONE_GROUP, {"id": group_id})


def group_opened_by(key: str) -> Group | None:
    return next(iter(groups_opened_by([key])), None)


def groups_opened_by(keys: Collection[str]) -> Sequence[Group]:
    keys = [key for key in keys if key.isascii() and key.isalnum()]
    opens = or_(Group.keeper_key.in_(keys), Group.viewer_key.in_(keys))
    return db.session.scalars(_GROUPS.where(opens).order_by(Group.name)).all()


def role_of(group: Group, key: str) -> Role | None:
    if group.deleted_at or not key.isascii():
        return None
    if secrets.compare_digest(key, group.keeper_key):
        return "keeper"
    return "viewer" if secrets.compare_digest(key, group.viewer_key) else None


def _add_group(name: str, group_id: str | None = None, **flags: bool) -> Group:
    group = Group(
        id=group_id or secrets.token_hex(8),
        name=name,
        keeper_key=new_key(),
        viewer_key=new_key(),
        **flags,
    )
    db.session.add(group)
    return group


def _digest(secret: str) -> str:
    return hmac.new(str(current_app.secret_key).encode(), secret.encode(), "sha256").hexdigest()


def new_key() -> str:
    # Hex, since chat apps drop a trailing - or _ from a link.
    return secrets.token_hex(16)


KEPT_FOR = timedelta(days=30)


def delete_group(group: Group) -> None:
    with writing():
        # The next start makes a new home group, rather than printing a dead link.
        group.deleted_at, group.is_home = now(), False
        send_on_commit(keys_changed, group, group.id)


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
            # Children first: games refer to the players and rules that go with the group.
            for table in reversed(db.metadata.sorted_tables):
                if "group_id" in table.c:
                    db.session.execute(delete(table).where(table.c.group_id == group_id))
            db.session.execute(delete(Group).where(Group.id == group_id))
