"""A Raspberry Pi has no clock of its own, and may wake up in any year."""

import time

import pytest

from scorekeeper.web import limits
from tests.support import reference
from tests.support.visitors import Program, Visitor

YEAR = 365 * 86_400


@pytest.fixture
def step_the_clock(monkeypatch):
    def step(seconds):
        true_time = time.time
        for module in (time, limits):
            monkeypatch.setattr(module, "time", lambda: true_time() + seconds)

    return step


@pytest.mark.parametrize("seconds", [-60, -30 * YEAR, 30 * YEAR])
def test_a_phone_keeps_its_groups_and_its_open_page(group, keeper, step_the_clock, seconds):
    settings = f"{group.url}/settings"
    [(action, fields), *_] = keeper.get(settings).forms()
    step_the_clock(seconds)
    assert keeper.get(settings).status == 200
    assert keeper.client.post(action, data=fields).status_code == 303


def test_the_browser_is_told_how_long_the_cookie_lasts_and_not_only_until_when(app, group):
    joined = Visitor(app).client.get(f"/join/{group.keeper_key}")
    assert f"Max-Age={400 * 86_400};" in joined.headers["Set-Cookie"]


def test_a_limit_does_not_last_until_the_clock_has_caught_up(own_app, step_the_clock, monkeypatch):
    monkeypatch.setattr(limits, "WRITES", (4, 60))
    group = Program(own_app)
    game = group.start()
    step_the_clock(-YEAR)
    assert group.play(game, reference.ROUNDS)["finished"]


def test_another_server_at_the_same_host_leaves_a_phone_its_groups(app, own_app, group, keeper):
    """As on another port, or after a start with the wrong data folder."""
    elsewhere = Program(own_app)
    keeper.client.application = own_app
    assert keeper.get(f"/join/{elsewhere.keeper_key}").path == elsewhere.url
    for server, own_group in ((app, group), (own_app, elsewhere)):
        keeper.client.application = server
        assert keeper.get(own_group.url).status == 200
