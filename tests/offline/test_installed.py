"""On a secure origin, where a service worker opens the app with the server switched off."""

import re
from datetime import datetime
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from scorekeeper.web import assets
from tests.support import reference
from tests.support.house_rules import house_url, round_of
from tests.support.server import Server


def change_only_python():
    assets.sha256 = lambda sources: sha256(sources + b"next")


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as running:
        yield running


def installed(new_phone, group, **options):
    phone = new_phone(group.keeper_key, group.server.port, secure=True, **options)
    return phone.settle().wait_for_worker()


def test_chromium_finds_the_app_installable(new_phone, whole_browser, group):
    phone = installed(new_phone, group, browser=whole_browser)
    assert phone.obstacles_to_installing() == []
    manifest = phone.page.evaluate("fetch('/manifest.webmanifest').then((got) => got.json())")
    for icon in manifest["icons"]:
        size = phone.page.evaluate(
            "async (src) => { const image = new Image(); image.src = src; await image.decode(); return `${image.width}x${image.height}`; }",
            icon["src"],
        )
        assert size == icon["sizes"]


def test_a_cabin_weekend_with_the_server_down_from_the_start(new_phone, own_server):
    group = own_server.new_group()
    group.call("POST", house_url(group), {"name": "Hjerter", "rounds": [round_of(hearts=2)]})
    group.play(group.start(rules={"queen_points": 5}), reference.ROUNDS[:4])
    phone = installed(new_phone, group)
    own_server.kill()
    phone.context.clock.set_system_time(datetime(2030, 4, 20, 12))

    phone.reopen("/").touch(phone.link("Round 5 of 5"))
    phone.enter(reference.ROUNDS[4])
    phone.expect_result("Kari wins!")
    expect(phone.page.locator(".chart polyline")).to_have_count(4)

    phone.reopen(f"{group.url}/new").type_names(["Kari", "Per", "Åse"])
    phone.touch(phone.button("Change rules", exact=False))
    phone.touch(phone.page.locator("dialog").get_by_text("Hjerter"))
    phone.tap("Done", "Start the game")
    phone.enter({"hearts": [6, 4, 3]})
    phone.expect_status("On this phone only")
    phone.reopen(f"{group.url}/standings")
    expect(phone.page.get_by_text("only the games that are on this phone")).to_be_visible()

    own_server.start()
    phone.unlock()
    phone.expect_saved()
    three, four = group.games()
    assert (four["totals"], three["totals"]) == ([6, 21, 10, 13], [12, 8, 6])
    assert (three["played_on"], three["players"][:2]) == ("2030-04-20", four["players"][:2])


def test_the_kept_shell_gives_way_to_a_message_and_to_another_language(new_phone, group):
    game = group.play(group.start(), reference.ROUNDS)
    phone = installed(new_phone, group).open(f"{game['url']}/totals")
    expect(phone.page.locator("#app .flash")).to_contain_text("totals follow from its rounds")
    phone.expect_totals(reference.TOTALS)

    phone.menu("More", "Norsk")
    expect(phone.button("Omkamp")).to_be_visible()
    phone.wait_until("navigator.serviceWorker.controller?.scriptURL.endsWith('=nb')")
    expect(phone.reopen(game["url"]).button("Omkamp")).to_be_visible()


def test_a_new_release_replaces_the_files_and_keeps_what_waits(new_phone, own_server):
    group = own_server.new_group()
    game = group.play(group.start(), reference.ROUNDS[:1])
    phone = installed(new_phone, group)
    own_server.kill()
    phone.reopen(game["url"]).enter(reference.ROUNDS[1])
    phone.tap(1, 2)
    old = phone.page.evaluate("caches.keys()")

    phone.reopen("about:blank")
    own_server.options["prepare"] = change_only_python
    own_server.start()
    phone.open(game["url"]).expect_saved()
    phone.wait_until(
        "async (old) => !(await caches.keys()).some((name) => old.includes(name))", old
    )
    assert group.fetch(game)["totals"] == [5, 9, 5, 7]
    own_server.kill()
    phone.reopen(game["url"]).expect_round("Queens")
    assert phone.sheet[2] == ["Queens", "4", "8", "", ""]
    [release] = set(re.findall(r"/static/(\w+)/", phone.page.content()))
    assert release != assets.release()
