"""Several browsers at one table, over real connections."""

from playwright.sync_api import expect

from tests.support import reference


def test_a_watcher_sees_each_round_and_pass_and_goes_along_to_the_rematch(phone, new_phone, group):
    game = group.play(group.start(), reference.ROUNDS[:2])
    watcher = new_phone(group.viewer_key).open(game["url"])
    watcher.expect_round("Queens")
    expect(watcher.page.locator("#save")).to_have_count(0)

    phone.open(game["url"]).enter(reference.ROUNDS[2])
    watcher.expect_totals([9, 17, 5, 11])
    phone.tap("Count passes as we play", "Per passed", "Liv passed", "Per passed")
    expect(watcher.page.locator("td.dots")).to_have_text(["••", "•"])

    watcher.lock()
    group.enter(game, 4, reference.ROUNDS[3])
    phone.expect_round("Grand")
    phone.enter(reference.ROUNDS[4])
    phone.expect_saved()
    watcher.expect_totals([9, 17, 5, 11])
    watcher.unlock()
    watcher.expect_result("Kari wins!")

    phone.tap("Rematch")
    phone.enter({"tricks": [13, 0, 0, 0]})
    watcher.expect_totals([13, 0, 0, 0])

    group.call("POST", f"{group.url}/share/viewer/renew")
    phone.enter(reference.ROUNDS[1])
    expect(watcher.page.get_by_role("alert")).to_contain_text("That link no longer works")
    watcher.expect_totals([13, 0, 0, 0])
