import re

import pytest

from tests.support import reference
from tests.support.visitors import Program


@pytest.mark.both_databases
def test_a_group_needs_no_key_to_create_and_each_key_finds_it(app):
    client = app.test_client()
    created = client.post("/api/groups", json={"name": " Hytta "})
    group = created.json
    assert (created.status_code, group["name"]) == (201, "Hytta")
    for key in (group["keeper_key"], group["viewer_key"]):
        assert re.fullmatch("[0-9a-f]{32}", key)
        own = client.get("/api/group", headers={"Authorization": f"Bearer {key}"})
        assert own.json == {name: group[name] for name in ("id", "name", "url")}
    assert client.get("/api/group").json["code"] == "unauthorized"
    assert client.post("/api/groups", json={"name": ""}).json["field"] == "name"
    assert client.post("/api/groups", data={"name": "Hytta"}).status_code == 415


def test_no_key_is_401_a_viewers_write_403_and_another_groups_game_404(app, group):
    game = group.start()
    path, body = f"/api/games/{game['id']}", {"counts": reference.ROUNDS[0]}
    answers = {
        who: [
            group.call(*request, key=key).status_code
            for request in (("GET", path), ("PUT", f"{path}/rounds/1", body))
        ]
        for who, key in {
            "unknown": "æ" * 32,
            "viewer": group.viewer_key,
            "other": Program(app).keeper_key,
        }.items()
    }
    assert answers == {"unknown": [401, 401], "viewer": [200, 403], "other": [404, 404]}
    assert group.client.get(path).headers["WWW-Authenticate"] == "Bearer"
    assert group.fetch(game) == game


def test_a_browsers_write_needs_a_token_and_is_handed_a_fresh_one(group, keeper):
    path, body = f"/api/games/{group.start()['id']}/rounds/1", {"counts": reference.ROUNDS[0]}
    refused = keeper.client.put(path, json=body, headers={"X-CSRFToken": "stale"})
    assert refused.status_code == 400
    token = refused.json["csrf_token"]
    assert keeper.client.put(path, json=body, headers={"X-CSRFToken": token}).status_code == 200


def test_other_errors_are_named_after_their_status(group):
    assert group.call("GET", "/api/nothing").json["code"] == "not_found"
    wrong_method = group.call("PATCH", "/api/groups")
    assert (wrong_method.json["code"], "POST" in wrong_method.headers["Allow"]) == (
        "method_not_allowed",
        True,
    )
    assert group.post_game(["x" * 300_000, "y"]).json["code"] == "content_too_large"
