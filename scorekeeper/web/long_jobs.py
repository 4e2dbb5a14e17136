"""Imports and exports take the interpreter for many seconds, so only a few run at once."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from threading import Condition, Lock
from time import monotonic
from typing import Any

from flask import Flask, Response, current_app, g, request
from flask_babel import gettext as _

from scorekeeper.base.database import GROUP
from scorekeeper.base.refusals import Busy
from scorekeeper.web import bridge

_JOBS_AT_WORK = 2
# Each is a temporary file for as long as the phone takes to send or fetch it.
_FILES_ON_THE_WAY_FOR_A_GROUP = 4
# Most groups' jobs are over sooner, so one this young is waited for.
_BRIEF_SECONDS = 1


class AnotherUnderWay(Busy):
    def __init__(self) -> None:
        super().__init__(_("Another import or export is under way. Try again in a moment"))


class _Jobs:
    """A few at once, and one for each group."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._began: dict[str, float] = {}

    @contextmanager
    def place_for(self, group_id: str) -> Iterator[None]:
        began, asked = self._began, monotonic()
        with self._changed:
            while group_id in began or len(began) >= _JOBS_AT_WORK:
                in_the_way = min(began.get(group_id, max(began.values())), asked)
                if not self._changed.wait(in_the_way + _BRIEF_SECONDS - monotonic()):
                    raise AnotherUnderWay
            began[group_id] = monotonic()
        try:
            yield
        finally:
            with self._changed:
                del began[group_id]
                self._changed.notify_all()


class _FilesOnTheWay:
    def __init__(self) -> None:
        self._lock = Lock()
        self._by_owner = Counter[str]()

    @contextmanager
    def place_for(self, owner: str) -> Iterator[None]:
        with self._lock:
            if self._by_owner[owner] >= _FILES_ON_THE_WAY_FOR_A_GROUP:
                raise AnotherUnderWay
            self._by_owner[owner] += 1
        try:
            yield
        finally:
            with self._lock:
                self._by_owner -= Counter([owner])


def init_app(app: Flask, methods: Mapping[str, str]) -> None:
    """`methods` says which one is the long job, by endpoint. Call it after the gate's."""
    jobs = _Jobs()
    app.extensions["files_on_the_way"] = _FilesOnTheWay()

    @app.before_request
    def admit() -> None:
        # Flask runs the whole view for a HEAD too.
        if methods.get(request.endpoint or "") != request.method.replace("HEAD", "GET"):
            return
        if request.method == "GET":
            _count_file_on_the_way()
        g.long_job = ExitStack()
        g.long_job.enter_context(jobs.place_for(request.environ[GROUP]))

    @app.after_request
    def outlast_the_view(response: Response) -> Response:
        # A page that shows progress is made while the job runs. A file is ready.
        if "long_job" in g and response.is_streamed and not response.direct_passthrough:
            job = g.pop("long_job")
            response.response = _during(job, response.response)
            response.call_on_close(job.close)
        return response

    @app.teardown_request
    def release(_error: BaseException | None) -> None:
        if "long_job" in g:
            g.pop("long_job").close()


def receive_large_body() -> None:
    """The gate calls it when it has let the request in, and before anything reads the body."""
    if bridge.body_is_still_to_come():
        _count_file_on_the_way()
        bridge.come_back_with_the_body()


def _count_file_on_the_way() -> None:
    owner = request.environ.get(GROUP) or request.remote_addr
    bridge.keep_until_sent(current_app.extensions["files_on_the_way"].place_for(owner))


def _during(job: ExitStack, parts: Iterable[Any]) -> Iterator[Any]:
    with job:
        yield from parts
