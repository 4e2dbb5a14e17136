"""Serves static/ under a digest of the release, so that a phone fetches each file only once."""

import json
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from babel.messages.extract import extract
from flask import Flask, Response, abort, request

from scorekeeper.base.languages import LANGUAGES, translations
from scorekeeper.config import RESOURCES

# Not from `mimetypes`, which on Windows may call a script plain text.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript",
    ".mp4": "video/mp4",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
# The scripts are written in English, which so needs no catalogue.
CATALOGUES = {f"language/{each}.js": each for each in LANGUAGES if each != "en"}


def init_app(app: Flask) -> None:
    app.add_url_rule("/static/<release>/<path:name>", "static", _serve)


@cache
def files() -> dict[str, bytes]:
    folder = RESOURCES / "static"
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES
    }


@cache
def release() -> str:
    """Changes with anything that goes into what a phone keeps: files, templates, code, words."""
    sources = [*(RESOURCES / "templates").rglob("*.*"), *Path(__file__).parents[1].rglob("*.p[oy]")]
    contents = [*files().values(), *(path.read_bytes() for path in sorted(sources))]
    return sha256(b"".join(contents)).hexdigest()[:10]


def asset(name: str) -> str:
    return f"{request.script_root}/static/{release()}/{name}"


def content_of(name: str) -> bytes:
    return _catalogue(CATALOGUES[name]) if name in CATALOGUES else files()[name]


@cache
def _catalogue(language: str) -> bytes:
    """The scripts' messages in that language, for static/language/text.js."""
    translated = translations(language)
    messages: dict[str, str | list[str]] = {}
    for name, script in files().items():
        if not name.endswith(".js"):
            continue
        found = extract("javascript", BytesIO(script), options={"parse_template_string": True})
        for _line, message, _comments, context in found:
            if context:
                messages[f"{context}|{message}"] = str(translated.pgettext(context, str(message)))
            elif isinstance(message, str):
                messages[message] = translated.gettext(message)
            else:
                one, many = message
                messages[one] = [translated.ngettext(one, many, count) for count in (1, 2)]
    return f"globalThis.messages = {json.dumps(messages, ensure_ascii=False)};\n".encode()


def _serve(name: str, **path: str) -> Response:
    if name not in files() and name not in CATALOGUES:
        abort(404)
    content = content_of(name)
    response = Response(content, content_type=_TYPES[Path(name).suffix])
    # A page left open across an upgrade still gets its file, but must not keep it.
    response.headers["Cache-Control"] = (
        "max-age=31536000, immutable" if path["release"] == release() else "no-store"
    )
    if name.endswith(".mp4"):
        # Safari plays video only from a server that answers ranges.
        response.make_conditional(request, accept_ranges=True, complete_length=len(content))
    return response
