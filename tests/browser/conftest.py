import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import launch
from tests.support.phone import Phone
from tests.support.server import Server

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), RATELIMIT_ENABLED="false") as running:
        yield running


@pytest.fixture
def group(server):
    return server.new_group()


@pytest.fixture
def new_phone(browser, server):
    """Makes phones on plain HTTP, unless `secure`. A script error on any of them fails the test."""
    phones = []

    def make(key=None, port=server.port, **options):
        phones.append(Phone(browser, port, **options))
        return phones[-1].join(key) if key else phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def phone(new_phone, group):
    return new_phone(group.keeper_key)
