"""What only real fingers on a real screen can show. The rest is in tests/games/phone/."""

from playwright.sync_api import expect

from tests.support import reference


def test_the_reference_game_takes_22_taps_with_no_signal_and_is_sent_afterwards(phone, group):
    phone.open(group.start()["url"]).lose_signal()
    assert not phone.page.evaluate("isSecureContext")

    phone.play()

    assert phone.taps == 22
    phone.expect_result("Kari wins!")
    phone.expect_totals(reference.TOTALS)
    assert phone.shared_text().count("Kari") > 0
    phone.tap("Rematch")
    expect(phone.page.locator(".briefing")).to_contain_text("Per deals")
    assert [game["totals"] for game in group.games()] == [[0, 0, 0, 0]]

    phone.regain_signal()
    phone.expect_saved()
    assert sorted(game["totals"] for game in group.games()) == [[0, 0, 0, 0], reference.TOTALS]
