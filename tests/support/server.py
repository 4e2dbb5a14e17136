"""The real server in a process of its own, and a client for its API."""

import json
import re
import signal
import sys
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

from tests.support.command import Command, eventually

ROOT = Path(__file__).parents[2]


class Server:
    patience = 30
    """Seconds to wait for an answer."""

    def __init__(self, data_dir, *, command=None, **options):
        self.data_dir, self.command, self.options, self.port = data_dir, command, options, 0
        options.setdefault("cwd", ROOT)

    def start(self):
        arguments = ["--host", "127.0.0.1", "--port", self.port, "--data-dir", self.data_dir]
        self.process = process = Command(*arguments, program=self.command, **self.options)
        eventually(lambda: "\n" in process.stdout or process.poll() is not None)
        assert process.poll() is None, process.stderr
        self.port = self.port or int(re.search(r":(\d+)\n", process.stdout)[1])
        assert self.call("GET", "/healthz")[0] == 200
        return self

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        assert self.process.wait() == 0

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
        # For pytest to show, if the test failed.
        sys.stderr.write(self.process.stderr)

    def open(self, method, path, body=None, key=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=self.patience)
        headers = {"Content-Type": "application/json", "Connection": "close", **(headers or {})}
        headers |= {"Authorization": f"Bearer {key}"} if key else {}
        payload = json.dumps(body) if isinstance(body, dict | list) else body
        connection.request(method, path, payload, headers)
        return connection.getresponse()

    def call(self, *request, **options):
        with self.open(*request, **options) as response:
            is_json = "json" in response.headers.get("Content-Type", "")
            return response.status, json.load(response) if is_json else response.read()

    def new_group(self, name="Hytta"):
        return RemoteGroup(self, **self.call("POST", "/api/groups", {"name": name})[1])


@dataclass
class RemoteGroup:
    server: Server
    id: str
    name: str
    url: str
    keeper_key: str
    viewer_key: str

    def call(self, method, path, body=None):
        status, answer = self.server.call(method, path, body, self.keeper_key)
        assert status < 400, answer
        return answer

    def start(self, players=("Kari", "Per", "Ola", "Liv"), **fields):
        return self.call("POST", f"/api/groups/{self.id}/games", {"players": players, **fields})

    def enter(self, game, number, counts, **fields):
        path = f"/api/games/{game['id']}/rounds/{number}"
        return self.call("PUT", path, {"counts": counts, **fields})

    def play(self, game, rounds):
        for number, counts in enumerate(rounds, 1):
            game = self.enter(game, number, counts)
        return game

    def fetch(self, game):
        return self.call("GET", f"/api/games/{game['id']}")

    def games(self):
        return self.call("GET", f"/api/groups/{self.id}/games")["games"]

    def take_in(self, content):
        return self.send_file(content)[1]

    def send_file(self, content, name="book.csv"):
        """The status and the answer of an import."""
        head = f'--cut\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        return self.server.call(
            "POST",
            f"/api/groups/{self.id}/import",
            iter([head.encode(), content, b"\r\n--cut--\r\n"]),
            self.keeper_key,
            headers={"Content-Type": "multipart/form-data; boundary=cut"},
        )

    def watch(self, game, key):
        return self.server.open("GET", f"/api/games/{game['id']}/events", key=key)


def next_event(stream):
    """None once the stream has ended."""
    return next((json.loads(line[5:]) for line in stream if line.startswith(b"data:")), None)
