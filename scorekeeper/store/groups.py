"""Groups, and the keys that let people in."""

import secrets
from collections.abc import Collection, Sequence
from typing import Literal

from sqlalchemy import bindparam, or_, select

from scorekeeper.store.database import db, writing
from scorekeeper.store.names import clean_name
from scorekeeper.store.signals import announce_keys
from scorekeeper.store.tables import Game, Group

Role = Literal["keeper", "viewer"]
HOME_NAME = "Hjemme"

_GROUPS = select(Group).where(Group.deleted_at.is_(None))
_ONE_GROUP = _GROUPS.where(Group.id == bindparam("id"))
_OWNER_OF_GAME = _GROUPS.join(Game).where(Game.id == bindparam("id"))


def create_group(name: str) -> Group:
    with writing():
        return _add_group(clean_name(name))


def home_group() -> Group:
    """The group of whoever runs the server. Made on first use."""
    with writing():
        found = db.session.scalar(select(Group).where(Group.is_home))
        return found or _add_group(HOME_NAME, is_home=True)


def rename_group(group: Group, name: str) -> None:
    with writing():
        group.name = clean_name(name)


def renew_key(group: Group, role: Role) -> None:
    with writing():
        setattr(group, f"{role}_key", _new_key())
        announce_keys(group)


def all_groups() -> Sequence[Group]:
    return db.session.scalars(_GROUPS.order_by(Group.created_at)).all()


def find_group(group_id: str) -> Group | None:
    return db.session.scalar(_ONE_GROUP, {"id": group_id})


def group_of_game(game_id: str) -> Group | None:
    return db.session.scalar(_OWNER_OF_GAME, {"id": game_id.lower()})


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


def _add_group(name: str, *, is_home: bool = False) -> Group:
    group = Group(
        id=secrets.token_hex(8),
        name=name,
        keeper_key=_new_key(),
        viewer_key=_new_key(),
        is_home=is_home,
    )
    db.session.add(group)
    return group


def _new_key() -> str:
    # Hex, since chat apps drop a trailing - or _ from a link.
    return secrets.token_hex(16)
