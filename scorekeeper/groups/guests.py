"""Keys that open one game or one cup, and nothing else of the group."""

from collections.abc import Collection

from sqlalchemy import delete, select, update

from scorekeeper.base.database import db
from scorekeeper.base.languages import current_language
from scorekeeper.groups.actions import new_key, role_of
from scorekeeper.groups.tables import TABLE_ROLES, Group, GuestKey, GuestRole

AT_A_TABLE = {
    "api_events.of_game",
    "api_games.adjust",
    "api_games.clear",
    "api_games.commands",
    "api_games.end",
    "api_games.record",
    "api_games.show",
    "api_games.take_back",
    "api_games.tally",
    "cups.of_game",
    "game.save_round",
    "game.show",
    "rulebook.of_game",
    "rulebook.round_of_game",
    "standings.story",
}
"""The routes that a table's key opens, for its own game."""

_WORKING = select(GuestKey).join(Group).where(Group.deleted_at.is_(None))


def keys_to(group_id: str, role: GuestRole, subjects: Collection[str]) -> dict[str, str]:
    """By the id of the game or cup, for those that have one."""
    query = select(GuestKey).filter_by(group_id=group_id, role=role)
    found = db.session.scalars(query.where(GuestKey.subject.in_(subjects)))
    return {each.subject: each.key for each in found}


def issue(group_id: str, role: GuestRole, subjects: Collection[str]) -> None:
    """To those that have none. Call it while `writing`."""
    db.session.add_all(
        GuestKey(
            key=new_key(), group_id=group_id, role=role, subject=each, language=current_language()
        )
        for each in set(subjects) - keys_to(group_id, role, subjects).keys()
    )


def withdraw(group_id: str, role: GuestRole, subjects: Collection[str]) -> None:
    """Call it while `writing`."""
    removal = delete(GuestKey).filter_by(group_id=group_id, role=role)
    db.session.execute(removal.where(GuestKey.subject.in_(subjects)))


def change_role(group_id: str, old: GuestRole, new: GuestRole, subjects: Collection[str]) -> None:
    """The keys stay the same. Call it while `writing`."""
    change = update(GuestKey).filter_by(group_id=group_id, role=old).values(role=new)
    db.session.execute(change.where(GuestKey.subject.in_(subjects)))


def find_tables(keys: Collection[str]) -> list[GuestKey]:
    return find(keys, *TABLE_ROLES)


def find(keys: Collection[str], *roles: GuestRole) -> list[GuestKey]:
    keys = [key for key in keys if key.isascii() and key.isalnum()]
    query = _WORKING.where(GuestKey.key.in_(keys), GuestKey.role.in_(roles))
    return list(db.session.scalars(query)) if keys else []


def still_opens(group: Group | None, key: str) -> bool:
    """For a stream, which outlasts the gate's look at its key."""
    return bool(group and (role_of(group, key) or find_tables([key])))
