"""Serves the app with waitress."""

import errno
import logging
import signal
import socket
from types import FrameType
from typing import Any

import waitress
from flask import Flask

from scorekeeper.api.streams import hub_of
from scorekeeper.config import StartupError

# Each event stream occupies a thread, so these come on top of the cap on streams.
_THREADS_FOR_REQUESTS = 12


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            remedy = "Stop the program that uses it, or choose another with --port."
            raise StartupError(f"Port {port} is busy. {remedy}") from error
        raise StartupError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error


def serve(app: Flask, listener: socket.socket) -> None:
    """Returns after Ctrl-C or SIGTERM."""

    def stop(_signal: int, _frame: FrameType | None) -> None:
        hub_of(app).close()
        raise SystemExit(0)

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    # It warns whenever a request waits for a thread, which is no fault.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    waitress.serve(
        app, sockets=[listener], _quiet=True, **waitress_settings(app.config["MAX_STREAMS"])
    )


def waitress_settings(max_streams: int) -> dict[str, Any]:
    return {
        "threads": max_streams + _THREADS_FOR_REQUESTS,
        "connection_limit": max_streams + 500,
        # select() stops at 1,024 sockets.
        "asyncore_use_poll": True,
        # Lets a stream notice that its phone has gone.
        "channel_request_lookahead": 1,
        "ident": None,
    }
