"""The application factory."""

from collections.abc import Mapping
from typing import Any

from flask import Flask, request
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.middleware.proxy_fix import ProxyFix

from scorekeeper import api, config, web
from scorekeeper.api.problems import problem
from scorekeeper.store import database
from scorekeeper.store.migrate import upgrade
from scorekeeper.web.errors import as_refusal, error_page


def create_app(settings: Mapping[str, Any] | None = None) -> Flask:
    """`settings` is what `config.load` returns. The database is created or upgraded."""
    app = Flask(__name__, template_folder=config.RESOURCES / "templates", static_folder=None)
    app.config.update(settings or config.load())
    try:
        database.init_app(app)
        with app.app_context():
            upgrade(database.db.engine)
    except SQLAlchemyError as error:
        reason = str(getattr(error, "orig", error)).splitlines()[0]
        raise config.StartupError(f"Cannot open the database: {reason}") from error
    web.init_app(app)
    api.init_app(app)
    app.register_error_handler(Exception, _answer_error)
    if proxies := app.config["PROXIES"]:
        # Each proxy adds to the list of addresses, but replaces the other headers.
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1, x_host=1, x_prefix=1)  # type: ignore[method-assign]
    return app


def _answer_error(error: Exception) -> ResponseReturnValue:
    refusal, headers = as_refusal(error)
    answer = problem(refusal) if request.path.startswith("/api/") else error_page(refusal)
    return answer, refusal.status, headers
