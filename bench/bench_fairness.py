"""One group's saves, while another group has the server do the longest things that it can."""

import json
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from time import sleep
from uuid import uuid4

from bench.harness import Client, corrections, demo_group, percentile, report, served

GAMES = 10_000
AIM = 10
SAVES_BESIDE_EACH = 100


def rearrangements(group, *, in_a_new_game=False):
    """A hundred commands in one request, which turn the seats of a table of eight."""
    names = ["Kari", "Per", "Ola", "Liv", "Åse", "Bjørn", "Eva", "Nils"]
    game = group.start(names, rules={"preset": "sjukamp"})
    seats, people = game["state"]["seats"], game["players"]

    def send():
        turned = [seats[turn % 8 :] + seats[: turn % 8] for turn in range(1, 101)]
        commands = [{"kind": "rearrange", "seats": each} for each in turned]
        if in_a_new_game:
            commands[0] = {"kind": "start", "game": game["state"]}
        delivery = {
            "game": str(uuid4()) if in_a_new_game else game["id"],
            "people": [{"id": each["id"], "name": each["name"]} for each in people],
            "commands": [{"id": uuid4().hex, "command": each} for each in commands],
        }
        if in_a_new_game:
            delivery["people"].append({"id": str(uuid4()), "name": uuid4().hex})
        group.call("POST", f"/api/groups/{group.id}/commands", delivery)

    return send


def rearrangements_of_new_games(group):
    return rearrangements(group, in_a_new_game=True)


def imports(group):
    export = group.server.call("GET", f"/api/groups/{group.id}/export.csv", key=group.keeper_key)[1]

    def send():
        status, answer = group.server.new_group().send_file(export)
        assert (status, answer.get("added")) == (200, GAMES), answer

    return send


def merges(group):
    """Of whoever has played most, into a newcomer."""

    def send():
        players = group.call("GET", f"/api/groups/{group.id}/stats")["players"]
        veteran = max(players, key=lambda player: player["games"])
        newcomer = group.start([uuid4().hex, uuid4().hex])["players"][0]
        return lambda: _post_form(
            group, f"{group.url}/players/{veteran['id']}/merge", f"into={newcomer['id']}"
        )

    return send


def _post_form(group, path, fields):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert group.server.call("POST", path, fields, group.keeper_key, headers=form)[0] == 303


def first_standings(group):
    def restart():
        group.server.stop()
        group.server.start()
        return lambda: group.call("GET", f"{group.url}/standings")

    return restart


def fifteen_at_once(server, *request):
    def send():
        with ThreadPoolExecutor(15) as pool:
            statuses = set(pool.map(lambda _: server.call(*request)[0], range(15)))
        assert statuses <= {200, 422, 503}

    return send


def saves_beside(server, what, prepare):
    """`prepare` gives the job. Quiet saves are timed just before each run of it."""
    group, quiet, beside = server.new_group(), [], []
    saves = corrections(group.start())
    with ThreadPoolExecutor(1) as pool:
        while len(beside) < SAVES_BESIDE_EACH:
            job, client = prepare(), Client(server, group.keeper_key)
            quiet += [client.time(*next(saves)) for _ in range(20)][5:]
            running = pool.submit(job)
            while not running.done():
                beside.append(client.time(*next(saves)))
                # With no gap, nearly all saves would fall between the job's long steps.
                sleep(0.02)
            running.result()
    report(
        f"a save beside {what}: p95 in quiet saves", percentile(beside, 0.95) / median(quiet), AIM
    )
    print(f"    the slowest of {len(beside)}: {max(beside) / median(quiet):.0f} quiet saves")


def run():
    with served() as server:
        server.patience = 900
        busy = demo_group(server, GAMES)
        accents = json.dumps({"name": "a" + "\u0301\u0316" * 30_000}, ensure_ascii=False).encode()
        export = ("GET", f"/api/groups/{busy.id}/export.xlsx", None, busy.keeper_key)
        jobs = {
            "an import of 10,000 games": imports(busy),
            "100 rearrangements": rearrangements(busy),
            "a new game and 99 more": rearrangements_of_new_games(busy),
            "15 xlsx exports": fifteen_at_once(server, *export),
            "15 names of 60,000 accents": fifteen_at_once(server, "POST", "/api/groups", accents),
        }
        for what, job in jobs.items():
            saves_beside(server, what, lambda job=job: job)
        saves_beside(server, "a merge in 10,000 games", merges(busy))
        saves_beside(server, "the first standings of 10,000", first_standings(busy))
