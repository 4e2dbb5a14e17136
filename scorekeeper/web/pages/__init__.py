"""A module for each feature. Each has a `blueprint`, and is served by being here."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Flask


def init_app(app: Flask) -> None:
    for module in iter_modules(__path__, prefix=f"{__name__}."):
        app.register_blueprint(import_module(module.name).blueprint)
