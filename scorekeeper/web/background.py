"""Work that may take long, done beside the request so that its page can show the progress."""

from collections.abc import Callable, Iterator
from threading import Thread
from typing import Generic, TypeVar

from flask import copy_current_request_context

from scorekeeper.base.refusals import Refusal
from scorekeeper.web.errors import as_refusal

Result = TypeVar("Result")
Progress = Callable[[float], None]
"""Is called with how far the work has come, from 0 to 1."""

_PATIENCE_SECONDS = 1.5
_SECONDS_PER_STEP = 0.5


class Background(Generic[Result]):
    """Starts at once, and goes on to its end also if the phone goes away."""

    def __init__(self, work: Callable[[Progress], Result]) -> None:
        self.result: Result | None = None
        self.refusal: Refusal | None = None
        self._share = 0.0

        @copy_current_request_context
        def run() -> None:
            try:
                self.result = work(self._advance)
            except Exception as error:
                self.refusal = as_refusal(error)[0]

        self._thread = Thread(target=run, daemon=True)
        self._thread.start()

    def is_quick(self) -> bool:
        self._thread.join(_PATIENCE_SECONDS)
        return not self._thread.is_alive()

    def percentages(self) -> Iterator[int]:
        """Ends when the work does."""
        while self._thread.is_alive():
            yield int(self._share * 100)
            self._thread.join(_SECONDS_PER_STEP)

    def _advance(self, share: float) -> None:
        self._share = max(self._share, share)
