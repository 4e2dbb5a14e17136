"""The rule book and the editor, on a small screen and on paper."""

import re

from playwright.sync_api import expect

from tests.support.audit import all_faults
from tests.support.house_rules import LONGEST, house_url, round_of

CROWDED_ROUND = LONGEST["rounds"][0]


def screens(phone, group):
    """Goes to each screen, and yields its name."""
    first = CROWDED_ROUND | {"counters": CROWDED_ROUND["counters"][:4]}
    rounds = [first, round_of(place=[45, 20, 5, -5] * 2), round_of(free=0)]
    body = {"name": LONGEST["name"], "preset": "barbu", "rounds": rounds}
    url = group.call("POST", house_url(group), body)["url"]
    for path in (f"{group.url}/rules", "/rules/sjukamp?players=8", url, f"{url}/sheet?players=8"):
        yield phone.open(path).page.url

    page = phone.open(f"{group.url}/cups/new").page
    page.locator(".rules-choice > summary").tap()
    page.locator("[name=rules][value=sjukamp]").check()
    yield "choosing rules"

    phone.open(f"{url}/edit")
    page.locator("#round-0").tap()
    page.locator("#rounds-0-counters-0-counts").select_option("clubs")
    page.locator("#count-0").tap()
    page.locator("#rounds-0-counters-1-counts").select_option("kings")
    for fold in page.locator("#fold-0 > summary, #round-1, .folds summary").all():
        fold.tap()
    page.locator("#taken_out-0").select_option("")
    page.locator(".save").tap()
    expect(page.locator("#taken_out-0-error")).to_be_visible()
    yield "the editor"


def test_every_screen_passes_the_audit_with_the_longest_names(new_phone, group):
    phone = new_phone(group.keeper_key, locale="nb-NO", size=(320, 568))
    faults = {screen: all_faults(phone.page) for screen in screens(phone, group)}
    assert {screen: found for screen, found in faults.items() if found} == {}


def pages_printed(phone, paper, margin):
    margins = dict.fromkeys(("top", "right", "bottom", "left"), margin)
    return len(re.findall(rb"/MediaBox", phone.page.pdf(format=paper, margin=margins)))


def test_the_paper_sheet_prints_on_one_page_whatever_the_printers_margins(phone, group):
    """The sheet sets no paper size or margins, as an older iPhone would ignore them."""
    for preset in ("femkamp", "sjukamp", "trex", "barbu"):
        saved = group.call("POST", house_url(group), {"name": f"Our {preset}", "preset": preset})
        phone.open(f"{saved['url']}/sheet?players=8&lang=nb")
        assert [pages_printed(phone, paper, "1in") for paper in ("A4", "Letter")] == [1, 1], preset

    # The most rounds that each size of print is used for, with as much text as a round can have.
    few = CROWDED_ROUND | {"counters": CROWDED_ROUND["counters"][:3]}
    longest = ([few] * 7, [few] * 14, [CROWDED_ROUND] * 7, LONGEST["rounds"])
    bodies = [{"rounds": rounds} for rounds in longest]
    bodies.append({"rounds": [few] * 8, "each_deals_all": True})
    for at, body in enumerate(bodies):
        saved = group.call("POST", house_url(group), LONGEST | body | {"name": f"{at:W>40}"})
        phone.open(f"{saved['url']}/sheet?players=8&lang={('nb', 'en')[at % 2]}")
        assert pages_printed(phone, "A4", "20mm") == 1, at
