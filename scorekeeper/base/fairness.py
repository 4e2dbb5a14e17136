"""Python runs one thread at a time, so long work pauses while quick requests are answered."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, local
from time import monotonic, thread_time

# A request is quick until it has had the processor for this long. A save needs a third of it.
QUICK_SECONDS = 0.025
# One that is older is not waited for: it may itself be waiting for the long work.
YOUNG_SECONDS = 0.1
# Long work goes on for this long between two pauses, so that it too comes to an end.
_SECONDS_OF_WORK = 0.01


class _ThisThread(local):
    """The defaults are those of a thread that works beside a request, which is never quick."""

    no_longer_quick: Event | None = None
    quick_until = 0.0
    next_pause = 0.0
    may_pause = True


_this_thread = _ThisThread()
# When each began.
_quick_requests: dict[Event, float] = {}


@contextmanager
def answering_a_request() -> Iterator[None]:
    _this_thread.quick_until = thread_time() + QUICK_SECONDS
    _this_thread.no_longer_quick = event = Event()
    _quick_requests[event] = monotonic()
    try:
        yield
    finally:
        _stop_being_quick()


def give_way() -> None:
    """Call it for each step of a loop that may be long. Most calls only read the clock."""
    if monotonic() < _this_thread.next_pause:
        return
    if _this_thread.may_pause and thread_time() > _this_thread.quick_until:
        _stop_being_quick()
        for no_longer_quick, began in _quick_requests.copy().items():
            no_longer_quick.wait(began + YOUNG_SECONDS - monotonic())
    _this_thread.next_pause = monotonic() + _SECONDS_OF_WORK


@contextmanager
def without_pauses() -> Iterator[None]:
    """For work that holds what the quick requests are waiting for."""
    _this_thread.may_pause = False
    try:
        yield
    finally:
        _this_thread.may_pause = True


def _stop_being_quick() -> None:
    if event := _this_thread.no_longer_quick:
        _this_thread.no_longer_quick = None
        del _quick_requests[event]
        event.set()
