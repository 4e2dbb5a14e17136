"""The pages, and what every request passes through: access, language, headers."""

from flask import Flask

from scorekeeper.web import access, assets, languages, limits, pages, responses, templating


def init_app(app: Flask) -> None:
    for part in (assets, languages, templating, limits, access, responses, pages):
        part.init_app(app)
