"""What every answer gets on its way out: protective headers, cookies and compression."""

from datetime import timedelta

from flask import Flask, request
from flask_compress import Compress
from werkzeug import Response

from scorekeeper.web import home_name

# The longest that browsers allow.
_COOKIE_LIFETIME = timedelta(days=400)
_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    # "no-referrer" would make forms send `Origin: null`.
    "Referrer-Policy": "same-origin",
    "X-Frame-Options": "DENY",
}
_COMPRESSION = {
    # Browsers accept Brotli on HTTPS only.
    "COMPRESS_ALGORITHM": ["br", "gzip"],
    "COMPRESS_BR_LEVEL": 5,
    # An event or a step of progress must go out at once, and not wait for a block to fill.
    "COMPRESS_STREAMS": False,
    "COMPRESS_EVALUATE_CONDITIONAL_REQUEST": False,
}


def init_app(app: Flask) -> None:
    app.config.update(_COMPRESSION)
    Compress(app)
    app.after_request(_protect)


def set_cookie(response: Response, name: str, value: str) -> None:
    response.set_cookie(
        name,
        value,
        # A length of time and not a date, which would depend on our clock.
        max_age=_COOKIE_LIFETIME,
        path=request.script_root or "/",
        # A browser drops a Secure cookie that arrives over plain HTTP.
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )


def _protect(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "private, no-cache")
    if response.mimetype == "text/html":
        response.headers.update(_PAGE_HEADERS)
        if origin := home_name.origin_to_move_to():
            response.headers["Content-Security-Policy"] += f"; connect-src 'self' {origin}"
        if "key" in (request.view_args or ()):
            # A page here has the key in its address.
            response.headers["Referrer-Policy"] = "strict-origin"
    return response
