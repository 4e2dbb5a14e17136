"""Chooses the language: the switch (`?lang=`) if it has been used, otherwise the browser's."""

from urllib.parse import urlencode

from flask import Flask, has_request_context, redirect, request
from flask_babel import Babel
from werkzeug.wrappers import Response

from scorekeeper.base.languages import LANGUAGES, Catalogs
from scorekeeper.web.responses import set_cookie

COOKIE = "scorekeeper_language"
_SERVED_IN = {"nb": "nb", "nn": "nb", "no": "nb", "en": "en"}


def init_app(app: Flask) -> None:
    babel = Babel(app, locale_selector=_choose)
    babel.domain_instance = Catalogs()  # type: ignore[no-untyped-call]
    app.before_request(_switch)


def _choose() -> str:
    if not has_request_context():
        return "en"
    if (switched := request.cookies.get(COOKIE, "")) in LANGUAGES:
        return switched
    wanted = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    return next((_SERVED_IN[tag] for tag in wanted if tag in _SERVED_IN), "en")


def _switch() -> Response | None:
    language = request.args.get("lang", "")
    if language not in LANGUAGES or request.method != "GET":
        return None
    rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "lang"])
    response = redirect(f"{request.base_url}?{rest}" if rest else request.base_url)
    set_cookie(response, COOKIE, language)
    return response
