"""Turns anything that goes wrong into a refusal, and a refusal into an answer."""

import errno
import sqlite3
from http import HTTPStatus
from typing import Any

from flask import Response, current_app, g, jsonify, render_template, request
from flask_babel import gettext as _
from flask_wtf.csrf import CSRFError, generate_csrf
from sqlalchemy.exc import DataError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from werkzeug.exceptions import HTTPException

from scorekeeper.base.backup import is_damage
from scorekeeper.base.refusals import Busy, Conflict, Deleted, Refusal, Unusable
from scorekeeper.web.limits import TooOften

_UNIQUE_VIOLATION = "23505"


class StaleToken(Refusal):
    status = 400


def as_refusal(error: Exception) -> tuple[Refusal, dict[str, str]]:
    """Also gives the headers that its status calls for."""
    headers = {}
    match error:
        case Refusal():
            refusal = error
        case CSRFError():
            detail = _(
                "The page was too old, or cookies are blocked. Go back, reload and try again"
            )
            refusal = StaleToken(detail, code="bad_request")
        case HTTPException():
            refusal = _for_status(error.code or 500)
            headers = {name: value for name, value in error.get_headers() if name == "Allow"}
        case DataError():
            # PostgreSQL holds no NUL, so nothing that has one can exist or be stored.
            refusal = _for_status(400)
        case _:
            refusal = _for_fault(error)
    if refusal.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if refusal.status == 503:
        headers["Retry-After"] = "5"
    if isinstance(refusal, TooOften):
        headers["Retry-After"] = str(refusal.retry_after)
    return refusal, headers


def _for_fault(error: Exception) -> Refusal:
    cause = getattr(error, "orig", error)
    if _is_out_of_room(cause):
        current_app.logger.error(
            "No room to write (%s). Free some in %s or in the temporary folder, which TMPDIR sets",
            cause,
            current_app.config["DATA_DIR"],
        )
        return Busy(_("The server’s disk is full. Try again in a moment"))
    if isinstance(error, OperationalError | InterfaceError | PoolTimeout) or is_damage(cause):
        current_app.logger.error("The database failed: %s", cause)
        return Unusable()
    if _is_taken_id(cause):
        # Two groups, which write side by side, chose one id at the same moment.
        return Conflict(_("Another group has a game with this id"))
    # The endpoint and not the path, which may hold a key.
    current_app.logger.error("%s failed", request.endpoint, exc_info=error)
    return _for_status(500)


def _is_taken_id(error: BaseException) -> bool:
    return (
        getattr(error, "sqlstate", None) == _UNIQUE_VIOLATION
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY
    )


def _is_out_of_room(error: BaseException) -> bool:
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or "No usable temporary directory" in str(error)
    )


def error_page(refusal: Refusal) -> str:
    # The page must not need the database, which may be what failed.
    g.pop("access", None)
    return render_template("web/error.html", refusal=refusal)


def _for_status(status: int) -> Refusal:
    details = {
        404: _("There is nothing at this address"),
        405: _("This address cannot be used that way"),
        413: _("That is more than the server accepts at once"),
        415: _("Send JSON, with the content type application/json"),
        500: _("Something went wrong on the server. What was saved is safe"),
    }
    detail = details.get(status) or _("The server could not understand the request")
    # Python renamed this status in 3.13, and a code must never change.
    code = "content_too_large" if status == 413 else HTTPStatus(status).name.lower()
    refusal = Refusal(detail, code=code)
    refusal.status = status
    return refusal


def problem(refusal: Refusal, more: dict[str, Any]) -> Response:
    """As `application/problem+json` (RFC 9457)."""
    body: dict[str, Any] = {
        "type": "about:blank",
        "title": HTTPStatus(refusal.status).phrase,
        "status": refusal.status,
        "code": refusal.code,
        "detail": refusal.detail,
    }
    if field := refusal.field:
        body["field"] = field
        if refusal.code == "invalid" and field not in refusal.detail:
            body["detail"] = f"{field}: {refusal.detail}"
    if isinstance(refusal, Deleted):
        body["deleted"] = True
    if isinstance(refusal, StaleToken):
        # Only our own pages can read the answer, and they try again with this.
        body["csrf_token"] = generate_csrf()
    response = jsonify(body | more)
    response.mimetype = "application/problem+json"
    return response
