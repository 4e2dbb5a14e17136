"""deploy/, as far as it goes without systemd, Docker and a public name."""

import json
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
import tomllib
from contextlib import contextmanager, suppress
from http.client import HTTPSConnection

import pytest
from packaging.requirements import Requirement

from tests.support import reference
from tests.support.command import clean_environment, eventually
from tests.support.needs import require
from tests.support.postgres import free_port, listening
from tests.support.programs import installed
from tests.support.server import ROOT, Server, next_event

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it is for Debian")

# In place of the programs that would change this machine.
STAND_INS = {
    **dict.fromkeys(("apt-get", "systemctl", "python3", "opt/scorekeeper/bin/pip"), "true"),
    "id": "echo 0",
    "dpkg": 'grep -q Debian "$ROOT/etc/caddy/Caddyfile" || echo "??5?????? c Caddyfile"',
    "usr/bin/setpriv": 'shift 5; exec "$@"',
    "opt/scorekeeper/bin/scorekeeper": f'exec {shlex.quote(sys.executable)} -m scorekeeper "$@"',
}


@pytest.fixture
def install(tmp_path):
    """Runs install.sh with every system path moved into `tmp_path`."""
    for folder in ("deploy", "etc/caddy", "etc/systemd/system", "usr/local/bin"):
        (tmp_path / folder).mkdir(parents=True)
    for file in (ROOT / "deploy").iterdir():
        moved = re.sub(r"(?<![\w/])(?=/(etc|opt|usr|var)/)", str(tmp_path), file.read_text())
        (tmp_path / "deploy" / file.name).write_text(moved)
    for name, script in STAND_INS.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "etc/caddy/Caddyfile").write_text("# As Debian ships it")
    environment = clean_environment() | {"PATH": f"{tmp_path}:{os.defpath}", "ROOT": tmp_path}
    return lambda domain="": subprocess.run(
        ["sh", tmp_path / "deploy/install.sh", domain],
        env=environment,
        capture_output=True,
        text=True,
    )


@contextmanager
def caddy(folder, port, upstream):
    """For `localhost` it makes a certificate itself, and asks nobody."""
    local = f"admin off\nskip_install_trust\nauto_https disable_redirects\nhttps_port {port}\n"
    recipe = (folder / "etc/caddy/Caddyfile").read_text()
    (folder / "Caddyfile").write_text(
        recipe.replace("{\n", f"{{\n{local}default_bind 127.0.0.1\n", 1)
    )
    environment = {"HOME": str(folder), "APP": f"127.0.0.1:{upstream}"}
    command = [require(installed("caddy"), "Caddy"), "run"]
    with (
        (folder / "log").open("w") as log,
        listening(command, port, cwd=folder, env=environment, stderr=log),
    ):
        yield


def test_one_command_gives_https_with_live_streams_and_no_key_in_a_log(install, tmp_path):
    (tmp_path / "etc/scorekeeper.env").write_text("SCOREKEEPER_NEW_GROUPS=false")
    done, port = install("localhost"), free_port()
    assert done.returncode == 0, done.stderr
    key = re.search(r"keeper: https://localhost/join/(\w+)", done.stdout)[1]
    settings = dict(
        re.findall(r"SCOREKEEPER_(\w+)=(.*)", (tmp_path / "etc/scorekeeper.env").read_text())
    )
    assert settings["NEW_GROUPS"] == "false"

    def ask(method, path, body=None, **headers):
        authority = tmp_path / ".local/share/caddy/pki/authorities/local/root.crt"
        trust = ssl.create_default_context(cafile=authority)
        connection = HTTPSConnection("localhost", port, timeout=10, context=trust)
        connection.sock = trust.wrap_socket(
            socket.create_connection(("127.0.0.1", port), 10), server_hostname="localhost"
        )
        headers |= {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        connection.request(method, path, body and json.dumps(body), headers)
        return connection.getresponse()

    server = Server(tmp_path / "var/lib/scorekeeper", **settings)
    server.port = free_port()
    with server, caddy(tmp_path, port, server.port):
        joined = eventually(
            lambda: unless_early(ask, "GET", f"/join/{key}", **{"X-Forwarded-Prefix": "/x"})
        )
        assert "Secure" in joined.getheader("Set-Cookie")
        assert joined.getheader("Location").startswith("/groups/")
        games = f"/api{joined.getheader('Location')}/games"
        game = json.load(ask("POST", games, {"players": reference.NAMES}))
        with ask("GET", f"/api/games/{game['id']}/events", **{"Accept-Encoding": "gzip"}) as stream:
            assert next_event(stream) == game
            saved = ask("PUT", f"/api/games/{game['id']}/rounds/1", {"counts": reference.ROUNDS[0]})
            assert next_event(stream) == json.load(saved)
            server.kill()
        assert ask("GET", f"/join/{key}", Referer=f"https://localhost/join/{key}").status == 502
        eventually(lambda: '"status":502' in (tmp_path / "log").read_text())
    assert key not in (tmp_path / "log").read_text() + server.process.stdout + server.process.stderr


def unless_early(ask, *request, **headers):
    """Caddy listens before it has its certificate."""
    with suppress(FileNotFoundError, ssl.SSLError):
        return ask(*request, **headers)


def test_a_mistyped_name_or_a_caddyfile_of_the_owners_stops_the_install(install, tmp_path):
    (caddyfile := tmp_path / "etc/caddy/Caddyfile").write_text("blog.example.net")
    for domain, remedy in (("https://localhost/", "only the domain name"), ("localhost", "edited")):
        stopped = install(domain)
        assert (stopped.returncode, remedy in stopped.stderr) == (1, True)
    assert caddyfile.read_text() == "blog.example.net"


@pytest.mark.parametrize(
    ("shipped", "edited"),
    [
        ("$SERVE_OPTIONS", "--host 127.0.0.1"),
        ("Restart=always", "Restart=always\nEnvironment=SCOREKEEPER_NEW_GROUPS=false"),
    ],
)
def test_an_upgrade_stops_rather_than_drop_what_was_added_to_the_unit(
    install, tmp_path, shipped, edited
):
    unit = tmp_path / "etc/systemd/system/scorekeeper.service"
    by_hand = (tmp_path / "deploy/scorekeeper.service").read_text().replace(shipped, edited)
    unit.write_text(by_hand)
    stopped = install()
    assert (stopped.returncode, edited.splitlines()[-1] in stopped.stderr) == (1, True)
    assert unit.read_text() == by_hand


def test_an_upgrade_replaces_a_unit_that_nobody_has_edited(install, tmp_path):
    (tmp_path / "opt/scorekeeper/bin/scorekeeper").write_text("#!/bin/sh\n")
    assert install().returncode == 0
    new = tmp_path / "deploy/scorekeeper.service"
    new.write_text(new.read_text().replace("RestartSec=2", "RestartSec=3"))
    assert install().returncode == 0
    assert (tmp_path / "etc/systemd/system/scorekeeper.service").read_text() == new.read_text()


@pytest.mark.parametrize(
    ("settings", "port", "folder"),
    [
        ("SERVE_OPTIONS=--host 127.0.0.1 --port 8000", " --port 8000", "var/lib/scorekeeper"),
        ("SERVE_OPTIONS=--port=8000 --data-dir {root}/mnt", " --port 8000", "mnt"),
        # The unit's own flag wins over this.
        ("SCOREKEEPER_DATA_DIR={root}/mnt", "", "var/lib/scorekeeper"),
    ],
)
def test_the_command_has_the_services_port_and_folder(install, tmp_path, settings, port, folder):
    (tmp_path / "etc/scorekeeper.env").write_text(settings.format(root=tmp_path))
    program = tmp_path / "opt/scorekeeper/bin/scorekeeper"
    program.write_text('#!/bin/sh\necho "$* in $SCOREKEEPER_DATA_DIR"')
    assert install().stdout == f"links{port} in {tmp_path / folder}\n"


def test_https_is_not_set_up_in_front_of_a_port_that_stays_open(install, tmp_path):
    (tmp_path / "etc/scorekeeper.env").write_text("SERVE_OPTIONS=--port 5555\n")
    stopped = install("localhost")
    assert (stopped.returncode, "Add --host 127.0.0.1" in stopped.stderr) == (1, True)


@pytest.mark.parametrize(("machine", "has_wheel"), [("armv7l", False), ("aarch64", True)])
def test_the_binary_driver_is_asked_for_only_where_it_exists(machine, has_wheel):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = {
        extra
        for each in map(Requirement, project["optional-dependencies"]["postgres"])
        if not each.marker or each.marker.evaluate({"platform_machine": machine})
        for extra in each.extras
    }
    assert ("binary" in extras) == has_wheel


def test_what_the_dockerfile_copies_makes_a_wheel_that_runs_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    source.mkdir()
    for line in re.findall(r"(?m)^COPY (\w.+)", (ROOT / "deploy/Dockerfile").read_text()):
        *copied, target = line.split()
        for name in copied:
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(
                ROOT / name, source / target
            )
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", site, source],
        check=True,
    )
    # The wheel's own entry point, with its files ahead of the checkout's.
    launch = (
        f"import sys; sys.path.insert(0, {str(site)!r}); import scorekeeper.config as c;"
        f"assert c.RESOURCES.is_relative_to({str(site)!r}); from importlib.metadata import *;"
        "entry_points(group='console_scripts')['scorekeeper'].load()()"
    )
    with Server(tmp_path / "data", command=[sys.executable, "-c", launch], cwd=tmp_path) as server:
        group = server.new_group()
        assert group.play(group.start(), reference.ROUNDS)["totals"] == reference.TOTALS
        with server.open("GET", "/", headers={"Accept-Language": "nb"}) as front:
            page = front.read().decode()
        assert "Start spillet" in page
        assert b"@layer" in server.call("GET", re.search(r'"([^"]+/core\.css)"', page)[1])[1]
