from typing import Any

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from scorekeeper.api.bodies import Body
from scorekeeper.store.database import db
from scorekeeper.store.groups import create_group
from scorekeeper.store.tables import Group
from scorekeeper.web import access, limits

blueprint = Blueprint("api_groups", __name__)


class NewGroup(Body):
    name: str


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    db.session.execute(select(Group.id).limit(1))
    return {"status": "ok"}


@blueprint.post("/api/groups")
@access.without_cookie
def create() -> ResponseReturnValue:
    limits.allow_new_group()
    group = create_group(NewGroup.of_request().name)
    keys = {"keeper_key": group.keeper_key, "viewer_key": group.viewer_key}
    return _group_json(group) | keys, 201


@blueprint.get("/api/group")
def own_group() -> ResponseReturnValue:
    joined = access.joined_groups()
    if not joined:
        raise access.no_key()
    return _group_json(joined[0].group)


def _group_json(group: Group) -> dict[str, Any]:
    return {"id": group.id, "name": group.name, "url": url_for("group.show", group_id=group.id)}
