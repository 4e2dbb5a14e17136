"""What takes real fingers, keys or history to show. The phone's other tests are in phone/."""

from playwright.sync_api import expect
from selenium.webdriver.common.by import By

from tests.support import reference
from tests.support.needs import require
from tests.support.webkit import webkit, webkit_driver


def test_the_reference_game_takes_22_taps_with_no_signal_and_is_sent_afterwards(phone, group):
    phone.open(group.start()["url"]).lose_signal()
    assert not phone.page.evaluate("isSecureContext")

    phone.play()

    assert phone.taps == 22
    phone.expect_result("Kari wins!")
    expect(phone.page.locator("#result h2")).to_be_focused()
    assert phone.page.evaluate("document.getAnimations().length") == 0, "motion is reduced"
    phone.expect_status("On this phone only")
    phone.tap("Rematch")
    expect(phone.page.locator(".briefing")).to_contain_text("Per deals")
    assert [game["totals"] for game in group.games()] == [[0, 0, 0, 0]]

    phone.regain_signal()
    phone.expect_saved()
    assert [game["totals"] for game in group.games()] == [[0, 0, 0, 0], reference.TOTALS]


def test_the_reference_game_in_webkit(server, group, tmp_path):
    require(webkit_driver(), "WebKit")
    with webkit(tmp_path) as browser:

        def find(path):
            return browser.find_element(By.XPATH, f"//*[@id='app']{path}")

        def tap(*names):
            for name in names:
                find(f"//*[self::a or self::button[not(ancestor::table)]][.='{name}']").click()

        browser.set_window_size(400, 800)
        browser.get(f"http://127.0.0.1:{server.port}/join/{group.keeper_key}")
        tap("New game")
        for seat, name in enumerate(reference.NAMES, 1):
            find(f"//input[@aria-label='Player {seat}']").send_keys(name)
        tap("Start the game")
        for keys in ((3, 4, 5), (2, 5, 0), (1, 2, 0), (0, 2, 3, 1, 2), (6, 3, 2)):
            find("//button[@id='save' and @aria-disabled='true']")
            tap(*keys)
            find("//button[@id='save' and @aria-disabled='false']").click()
        assert find("//*[@id='result']/h2").text == "Kari wins!"
        find("//*[@id='sync' and @data-waiting='0']")
        find("//button[@id='menu']").click()
        assert find("//dialog[@open]//h2").text == "Menu"
    assert group.games()[0]["totals"] == reference.TOTALS


def test_the_reference_game_without_javascript(new_phone, group):
    phone = new_phone(group.keeper_key, java_script_enabled=False)
    page = phone.page
    phone.link("New game").tap()
    phone.type_names(reference.NAMES)
    phone.tap("Start the game")
    rounds = [*reference.ROUNDS]
    rounds[3] = {"cards_left": [0, 2, 3, 1], "passes": [2]}
    for name, counts in zip(("Pass", "Clubs", "Queens", "Fan Tan", "Grand"), rounds, strict=True):
        expect(page.locator("#plain h2")).to_contain_text(name)
        for step, row in enumerate(counts.values()):
            for player, count in zip(reference.NAMES, row, strict=False):
                page.locator(".counts").nth(step).get_by_label(player).fill(str(count))
        phone.tap("Save")
    expect(page.get_by_role("heading", name="Kari wins!")).to_be_visible()
    expect(page.locator("tfoot td")).to_have_text(["5", "19", "10", "12"])


def test_two_fingers_at_once_in_the_middle_of_the_table_both_count(new_phone, group):
    game = group.play(group.start(), reference.ROUNDS[:3])
    phone = new_phone(group.keeper_key).open(game["url"]).settle()
    phone.tap("Count passes as we play", "Everyone taps")
    zones = phone.page.locator("dialog li")
    kari, per, ola = (
        {"id": seat, "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for seat, box in enumerate(zones.nth(seat).bounding_box() for seat in range(3))
    )
    phone.pause()

    browser = phone.context.new_cdp_session(phone.page)
    for fingers in ([kari], [per, ola]):
        browser.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
        browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    expect(zones.locator("b")).to_have_text(["1", "1", "1", "0"])


def test_digits_and_enter_do_the_same_job_with_fan_tan_either_way(new_phone, group):
    laptop = new_phone(group.keeper_key, size=(1280, 800), has_touch=False, is_mobile=False)
    keyboard = laptop.open(group.start()["url"]).settle().page.keyboard

    keyboard.type("345\n250\n120\n02312\n632\n")
    laptop.expect_totals(reference.TOTALS)

    # By someone who ends each count with Enter.
    laptop.open(group.start()["url"]).settle()
    keyboard.type("3\n4\n5\n1\n\n2\n5\n0\n\n1\n2\n0\n\n")
    keyboard.type("0\n1\n3\n12\n")
    assert laptop.sheet[3] == ["Fan Tan", "0", "1", "3", "12"]
    for _ in range(4):
        keyboard.press("Backspace")
    laptop.button("Count passes as we play").click()
    keyboard.type("11222333344")
    laptop.expect_passes([2, 3, 4, 2])
    keyboard.type("\n1\n6\n3\n2\n\n")
    laptop.expect_result("Kari wins!")
    laptop.expect_saved()
    assert [game["totals"] for game in group.games()] == [reference.TOTALS] * 2

    laptop.cell("Kari", "Pass").click()
    keyboard.type("121\n09")
    keyboard.press("Backspace")
    keyboard.type("0")
    assert laptop.sheet[0] == ["Pass", "12", "1", "0", "0"]

    laptop.page.locator("#menu").press("Enter")
    keyboard.type("5")
    keyboard.press("Escape")
    expect(laptop.page.locator("#menu")).to_be_focused()
    assert laptop.sheet[0] == ["Pass", "12", "1", "0", "0"]


def test_the_second_half_of_a_double_tap_does_nothing(phone, group):
    game = group.play(group.start(), reference.ROUNDS[:2])
    page = phone.open(game["url"]).settle().page
    dialog = page.locator("dialog")

    phone.double_tap(phone.button("1"))
    assert phone.sheet[2] == ["Queens", "4", "4", "", ""], "on the pad, both taps count"
    untouched = phone.sheet

    # Undo lies under the left end of Cancel, and a cell of the sheet beside the dialog.
    phone.menu("End the game")
    phone.pause()
    cancel = dialog.get_by_role("button", name="Cancel").bounding_box()
    phone.double_tap_at(*centre_of_overlap(cancel, page.locator("#undo").bounding_box()))
    expect(dialog).to_have_count(0)
    assert phone.sheet == untouched

    phone.menu()
    phone.double_tap(page.locator("main tbody td").first)
    expect(dialog).to_have_count(0)
    phone.expect_round("Queens")

    phone.tap(0, 2)
    phone.double_tap(page.locator("#save"))
    phone.tap("Count passes as we play")
    phone.double_tap(phone.button("Per went out"))
    expect(phone.button("Per went out")).to_have_attribute("aria-pressed", "true")
    phone.tap("Per went out")
    phone.tally(reference.ROUNDS[3])

    phone.tap(6, 3, 2)
    phone.double_tap(page.locator("#save"))
    phone.expect_result("Kari wins!")
    expect(dialog).to_have_count(0)
    phone.expect_saved()
    assert len(group.games()) == 1

    phone.tap("Other players or rules")
    phone.double_tap(phone.button("Remove player 1"))
    names = page.locator(".table-form input[type=text]")
    assert [field.input_value() for field in names.all()] == ["Per", "Ola", "Liv", ""]


def centre_of_overlap(one, other):
    def middle(start, size):
        low = max(one[start], other[start])
        high = min(one[start] + one[size], other[start] + other[size])
        assert low < high, "they no longer overlap"
        return (low + high) / 2

    return middle("x", "width"), middle("y", "height")


def test_back_closes_what_is_on_top_before_it_leaves_a_screen(phone, group):
    game = group.play(group.start(), reference.ROUNDS[:4])
    page = phone.open(group.url).page
    phone.touch(phone.link("Continue"))
    phone.tap(6)

    phone.menu("More")
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    phone.expect_totals([5, 22, 12, 14])

    phone.touch(phone.cell("Per", "Clubs"))
    expect(page).to_have_url(f"{game['url']}?round=2")
    page.go_back()
    phone.expect_round("Grand")
    page.go_forward()
    expect(page.get_by_role("heading", name="Correcting Clubs")).to_be_visible()
    phone.tap("Cancel")
    expect(page).to_have_url(game["url"])

    phone.tap(3, 2)
    phone.save()
    phone.tap("Rematch")
    phone.expect_round("Pass")
    page.go_back()
    phone.expect_result("Kari wins!")
    phone.expect_saved()
    page.go_back()
    expect(page.locator("h1")).to_have_text("Hytta")
    page.go_forward()
    phone.expect_result("Kari wins!")
    page.go_forward()
    phone.expect_round("Pass")
    assert len(group.games()) == 2


def test_back_from_a_page_that_a_dialog_led_to_shows_the_game_as_it_is_now(
    new_phone, browser, whole_browser, group
):
    for each_browser in (browser, whole_browser):
        game = group.start()
        phone = new_phone(group.keeper_key, browser=each_browser)
        page = phone.page
        phone.touch(page.locator(f"a[href='{game['url']}']"))
        phone.tap(3)
        page.evaluate("window.wasKept = true")
        phone.menu("More", "Log of changes")
        expect(page.locator("h1")).to_have_text("Log of changes")
        group.enter(game, 2, reference.ROUNDS[1])

        page.evaluate("history.back()")
        phone.expect_totals([5, 5, 0, 6])
        assert page.evaluate("Boolean(window.wasKept)") == (each_browser is whole_browser)
        if each_browser is whole_browser:
            expect(page.locator("dialog")).to_be_visible()
            page.evaluate("history.back()")
        expect(page.locator("dialog")).to_have_count(0)
        phone.wait_until("!history.state")
        page.evaluate("history.back()")
        expect(page.locator("h1")).to_have_text("Hytta")


def test_a_first_game_that_is_started_again_by_going_back_is_a_new_one(new_phone, whole_browser):
    phone = new_phone(browser=whole_browser).open("/")
    phone.page.evaluate("addEventListener('pageshow', (shown) => { wasKept = shown.persisted })")
    phone.type_names(reference.NAMES)
    addresses = set()
    for _ in range(2):
        phone.tap("Start the game")
        phone.expect_totals([0, 0, 0, 0])
        phone.enter(reference.ROUNDS[0])
        phone.expect_saved()
        addresses.add(phone.page.url)
        phone.page.evaluate("history.back()")
        phone.page.wait_for_url(f"{phone.origin}/", wait_until="commit")
        phone.wait_until("window.wasKept")
    assert len(addresses) == 2
