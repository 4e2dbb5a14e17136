"""How much may be asked, and how often. Each process counts for itself. See docs/limits.md."""

from math import ceil
from threading import Lock
from time import time

from flask import Flask, abort, current_app, request
from flask_babel import gettext as _
from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter

from scorekeeper.base.refusals import Busy, Refusal
from scorekeeper.web import bridge

# So many in so many seconds.
NEW_GROUPS = (30, 3600)
WRONG_KEYS = (50, 600)
WRITES = (1000, 60)

# The library's storage fails if two threads restart its timer at once.
_counting = Lock()


class TooOften(Refusal):
    status = 429

    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__(detail, code="too_many_requests")
        self.retry_after = retry_after


class Closed(Refusal):
    status = 403


def init_app(app: Flask) -> None:
    app.extensions["limits"] = FixedWindowRateLimiter(MemoryStorage())
    app.before_request(_refuse_unread)


def _refuse_unread() -> None:
    if (request.content_length or 0) > (request.max_content_length or 0):
        abort(413)
    if bridge.is_overdue():
        raise Busy(_("The server is busy. Try again in a moment"))


def allow_new_group() -> None:
    if not current_app.config["NEW_GROUPS"]:
        raise Closed(_("This server takes no new groups"), code="forbidden")
    if wait := _wait_for(NEW_GROUPS, "new group", _address()):
        raise TooOften(_("Too many new groups from this address. Try again later"), wait)


def allow_write(group_id: str) -> None:
    if wait := _wait_for(WRITES, "write", group_id):
        raise TooOften(_("Too many changes in a short time. Try again in a minute"), wait)


def count_wrong_key(key: str) -> None:
    """Only called for a key that has failed, so no valid key can be locked out.

    The same one again is not counted: that is a phone with an old link, which needs the reason.
    """
    if not current_app.config["RATELIMIT_ENABLED"]:
        return
    once, this_key = RateLimitItemPerSecond(1, WRONG_KEYS[1]), (_address(), str(hash(key)))
    if _limiter().test(once, *this_key):
        if wait := _wait_for(WRONG_KEYS, "wrong key", _address()):
            raise TooOften(_("Too many wrong links from this address. Try again later"), wait)
        _hit(once, *this_key)


def _wait_for(limit: tuple[int, int], *who: str) -> int:
    """Counts one more, and gives the seconds to wait if that was past the limit."""
    item = RateLimitItemPerSecond(*limit)
    if not current_app.config["RATELIMIT_ENABLED"] or _hit(item, *who):
        return 0
    seconds_left = _limiter().get_window_stats(item, *who).reset_time - time()
    if seconds_left > item.get_expiry():
        # The clock has stepped back, and the count would last until it has caught up.
        _limiter().clear(item, *who)
        return 0
    return max(ceil(seconds_left), 1)


def _hit(limit: RateLimitItemPerSecond, *who: str) -> bool:
    with _counting:
        return _limiter().hit(limit, *who)


def _limiter() -> RateLimiter:
    limiter: RateLimiter = current_app.extensions["limits"]
    return limiter


def _address() -> str:
    return request.remote_addr or ""
