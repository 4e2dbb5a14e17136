import json
import re
from datetime import UTC, datetime
from random import Random
from urllib.parse import unquote

from PIL import Image

from scorekeeper.rules import play_game, preset
from tests.support import audit, reference
from tests.support.screens import LONGEST_NAMES

NOTE_WHAT_IS_PAINTED = """() => {
  const { prototype } = CanvasRenderingContext2D, { fillText } = prototype;
  prototype.fillText = function (text, ...place) {
    painted.push(text);
    fillText.call(this, text, ...place);
  };
  window.painted = [];
}"""
OFFER_A_SHARE_SHEET = """() => {
  navigator.canShare = () => true;
  navigator.share = async ({ files }) => { window.sent = files[0].type };
}"""


def test_a_tables_picture_is_saved_as_a_file_or_handed_to_the_share_sheet(phone, group):
    names = ["Kari's <b>", "Per", "Ola", "Oldemor-Marit-Kristine Haugland-Storebø"]
    for seats in (names, names, names[::-1]):
        group.play(group.start(seats, played_on="2025-04-17"), reference.ROUNDS)
    page = phone.open(f"{group.url}/evenings/2025-04-17").page
    page.evaluate(NOTE_WHAT_IS_PAINTED)
    phone.context.set_offline(True)
    with page.expect_download() as saved:
        phone.tap("Share a picture")
    picture = Image.open(saved.value.path())
    assert (picture.format, picture.width >= 1080, picture.height > 1200) == ("PNG", True, True)
    painted = " ".join(page.evaluate("painted"))
    assert "Kari's <b> won 17 April 2025 · 3 games" in painted
    assert f"1. Kari's <b> 2 3 1.67 2. {names[3]} 1 3 2.33" in painted
    assert "2. Oldemor-Marit-Kristine" in page.evaluate("painted")

    page.evaluate(OFFER_A_SHARE_SHEET)
    phone.tap("Share a picture")
    phone.wait_until("window.sent === 'image/png'")


def test_a_result_is_passed_on_as_a_picture_as_text_and_to_bg_stats(new_phone, group):
    phone = new_phone(group.keeper_key, timezone_id="Europe/Oslo")
    phone.context.clock.set_fixed_time(datetime(2025, 12, 24, 20, 41, 7, tzinfo=UTC))
    game = group.play(group.start(played_on="2025-12-24"), reference.ROUNDS[:4])
    page = phone.open(game["url"]).page
    phone.enter(reference.ROUNDS[4])
    phone.expect_saved()
    page.evaluate(NOTE_WHAT_IS_PAINTED)
    phone.lose_signal()

    assert "Kari wins!" in phone.shared_text()

    phone.tap("Share")
    with page.expect_download() as saved:
        phone.pick("Share a picture")
    assert Image.open(saved.value.path()).format == "PNG"
    painted = " ".join(page.evaluate("painted.filter(Boolean)"))
    assert "Kari wins!" in painted
    assert "Grand −6 −3 −2 −2 Total 5 19 10 12" in painted

    # By the phone that ended it, as the server heard of it on another day.
    link = phone.link("Log in BG Stats").get_attribute("href")
    assert json.loads(unquote(link.partition("=")[2]))["playDate"] == "2025-12-24 20:41:07"


def test_the_largest_result_prints_on_one_page(phone, group):
    game = group.start(LONGEST_NAMES, rules={"preset": "sjukamp"})
    for played in play_game(preset("sjukamp"), 8, Random(1)):
        group.enter(game, played.deal.number, played.counts)
    page = phone.open(game["url"]).page
    assert audit.layout_faults(phone.settle().page) == []
    page.evaluate("() => { print = () => { window.printed = !document.querySelector('dialog') } }")
    phone.tap("Share")
    phone.pick("Print")
    phone.wait_until("window.printed")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
