"""Import, export and typing in an old game, on a phone."""

from playwright.sync_api import expect

from scorekeeper.web import background
from tests.support import audit, files, reference
from tests.support.server import Server

LONG_NAMES = [f"{first} Bjørnstjerne-Åsmundsdatter".ljust(40, "W") for first in "ABCDEFGH"]


def read_file(page, rows, name="hyttebok.csv"):
    book = {"name": name, "mimeType": "text/csv", "buffer": files.text(rows)}
    page.locator("[type=file]").set_input_files(book)
    page.locator("#upload .primary").tap()


def screens(page, group, names):
    """Yields each screen's name while it is shown. Speaks neither language."""

    def go_on(selector):
        with page.expect_navigation():
            page.locator(selector).tap()

    page.goto(f"{group.url}/exchange")
    yield "the start"
    totals = ["7", "12", "5", "8", "6", "14", "3", "10"]
    games = [["03/04/2025", *totals[at:], *totals[:at], "W" * 60] for at in range(7)]
    rows = files.changed([["Dato", *names, "Notat"], *games], (2, names[0], "#REF!"))
    with page.expect_navigation():
        read_file(page, rows, "W" * 60 + ".csv")
    yield "questions"
    page.locator("[value=day_first]").tap()
    page.locator(".question .field input").fill("-40")
    go_on(".outcome > .primary")
    for summary in page.locator("main summary").all():
        summary.tap()
    yield "the preview"
    go_on("[name=confirm]")
    go_on(".imports a[href*=replaces]")
    with page.expect_navigation():
        read_file(page, [rows[0], ["13/04/2025", *games[1][1:]]])
    yield "a replacement"
    page.goto(f"{group.url}/exchange")
    yield "an imported file"
    go_on(".imports a[href$=undo]")
    yield "undoing"

    page.goto(f"{group.url}/old-game")
    page.locator("#old-played_on").fill("1987-04-18")
    for seat, name in enumerate(names):
        page.locator(".seats input").nth(seat).fill(name)
    yield "an old game's table"
    go_on("form .primary")
    for seat in range(len(names)):
        page.locator(f"#total-{seat}").fill("-10")
    go_on("[value=save]")
    page.locator("main summary").tap()
    yield "its points, with a warning"
    page.goto(f"{group.games()[0]['url']}/totals")
    yield "correcting totals"


def test_every_screen_passes_the_audit_with_eight_long_names(new_phone, group):
    page = new_phone(group.keeper_key, size=(320, 568), locale="nb-NO").page
    faults = {each: audit.all_faults(page) for each in screens(page, group, LONG_NAMES)}
    assert faults == {each: [] for each in faults}


def test_an_old_game_keeps_its_date(phone, group):
    page = phone.open(f"{group.url}/old-game").page
    page.get_by_label("Date").fill("1987-04-18")
    for seat, name in enumerate(["Kari", "Per"], 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    phone.tap("On to the points")
    page.get_by_label("Total: Kari").fill("-3")
    page.get_by_label("Total: Per").fill("41")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved: Kari −3, Per 41")).to_be_visible()
    assert files.results(group) == [("1987-04-18", ["Kari", "Per"], [None] * 5, [-3, 41])]


def test_a_download_is_saved_under_the_groups_name(phone, group):
    group.play(group.start(), reference.ROUNDS)
    phone.open(f"{group.url}/exchange")
    with phone.page.expect_download() as download:
        phone.link("CSV with commas").tap()
    assert download.value.suggested_filename.startswith("Hytta-")
    assert ",Kari,3,2,4,2,-6,5," in download.value.path().read_text("utf-8")


HOME_SCREEN_APP = """
  navigator.standalone = true;
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => { window.shared = [file.name, await file.text()] };
  window.clock = 0;
  performance.now = () => window.clock;
"""


def test_a_home_screen_app_hands_an_export_to_the_share_sheet(new_phone, server):
    group = server.new_group("Blåbær")
    group.play(group.start(), reference.ROUNDS)
    phone = new_phone(group.viewer_key)
    phone.context.add_init_script(HOME_SCREEN_APP)
    page, link = phone.open(f"{group.url}/exchange").page, phone.link("CSV with commas")

    def expect_it_shared():
        name, content = page.wait_for_function("() => window.shared").json_value()
        assert (name[:7], name[-4:]) == ("Blåbær-", ".csv")
        assert ",Kari,3,2,4,2,-6,5," in content

    link.tap()
    expect_it_shared()

    page.route("**/export.csv*", lambda route: route.abort(), times=1)
    link.tap()
    expect(link).to_contain_text("The file did not arrive")

    # So slow that the tap no longer lets the page open the share sheet.
    def answer_slowly(route):
        page.evaluate("window.shared = null; window.clock += 2000")
        route.continue_()

    page.route("**/export.csv*", answer_slowly, times=1)
    link.tap()
    expect(link).to_contain_text("Tap again to save it")
    assert not page.evaluate("window.shared")
    link.tap()
    expect_it_shared()


def show_bars_at_once():
    background._PATIENCE_SECONDS, background._SECONDS_PER_STEP = 0, 0.01


def test_the_bars_of_a_long_reading_give_way_to_its_preview(new_phone, tmp_path):
    with Server(tmp_path, prepare=show_bars_at_once) as server:
        group = server.new_group()
        page = new_phone(group.keeper_key, server.port).open(f"{group.url}/exchange").page
        read_file(page, [["Dato", *reference.NAMES], *[["1.1.2020", *["9"] * 4]] * 200])
        expect(page.get_by_role("heading", name="200 games")).to_be_visible()
        assert page.locator("progress").count() > 1
        expect(page.locator("progress:visible, .working:visible")).to_have_count(0)
