from typing import Literal
from uuid import UUID

from flask import Blueprint, current_app, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select
from typing_extensions import TypedDict

from scorekeeper.base.database import db
from scorekeeper.base.file_guard import file_guard_of
from scorekeeper.groups import gate
from scorekeeper.groups.actions import create_group
from scorekeeper.groups.tables import Group
from scorekeeper.web import limits
from scorekeeper.web.bodies import Body
from scorekeeper.web.described import Described

blueprint = Blueprint("api_groups", __name__)


class NewGroup(Body):
    name: str
    request_id: UUID | None = None


class Health(TypedDict):
    status: Literal["ok"]


class GroupJson(TypedDict):
    id: str
    name: str
    url: str


class GroupWithKeys(GroupJson):
    keeper_key: str
    viewer_key: str


@blueprint.get("/healthz")
@gate.open_to_all
@Described(Health)
def health() -> ResponseReturnValue:
    """Whether the database is sound, and has room."""
    if guard := file_guard_of(current_app):
        guard.require_healthy()
    db.session.execute(select(Group.id).limit(1))
    return {"status": "ok"}


@blueprint.post("/api/groups")
@gate.open_to_all
@gate.without_cookie
@Described(GroupWithKeys, body=NewGroup, statuses=(201,))
def create() -> ResponseReturnValue:
    """Start a group."""
    limits.allow_new_group()
    body = NewGroup.of_request()
    group = create_group(body.name, request_id=body.request_id.hex if body.request_id else None)
    keys = {"keeper_key": group.keeper_key, "viewer_key": group.viewer_key}
    return {**_group_json(group), **keys}, 201


@blueprint.get("/api/group")
@gate.for_any_group
@Described(GroupJson)
def own_group() -> ResponseReturnValue:
    """The group that the key opens."""
    joined = gate.joined_groups()
    if not joined:
        raise gate.no_key()
    return _group_json(joined[0].group)


def _group_json(group: Group) -> GroupJson:
    return {
        "id": group.id,
        "name": group.name,
        "url": url_for("group_home.show", group_id=group.id),
    }
