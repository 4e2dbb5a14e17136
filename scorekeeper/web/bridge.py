"""Between the event loop and Flask's threads. No thread waits for a client's network.

A request gets a thread once its body is whole, and gives it back as soon as the answer is made.
Slow phones, a busy group's queue and streams with nothing to say all wait on the loop.
"""

import asyncio
import re
import sys
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, Protocol
from weakref import WeakValueDictionary

from a2wsgi.wsgi import build_environ
from flask import Flask, Response, abort, request
from werkzeug.exceptions import ClientDisconnected

from scorekeeper.base import fairness
from scorekeeper.base.database import GROUP
from scorekeeper.web.transfers import Answer, Body, Message, Receive, Send, send_part

THREADS, THREADS_FOR_A_GROUP = 24, 4
_TURN_WAIT_SECONDS = 20
_OWNERS_REMEMBERED = 50_000
# A path names a group, or something of one group's, in its second part.
_SUBJECT = re.compile(r"(?:/api)?/\w+/([^/]{1,40})")
_CALL = "scorekeeper.call"


class Stream(Protocol):
    def __aiter__(self) -> AsyncIterator[bytes]: ...

    def end(self) -> None: ...


@dataclass
class _Call:
    """What the loop and the thread both know of one request."""

    scope: Message
    body: Body
    answer: Answer = field(default_factory=Answer)
    until_sent: ExitStack = field(default_factory=ExitStack)
    stream: Stream | None = None
    group_id: str | None = None
    is_overdue: bool = False
    allowed_bytes: int | None = None
    """Set once the app has agreed to receive a large body."""


def hand_over(stream: Stream) -> bool:
    """Lets the loop send `stream` after the answer's headers. False under another WSGI server."""
    if call := _this_call():
        call.stream = stream
        call.until_sent.callback(stream.end)
    return bool(call)


def keep_until_sent(context: AbstractContextManager[object]) -> None:
    """Stays in `context` until the client has the whole answer, or has gone."""
    if call := _this_call():
        call.until_sent.enter_context(context)


def is_overdue() -> bool:
    """Whether the request gave up waiting behind its group's others, and should be refused."""
    call = _this_call()
    return bool(call and call.is_overdue)


def body_is_still_to_come() -> bool:
    """A large body is not received until the app has seen who sends it, and where to."""
    call = _this_call()
    if not call:
        return False
    if isinstance(call.body.fault, ConnectionError):
        raise ClientDisconnected
    if call.body.fault:
        raise call.body.fault
    return call.body.has_more


def come_back_with_the_body() -> None:
    """Ends this request. The loop receives the body, and then makes the request again."""
    call = _this_call()
    assert call is not None
    call.allowed_bytes = request.max_content_length
    abort(Response(status=HTTPStatus.CONTINUE))


def _this_call() -> _Call | None:
    return request.environ.get(_CALL)


class Bridge:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._threads = ThreadPoolExecutor(THREADS)
        self._turns: WeakValueDictionary[str | bytes, asyncio.Semaphore] = WeakValueDictionary()
        self._owners: dict[str, str] = {}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        # In WSGI, X_Forwarded_For would pass for the proxy's X-Forwarded-For.
        scope["headers"] = [pair for pair in scope["headers"] if b"_" not in pair[0]]
        ordinary_bytes = self._app.config["MAX_CONTENT_LENGTH"]
        call = _Call(scope, Body(receive, ordinary_bytes))
        with call.until_sent:
            call.until_sent.callback(call.body.close)
            if int(dict(scope["headers"]).get(b"content-length", 0)) <= ordinary_bytes:
                await call.body.gather(ordinary_bytes)
            making = asyncio.create_task(self._make_answer(call))
            await call.answer.send_to(send)
            await making
            await call.body.discard_rest()
            if call.stream and scope["method"] != "HEAD":
                await _send_stream(call.stream, receive, send)
        await send({"type": "http.response.body"})

    async def _make_answer(self, call: _Call) -> None:
        try:
            await self._in_turn(call)
            if call.allowed_bytes:
                await call.body.gather(call.allowed_bytes)
                await self._in_turn(call)
        finally:
            call.answer.end()

    async def _in_turn(self, call: _Call) -> None:
        found = _SUBJECT.match(call.scope["path"])
        subject = found[1] if found else call.scope["path"]
        owner = self._owners.get(subject)
        # Until we know whose it is, the caller's own queue keeps them from taking every thread.
        queues: list[str | bytes] = [owner] if owner else [*_credentials(call.scope), subject]
        turns = [
            self._turns.setdefault(queue, asyncio.Semaphore(THREADS_FOR_A_GROUP))
            for queue in queues
        ]
        with ExitStack() as in_turn:
            try:
                async with asyncio.timeout(_TURN_WAIT_SECONDS):
                    for turn in turns:
                        await turn.acquire()
                        in_turn.callback(turn.release)
            except TimeoutError:
                call.is_overdue = True
            await asyncio.get_running_loop().run_in_executor(self._threads, self._call_flask, call)
        # The gate has now said whose it is, which the loop cannot ask the database.
        if call.group_id:
            if len(self._owners) >= _OWNERS_REMEMBERED:
                self._owners.clear()
            self._owners[subject] = call.group_id

    def _call_flask(self, call: _Call) -> None:
        def start_response(status: str, *headers_and_error: Any) -> Any:
            if not status.startswith(str(HTTPStatus.CONTINUE.value)):
                call.answer.start_response(status, *headers_and_error)

        environ = _environ_of(call)
        with fairness.answering_a_request():
            call.answer.put_body(self._app(environ, start_response))
        call.group_id = environ.get(GROUP)


def _credentials(scope: Message) -> list[bytes]:
    """What tells one program or phone from another, also behind a proxy."""
    headers = dict(scope["headers"])
    # A proxy's own password is the same for all.
    is_program = headers.get(b"authorization", b"").lower().startswith(b"bearer")
    sent = headers.get(b"authorization" if is_program else b"cookie")
    return [sent] if sent else []


def _environ_of(call: _Call) -> Message:
    body = call.body
    environ: Message = build_environ(call.scope, body.file)  # type: ignore[arg-type, assignment]
    environ |= {_CALL: call, "wsgi.errors": sys.stderr}
    if environ.pop("HTTP_TRANSFER_ENCODING", None):
        # What has come so far is all of it, or else past the limit that it was received under.
        environ["CONTENT_LENGTH"] = str(body.size)
    if not body.has_more and not body.fault:
        body.file.seek(0)
    return environ


async def _send_stream(stream: Stream, receive: Receive, send: Send) -> None:
    hung_up = asyncio.ensure_future(receive())
    hung_up.add_done_callback(lambda _: stream.end())
    try:
        async for part in stream:
            await send_part(part, send)
    finally:
        hung_up.cancel()
