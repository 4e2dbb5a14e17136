"""What a phone must fetch, as compressed bodies without their headers."""

import gzip
import json
import re

from playwright.sync_api import sync_playwright

from bench.harness import report, served
from scorekeeper.web import assets
from tests.support import reference
from tests.support.chromium import launch
from tests.support.phone import Phone

FILES_FETCHED = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .filter(({ name, initiatorType }) => initiatorType !== "fetch" && !name.includes("/api/"))"""

WHEN_DRAWN = """new MutationObserver(() => {
  if (document.querySelector("#app .game-card")) window.drawnAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""


def hold_back_all_but_tricks(page):
    """The rest of the app hangs on these, so none of it comes."""
    parts = re.findall(
        r'(\w+): \(\) => import\("\./(.+)"\)', assets.content_of("games/parts.js").decode()
    )
    others = [path for name, path in parts if name != "tricks"]
    for path in (*others, "browser/handing-on.js", "styles/other-screens.css"):
        page.route(f"**/games/{path}", lambda _route: None)


def sizes_to_first_round(browser, group):
    port = group.server.port
    phone = Phone(browser, port, locale="nb-NO").admit(group.keeper_key, port).reopen("about:blank")
    hold_back_all_but_tricks(phone.page)
    game = group.start()
    phone.open(game["url"]).enter(reference.ROUNDS[0])
    phone.expect_saved()
    assert group.fetch(game)["totals"] == reference.POINTS[0]
    sizes = phone.page.evaluate(f"{FILES_FETCHED}.map((each) => each.encodedBodySize)")
    phone.page.unroute_all(behavior="ignoreErrors")
    return sizes


def sizes_for_offline_play(group):
    """The worker, all that it keeps, and the group's kit."""

    def fetched(path):
        headers = {"Accept-Encoding": "gzip"}
        with group.server.open("GET", path, key=group.keeper_key, headers=headers) as answer:
            assert answer.status == 200, path
            return answer.read()

    worker = fetched("/worker.js?language=nb")
    kit = json.loads(gzip.decompress(worker).partition(b";\n")[0].removeprefix(b"self.kit = "))
    paths = (*kit["files"], f"/api/groups/{group.id}/kit")
    return [len(worker), *(len(fetched(path)) for path in paths)]


def requests_waited_for(browser, group):
    """Until a second opening is drawn, those that the service worker did not answer."""
    phone = Phone(browser, group.server.port, secure=True).join(group.keeper_key)
    phone.settle().wait_for_worker().context.add_init_script(WHEN_DRAWN)
    return (
        phone.reopen(group.url)
        .settle()
        .page.evaluate(
            f"{FILES_FETCHED}.filter((each) => each.startTime < drawnAt && each.deliveryType !== 'cache-storage').length"
        )
    )


def run():
    with served() as server, sync_playwright() as playwright:
        browser, group = launch(playwright), server.new_group()
        for table in range(40):
            names = [f"Spiller {table} {seat}" for seat in range(4)]
            group.play(group.start(names), reference.ROUNDS[: 1 + table % 5])
        first, offline = sizes_to_first_round(browser, group), sizes_for_offline_play(group)
        report(f"to the first round, in {len(first)} files", sum(first) / 1000, 60, "kB")
        what = f"all that offline play needs, in {len(offline)} files"
        print(f"  {what:<64}{sum(offline) / 1000:>8.2f} kB")
        report(
            "requests that a second opening waits for", requests_waited_for(browser, group), 0, ""
        )
