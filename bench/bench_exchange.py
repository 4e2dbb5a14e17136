"""Export and import of 1,000 and 10,000 games while another group keeps saving, and hard files."""

import json
import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path
from time import perf_counter, sleep

import psutil

from bench.harness import Client, demo_group, report, served
from tests.support.files import multipart, with_far_cell, with_rows

SMALL, LARGE = 1_000, 10_000


def timed(server, key, method, path, body=None, headers=None, statuses=(200,)):
    connection = HTTPConnection("127.0.0.1", server.port)
    began = perf_counter()
    connection.request(method, path, body, {"Authorization": f"Bearer {key}", **(headers or {})})
    response = connection.getresponse()
    content = response.read()
    assert response.status in statuses, content[:300]
    return perf_counter() - began, content


def with_logs(content):
    """Demo games have no log, and played ones have a line for each round."""
    group = json.loads(content)
    for game in group["games"]:
        game["log"] = [
            {
                "at": game["changed_at"],
                "before": {"rounds": {round_id: each | {"entry": None}}},
                "after": {"rounds": {round_id: each}},
                "is_undo": False,
            }
            for round_id, each in game["state"]["rounds"].items()
        ]
    return json.dumps(group).encode()


def export(group, kind):
    return timed(group.server, group.keeper_key, "GET", f"/api/groups/{group.id}/export.{kind}")


def take_in(server, content, games):
    group = server.new_group()
    path = f"/api/groups/{group.id}/import"
    seconds, answer = timed(server, group.keeper_key, "POST", path, *multipart(content))
    outcome = json.loads(answer)
    assert (outcome["added"], outcome["skipped"], outcome["warnings"]) == (games, 0, []), outcome
    return seconds, group


def round_trip(group, kind, games):
    out, content = export(group, kind)
    return out, take_in(group.server, content, games)[0]


def memory_of(process):
    """With that of the program that reads a workbook."""
    used = process.memory_info().rss
    with suppress(psutil.Error):
        # Until it has started, it shows the server's own memory.
        children = (each for each in process.children() if "-P" in each.cmdline())
        used += sum(each.memory_info().rss for each in children)
    return used


def while_saving(server, work, *arguments):
    """Also gives each save's time, and the most memory that the server held."""
    group, process = server.new_group(), psutil.Process(server.process.pid)
    client, path = Client(server, group.keeper_key), f"/api/games/{group.start()['id']}/rounds/1"
    saves, peak = [], 0
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work, *arguments)
        while not working.done():
            tricks = [len(saves) % 2, 4, 4, 5 - len(saves) % 2]
            saves.append(
                client.time("PUT", path, {"counts": {"tricks": tricks}, "replaces": len(saves)})
            )
            peak = max(peak, memory_of(process))
            sleep(0.05)
    return working.result(), saves, peak


def played_group(server, games):
    return take_in(server, with_logs(export(demo_group(server, games), "json")[1]), games)[1]


def hard_files():
    empty = '<row r="{0}"><c r="A{0}" s="0"/></row>'
    return {
        "formatted to its last row": with_rows("".join(map(empty.format, range(9, 2**20 + 1)))),
        "one far-off cell": with_far_cell("CA1000000"),
        "a 150 MB video": b"\0\0\0\x18ftypmp42".ljust(150 * 10**6, b"\x55"),
    }


def meet_hard_files(server):
    """Under a cap of 1 GB, which the server's own programs inherit."""
    group = server.new_group()
    path, folder = f"/api/groups/{group.id}/import", Path(server.data_dir)
    psutil.Process(server.process.pid).rlimit(resource.RLIMIT_DATA, (10**9, 10**9))
    for name, content in hard_files().items():
        before = sum(each.stat().st_size for each in folder.rglob("*"))
        seconds, _answer = timed(
            server, group.keeper_key, "POST", path, *multipart(content), (200, 422)
        )
        grown = sum(each.stat().st_size for each in folder.rglob("*")) - before
        report(f"{name} ({len(content) / 1e6:.1f} MB): answered", seconds, 2, "s")
        report(f"{name}: the data folder grew by", grown / 1e6, 0.5, "MB")


def restart(server):
    server.kill()
    server.start()


def run():
    with served() as server:
        meet_hard_files(server)
    with served() as server:
        seconds_in = {}
        small, large = (played_group(server, games) for games in (SMALL, LARGE))
        for kind, most_megabytes in (("json", 300), ("csv", 200), ("xlsx", 200)):
            restart(server)
            # Small on both sides of large, so that a change in the machine's load hits both.
            before = while_saving(server, round_trip, small, kind, SMALL)[0]
            (out, content), saves, peak_out = while_saving(server, export, large, kind)
            restart(server)
            (back, _group), more, peak_in = while_saving(server, take_in, server, content, LARGE)
            after = while_saving(server, round_trip, small, kind, SMALL)[0]
            seconds_in[kind] = back
            print(f"  {kind}, 10,000 games: out in {out:.1f} s, and in in {back:.1f} s")
            report(f"{kind}: out and in, against 1,000", 2 * (out + back) / sum(before + after), 12)
            if kind != "json":
                report(f"{kind}: in, against JSON", back / seconds_in["json"], 1)
            report(f"{kind}: peak memory, out", peak_out / 1e6, most_megabytes, "MB")
            report(f"{kind}: peak memory, in", peak_in / 1e6, most_megabytes, "MB")
            report(f"{kind}: another group's slowest save", max(saves + more), 10, "s")
