"""What one group's long work leaves for the others. bench/bench_fairness.py times it."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from uuid import uuid4

import pytest

from scorekeeper.base import fairness
from scorekeeper.games import delivery
from tests.support import reference
from tests.support.command import eventually
from tests.support.server import Server


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(fairness, "YOUNG_SECONDS", 60)
    with ThreadPoolExecutor() as pool:
        yield pool


def a_step_of(request_or_not):
    with request_or_not():
        fairness.give_way()


def test_long_work_pauses_until_a_quick_request_is_answered(pool, monkeypatch):
    with fairness.answering_a_request():
        monkeypatch.setattr(fairness, "QUICK_SECONDS", -1)
        step = pool.submit(a_step_of, fairness.answering_a_request)
        with pytest.raises(TimeoutError):
            step.result(0.05)
    step.result(10)


@pytest.mark.parametrize("work", [fairness.answering_a_request, fairness.without_pauses])
def test_neither_a_quick_request_nor_the_holder_of_a_lock_pauses(pool, work):
    with fairness.answering_a_request():
        pool.submit(a_step_of, work).result(10)


def test_a_request_that_waits_for_the_long_work_does_not_hold_it_up(pool, monkeypatch):
    with fairness.answering_a_request():
        monkeypatch.setattr(fairness, "monotonic", lambda: time.monotonic() + 61)
        pool.submit(fairness.give_way).result(10)


def hold_up_each_command(until):
    def step_after(*arguments, work_out=delivery.step_after):
        step = work_out(*arguments)
        print("working", flush=True)
        while not Path(until).exists():
            time.sleep(0.01)
        return step

    delivery.step_after = step_after


def test_other_groups_save_while_a_new_game_with_a_new_player_is_worked_out(tmp_path, pool):
    with Server(tmp_path, prepare=partial(hold_up_each_command, tmp_path / "go on")) as server:
        slow, other = server.new_group(), server.new_group()
        newcomer = str(uuid4())
        commands = [
            {"kind": "start", "game": slow.start()["state"]},
            {"kind": "join", "player": newcomer},
        ]
        body = {
            "game": str(uuid4()),
            "people": [{"id": newcomer, "name": "Åse"}, {"id": str(uuid4()), "name": "Bjørn"}],
            "commands": [{"id": each["kind"], "command": each} for each in commands],
        }
        delivered = pool.submit(slow.call, "POST", f"/api/groups/{slow.id}/commands", body)
        eventually(lambda: "working" in server.process.stdout)
        own_save = pool.submit(slow.start)

        assert other.play(other.start(), reference.ROUNDS)["finished"]
        assert (delivered.done(), own_save.done()) == (False, False)
        (tmp_path / "go on").touch()
        assert delivered.result()["players"][-1]["name"] == "Åse"
        assert own_save.result()["players"]
