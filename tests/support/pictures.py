"""Takes the manual's pictures, of the reference game in a group with simulated games."""

import re
import subprocess
import sys
from base64 import b64encode
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.support import reference
from tests.support.chromium import launch
from tests.support.phone import Phone
from tests.support.server import ROOT, Server

FOLDER = ROOT / "docs/pictures"
SIZE = (375, 667)
IN_THE_README = ("round", "fan-tan", "result", "standings")


def screens(phone, demo_link):
    page = phone.open("/").page
    for seat, name in enumerate(reference.NAMES):
        page.locator(".seats input").nth(seat).fill(name)
    page.evaluate("document.activeElement.blur()")
    yield "start"
    page.locator("form:has(.seats) .primary").tap()
    phone.settle().enter(reference.ROUNDS[0])
    phone.tap(2, 5, 0)
    yield "round"
    phone.save()
    phone.touch(page.locator("thead button").nth(1))
    yield "person"
    page.keyboard.press("Escape")
    phone.enter(reference.ROUNDS[2])
    phone.tap(0, 2, 3, 1, 2)
    yield "fan-tan"
    phone.save()
    phone.enter(reference.ROUNDS[4])
    yield "result"
    phone.open(demo_link).settle()
    with page.expect_navigation():
        page.locator(".places a").nth(1).tap()
    yield "standings"


def side_by_side(browser, files, target):
    images = (
        f'<img src="data:image/png;base64,{b64encode(f.read_bytes()).decode()}">' for f in files
    )
    page = browser.new_page(viewport={"width": 2000, "height": SIZE[1]})
    page.set_content(
        "<style>div { display: inline-flex; gap: 16px } img { border-radius: 16px }</style>"
        f"<div>{''.join(images)}</div>"
    )
    page.locator("div").screenshot(path=target, omit_background=True)


if __name__ == "__main__":
    with TemporaryDirectory() as data, sync_playwright() as playwright:
        demo = [sys.executable, "-m", "scorekeeper", "demo", "--data-dir", data]
        link = re.search(r"/join/\S+", subprocess.check_output(demo, text=True))[0]
        browser = launch(playwright)
        with Server(data) as server:
            for language, locale in (("en", "en-GB"), ("nb", "nb-NO")):
                phone = Phone(browser, server.port, size=SIZE, locale=locale)
                for name in screens(phone, link):
                    phone.pause()
                    phone.page.screenshot(path=FOLDER / language / f"{name}.png")
        files = [FOLDER / "en" / f"{name}.png" for name in IN_THE_README]
        side_by_side(browser, files, FOLDER / "screens.png")
