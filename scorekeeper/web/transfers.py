"""A request's body on its way in, and its answer on its way out. Both wait on the event loop."""

import asyncio
import errno
import os
import shutil
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from tempfile import SpooledTemporaryFile, gettempdir
from typing import IO, Any

from werkzeug.wsgi import FileWrapper

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

PATIENCE_SECONDS = 60
_PART_BYTES = 64 * 1024
# The temporary folder may be on the database's disk, and an upload must leave room for saves.
_ROOM_TO_LEAVE_BYTES = 16 * 2**20


class Body:
    """Is kept in memory up to `in_memory` bytes, and past that in a temporary file."""

    def __init__(self, receive: Receive, in_memory: int) -> None:
        self._receive, self._in_memory = receive, in_memory
        self.file = SpooledTemporaryFile(in_memory + _PART_BYTES)  # noqa: SIM115 (see `close`)
        self.size = 0
        self.has_more = True
        self.fault: OSError | None = None
        """Why the rest will not arrive."""

    async def gather(self, most: int) -> None:
        """Until it has all come, or more than `most` bytes have."""
        try:
            while self.has_more and self.size <= most:
                self._keep(await self._next_part())
            self.file.flush()
        except OSError as error:
            self.fault = error

    async def discard_rest(self) -> None:
        """Many clients read no refusal until they have sent everything."""
        with suppress(OSError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while self.has_more:
                    await self._next_part()

    def close(self) -> None:
        # On a full disk, closing fails to write what it had buffered, which nobody needs.
        with suppress(OSError):
            self.file.close()

    def _keep(self, part: bytes) -> None:
        self.size += len(part)
        is_on_disk = self.size > self._in_memory
        if is_on_disk and shutil.disk_usage(gettempdir()).free < _ROOM_TO_LEAVE_BYTES:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        self.file.write(part)

    async def _next_part(self) -> bytes:
        message: Message = {}
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                message = await self._receive()
        self.has_more = message.get("more_body", False)
        if "body" not in message:
            raise ConnectionError
        return bytes(message["body"])


class Answer:
    """A thread puts it in without ever waiting, and the loop sends it at the client's pace."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._parts: asyncio.Queue[Message | bytes | FileWrapper | None] = asyncio.Queue()

    def start_response(self, status: str, headers: list[tuple[str, str]], *_error: Any) -> Any:
        encoded = [
            (name.lower().encode("latin-1"), value.encode("latin-1"))
            for name, value in headers
            # uvicorn adds its own.
            if name != "Date"
        ]
        self._put({"type": "http.response.start", "status": int(status[:3]), "headers": encoded})

    def put_body(self, body: Iterable[bytes]) -> None:
        if isinstance(body, FileWrapper):
            self._put(body)
            return
        try:
            for part in body:
                self._put(part)
        finally:
            if hasattr(body, "close"):
                body.close()

    def end(self) -> None:
        self._put(None)

    async def send_to(self, send: Send) -> None:
        while (part := await self._parts.get()) is not None:
            if isinstance(part, dict):
                await send(part)
            elif isinstance(part, FileWrapper):
                with part.file as file:
                    await _send_file(file, send)
            else:
                await send_part(part, send)

    def _put(self, part: Message | bytes | FileWrapper | None) -> None:
        self._loop.call_soon_threadsafe(self._parts.put_nowait, part)


async def send_part(part: bytes, send: Send) -> None:
    await send({"type": "http.response.body", "body": part, "more_body": True})


async def _send_file(file: IO[bytes], send: Send) -> None:
    while part := file.read(_PART_BYTES):
        await send_part(part, send)
        # To a quick client, sending never waits, and the loop would serve nobody else meanwhile.
        await asyncio.sleep(0)
