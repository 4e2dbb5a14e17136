"""The service workers of earlier releases, on today's server."""

import json
import lzma
import tarfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support import reference
from tests.support.command import eventually
from tests.support.server import ROOT, Server


@contextmanager
def host(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def until(page, question):
    """Asks from outside, since the page's policy forbids the script that would ask from within."""
    eventually(lambda: page.evaluate(question))


def as_released(answers):
    """Stands in for that release's server, with all that its worker fetched and kept."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            answer = answers.get(self.path, {"type": "text/html", "text": ""})
            self.send_response(200)
            self.send_header("Content-Type", answer["type"])
            self.end_headers()
            self.wfile.write(answer["text"].encode())

    return Handler


INSTALL = """async ([script, group, stored]) => {
    Object.assign(localStorage, stored);
    await navigator.serviceWorker.register(script);
    // The first release's worker kept a group's pages when it was told to.
    (await navigator.serviceWorker.ready).active.postMessage({ keep: group });
}"""
KEPT_FILES = """async () => {
    const kept = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
    return (await Promise.all(kept)).flat().map(({ url }) => url.slice(location.origin.length));
}"""


@pytest.mark.parametrize(
    ("release", "opened", "rematch_totals"),
    [
        # The first is an address that is gone, at which a tab may have been left.
        ("bef41a4", "/groups/{id}/offline", [1, 2, 3, 7]),
        ("f87f2c7", "/groups/{id}", [7, 15, 3, 17]),
    ],
)
def test_a_phone_with_an_earlier_worker_delivers_what_waits_and_gets_todays(
    new_phone, tmp_path, release, opened, rematch_totals
):
    folder = ROOT / "tests/released" / release
    answers = json.loads(lzma.decompress((folder / "installed.json.xz").read_bytes()))
    group = json.loads((folder / "answers.json").read_bytes())["group"]
    stored = json.loads((folder / "phone.json").read_bytes())
    script, *_, last_file = answers
    with host(as_released(answers)) as port:
        phone = new_phone(port=port, secure=True).open("/healthz")
        phone.page.evaluate(INSTALL, [script, group["id"], stored])
        eventually(lambda: last_file in phone.page.evaluate(KEPT_FILES))

    with tarfile.open(folder / "data.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    server = Server(tmp_path)
    server.port = port
    with server:
        # Gives the browser its cookie without opening a page.
        phone.context.request.get(f"/join/{group['key']}", max_redirects=0)
        page = phone.open(opened.format(**group)).page
        until(page, "Object.keys(localStorage).every((key) => !/kamp.1|waiting/.test(key))")
        games = server.call("GET", f"/api/groups/{group['id']}/games", key=group["key"])[1]["games"]
        waiting = {json.loads(text)["game"] for key, text in stored.items() if "waiting" in key}
        delivered = [game["totals"] for game in games if game["id"] in waiting]
        assert sorted(delivered) == sorted([reference.TOTALS, rematch_totals])
        eventually(lambda: last_file not in page.evaluate(KEPT_FILES))
        expect(phone.open(f"/groups/{group['id']}").page.get_by_text("Kari").first).to_be_visible()
        until(page, f"localStorage.getItem('5-kamp.2.group.{group['id']}')")
    page.reload()
    expect(page.get_by_text("Kari").first).to_be_visible()
