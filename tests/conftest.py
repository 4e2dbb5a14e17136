"""Every test with an `app` runs on both databases."""

from contextlib import contextmanager

import pytest
from jinja2 import FileSystemBytecodeCache

from scorekeeper import config
from scorekeeper.app import create_app
from scorekeeper.store.database import db
from tests.support.needs import require
from tests.support.postgres import Postgres, postgres_programs
from tests.support.visitors import Program, Visitor


@pytest.fixture(scope="session")
def postgres():
    require(postgres_programs(), "PostgreSQL")
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def database(request):
    """The PostgreSQL server, or None for SQLite."""
    return request.getfixturevalue("postgres") if request.param == "postgresql" else None


@pytest.fixture
def database_url(database):
    return database.new_database() if database else ""


@pytest.fixture(scope="session")
def running_app(tmp_path_factory):
    compiled_templates = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))

    @contextmanager
    def run(database, **settings):
        settings["SCOREKEEPER_DATABASE_URL"] = database.new_database() if database else ""
        app = create_app(config.load(tmp_path_factory.mktemp("data"), settings))
        app.jinja_env.bytecode_cache = compiled_templates
        yield app
        with app.app_context():
            db.engine.dispose()

    return run


@pytest.fixture(scope="session")
def app(running_app, database):
    """Shared, to save time: a test keeps to groups of its own, or else uses `own_app`."""
    with running_app(database, SCOREKEEPER_RATELIMIT_ENABLED="false") as app:
        yield app


@pytest.fixture
def own_app(running_app, database):
    with running_app(database) as app:
        yield app


@pytest.fixture
def group(app):
    return Program(app)


@pytest.fixture
def keeper(app, group):
    return Visitor(app, group.keeper_key)


@pytest.fixture
def viewer(app, group):
    return Visitor(app, group.viewer_key)
