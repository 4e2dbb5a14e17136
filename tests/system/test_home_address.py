"""A phone moves from the server's numeric address to its name. All of them lead to loopback here."""

import re
import socket
from functools import partial

import pytest
from playwright.sync_api import expect

from scorekeeper.web import home_name, network
from tests.support import reference
from tests.support.chromium import HOME_ADDRESSES, HOME_NAME
from tests.support.command import eventually
from tests.support.server import Server
from tests.support.visitors import Visitor

KEY, OTHER_KEY = "5-kamp.2.anything.1", "5-kamp.2.anything.2"


def be_called(name):
    home_name.of_this_machine = lambda: name


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home"), prepare=partial(be_called, HOME_NAME)) as running:
        yield running


class Home:
    """One phone, and the server's addresses."""

    def __init__(self, phone, port):
        self.phone, self.context = phone, phone.context
        self.old, self.new, self.name = (
            f"http://{host}:{port}" for host in (*HOME_ADDRESSES, HOME_NAME)
        )

    def open(self, url):
        """In a new tab, as a scanned code does."""
        page = self.context.new_page()
        page.goto(url, wait_until="commit")
        return page

    def arrive(self, url, path):
        page = self.open(url)
        expect(page).to_have_url(self.name + path)
        page.wait_for_load_state()
        return page

    def in_storage(self, origin, script, argument=None):
        """On a page with no scripts, which neither moves nor sends."""
        with self.context.new_page() as page:
            page.goto(f"{origin}/healthz")
            return page.evaluate(script, argument)

    def store(self, origin, values):
        self.in_storage(origin, "values => void Object.assign(localStorage, values)", values)

    def stored(self, origin, *keys):
        return self.in_storage(origin, "keys => keys.map(key => localStorage.getItem(key))", keys)

    def status(self, origin, path):
        return self.in_storage(origin, "async path => (await fetch(path)).status", path)


@pytest.fixture
def home(new_phone, server):
    return Home(new_phone(port=server.port, locale="en-GB"), server.port)


def test_a_phone_takes_all_it_holds_to_the_name_and_outlasts_a_new_address(home, server, group):
    watched = server.new_group("Byen")
    for origin, key in ((home.old, watched.viewer_key), (home.name, watched.keeper_key)):
        home.status(origin, f"/join/{key}")
    home.status(home.old, "/groups?lang=nb")
    large = f'"{"Blåbær 😀" * 50_000}"'
    home.store(home.old, {KEY: '"old"', OTHER_KEY: large, "another app's": "1"})
    home.store(home.name, {KEY: '"name"'})

    page = home.arrive(f"{home.old}/join/{group.keeper_key}", group.url)
    expect(page.get_by_text("Velkommen til Hytta")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "nb")
    assert home.stored(home.name, KEY, OTHER_KEY, "another app's") == ['"name"', large, None]
    assert home.stored(home.old, KEY, OTHER_KEY) == ['"old"', large]

    page = home.arrive(f"{home.new}{watched.url}/settings", f"{watched.url}/settings")
    assert home.status(home.name, f"{watched.url}/settings") == 200
    assert home.status(home.old, group.url) == 200

    # What is done with at the name does not come back from the old address.
    home.in_storage(home.name, "key => localStorage.removeItem(key)", OTHER_KEY)
    page.goto(f"{home.name}{watched.url}/leave")
    with page.expect_navigation():
        page.locator("main form button").tap()
    home.arrive(home.old + watched.url, watched.url)
    assert home.stored(home.name, OTHER_KEY) == [None]
    assert home.status(home.name, watched.url) == 404
    home.arrive(f"{home.old}/join/{watched.viewer_key}", watched.url)
    assert home.status(home.name, watched.url) == 200


def test_a_phone_stays_unless_the_name_is_this_server_and_can_keep_its_things(home, group, app):
    proof = f"{home.name}/home-address/proof"
    another_pi = {"body": app.test_client().get("/home-address/proof").text}
    another_pi["headers"] = {"Access-Control-Allow-Origin": "*"}
    home.status(home.old, f"/join/{group.keeper_key}")
    home.store(home.old, {KEY: "1", OTHER_KEY: f'"{"x" * 10**6}"'})
    parcels = []
    home.context.on("request", lambda sent: "/parcels" in sent.url and parcels.append(sent))

    for answer in (lambda route: route.abort(), lambda route: route.fulfill(**another_pi)):
        home.context.route(proof, answer)
        with home.context.expect_event("request", lambda sent: sent.url == proof):
            page = home.open(f"{home.old}/join")
        page.wait_for_load_state("networkidle")
        assert (page.url, parcels) == (f"{home.old}/join", [])
        home.context.unroute(proof)

    # It is typed in before the name has answered.
    asked = []
    home.context.route(proof, lambda route: asked.append(route))
    page = home.open(f"{home.old}/join")
    with page.expect_event("requestfailed", lambda sent: sent.url == proof, timeout=3000):
        page.get_by_role("textbox").press("a")
    home.context.unroute(proof)
    assert (page.url, parcels) == (f"{home.old}/join", [])

    home.store(home.name, {"nearly full": "x" * (5 * 2**20 - 10**5)})
    with home.context.expect_event("request", lambda sent: sent.url == f"{home.name}/home-address"):
        page = home.open(f"{home.old}{group.url}/settings")
    expect(page).to_have_url(f"{home.old}{group.url}/settings")
    page.wait_for_load_state("networkidle")
    assert (len(parcels), home.stored(home.name, KEY)) == (1, [None])


def test_a_round_that_waits_at_the_old_address_is_sent_from_the_name(home, group):
    game, proof = group.start(), f"{home.name}/home-address/proof"
    home.context.route(proof, lambda route: route.abort())
    home.context.route(f"{home.old}/**/commands", lambda route: route.abort())
    home.status(home.old, f"/join/{group.keeper_key}")
    home.phone.open(home.old + game["url"]).enter(reference.ROUNDS[0])
    home.phone.expect_status("On this phone only")
    home.phone.tap("2")

    home.context.unroute(proof)
    home.phone.page.reload(wait_until="commit")
    expect(home.phone.page).to_have_url(re.compile(f"{home.name}{game['url']}"))
    eventually(lambda: group.fetch(game)["totals"] == [3, 4, 5, 1])
    # With the two clubs that were typed, but not yet saved.
    home.phone.expect_totals([5, 4, 5, 1])


@pytest.fixture
def at_home(own_app):
    own_app.config["HOME_NAME"] = HOME_NAME
    return own_app


@pytest.mark.parametrize(
    ("url", "settings", "is_offered"),
    [
        ("http://192.168.1.5:5555/join", {}, True),
        ("http://127.0.0.1:5555/join", {}, False),
        (f"http://{HOME_NAME}:5555/join", {}, False),
        ("http://100.101.1.5:5555/join", {}, False),
        ("http://192.168.1.5:5555/see/abc", {}, False),
        ("http://192.168.1.5:5555/join", {"PROXIES": 1}, False),
        ("http://192.168.1.5:5555/join", {"PUBLIC_URL": "https://kort.example"}, False),
    ],
)
def test_only_a_numeric_address_at_home_offers_the_move(
    app, monkeypatch, url, settings, is_offered
):
    for name, value in {"HOME_NAME": HOME_NAME, **settings}.items():
        monkeypatch.setitem(app.config, name, value)
    assert ("move-out.js" in app.test_client().get(url).text) == is_offered


def test_a_parcel_goes_once_and_only_to_the_phone_that_handed_it_in(at_home):
    old, name = "http://192.168.1.5", f"http://{HOME_NAME}"

    def post(origin, path, body, address):
        phone = Visitor(at_home).client
        phone.environ_base["REMOTE_ADDR"] = address
        token = re.search(r'data-csrf="(.+?)"', phone.get(f"{origin}/join").text)[1]
        return phone.post(f"{origin}/home-address{path}", json=body, headers={"X-CSRFToken": token})

    belongings = {"storage": {KEY: "1"}, "notices": []}
    claim = post(old, "/parcels", belongings, "192.168.1.20").json | {"brought_before": []}
    answers = [post(name, "", claim, f"192.168.1.{last}") for last in (21, 20, 20)]
    assert [answer.status_code for answer in answers] == [404, 200, 404]
    assert answers[1].json["storage"] == {KEY: "1"}


@pytest.mark.parametrize(
    ("led_to", "shown"), [("192.168.1.5", "192.168.1.5"), ("127.0.0.1", "192.168.1.7")]
)
def test_a_code_shown_at_the_name_holds_a_numeric_address(app, group, monkeypatch, led_to, shown):
    monkeypatch.setitem(app.config, "HOME_NAME", HOME_NAME)
    monkeypatch.setattr(network, "home_address", lambda: "192.168.1.7")
    page = group.call(
        "GET",
        f"{group.url}/share/viewer",
        base_url=f"http://{HOME_NAME}:5555",
        environ_overrides={"SERVER_NAME": led_to},
    )
    assert f"http://{shown}:5555/join/{group.viewer_key}" in page.text


@pytest.mark.parametrize(
    ("hostname", "name"),
    [("Kari-PC.lan", "kari-pc.local"), ("localhost.localdomain", None), ("Åses pc", None)],
)
def test_the_name_is_the_first_part_of_the_host_name(monkeypatch, hostname, name):
    monkeypatch.setattr(socket, "gethostname", lambda: hostname)
    monkeypatch.setattr(home_name.sys, "platform", "linux")
    assert home_name.of_this_machine() == name
