import re

from playwright.sync_api import expect

from tests.support.house_rules import DAVOSERJAZZ, house_url

SAVE = "Save the house rules"


def open_round(phone):
    return phone.page.locator(".rounds > li > [open]")


def toggle(phone, name):
    phone.page.locator(".round-summary", has_text=name).tap()


def count(phone, line, what, points):
    open_round(phone).get_by_label(f"What counts, line {line}").select_option(label=what)
    open_round(phone).get_by_label(f"Points each, line {line}").fill(str(points))


def expect_rounds(phone, names):
    numbered = [f"{number}. {name}" for number, name in enumerate(names, 1)]
    expect(phone.page.locator(".rounds summary b")).to_have_text(numbered)


def test_davoserjazz_is_made_in_the_editor(phone, group):
    phone.open(f"{group.url}/rules").link("New house rules").tap()
    phone.page.locator("[href='?from=femkamp']").tap()
    phone.page.get_by_label("Name of the house rules").fill("Davoserjazz")
    toggle(phone, "Queens")
    count(phone, 1, "Queens", 5)
    toggle(phone, "Queens")
    toggle(phone, "Grand")
    phone.tap("Drop the round", "A round of your own")
    count(phone, 1, "King of clubs", 15)
    toggle(phone, "King of clubs")
    phone.tap("A round of your own")
    count(phone, 1, "First trick", 10)
    phone.tap("Add something that scores")
    count(phone, 2, "Last trick", 10)
    phone.tap("Move Fan Tan down")
    expect(phone.button("Move Fan Tan down")).to_be_focused()
    phone.page.keyboard.press("Enter")
    expect_rounds(phone, ["Pass", "Clubs", "Queens", "King of clubs", "First and last", "Fan Tan"])
    phone.tap(SAVE)
    expect(phone.page.get_by_role("heading", name="6. Fan Tan")).to_be_visible()
    # The very same rules are found, and not refused as a namesake.
    [saved] = group.call("GET", house_url(group))["house_rules"]
    assert group.call("POST", house_url(group), DAVOSERJAZZ) == saved


def test_a_shared_card_is_asked_for_at_once_and_no_fault_loses_the_draft(phone, group):
    phone.open(f"{group.url}/rules/new?from=femkamp")
    phone.page.get_by_label("Name of the house rules").fill("Hytta")
    toggle(phone, "Clubs")
    phone.tap("Add something that scores")
    count(phone, 2, "Queens", 4)
    worth = phone.page.get_by_label(re.compile(r"queen of clubs.*What is it worth"))
    worth.fill("501")
    phone.tap(SAVE)
    expect(worth).to_be_focused()
    expect(worth).to_have_accessible_description(re.compile("-500 to 500"))
    worth.fill("8")

    phone.context.set_offline(True)
    phone.tap(SAVE)
    expect(phone.page.locator("#unsent")).to_contain_text("What you have typed is still here")
    phone.regain_signal()
    worth.press("Enter")
    expect(phone.page.get_by_role("heading", name="2. Finale")).to_be_visible()


def test_going_back_to_the_editor_never_mixes_up_the_rounds(phone, group):
    page = phone.open(f"{group.url}/rules/new?from=femkamp").page
    phone.tap("Move Queens up")
    expect_rounds(phone, ["Pass", "Queens", "Clubs", "Fan Tan", "Grand"])
    for name in ("First", "Second"):
        page.get_by_label("Name of the house rules").fill(name)
        phone.tap(SAVE)
        expect(page.get_by_role("heading", name=name)).to_be_visible()
        page.go_back()
    for saved in group.call("GET", house_url(group))["house_rules"]:
        prices = {each["key"]: each["counters"][0]["points"] for each in saved["rounds"][1:3]}
        assert prices == {"queens": 4, "clubs": 1}


def test_a_double_tap_adds_one_round(phone, group):
    page = phone.open(f"{group.url}/rules/new?from=femkamp").page
    # With the clock stopped, the second tap comes in time however slow the machine is.
    page.evaluate("window.setTimeout = () => 0")
    page.locator("#add-trump").tap()
    expect(page.locator(".round-summary")).to_have_count(6)
    page.locator("#add-clubs").tap(force=True)
    assert not page.evaluate("document.getElementById('editor').inert")
    expect(page.locator(".round-summary")).to_have_count(6)
