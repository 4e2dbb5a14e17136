from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.routes import everything_stored
from tests.support.visitors import Visitor


def started_game(page):
    return page.visitor.client.get(f"/api{page.path}").json


def test_a_mistake_makes_no_group_and_keeps_what_was_typed(app):
    front = Visitor(app).get("/")
    before = everything_stored(app)
    typed = {"players-0": "Kari", "players-1": "kari", "rules": "sjukamp"}
    refused = front.submit("Start the game", typed)
    assert (refused.status, everything_stored(app)) == (422, before)
    assert "7-kamp" in refused.html.partition("<summary>")[2].partition("</summary>")[0]
    game = started_game(refused.submit("Start the game", {"players-1": "Per"}))
    assert [player["name"] for player in game["players"]] == ["Kari", "Per"]
    assert game["rules"]["preset"] == "sjukamp"


def test_the_top_name_deals_also_below_an_empty_field(app):
    typed = {"players-1": "Kari", "players-3": "Per"}
    started = Visitor(app).get("/").submit("Start the game", typed)
    assert "Kari deals" in started.text


def test_where_new_groups_are_switched_off_a_stranger_is_asked_to_join(running_app):
    with running_app(None, SCOREKEEPER_NEW_GROUPS="false") as app:
        stranger = Visitor(app)
        front = stranger.get("/")
        assert (front.forms("Start the game"), len(front.forms("Join"))) == ([], 1)
        assert stranger.post("/start", {"players-0": "Kari", "players-1": "Per"}).status == 403


def test_a_stranger_reads_little_types_eight_names_and_starts_on_the_phones_date(new_phone):
    page = new_phone(size=(375, 553), timezone_id="Pacific/Auckland").page
    page.clock.set_fixed_time(datetime(2024, 12, 23, 20, tzinfo=UTC))
    page.goto("/")
    assert "the fewest points wins" in page.inner_text("body")
    assert len(page.inner_text("body").split()) <= 70
    start = page.get_by_role("button", name="Start the game")
    for control in (start, page.get_by_role("link", name="Paste a link")):
        expect(control).to_be_in_viewport(ratio=1)

    names, fields_shown = ["Kari", "Per", "Ola", "Liv", "Åse", "Nils", "Eva", "Jon"], []
    page.get_by_label("Player 1", exact=True).tap()
    for name in names:
        fields_shown.append(page.locator(".seats input:visible").count())
        page.keyboard.type(name)
        page.keyboard.press("Enter")
    assert fields_shown == [4, 4, 4, 4, 5, 6, 7, 8]

    start.tap()
    page.wait_for_url("**/games/*", wait_until="commit")
    game = page.evaluate("fetch(`/api${location.pathname}`).then((answer) => answer.json())")
    assert [player["name"] for player in game["players"]] == names
    assert game["played_on"] == "2024-12-24"
