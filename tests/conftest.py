import pytest
from hypothesis import settings

from scorekeeper import config
from scorekeeper.app import create_app
from scorekeeper.store.database import db
from tests.support.visitors import Program, Visitor

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def app(tmp_path):
    app = create_app(config.load(tmp_path / "data", environ={}))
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
