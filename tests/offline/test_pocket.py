"""The edition that needs no server, from a subfolder of a plain file server."""

import json
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support import audit, command, reference
from tests.support.server import ROOT

START = "/familien/kort/"
RELEASED = ROOT / "tests/released/f87f2c7"


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class TidyAddresses(Files):
    """As many hosts do, it redirects index.html to its folder, and en.html to en."""

    def do_GET(self):
        if self.path.endswith(".html"):
            self.send_response(308)
            self.send_header("Location", self.path.removesuffix(".html").removesuffix("index"))
            return self.end_headers()
        if Path(self.translate_path(f"{self.path}.html")).exists():
            self.path += ".html"
        return super().do_GET()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    command.run("pocket", f"{folder}{START}").check_returncode()
    return folder


@contextmanager
def file_server(folder, handler=Files):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        server.socket.listen(128)
        Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def test_it_is_installed_and_played_with_the_host_gone_and_its_games_move_to_a_server(
    new_phone, whole_browser, group, site
):
    with file_server(site, TidyAddresses) as port:
        phone = new_phone(port=port, browser=whole_browser, secure=True).open(f"{START}index.html")
        phone.page.set_viewport_size({"width": 375, "height": 553})
        start = phone.settle().button("Start the game").bounding_box()
        assert start["y"] + start["height"] <= phone.tab("Games").bounding_box()["y"]
        assert phone.wait_for_worker().obstacles_to_installing() == []

    phone.reopen(f"{START}index.html").start_game()
    asked = []
    phone.page.on("request", lambda request: asked.append(request.url))
    phone.play()
    assert [url for url in asked if "/api/" in url] == []
    reminder = phone.page.get_by_text("This phone holds the only copy of 1 game.")
    expect(reminder).to_be_visible()
    with phone.page.expect_download() as saved:
        phone.tap("Save a copy")
    expect(reminder).to_have_count(0)

    phone.menu("More", "Norsk")
    expect(phone.button("Omkamp")).to_be_visible()
    expect(phone.reopen(START).tab("Tabell")).to_be_visible()
    expect(phone.reopen(f"{START}en.html").tab("Standings")).to_be_visible()
    phone.reopen(f"{START}en").touch(phone.tab("Standings"))
    expect(phone.page.locator("main")).to_contain_text("Kari")

    content = saved.value.path().read_bytes()
    assert [group.take_in(content)["added"] for _ in range(2)] == [1, 0]
    assert [game["totals"] for game in group.games()] == [reference.TOTALS]


def test_what_the_last_release_stored_and_saved_opens_whole(new_phone, site):
    stored = json.loads((RELEASED / "pocket.json").read_bytes())
    in_subfolder = {
        key.replace("kamp.2.", f"kamp.2{START[:-1]}."): value for key, value in stored.items()
    }
    with file_server(site) as port:
        phone = new_phone(port=port).open("/")
        phone.page.evaluate("(stored) => Object.assign(localStorage, stored)", in_subfolder)
        phone.open(START)
        expect(phone.page.locator(".game-card .scores")).to_have_text(
            ["Kari7Per15Ola3Liv17", "Kari5wonPer19Ola10Liv12"]
        )
        phone.touch(phone.link("Continue"))
        phone.expect_passes([1, 0, 0, 2])

        phone.page.evaluate("localStorage.clear()")
        phone.reopen(f"{START}#/groups/pocket/more")
        for said in ("2 games were added", "0 games were added"):
            phone.page.locator("#copy").set_input_files(RELEASED / "pocket-copy.json")
            expect(phone.page.get_by_role("dialog")).to_contain_text(said)
            phone.pick("Close")
        faults = audit.faults_in_both_themes(phone.page)
        phone.touch(phone.tab("Standings"))
        expect(phone.page.locator("main")).to_contain_text("Kari")
        assert faults + audit.faults_in_both_themes(phone.page) == []
