"""Saves, the game page, rival writers, and memory, beside the bare app."""

from concurrent.futures import ThreadPoolExecutor
from statistics import median

import psutil

from bench.harness import (
    Client,
    bare_server,
    corrections,
    demo_group,
    medians,
    open_stream,
    percentile,
    report,
    served,
)
from tests.support import reference

WRITERS = 8


def saves_of_whole_games(client, group, games):
    started = [group.start() for _ in range(games)]
    for game in started:
        for number, counts in enumerate(reference.ROUNDS, 1):
            yield client.time("PUT", f"/api/games/{game['id']}/rounds/{number}", {"counts": counts})


def saves_from_a_phone(client, group, games):
    for game in [group.start() for _ in range(games)]:
        state, people = (
            game["state"],
            [{"id": each["id"], "name": each["name"]} for each in game["players"]],
        )
        for round_id, counts in zip(state["order"], reference.ROUNDS, strict=True):
            entry = {
                "players": state["seats"],
                "counts": counts,
                "starter": None,
                "unchecked": False,
            }
            command = {"kind": "enter", "round": round_id, "entry": entry, "replaces": None}
            body = {
                "game": game["id"],
                "people": people,
                "commands": [{"id": round_id, "command": command}],
            }
            yield client.time("POST", f"/api/groups/{group.id}/commands", body)


def as_a_browser(server, group):
    """With the cookie and a CSRF token, which cost more to check than a bearer key."""
    client = Client(server)
    with server.open("GET", f"/join/{group.keeper_key}") as joined:
        client.headers["Cookie"] = joined.getheader("Set-Cookie").partition(";")[0]
    with server.open("GET", group.url, headers=client.headers | {"Accept-Encoding": ""}) as page:
        client.headers["Cookie"] = page.getheader("Set-Cookie").partition(";")[0]
        client.headers["X-CSRFToken"] = page.read().decode().split('data-csrf="')[1].split('"')[0]
    return client


def single_requests(server, bare):
    group = server.new_group()
    ours, theirs = as_a_browser(server, group), Client(bare)
    for what, make in (("by seat", saves_of_whole_games), ("from a phone", saves_from_a_phone)):
        saves = make(ours, group, games=70)
        save, insert = medians(saves.__next__, lambda: theirs.time("POST", "/insert"), turns=300)
        report(f"a save {what}, in bare inserts", save / insert, 3)

    games = (group.play(group.start(), reference.ROUNDS[:rounds]) for rounds in (2, 5))
    for what, game in zip(("in mid-game", "of a finished game"), games, strict=True):
        page, floor = medians(
            lambda game=game: ours.time("GET", game["url"]), lambda: theirs.time("GET", "/page")
        )
        report(f"the game page {what}, in bare pages", page / floor, 5)


def rival_writers(server):
    def write(group):
        client, saves = Client(server, group.keeper_key), corrections(group.start())
        return [client.time(*next(saves)) for _ in range(250)]

    with ThreadPoolExecutor(WRITERS) as pool:
        groups = [server.new_group() for _ in range(WRITERS)]
        times = [seconds for each in pool.map(write, groups) for seconds in each]
    report(
        "eight writers, 99th percentile in medians (no errors)",
        percentile(times, 0.99) / median(times),
        5,
    )


def memory():
    with served() as server:
        group = demo_group(server, 10_000)
        client, games = Client(server, group.keeper_key), [group.start() for _ in range(50)]
        streams = [open_stream(server, group, game) for game in games for _ in range(4)]
        for game in games:
            group.play(game, reference.ROUNDS)
            for path in (
                game["url"],
                f"{game['url']}/story",
                f"{group.url}/games",
                f"{group.url}/standings",
            ):
                client.time("GET", path)
        megabytes = psutil.Process(server.process.pid).memory_info().rss / 1e6
        report(f"memory with 10,000 games and {len(streams)} watchers", megabytes, 150, "MB")


def run():
    with served() as server, bare_server() as bare:
        single_requests(server, bare)
        rival_writers(server)
    memory()
