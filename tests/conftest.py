import pytest
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache

from scorekeeper import config
from scorekeeper.app import create_app
from scorekeeper.store.database import db
from tests.support.needs import require
from tests.support.postgres import Postgres, postgres_programs
from tests.support.visitors import Program, Visitor

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def postgres():
    require(postgres_programs(), "PostgreSQL")
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """Every test with an `app` runs on both. Empty means the SQLite file in the data folder."""
    return "" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Compiling them anew for each test's app would be much of the suite's time."""
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def app(tmp_path, database_url, compiled_templates):
    app = create_app(config.load(tmp_path / "data", {"SCOREKEEPER_DATABASE_URL": database_url}))
    app.jinja_env.bytecode_cache = compiled_templates
    yield app
    with app.app_context():
        db.engine.dispose()


@pytest.fixture
def group(app):
    return Program(app)


@pytest.fixture
def keeper(app, group):
    return Visitor(app, group.keeper_key)


@pytest.fixture
def viewer(app, group):
    return Visitor(app, group.viewer_key)
