from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from time import sleep

import pytest
from sqlalchemy import update

from scorekeeper.base.database import db, now, writing
from scorekeeper.groups import actions as deletion
from scorekeeper.groups import players
from scorekeeper.groups.tables import Group
from scorekeeper.web import limits
from tests.support import reference
from tests.support.routes import Furnished, everything_stored
from tests.support.visitors import Program, Visitor


def new_group(client, address="127.0.0.1"):
    return client.post("/api/groups", json={"name": "Hytta"}, environ_base={"REMOTE_ADDR": address})


def test_new_groups_are_limited_for_each_address(app, keeper):
    client = app.test_client()
    # The keeper's group was the first.
    answers = [new_group(client) for _ in range(30)]
    assert [answer.status_code for answer in answers] == [201] * 29 + [429]
    assert (answers[-1].json["code"], 0 < int(answers[-1].headers["Retry-After"]) <= 3600) == (
        "too_many_requests",
        True,
    )
    assert (
        "Too many new groups" in keeper.get("/groups").submit("Start a group", {"name": "X"}).text
    )
    assert new_group(client, "127.0.0.2").status_code == 201
    app.config["RATELIMIT_ENABLED"] = False
    assert new_group(client).status_code == 201


def test_a_setting_closes_the_creation_of_groups(app, keeper):
    open_form = keeper.get("/groups")
    app.config["NEW_GROUPS"] = False
    assert "Start a group" not in keeper.get("/groups").text
    assert open_form.submit("Start a group", {"name": "Hytta"}).status == 403
    assert new_group(app.test_client()).json["code"] == "forbidden"


def test_wrong_keys_are_cut_off_but_never_lock_out_a_valid_one(app, group):
    old_link = "f" * 32
    answers = [
        group.call("GET", "/api/group", key=key).status_code
        for key in (old_link, *map(str, range(50)))
    ]
    assert answers == [401] * 50 + [429]
    assert Visitor(app).get(f"/join/{'e' * 32}").status == 429
    assert group.call("GET", "/api/group", key=old_link).status_code == 401
    assert group.start()["players"]
    assert Visitor(app, group.viewer_key).get(group.url).status == 200


def test_writes_are_limited_for_each_group_and_reading_goes_on(app, group, monkeypatch):
    assert limits.WRITES == (1000, 60)
    monkeypatch.setattr(limits, "WRITES", (6, 60))
    game = group.play(group.start(), reference.ROUNDS)
    assert (group.post_game().status_code, group.fetch(game)) == (429, game)
    assert Program(app).post_game().status_code == 201


def test_a_group_has_a_limited_number_of_players(group, monkeypatch):
    monkeypatch.setattr(players, "MAX_PLAYERS_IN_GROUP", 10)
    for first in (0, 5):
        group.start([f"Spiller {number}" for number in range(first, first + 5)])
    refused = group.post_game(["Spiller 1", "Kari"])
    assert (
        refused.status_code,
        "at most 10 players" in refused.json["detail"],
    ) == (422, True)
    assert group.post_game(["Spiller 1", "Spiller 2"]).status_code == 201


@pytest.mark.parametrize(("days", "restorable"), [(29, True), (31, False)])
def test_a_deleted_group_can_be_restored_for_30_days_and_is_then_gone(app, days, restorable):
    Furnished(app, "Byen")
    others = everything_stored(app)
    world = Furnished(app)
    form = world.keeper.get(f"{world.url}/delete")
    assert form.submit("Delete the group", {"name": "Byen"}).status == 422
    assert "Hytta is deleted" in form.submit("Delete the group", {"name": "hytta "}).text
    assert Visitor(app).get(f"/join/{world.viewer_key}").status == 401
    assert world.call("GET", f"/api/games/{world.game['id']}").status_code == 401

    with app.app_context():
        with writing():
            then = now() - timedelta(days=days)
            db.session.execute(update(Group).where(Group.id == world.id).values(deleted_at=then))
        deletion.purge_expired()
        assert bool(deletion.restore_group(world.id)) == restorable
    if restorable:
        assert world.fetch(world.game) == world.game
    else:
        assert everything_stored(app) == others


def test_requests_are_counted_one_at_a_time(own_app, monkeypatch):
    storage, inside, most = own_app.extensions["limits"].storage, [], []
    count = storage.incr

    def count_slowly(*arguments, **options):
        inside.append(True)
        sleep(0.05)
        most.append(len(inside))
        inside.pop()
        return count(*arguments, **options)

    monkeypatch.setattr(storage, "incr", count_slowly)
    with ThreadPoolExecutor(3) as pool:
        assert len({each.id for each in pool.map(Program, [own_app] * 3)}) == 3
    assert most == [1, 1, 1]
