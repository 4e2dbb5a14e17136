"""Tap-to-paint with the CPU slowed four times, against one bare button."""

from statistics import median

from playwright.sync_api import expect, sync_playwright

from bench.harness import report, served
from tests.support import reference
from tests.support.chromium import launch
from tests.support.phone import Phone

FRAME_MS = 1000 / 60
TURNS = 30
PAUSE_MS = 300
BARE = "<meta name=viewport content='width=device-width'><button onclick='this.textContent++'>0</button>"

# From the finger lifting until the frame that shows the result has been drawn.
STOPWATCH = """() => {
  window.taken = [];
  addEventListener("pointerup", (lift) => { window.lifted = lift.timeStamp; }, true);
  addEventListener("click", () => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => taken.push(performance.now() - lifted);
    port2.postMessage(null);
  }), true);
}"""


def slowed(phone):
    phone.page.evaluate(STOPWATCH)
    phone.context.new_cdp_session(phone.page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return phone.page


def timed_tap(page, selector):
    page.locator(selector).first.tap()
    page.wait_for_timeout(PAUSE_MS)
    return page.evaluate("taken.pop()")


def keeper_after(browser, group, rounds):
    phone = Phone(browser, group.server.port, reduced_motion="no-preference")
    phone.admit(group.keeper_key, group.server.port)
    return phone.open(group.play(group.start(), reference.ROUNDS[:rounds])["url"]).settle()


def run():
    with served() as server, sync_playwright() as playwright:
        browser, group = launch(playwright), server.new_group()
        bare = Phone(browser, server.port)
        bare.page.set_content(BARE)
        clubs, fan_tan = keeper_after(browser, group, 1), keeper_after(browser, group, 3)
        clubs.tap(2, 5, 0)
        fan_tan.tap("Count passes as we play")
        bare, clubs, fan_tan = map(slowed, (bare, clubs, fan_tan))
        taken = {"bare": [], "a number on the pad": [], "a pass in Fan Tan": [], "Save": []}
        for _ in range(TURNS):
            taken["bare"].append(timed_tap(bare, "button"))
            timed_tap(clubs, "#undo")
            taken["a number on the pad"].append(timed_tap(clubs, ".pad .key"))
            taken["Save"].append(timed_tap(clubs, "#save"))
            expect(clubs.locator(".briefing h2")).to_contain_text("Queens")
            timed_tap(clubs, "#undo-change")
            taken["a pass in Fan Tan"].append(timed_tap(fan_tan, ".passes button"))
        floor = taken.pop("bare")
        for what, times in taken.items():
            report(what, (median(times) - median(floor)) / FRAME_MS, 2, "frames")
