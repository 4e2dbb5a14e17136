import pytest


@pytest.fixture
def app(own_app):
    """These tests change settings, use up limits, and compare whole databases."""
    return own_app
