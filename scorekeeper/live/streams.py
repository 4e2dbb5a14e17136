"""Passes each committed change on to the open event streams of this process."""

import asyncio
import json
import threading
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from flask import Flask, current_app

from scorekeeper.base.signals import game_changed, keys_changed
from scorekeeper.games.answers import game_json
from scorekeeper.games.tables import Game
from scorekeeper.groups.guests import still_opens
from scorekeeper.groups.tables import Group

# Proxies and routers drop a connection that stays silent for about a minute.
HEARTBEAT_SECONDS = 20
# Each event is the whole game, so a watcher who lags further loses nothing by skipping some.
_BACKLOG = 64


@dataclass(eq=False)
class Watcher:
    """Gets changes from any thread, and is read either on the event loop or in a thread."""

    hub: "Hub"
    group_id: str
    key: str
    game_id: str | None
    """None watches the whole group, and hears only that something changed."""
    script_root: str
    heartbeat: bytes
    _inbox: deque[tuple[int | None, str]] = field(default_factory=lambda: deque(maxlen=_BACKLOG))
    _wake: Callable[[], object] = lambda: None
    _newest: int = 0
    _is_ended: bool = False

    def send_game(self, version: int | None, text: str) -> None:
        self._inbox.append((version, text))
        self._wake()

    def send_group_changed(self) -> None:
        self.send_game(None, "{}")

    def end(self) -> None:
        self.hub.release(self)
        self._is_ended = True
        self._wake()

    async def __aiter__(self) -> AsyncIterator[bytes]:
        woken, loop = asyncio.Event(), asyncio.get_running_loop()
        self._wake = partial(loop.call_soon_threadsafe, woken.set)
        while self._inbox or not self._is_ended:
            woken.clear()
            yield self._news()
            heartbeat = loop.call_later(0 if self._is_ended else HEARTBEAT_SECONDS, woken.set)
            await woken.wait()
            heartbeat.cancel()

    def __iter__(self) -> Iterator[bytes]:
        woken = threading.Event()
        self._wake = woken.set
        while self._inbox or not self._is_ended:
            woken.clear()
            yield self._news()
            woken.wait(0 if self._is_ended else HEARTBEAT_SECONDS)

    def _news(self) -> bytes:
        events = ""
        while self._inbox:
            version, text = self._inbox.popleft()
            # Two saves may get here in the opposite order of their commits.
            if version is None or version > self._newest:
                self._newest = version or 0
                events += f"data: {text}\n\n"
        return events.encode() or self.heartbeat


class Hub:
    def __init__(self, capacity: int, capacity_for_a_group: int) -> None:
        self.capacity, self._capacity_for_a_group = capacity, capacity_for_a_group
        self._all: set[Watcher] = set()
        self._by_group: dict[str, set[Watcher]] = {}
        self._lock = threading.Lock()

    def admit(self, watcher: Watcher) -> bool:
        with self._lock:
            of_its_group = self._by_group.get(watcher.group_id, ())
            if len(self._all) >= self.capacity or len(of_its_group) >= self._capacity_for_a_group:
                return False
            self._all.add(watcher)
            self._by_group.setdefault(watcher.group_id, set()).add(watcher)
            return True

    def release(self, watcher: Watcher) -> None:
        with self._lock:
            if watcher in self._all:
                self._all.remove(watcher)
                self._by_group[watcher.group_id].remove(watcher)
                if not self._by_group[watcher.group_id]:
                    del self._by_group[watcher.group_id]

    def watchers(self, group_id: str | None = None) -> list[Watcher]:
        with self._lock:
            return list(self._all if group_id is None else self._by_group.get(group_id, ()))

    def close(self) -> None:
        self.capacity = 0
        for watcher in self.watchers():
            watcher.end()


def init_app(app: Flask) -> None:
    app.extensions["hub"] = Hub(app.config["MAX_STREAMS"], app.config["MAX_GROUP_STREAMS"])


def hub_of(app: Flask) -> Hub:
    hub: Hub = app.extensions["hub"]
    return hub


def game_text(game: Game) -> str:
    return json.dumps(game_json(game), separators=(",", ":"), sort_keys=True)


@game_changed.connect
def send_to_watchers(game: Game) -> None:
    text = ""
    for watcher in hub_of(current_app).watchers(game.group_id):
        if watcher.game_id is None:
            watcher.send_group_changed()
        elif watcher.game_id == game.id:
            text = text or game_text(game)
            watcher.send_game(game.version, text)


def end_streams_without_key(group_id: str, group: Group | None) -> None:
    """A board that may stay is redrawn, as it shows the viewer link."""
    for watcher in hub_of(current_app).watchers(group_id):
        if not still_opens(group, watcher.key):
            watcher.end()
        elif watcher.game_id is None:
            watcher.send_group_changed()


@keys_changed.connect
def _on_keys_changed(group: Group) -> None:
    end_streams_without_key(group.id, group)
