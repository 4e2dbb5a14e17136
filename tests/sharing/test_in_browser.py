from PIL import Image

from tests.support import reference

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
    names = ["Kari's <b>", "Per", "Ola", "Oldemor Marit-Kristine Haugland-Storebø"]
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

    page.evaluate(OFFER_A_SHARE_SHEET)
    phone.tap("Share a picture")
    phone.wait_until("window.sent === 'image/png'")
