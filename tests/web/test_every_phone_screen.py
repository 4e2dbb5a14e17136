"""The screens that the phone draws, in Norwegian. `make screens` runs every case."""

import os
from itertools import product
from random import Random

import pytest
from playwright.sync_api import expect

from scorekeeper.base.languages import translations
from scorekeeper.rules import play_game, preset
from tests.support import audit, reference
from tests.support.commands import give
from tests.support.house_rules import house_url, round_of
from tests.support.screens import FAMILY

IS_FULL = "EVERY_SCREEN" in os.environ
nb = translations("nb").gettext

SCREENS = {"upright": (375, 553, 16), "sideways": (667, 331, 16), "doubled": (375, 553, 32)}
SHORT_NAMES = [*reference.NAMES, "Marit", "Bjørn"]
COUNT_AS_WE_PLAY = "#entry .extras button:last-child"

# Quicker than a finger, which the audit makes up for by checking that each key can be reached.
_PRESS = """async (selector) => {
  const key = document.querySelector(selector);
  if (!key) throw new Error(`no ${selector} in: ${document.querySelector("main").innerText}`);
  key.click();
  await new Promise(requestAnimationFrame);
}"""


def keys_for(played, *, tallied):
    """The selectors of what is tapped to enter a round."""

    def key(count):
        return f"#entry .pad [aria-keyshortcuts='{count}']"

    def name(seat):
        return f"#entry .name-keys .key:nth-child({seat + 1})"

    counts = played.counts
    if "passes" in counts and played.deal.rules.fantan_starter == "holder":
        yield name(played.starter)
    if "passes" in counts and tallied:
        yield COUNT_AS_WE_PLAY
        for seat, passes in enumerate(counts["passes"], 1):
            yield from [f".tally li:nth-child({seat}) .passes button"] * passes
        yield f".tally li:nth-child({list(counts['cards_left']).index(0) + 1}) .hand"
        yield "#save"
    elif "passes" in counts:
        yield from map(key, [*counts["cards_left"], counts["passes"][0]])
        yield "#save"
    else:
        for step, row in enumerate(counts.values(), 1):
            if sum(row) == 1:
                yield name(list(row).index(1))
            else:
                yield from (key(count) for seat, count in enumerate(row[:-1]) if any(row[seat:]))
            if sum(row) > 1 or step == len(counts):
                yield "#save"


def faults_through_a_game(phone, group, rules, names, check, *, tallied=False):
    """Plays it, and checks the screen before each tap."""
    game = group.start(names, rules={"preset": rules})
    page, faults = phone.open(game["url"]).settle().page, {}
    for played in play_game(preset(rules), len(names), Random(len(names))):
        for selector in keys_for(played, tallied=tallied):
            for fault in check(page):
                faults[f"{rules}, {len(names)} players, round {played.deal.number}: {fault}"] = None
            page.evaluate(_PRESS, selector)
    expect(page.locator("#result")).to_be_visible()
    phone.expect_saved()
    page.evaluate("localStorage.clear()")
    return list(faults)


def assert_none(faults):
    assert not faults, "\n".join(faults)


def test_a_whole_game_is_played_without_scrolling(new_phone, group):
    phone, faults = new_phone(group.keeper_key, locale="nb-NO").reopen("about:blank"), []
    browser = phone.context.new_cdp_session(phone.page)
    games = [("sjukamp", 6, False), ("femkamp", 6, True)]
    if IS_FULL:
        games = list(product(("femkamp", "sjukamp"), range(2, 7), (False, True)))
    for screen, (width, height, text) in SCREENS.items():
        phone.page.set_viewport_size({"width": width, "height": height})
        browser.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        for rules, seats, tallied in games:
            found = faults_through_a_game(
                phone, group, rules, SHORT_NAMES[:seats], audit.out_of_sight, tallied=tallied
            )
            faults += [f"{screen}, {fault}" for fault in found]
        assert phone.page.evaluate("document.querySelector('#ruler').offsetHeight") == text
    assert_none(faults)

    phone.open(group.start()["url"]).settle().page.set_viewport_size({"width": 375, "height": 200})
    assert {"the page scrolls", "#save is out of sight"} <= set(audit.out_of_sight(phone.page))


def test_eight_long_names_stay_whole_and_apart_on_the_narrowest_phone(new_phone, group):
    def check(page):
        return audit.broken_words(page) + audit.overlaps(page)

    phone = new_phone(group.keeper_key, locale="nb-NO", size=(320, 568))
    faults = faults_through_a_game(phone, group, "sjukamp", FAMILY, check) + check(phone.page)
    if IS_FULL:
        faults += faults_through_a_game(phone, group, "femkamp", FAMILY, check, tallied=True)
    assert_none(faults)


def main_screens(phone, group):
    """Goes from screen to screen, and names each while it is shown."""
    game = group.play(group.start(FAMILY[:4]), reference.ROUNDS[:4])
    phone.open(game["url"]).settle()
    yield "the last round"
    phone.menu()
    yield "the menu"
    phone.pick(nb("Close"))
    phone.enter(reference.ROUNDS[4])
    phone.expect_saved()
    yield "the result"
    phone.touch(phone.link(nb("Back")))
    yield "the group's games"
    phone.touch(phone.link(nb("Other players or rules")))
    yield "a new game"


def dialogs(phone, group):
    game = group.play(group.start(FAMILY[:4]), reference.ROUNDS[:2])
    page = phone.open(game["url"]).settle().page
    name, rules = page.locator("main thead button").first, page.locator(".briefing > button")
    menu = page.locator("#menu")
    for opener, *rows in (
        [rules],
        [name, "Is replaced"],
        [name, "Penalty or bonus"],
        [name, "Dealt an earlier round"],
        [name, "Rename"],
        [menu, "Someone joins", "Join now"],
        [menu, "End the game"],
        [menu, "More", "Date, place and note"],
    ):
        phone.touch(opener)
        if rows in ([], ["Rename"]):
            yield f"before {rows}"
        for row in rows:
            phone.pick(nb(row))
            yield row
        page.keyboard.press("Escape")
    phone.menu(nb("Seats and rules"))
    yield "seats and rules"
    phone.touch(page.locator(".rules-line"))
    yield "choosing rules"
    phone.touch(page.locator("dialog").get_by_text("7-kamp").first)
    phone.pick(nb("Done"), nb("Show the new totals"))
    yield "the new totals"
    page.keyboard.press("Escape")

    phone.lose_signal()
    phone.enter(reference.ROUNDS[2])
    phone.menu(nb("Invite others"))
    yield "no contact"
    page.keyboard.press("Escape")
    phone.touch(phone.link(nb("Back")))
    yield "the group's games with no signal"
    for place in (3, 2):
        phone.touch(page.locator(f".places a:nth-child({place})"))
        yield f"place {place} with no signal"
    phone.tap(nb("Past games"))
    yield "past games"
    phone.touch(page.locator("dialog .game-card").first)
    group.enter(game, 3, {"queens": [4, 0, 0, 0]})
    phone.regain_signal()
    page.wait_for_selector("dialog .versions")
    yield "two versions of a round"
    phone.pick(nb("Keep what is saved"))

    group.play(game := group.start(FAMILY[:4]), reference.ROUNDS)
    phone.open(game["url"]).tap(nb("Share"))
    yield "sharing"
    page.keyboard.press("Escape")
    give(group, game, "delete")
    page.wait_for_selector("#rematch", state="detached")
    yield "a deleted game"


def other_rounds(phone, group):
    game = group.play(group.start(FAMILY[:4]), reference.ROUNDS[:3])
    page = phone.open(game["url"]).settle().page
    yield "Fan Tan in play"
    phone.tap(0, 2, 3, 1)
    yield "one player's passes"
    phone.tap(2)
    yield "Fan Tan before it is saved"
    phone.open(group.play(group.start(FAMILY[:4]), reference.ROUNDS[:3])["url"])
    phone.tap(nb("Count passes as we play"))
    yield "the tally"
    phone.tap(nb("Everyone taps"))
    yield "in the middle of the table"
    page.keyboard.press("Escape")
    phone.touch(page.locator(".tally .hand").first)
    yield "the hands"
    phone.touch(page.locator("main tbody button").first)
    phone.tap(13)
    yield "a correction that does not add up"
    for name, rules in {
        "one card": {"rounds": [round_of(club_king=20)]},
        "the dealer chooses": {
            "dealer_chooses": True,
            "rounds": [round_of(hearts=1), round_of(tricks=1)],
        },
        "the order of going out": {"rounds": [round_of(place=[4, 3, 2, 1])]},
        "free points": {"rounds": [round_of(free=1)]},
    }.items():
        house = group.call("POST", house_url(group), {"name": name, **rules})
        phone.open(group.start(FAMILY[:4], rules={"house_rules": house["id"]})["url"]).settle()
        yield name
    phone.context.clear_cookies()
    phone.join(group.viewer_key).open(game["url"]).settle()
    yield "watching"


@pytest.mark.parametrize("walk", [main_screens, *([dialogs, other_rounds] if IS_FULL else [])])
def test_the_phones_screens_pass_the_audit(new_phone, group, walk):
    phone, faults = new_phone(group.keeper_key, locale="nb-NO", size=(320, 568)), []
    for screen in walk(phone, group):
        found = audit.all_faults(phone.page) + audit.broken_words(phone.page)
        faults += [f"{screen}: {fault}" for fault in found]
    assert_none(faults)
