"""A throw-away PostgreSQL on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

from tests.support.command import eventually
from tests.support.needs import require
from tests.support.programs import installed, postgres_programs


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def listening(command, port, **options):
    """Another maker's server, from when it answers on the port."""

    def is_up():
        assert process.poll() is None, f"{command[0]} did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, **options) as process:
        try:
            eventually(is_up)
            yield port
        finally:
            process.kill()


def pgbouncer(postgres):
    """In session mode, and otherwise as it comes."""
    port, folder = free_port(), postgres.folder
    (folder / "users").write_text('"postgres" ""')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
        f"[pgbouncer]\nlisten_addr=127.0.0.1\nlisten_port={port}\nunix_socket_dir=\n"
        "pool_mode=session\nauth_type=trust\nauth_file=users\nserver_login_retry=0\n"
    )
    command = [require(installed("pgbouncer"), "PgBouncer"), "--quiet", "pgbouncer.ini"]
    return listening(command, port, user=postgres.user, cwd=folder)


class Postgres:
    def __init__(self):
        # It refuses to run as root, and its own user cannot enter pytest's folders.
        self.user = "postgres" if os.name == "posix" and os.geteuid() == 0 else None
        self.folder, self.port, self.numbers = Path(tempfile.mkdtemp()), free_port(), count()
        if self.user:
            shutil.chown(self.folder, self.user)

    def __enter__(self):
        self._run(
            "initdb", "-U", "postgres", "--auth=trust", "--no-sync", "-E", "UTF8", "--no-locale"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", self.folder / "log")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def new_database(self, options=""):
        name = f"test_{next(self.numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [postgres_programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(
            command, check=True, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL
        )
