"""The JSON routes and the event streams. A module here that has a `blueprint` is served."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Flask

from scorekeeper.api import streams


def init_app(app: Flask) -> None:
    streams.init_app(app)
    for found in iter_modules(__path__, prefix=f"{__name__}."):
        if blueprint := getattr(import_module(found.name), "blueprint", None):
            app.register_blueprint(blueprint)
