"""On PostgreSQL, hears what other processes commit and passes it on to this one's watchers."""

import json
from threading import Thread
from time import sleep

from flask import Flask
from sqlalchemy import Engine

from scorekeeper.base.signals import CHANNEL, this_process
from scorekeeper.games.actions import find_game
from scorekeeper.groups.actions import find_group
from scorekeeper.live.streams import Hub, Watcher, end_streams_without_key, send_to_watchers

_RETRY_SECONDS = 1
_CHECK_CONNECTION_SECONDS = 5


class Relay(Thread):
    def __init__(self, app: Flask, hub: Hub, engine: Engine) -> None:
        super().__init__(name="relay", daemon=True)
        self._app, self._hub, self._engine = app, hub, engine
        self._was_listening = True

    def run(self) -> None:
        while True:
            try:
                self._listen()
            except Exception as error:  # Whatever it is, the watchers depend on another try.
                if self._was_listening:
                    self._app.logger.warning("Live updates wait for the database: %s", error)
                self._was_listening = False
                sleep(_RETRY_SECONDS)

    def _listen(self) -> None:
        with self._engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            listener = connection.connection.driver_connection
            assert listener is not None
            # Out of the pool, since it never comes back as an ordinary connection.
            connection.detach()
            listener.execute(f"LISTEN {CHANNEL}")
            self._was_listening = True
            # Whatever was committed while nobody listened.
            for watcher in {(w.group_id, w.game_id): w for w in self._hub.watchers()}.values():
                self._refresh(watcher, watcher.game_id)
            while True:
                for notification in listener.notifies(timeout=_CHECK_CONNECTION_SECONDS):
                    news = json.loads(notification.payload)
                    watchers = self._hub.watchers(news["group"])
                    if watchers and news["from"] != this_process():
                        self._refresh(watchers[0], news["game"])
                listener.execute("SELECT 1")

    def _refresh(self, watcher: Watcher, game_id: str | None) -> None:
        # A game's address depends on the path prefix, which only a request knows.
        with self._app.test_request_context(environ_overrides={"SCRIPT_NAME": watcher.script_root}):
            end_streams_without_key(watcher.group_id, find_group(watcher.group_id))
            if game_id and (game := find_game(game_id)):
                send_to_watchers(game)
