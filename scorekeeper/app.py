"""The application factory."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from flask import Flask, request
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.middleware.proxy_fix import ProxyFix

from scorekeeper import config
from scorekeeper.base import database
from scorekeeper.base.migrate import upgrade
from scorekeeper.cups.actions import group_of_cup
from scorekeeper.games.actions import group_of_game
from scorekeeper.games.answers import game_in_conflict
from scorekeeper.groups import gate
from scorekeeper.groups.actions import find_group
from scorekeeper.live import streams
from scorekeeper.stats.trips.actions import group_of_trip
from scorekeeper.web import assets, language_choice, limits, long_jobs, responses, templating
from scorekeeper.web.errors import as_refusal, error_page, problem

BLUEPRINTS = {
    "groups": ("api", "joining", "moving", "pages", "sharing"),
    "house_rules": ("api", "pages"),
    "games": ("api", "first_game", "home", "log_pages", "new_game", "pages"),
    "live": ("api", "pages"),
    "rulebook": ("pages",),
    "stats": ("api", "history_pages", "pages", "trips.api", "trips.pages"),
    "players": ("api", "pages"),
    "cups": ("api", "draw_pages", "group_pages", "pages"),
    "sharing": ("pages",),
    "exchange": ("api", "pages", "typing_in.pages"),
    "offline": ("pages",),
    "openapi": ("api",),
}
LONG_JOBS = {
    "api_exchange.export": "GET",
    "api_exchange.take_in": "POST",
    "exchange.index": "POST",
    "exchange.undo": "POST",
}


def create_app(settings: Mapping[str, Any] | None = None) -> Flask:
    """`settings` is what `config.load` returns. The database is created or upgraded."""
    app = Flask(__name__, template_folder=config.RESOURCES / "templates", static_folder=None)
    app.config.update(settings or config.load())
    try:
        database.init_app(app)
        with app.app_context():
            upgrade(database.db.engine, dump_to=app.config["DUMP_DIR"])
    except SQLAlchemyError as error:
        reason = str(getattr(error, "orig", error)).splitlines()[0]
        raise config.StartupError(f"Cannot open the database: {reason}") from error
    for part in (assets, language_choice, templating, limits, responses, streams):
        part.init_app(app)
    gate.init_app(
        app, game_id=group_of_game, group_id=find_group, cup_id=group_of_cup, trip_id=group_of_trip
    )
    long_jobs.init_app(app, LONG_JOBS)
    for feature, modules in BLUEPRINTS.items():
        for module in modules:
            app.register_blueprint(import_module(f"scorekeeper.{feature}.{module}").blueprint)
    app.register_error_handler(Exception, _answer_error)
    if proxies := app.config["PROXIES"]:
        # Each proxy adds to the list of addresses, but replaces the other headers.
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1, x_host=1, x_prefix=1)  # type: ignore[method-assign]
    return app


def _answer_error(error: Exception) -> ResponseReturnValue:
    refusal, headers = as_refusal(error)
    answer = (
        problem(refusal, game_in_conflict(refusal))
        if request.path.startswith("/api/")
        else error_page(refusal)
    )
    return answer, refusal.status, headers
