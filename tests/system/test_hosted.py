"""Behind the proxy of deploy/nginx.conf, and on a server whose database is in trouble."""

import sqlite3
import subprocess
from contextlib import closing

from playwright.sync_api import expect

from tests.support import reference
from tests.support.needs import require
from tests.support.postgres import free_port, listening
from tests.support.programs import installed
from tests.support.server import ROOT, Server


def nginx(folder, upstream):
    program, port = require(installed("nginx"), "nginx"), free_port()
    certificate = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(["openssl", *certificate.split()], cwd=folder, check=True, capture_output=True)
    recipe = (
        (ROOT / "deploy/nginx.conf")
        .read_text()
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("/etc/letsencrypt/live/example.org", str(folder))
        .replace(":5555", f":{upstream}")
    )
    temporary = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; error_log error.log; events {}"
        f"http {{ access_log access.log; {temporary}\n{recipe} }}"
    )
    return listening([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"], port)


def test_https_a_prefix_cookies_streams_and_the_worker_all_work_through_nginx(new_phone, tmp_path):
    with Server(tmp_path / "data", PROXIES=1) as server, nginx(tmp_path, server.port) as port:
        site, group = f"https://127.0.0.1:{port}/kort", server.new_group()
        keeper, watcher = (
            new_phone().open(f"{site}/join/{key}") for key in (group.keeper_key, group.viewer_key)
        )
        assert [(cookie["secure"], cookie["path"]) for cookie in keeper.context.cookies()] == [
            (True, "/kort")
        ]
        keeper.open(f"{site}{group.url}/share/viewer")
        assert f"{site}/join/{group.viewer_key}" in keeper.page.content()

        book = b"Dato,Kari,Per,Ola,Liv\n2025-12-24,5,19,10,12\n" + (b" " * 1000 + b"\n") * 2000
        keeper.open(f"{site}{group.url}/exchange").page.locator("[type=file]").set_input_files(
            {"name": "book.csv", "mimeType": "text/csv", "buffer": book}
        )
        keeper.page.locator("form:has([type=file]) button").tap()
        expect(keeper.button("Import")).to_be_visible()

        keeper.open(f"{site}{group.url}/new").start_game()
        keeper.expect_round("Pass")
        keeper.expect_saved()
        watcher.page.route("**/api/games/*", lambda route: route.abort())  # No polling.
        watcher.open(keeper.page.url)
        keeper.enter(reference.ROUNDS[0])
        watcher.expect_totals([3, 4, 5, 1])

        keeper.wait_until("() => navigator.serviceWorker.controller !== null")
        server.kill()
        keeper.reopen(keeper.page.url).enter(reference.ROUNDS[1])
        keeper.expect_status("On this phone only")
        assert new_phone().page.goto(f"{site}/join/{group.keeper_key}").status == 502
        server.start()
        watcher.expect_totals([5, 9, 5, 7])

    logs = (tmp_path / "access.log").read_text() + (tmp_path / "error.log").read_text()
    assert f"/kort{group.url}" in logs
    assert [key for key in (group.keeper_key, group.viewer_key) if key in logs] == []


def test_forwarded_headers_are_ignored_unless_the_setting_trusts_them(server, group):
    claims = {
        "X-Forwarded-Proto": "https",
        "X-Forwarded-Host": "elsewhere.example",
        "X-Forwarded-Prefix": "/x",
    }
    with server.open("GET", f"/join/{group.viewer_key}", headers=claims) as joined:
        assert (joined.getheader("Location"), "Secure" in joined.getheader("Set-Cookie")) == (
            group.url,
            False,
        )


def test_while_the_database_is_locked_a_save_is_told_to_try_again(tmp_path):
    impatient = f"sqlite:///{tmp_path / 'scorekeeper.sqlite3'}?timeout=0.2"
    with Server(tmp_path, DATABASE_URL=impatient) as server:
        group = server.new_group()
        game = group.start()
        save = ("PUT", f"/api/games/{game['id']}/rounds/1", {"counts": reference.ROUNDS[0]})
        with closing(sqlite3.connect(tmp_path / "scorekeeper.sqlite3")) as intruder:
            intruder.execute("BEGIN IMMEDIATE")
            with server.open(*save, group.keeper_key) as refused:
                assert (refused.status, refused.getheader("Retry-After")) == (503, "5")
        assert group.call(*save)["totals"] == [3, 4, 5, 1]
