from datetime import datetime
from io import BytesIO
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support import audit
from tests.support.cups import TWELVE, Cup, names_in, settle

# At every hour, one of the two has another date than the server.
FAR_ZONES = ("Pacific/Kiritimati", "Pacific/Pago_Pago")


def scanned(code):
    return urlsplit(zxingcpp.read_barcode(Image.open(BytesIO(code.screenshot()))).text).path


def today_in(zone):
    return datetime.now(ZoneInfo(zone)).date()


def test_a_cup_is_run_from_one_phone_while_a_board_and_others_follow(new_phone, group):
    zone = next(each for each in FAR_ZONES if today_in(each) != datetime.now().date())
    phone = new_phone(group.keeper_key, timezone_id=zone).open(f"{group.url}/cups/new")
    # By way of another page, which gets the welcome.
    television = new_phone(group.viewer_key, size=(1280, 720)).open(f"{group.url}/more")
    board = television.open(f"{group.url}/board").page
    phone.page.get_by_label("The cup’s name").fill("Påsken 2027")
    phone.page.get_by_label("New names").fill(", ".join(TWELVE))
    phone.tap("Draw the tables")
    expect(board.locator(".headline")).to_have_text("Påsken 2027 Draw 1")
    watcher = new_phone(group.viewer_key).open(urlsplit(phone.page.url).path).page
    games = sorted(group.games(), key=lambda game: game["cup"]["table"])
    assert {game["played_on"] for game in games} == {str(today_in(zone))}

    phone.link("QR codes").tap()
    at_table = new_phone().open(scanned(phone.page.locator(".qr").first))
    phone.link("Back").tap()
    at_table.context.clock.install()
    at_table.open(games[0]["cup"]["url"])
    for game, tricks in zip(games, (7, 8, 13), strict=True):
        settle(group, game, [tricks, 13 - tricks, 0, 0])
    leader = names_in(games[2])[0]
    at_table.context.clock.fast_forward(15_000)
    for page in (board, phone.page, at_table.page):
        expect(page.locator(".top-place bdi")).to_have_text(leader)
    assert board.evaluate("document.documentElement.scrollHeight") == 720
    assert audit.layout_faults(board) == []
    with at_table.page.expect_download() as picture:
        at_table.tap("Share a picture")
    assert Image.open(picture.value.path()).format == "PNG"

    phone.tap("Close and crown the champion")
    for crowned in (phone.page.locator(".crowned"), board.locator(".headline")):
        expect(crowned).to_contain_text(leader)
    phone.link("Change or delete the cup").tap()
    phone.link("Delete the cup").tap()
    phone.tap("Yes, delete the cup")
    for page in (phone.page, watcher):
        expect(page.locator("main")).to_contain_text("The cup is deleted")
    expect(board.locator(".headline")).to_have_text("On the table")

    phone.open(f"{group.url}/settings").page.get_by_role("textbox").fill("Byen")
    phone.page.get_by_role("textbox").press("Enter")
    expect(board.locator("h1")).to_have_text("Byen")


def test_every_page_is_accessible_and_holds_long_names_on_a_small_phone(new_phone, group):
    phone = new_phone(group.keeper_key, locale="nb-NO", size=(320, 568))
    cup = Cup(group, [letter + "w" * 39 for letter in "ABCDEFG"], name="W" * 40)
    cup.play_draw()
    cup.draw()
    of_group = ("/cups", "/cups/new", f"/cups/{cup.id}/delete", "/board")
    of_cup = ("", "/name", "/draws/next", "/draws/2", "/draws/2/codes")
    for url in (*(group.url + each for each in of_group), *(cup.url + each for each in of_cup)):
        phone.open(url).page.evaluate(
            "document.querySelectorAll('main details').forEach((each) => each.open = true)"
        )
        assert audit.layout_faults(phone.page) + audit.accessibility_faults(phone.page) == [], url
