"""Turns anything that goes wrong into a refusal, and a refusal into a page."""

from http import HTTPStatus

from flask import current_app, g, render_template, request
from flask_babel import gettext as _
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DataError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from werkzeug.exceptions import HTTPException

from scorekeeper.store.refusals import Busy, Refusal
from scorekeeper.web.access import NoKey, NotKeeper
from scorekeeper.web.forms.groups import JoinForm
from scorekeeper.web.limits import TooOften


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
        case OperationalError() | InterfaceError() | PoolTimeout():
            current_app.logger.error("The database failed: %s", getattr(error, "orig", error))
            refusal = Busy(_("The database cannot be used right now. Try again in a moment"))
        case _:
            # The endpoint and not the path, which may hold a key.
            current_app.logger.error("%s failed", request.endpoint, exc_info=error)
            refusal = _for_status(500)
    if refusal.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if refusal.status == 503:
        headers["Retry-After"] = "5"
    if isinstance(refusal, TooOften):
        headers["Retry-After"] = str(refusal.retry_after)
    return refusal, headers


def error_page(refusal: Refusal) -> str:
    # The page must not need the database, which may be what failed.
    g.pop("access", None)
    return render_template(
        "error.html",
        refusal=refusal,
        needs_link=isinstance(refusal, NoKey | NotKeeper),
        join_form=JoinForm(),
    )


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
