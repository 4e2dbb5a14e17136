"""Serves the app with uvicorn, and does the chores that need no request."""

import asyncio
import errno
import gc
import socket
import sys
import time
from contextlib import suppress
from threading import Thread
from types import FrameType

import uvicorn
from flask import Flask
from sqlalchemy import event
from sqlalchemy.exc import SQLAlchemyError
from uvicorn.protocols.http.h11_impl import H11Protocol

from scorekeeper.base.database import db, is_postgresql
from scorekeeper.base.file_guard import file_guard_of
from scorekeeper.base.refusals import Busy, Unusable
from scorekeeper.config import StartupError
from scorekeeper.groups.actions import purge_expired
from scorekeeper.live.relay import Relay
from scorekeeper.live.streams import hub_of
from scorekeeper.stopping import on_any_stop
from scorekeeper.web import bridge, transfers

CHORES_EVERY_SECONDS = 3600
# Windows gives a closing window five seconds, and the backup needs some of them.
_SECONDS_TO_FINISH = 2
# There the loop watches its sockets with select(), which fails at more than 512.
MOST_CONNECTIONS = 500 if sys.platform == "win32" else None


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            remedy = "Stop the program that uses it, or choose another with --port."
            raise StartupError(f"Port {port} is busy. {remedy}") from error
        raise StartupError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error
    # asyncio does not set this on a socket that it was handed, and each answer would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(app: Flask, listener: socket.socket) -> None:
    """Returns after Ctrl-C or SIGTERM, or when the terminal closes."""
    _make_room_for_streams(app)
    # A save lets go of the interpreter at each query, and waits this long to get it back from
    # a long job.
    sys.setswitchinterval(0.0005)
    # What was imported stays, and need not be searched for garbage while a save waits.
    gc.freeze()
    # A full search stops every save for as long as it takes to go through all the streams.
    gc.set_threshold(*gc.get_threshold()[:2], 100)
    Thread(target=_do_chores, args=[app], daemon=True).start()
    with app.app_context():
        if is_postgresql():
            Relay(app, hub_of(app), db.engine).start()
    server = _Server(app)
    on_any_stop(server.stop)
    # Windows' default loop closes the listening socket if a phone drops a connection early.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(server.serve([listener]))


class _Server(uvicorn.Server):
    def __init__(self, app: Flask) -> None:
        self._app = app
        super().__init__(
            uvicorn.Config(
                bridge.Bridge(app),
                http=_Connection,
                ws="none",
                lifespan="off",
                workers=1,
                timeout_keep_alive=transfers.PATIENCE_SECONDS,
                h11_max_incomplete_event_size=256 * 1024,
                proxy_headers=False,
                server_header=False,
                # An address may hold a key.
                access_log=False,
                log_config=None,
                log_level="error",
            )
        )

    def stop(self) -> None:
        self.should_exit = True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """uvicorn's own would end the process by the signal, before the database is closed."""
        self.stop()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub_of(self._app).close()
        asyncio.get_running_loop().call_later(_SECONDS_TO_FINISH, self._cut_off)
        await super().shutdown(sockets)

    def _cut_off(self) -> None:
        """A thread cannot be stopped, but it can be made to fail at its next query."""

        def refuse(*_query: object) -> None:
            raise Unusable

        with self._app.app_context():
            event.listen(db.engine, "before_cursor_execute", refuse)
        for connection in list(self.server_state.connections):
            connection.transport.abort()


class _Connection(H11Protocol):
    """Dropped if it sends no request or reads no answer. uvicorn would wait for ever."""

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._restart_timer()
        if MOST_CONNECTIONS and len(self.connections) > MOST_CONNECTIONS:
            transport.abort()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._restart_timer()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._restart_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._timer:
            self._timer.cancel()

    def _restart_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(transfers.PATIENCE_SECONDS, self._drop_if_stalled)

    def _drop_if_stalled(self) -> None:
        if not self.cycle or self.cycle.response_complete or self.flow.write_paused:
            self.transport.abort()


def _make_room_for_streams(app: Flask) -> None:
    most = MOST_CONNECTIONS or _allow_many_open_files()
    hub_of(app).capacity = min(hub_of(app).capacity, most * 7 // 8)


def _allow_many_open_files() -> int:
    """Each connection is one, and most systems start a program with leave for 1,024 or fewer."""
    assert sys.platform != "win32"
    import resource

    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS calls it unlimited, and refuses more than this.
    files = 10_240 if hard == resource.RLIM_INFINITY else hard
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return files


def _do_chores(app: Flask) -> None:
    while True:
        if guard := file_guard_of(app):
            guard.back_up()
            guard.check_pages()
        # A database that is away now gets its turn next time.
        with app.app_context(), suppress(SQLAlchemyError, Busy):
            purge_expired()
        time.sleep(CHORES_EVERY_SECONDS)
