"""A phone at the table: a browser with its own cookies and storage, used by touch."""

import re
import time
from contextlib import closing
from copy import copy
from http.client import HTTPConnection
from inspect import getmembers, isfunction
from unittest.mock import Mock

from playwright.sync_api import expect

from tests.support import reference
from tests.support.chromium import PLAIN_HOST

UNDONE_BY_WIPING = {
    "add_cookies",
    "clear_cookies",
    "cookies",
    "new_cdp_session",
    "new_page",
    "set_offline",
}

# A test's clock puts a `performance` of its own in place.
_NOTE_FILES_AND_TAPS = """window.timings = performance;
timings.setResourceTimingBufferSize(1000);
addEventListener("click", ({ x, y, timeStamp, target }) => {
  window.clicks = (window.clicks ?? 0) + 1;
  window.lastTap = { x, y, timeStamp, repeats: target.closest("[data-repeats]")?.dataset.repeats };
}, true)"""

# See static/web/second-tap.js.
_MS_UNTIL_NO_DOUBLE_TAP = """(target) => {
  const last = window.lastTap;
  if (!last || (last.repeats && last.repeats === target.dataset.repeats)) return 0;
  target.scrollIntoViewIfNeeded(true);
  const { x, y, width, height } = target.getBoundingClientRect();
  const isNear = Math.hypot(x + width / 2 - last.x, y + height / 2 - last.y) < 40;
  return isNear ? last.timeStamp + 520 - performance.now() : 0;
}"""

# The app must have asked for each by itself. Importing one again only waits for what it imports.
_HAS_ALL_PARTS = """async () => {
  const main = document.querySelector("script[src$='main.js']").src;
  const loaders = Object.values((await import(new URL("parts.js", main))).PARTS);
  const hasCome = (path) => timings.getEntriesByName(new URL(path, main)).length;
  const paths = loaders.map((load) => String(load).split('"')[1]);
  if (![...paths, "browser/handing-on.js"].every(hasCome)) return false;
  await Promise.all([...loaders.map((load) => load()), import(new URL("browser/handing-on.js", main))]);
  const isWhole = (sheet) => sheet && [...sheet.cssRules].every((rule) => !rule.href || isWhole(rule.styleSheet));
  return [...document.querySelectorAll("link[rel=stylesheet]")].every(({ sheet }) => isWhole(sheet));
}"""

_SHEET = """() => [...document.querySelectorAll("main .score-sheet tbody tr")]
  .map((row) => [...row.cells].map((cell) => cell.textContent))"""


class Phone:
    def __init__(self, browser, port, *, secure=False, size=(390, 844), **options):
        self.origin = f"http://{'127.0.0.1' if secure else PLAIN_HOST}:{port}"
        viewport = {"width": size[0], "height": size[1]}
        defaults = {"has_touch": True, "is_mobile": True, "locale": "en-GB"}
        # Confetti costs a second of processor time where there is no graphics card.
        defaults["reduced_motion"] = "reduce"
        self.context = browser.new_context(
            base_url=self.origin, viewport=viewport, **defaults | options
        )
        self.context.set_default_timeout(15_000)
        self.context.add_init_script(_NOTE_FILES_AND_TAPS)
        self.errors = []
        self.context.on("weberror", lambda error: self.errors.append(error.error))
        self.context.on("console", self._note_blocked_content)
        self._page, self._first_address = self.context.new_page(), None
        self.taps = 0
        self._lasting_calls = []
        for part in (self.context, self.context.clock):
            for name, _method in getmembers(type(part), isfunction):
                if not name.startswith("_") and name not in UNDONE_BY_WIPING:
                    self._lasting_calls.append(spy := Mock(wraps=getattr(part, name)))
                    setattr(part, name, spy)

    @property
    def can_be_wiped(self):
        """A script, a route or a clock that is set for all its pages would reach the next test."""
        return not any(spy.called for spy in self._lasting_calls)

    def wiped(self):
        """As new, but for the files that it has fetched, which the next test is spared."""
        for page in self.context.pages:
            page.close()
        self.regain_signal()
        self._page, self._first_address = self.context.new_page(), None
        self.context.new_cdp_session(self._page).send(
            "Storage.clearDataForOrigin",
            {"origin": self.origin, "storageTypes": "cookies,local_storage"},
        )
        self.errors, self.taps = [], 0
        return self

    @property
    def page(self):
        return self.open(self._first_address)._page if self._first_address else self._page

    def admit(self, key, port):
        """As `join`, but with no welcome, and the group's page is loaded only if it is used."""
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            connection.request("GET", f"/join/{key}")
            joined = connection.getresponse()
            joined.read()
            cookie = joined.getheader("Set-Cookie").partition(";")[0]
            # The welcome is shown on the first page that the server draws.
            connection.request("GET", "/join", headers={"Cookie": cookie})
            cookie = connection.getresponse().getheader("Set-Cookie", cookie).partition(";")[0]
        name, _equals, value = cookie.partition("=")
        self.context.add_cookies(
            [{"name": name, "value": value, "url": self.origin, "httpOnly": True}]
        )
        self._first_address = joined.getheader("Location")
        return self

    def _note_blocked_content(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def join(self, key):
        return self.open(f"/join/{key}")

    def open(self, url):
        self._first_address = None
        self._page.goto(url)
        return self

    def settle(self):
        """Waits until the app has all that it needs to go on with no signal."""
        self.page.wait_for_selector("#app main > *", state="attached")
        self.wait_until(_HAS_ALL_PARTS)
        return self

    def wait_for_worker(self):
        self.wait_until("navigator.serviceWorker.controller?.state === 'activated'")
        return self

    def obstacles_to_installing(self):
        browser = self.context.new_cdp_session(self.page)
        found = browser.send("Page.getInstallabilityErrors")["installabilityErrors"]
        others = [each for each in found if each["errorId"] != "in-incognito"]
        return browser.send("Page.getAppManifest")["errors"] + others

    def type_names(self, names):
        for seat, name in enumerate(names, 1):
            self.page.get_by_label(f"Player {seat}", exact=True).fill(name)

    def start_game(self, names=reference.NAMES):
        """From a form for a new game."""
        self.type_names(names)
        self.tap("Start the game")
        self.page.wait_for_selector("#entry")

    def reopen(self, url):
        """Closes the tab, and opens a new one."""
        closed, self._page = self._page, self.context.new_page()
        closed.close()
        return self.open(url)

    def another_tab(self):
        other = copy(self)
        other._page = self.context.new_page()
        return other

    def button(self, name, exact=True):
        return self.page.get_by_role("button", name=name, exact=exact)

    def link(self, name):
        return self.page.get_by_role("link", name=name)

    def tab(self, name):
        """In the bottom bar."""
        return self.page.locator(".places").get_by_role("link", name=name)

    def touch(self, locator):
        """Waits first only if it would otherwise be taken for the second half of a double tap."""
        self.taps += 1
        if (wait := locator.evaluate(_MS_UNTIL_NO_DOUBLE_TAP)) > 0:
            self.page.wait_for_timeout(wait)
        locator.tap()

    def double_tap(self, locator):
        """Twice on one spot, whatever has come up there in between."""
        self.pause()
        locator.scroll_into_view_if_needed()
        box = locator.bounding_box()
        self.double_tap_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def double_tap_at(self, x, y):
        # With their own times, or a busy machine would make two slow taps of them.
        clicks = self.page.evaluate("window.clicks ?? 0")
        browser, now = self.context.new_cdp_session(self.page), time.time()
        for delay, kind, fingers in (
            (0.00, "touchStart", [{"x": x, "y": y}]),
            (0.05, "touchEnd", []),
            (0.20, "touchStart", [{"x": x, "y": y}]),
            (0.25, "touchEnd", []),
        ):
            event = {"type": kind, "touchPoints": fingers, "timestamp": now + delay}
            browser.send("Input.dispatchTouchEvent", event)
            self.page.wait_for_timeout(50)
        browser.detach()
        self.wait_until(f"window.clicks === {clicks + 2}")

    def tap(self, *names):
        for name in names:
            self.touch(self.button(str(name)))

    def save(self):
        self.touch(self.page.locator("#save"))

    def choose(self, name):
        """Among the names that stand in place of the pad."""
        self.touch(self.page.locator("#entry .name-keys").get_by_text(name, exact=True))

    def cell(self, name, round_name):
        return self.button(re.compile(f"^{re.escape(f'{name}, {round_name}')}(:|$)"))

    def tally(self, counts, names=reference.NAMES):
        """Fan Tan, on a phone that counts the passes as they are said."""
        for name, passes in zip(names, counts["passes"], strict=True):
            self.tap(*[f"{name} passed"] * passes)
        self.tap(f"{names[list(counts['cards_left']).index(0)]} went out")
        self.save()

    def enter(self, counts, names=reference.NAMES, starter=None):
        """Enters a round as a person would, with no tap to spare."""
        if "passes" in counts:
            if starter is not None:
                self.choose(names[starter])
            self.tap(*counts["cards_left"], counts["passes"][0])
            self.save()
            return
        if "place" in counts:
            for _place, name in sorted(zip(counts["place"], names, strict=True))[:-1]:
                self.choose(name)
            self.save()
            return
        for step, row in enumerate(counts.values(), 1):
            if sum(row) == 1:
                self.choose(names[list(row).index(1)])
                if step < len(counts):
                    continue
            else:
                self.tap(*(count for seat, count in enumerate(row[:-1]) if any(row[seat:])))
            self.save()

    def play(self, rounds=reference.ROUNDS):
        for counts in rounds:
            self.enter(counts)

    @property
    def sheet(self):
        """The rounds' rows as they read, each with its name first."""
        return self.page.evaluate(_SHEET)

    def expect_totals(self, totals):
        """With what is being typed."""
        shown = [str(total).replace("-", "−") for total in totals]
        expect(self.page.locator("main .score-sheet .sum b")).to_have_text(shown)

    def expect_passes(self, passes):
        expect(self.page.locator(".passes b")).to_have_text([str(each) for each in passes])

    def expect_round(self, name):
        expect(self.page.locator(".briefing:visible h2")).to_contain_text(name)

    def expect_result(self, text):
        expect(self.page.locator("#result h2")).to_contain_text(text)

    def expect_status(self, text):
        expect(self.page.locator("#sync")).to_have_text(text)

    def expect_saved(self):
        expect(self.page.locator("#sync")).to_have_attribute("data-waiting", "0")

    def pick(self, *names):
        """Taps a button or a link in the dialog, and so on in the next."""
        for name in names:
            choices = self.page.locator("dialog").locator("a, button")
            self.touch(choices.filter(has_text=re.compile(rf"^\s*{re.escape(name)}")))

    def menu(self, *names):
        self.touch(self.page.locator("#menu"))
        self.pick(*names)

    def shared_text(self):
        """On plain HTTP, where it is copied."""
        self.page.evaluate(
            "addEventListener('copy', ({target}) => { window.copied = target.value })"
        )
        self.touch(self.page.locator("#share"))
        self.pick("Share as text")
        expect(self.page.locator("dialog .notice")).to_be_visible()
        self.pick("Close")
        return self.page.evaluate("copied")

    def pause(self):
        """Long enough that the next tap is not taken for the second of a double tap."""
        self.page.wait_for_timeout(520)

    def lock(self):
        self._set_hidden(True)

    def unlock(self):
        self._set_hidden(False)

    def _set_hidden(self, hidden):
        # A browser under automation never hides its pages.
        self.page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
            }""",
            hidden,
        )

    def lose_signal(self):
        self.settle()
        self.context.set_offline(True)

    def regain_signal(self):
        self.context.set_offline(False)

    def wait_until(self, script, argument=None):
        """Unlike `wait_for_function`, this awaits a promise."""
        for _ in range(300):
            if self.page.evaluate(script, argument):
                return
            self.page.wait_for_timeout(100)
        raise AssertionError(f"never became true: {script}")
