"""On plain HTTP, where the browser's storage is all that outlasts a page."""

from playwright.sync_api import expect

from tests.support import reference

FILL_UP = """for (let size = 1 << 22, key = 0; size >= 1; ) {
  try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
}"""
BLOCK = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("blocked", "SecurityError"); },
})"""


def test_what_is_entered_outlasts_a_reload_and_a_closed_tab_and_any_page_sends_it(phone, group):
    game = group.start()
    phone.open(game["url"]).tap(3, 4)
    phone.page.reload()
    phone.expect_totals([3, 4, 0, 0])
    phone.lose_signal()
    phone.tap(5)
    phone.save()
    phone.tap(2)
    phone.expect_status("On this phone only")

    phone.reopen("about:blank").regain_signal()
    assert group.fetch(game)["totals"] == [0, 0, 0, 0]
    phone.open("/rules").expect_saved()
    assert group.fetch(game)["totals"] == [3, 4, 5, 1]
    phone.open(game["url"]).expect_totals([5, 4, 5, 1])


def test_two_tabs_with_no_signal_keep_one_game(phone, group):
    game = group.start()
    other = phone.open(game["url"]).another_tab().open(game["url"]).settle()
    phone.lose_signal()
    phone.enter(reference.ROUNDS[0])
    other.expect_round("Clubs")
    other.enter(reference.ROUNDS[1])
    phone.expect_totals([5, 9, 5, 7])

    phone.regain_signal()
    for tab in (phone, other):
        tab.expect_saved()
        expect(tab.page.locator("dialog, .notices")).to_have_count(0)
    assert [row["revision"] for row in group.fetch(game)["rounds"]] == [1, 1, 0, 0, 0]


def test_with_storage_full_or_blocked_the_page_says_so_and_still_saves(phone, group):
    for trouble in (FILL_UP, BLOCK):
        game = group.start()
        phone.reopen("about:blank").page.add_init_script(trouble)
        phone.open(game["url"]).lose_signal()
        expect(phone.page.get_by_text("storage is full or blocked")).to_be_visible()
        phone.enter(reference.ROUNDS[0])
        phone.expect_status("Not saved: keep this page open")
        assert not phone.page.evaluate(
            "dispatchEvent(new Event('beforeunload', { cancelable: true }))"
        )
        phone.regain_signal()
        phone.expect_saved()
        assert group.fetch(game)["totals"] == [3, 4, 5, 1]


def test_a_screen_that_never_arrived_comes_when_the_signal_does(phone, group):
    game = group.play(group.start(), reference.ROUNDS[:2])
    page = phone.reopen("about:blank").page
    page.route("**/entry/fan-tan.js", lambda route: route.abort())
    phone.open(game["url"]).page.wait_for_selector("#entry")
    phone.context.set_offline(True)
    phone.enter(reference.ROUNDS[2])
    expect(page.get_by_text("This screen did not arrive")).to_be_visible()

    page.unroute("**/entry/fan-tan.js")
    phone.regain_signal()
    phone.expect_round("Fan Tan")
    phone.expect_saved()
    assert group.fetch(game)["totals"] == [9, 17, 5, 11]


def holds(phone, group):
    return group.id in phone.page.evaluate("JSON.stringify(localStorage)")


def test_a_group_that_is_left_or_deleted_is_cleared_from_the_phone(phone, new_phone, server, group):
    other_group = server.new_group("Byen")
    phone.join(other_group.keeper_key).settle()
    phone.open(group.start()["url"]).page.route("**/commands", lambda route: route.abort())
    phone.enter(reference.ROUNDS[0])
    phone.open(f"{group.url}/leave")
    expect(phone.page.get_by_role("alert")).to_contain_text("on this phone only")
    phone.tap("Leave the group")
    expect(phone.page.get_by_text("You have left the group")).to_be_visible()
    assert (holds(phone, group), holds(phone, other_group)) == (False, True)

    watcher = new_phone(other_group.viewer_key).settle()
    phone.open(f"{other_group.url}/delete")
    for name, answer in (("Hytta", "not the group’s name"), ("Byen", "Byen is deleted")):
        assert (holds(phone, other_group), holds(watcher, other_group)) == (True, True)
        phone.page.get_by_label("name to confirm").fill(name)
        phone.tap("Delete the group")
        expect(phone.page.get_by_text(answer)).to_be_visible()
        phone.page.wait_for_load_state()
    expect(watcher.page.get_by_role("alert")).to_contain_text("Byen is deleted")
    assert (holds(phone, other_group), holds(watcher, other_group)) == (False, False)
