import pytest

from scorekeeper import config
from scorekeeper.app import create_app
from scorekeeper.store.database import db


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """One for all these tests, each of which has a group of its own."""
    settings = {"SCOREKEEPER_RATELIMIT_ENABLED": "false"}
    app = create_app(config.load(tmp_path_factory.mktemp("exchange"), environ=settings))
    yield app
    with app.app_context():
        db.engine.dispose()
