import os
import re
import socket
import stat
from functools import partial
from urllib.request import urlopen

import click
import pytest
import zxingcpp
from PIL import Image, ImageOps

from scorekeeper.config import StartupError
from scorekeeper.offline.pocket import write_pocket_edition
from scorekeeper.web.network import likeliest_address
from tests.support.command import Command, eventually, run
from tests.support.server import Server, next_event

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")


def keys_in(text):
    return re.findall(r"/join/([0-9a-f]{32})", text)


def test_the_first_start_makes_one_home_group_and_logs_no_key(tmp_path):
    for _ in range(2):
        with Server(tmp_path) as server:
            server.stop()
        printed = server.process.stdout + server.process.stderr
        assert f"http://127.0.0.1:{server.port}" in printed
        assert keys_in(printed) == []
    links = run("links", "--data-dir", tmp_path, PUBLIC_URL="https://kort.example/").stdout
    assert re.fullmatch(
        r"Hjemme\n( +(keeper|viewer): https://kort.example/join/\w{32}\n){2}", links
    )


def test_links_asked_for_during_the_first_start_are_those_of_the_servers_home_group(tmp_path):
    early = [Command("links", "--data-dir", tmp_path) for _ in range(3)]
    with Server(tmp_path) as server:
        assert [command.wait() for command in early] == [0, 0, 0]
        [printed] = {command.stdout for command in early}
        keeper_key, _viewer_key = keys_in(printed)
        assert server.call("GET", "/api/group", key=keeper_key)[1]["name"] == "Hjemme"


@pytest.mark.parametrize(
    "virtual",
    [
        "Hyper-V Virtual Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "VirtualBox Host-Only Ethernet Adapter",
        "bridge100",
        "docker0",
    ],
)
@pytest.mark.parametrize("real", ["Intel(R) Wi-Fi 6 AX201 160MHz", "en0", "wlan0", "br0"])
def test_the_printed_address_is_that_of_a_real_adapter(real, virtual):
    adapters = [("lo", "127.0.0.1"), (virtual, "192.168.56.1"), (real, "10.0.0.7")]
    assert likeliest_address(adapters) == "10.0.0.7"


def run_in(terminal):
    os.login_tty(os.open(terminal, os.O_RDWR))


def as_a_camera_sees(lines, ink, paper):
    """Draws a terminal's half blocks in the theme's colours, unless a line sets its own."""
    rows = []
    for line in lines:
        colours = dict(re.findall(r"\x1b\[([34])8;5;(\d+)m", line))
        front, back = ({"231": 255, "16": 0}.get(colours.get(layer)) for layer in "34")
        front, back = ink if front is None else front, paper if back is None else back
        for filled in ("█▀", "█▄"):
            rows.append([front if sign in filled else back for sign in click.unstyle(line)])
    picture = Image.frombytes("L", (len(rows[0]), len(rows)), b"".join(map(bytes, rows)))
    picture = ImageOps.expand(picture, 4, paper)
    picture = ImageOps.scale(picture, 6, Image.Resampling.NEAREST)
    return [code.text for code in zxingcpp.read_barcodes(picture, try_invert=False)]


@posix_only
def test_a_terminal_of_any_theme_gets_a_qr_code_and_closing_it_is_a_clean_stop(tmp_path):
    ours, terminal = os.openpty()
    arguments = ["serve", "--host", "127.0.0.1", "--port", "0", "--data-dir", tmp_path]
    serving = Command(*arguments, prepare=partial(run_in, os.ttyname(terminal)))
    os.set_blocking(ours, False)
    printed = bytearray()
    with os.fdopen(ours, "rb", buffering=0) as screen:
        eventually(lambda: printed.extend(screen.read() or b"") or b"Ctrl-C" in printed)
        link = re.search(r"http\S+/join/\w+", printed.decode())[0]
        urlopen(link.partition("/join")[0] + "/healthz").close()
    os.close(terminal)
    assert serving.wait() == 0
    assert list(tmp_path.glob("*-wal")) == []

    assert keys_in(link) == keys_in(run("links", "--data-dir", tmp_path).stdout)[:1]
    code = [line for line in printed.decode().splitlines() if re.search("[█▀▄]", line)]
    assert as_a_camera_sees(code, ink=0, paper=255) == [link]
    assert as_a_camera_sees(code, ink=255, paper=0) == [link]
    assert stat.S_IMODE((tmp_path / "secret_key").stat().st_mode) == 0o600


def test_demo_adds_a_group_with_that_many_finished_games(tmp_path):
    with Server(tmp_path) as server:
        [key] = keys_in(run("demo", "--games", 7, "--data-dir", tmp_path).stdout)
        group = server.call("GET", "/api/group", key=key)[1]
        games = server.call("GET", f"/api/groups/{group['id']}/games", key=key)[1]["games"]
    assert [game["finished"] for game in games] == [True] * 7


def test_the_owner_lists_and_restores_a_deleted_group(tmp_path):
    with Server(tmp_path) as server:
        group = server.new_group()
        game = group.start()
        with group.watch(game, group.viewer_key) as stream:
            assert next_event(stream) == game
            form = {"Content-Type": "application/x-www-form-urlencoded"}
            server.call(
                "POST", f"{group.url}/delete", b"name=Hytta", group.keeper_key, headers=form
            )
            assert next_event(stream) is None
        assert re.fullmatch(
            f"{group.id}  deleted .+  Hytta\n", run("undelete", "--data-dir", tmp_path).stdout
        )
        assert run("undelete", "unknown", "--data-dir", tmp_path).returncode == 1
        assert group.keeper_key in run("undelete", group.id, "--data-dir", tmp_path).stdout
        assert group.fetch(game) == game


def test_what_stops_a_start_gets_one_clear_line(tmp_path):
    (tmp_path / "file").write_text("in the way")
    (tmp_path / "scorekeeper.sqlite3").write_text("not a database" * 100)
    (tmp_path / "keyless").mkdir()
    (tmp_path / "keyless" / "secret_key").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for port_asked, folder, line in (
            (port, tmp_path / "fine", f"Port {port} is busy."),
            (0, tmp_path / "file" / "data", f"Cannot write to {tmp_path / 'file' / 'data'}"),
            (0, tmp_path, "Cannot open the database"),
            (0, tmp_path / "keyless", f"The secret key in {tmp_path / 'keyless'}"),
        ):
            failed = run("--host", "127.0.0.1", "--port", port_asked, "--data-dir", folder)
            assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
            assert failed.stderr.startswith(line)


def test_the_pocket_edition_replaces_an_earlier_one_and_no_other_site(tmp_path):
    (own_page := tmp_path / "index.html").write_text("Familiens hjemmeside")
    with pytest.raises(StartupError, match=r"index\.html is in the way"):
        write_pocket_edition(tmp_path)
    assert (list(tmp_path.iterdir()), own_page.read_text()) == ([own_page], "Familiens hjemmeside")
    with pytest.raises(StartupError, match="Cannot write"):
        write_pocket_edition(own_page / "kort")
    for _ in range(2):
        write_pocket_edition(tmp_path / "kort")
