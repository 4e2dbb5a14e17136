"""A group with a little of everything on a real server, and a walk through its pages."""

import re
from collections import deque
from random import Random

from scorekeeper.rules import play_game, preset
from tests.support.cups import Cup
from tests.support.house_rules import DAVOSERJAZZ

FAMILY = [
    *("Bjørnstjerne", "Anne-Marthe", "Bestemor Gudrun", "Christopher"),
    *("Tante Ingebjørg", "Aleksander", "Margrethe", "Kristoffer"),
]
# As long as a name may be, and with no room to wrap.
LONGEST_NAMES = [f"{first} Bjørnstjerne-Åsmundsdatter".ljust(40, "W") for first in "ABCDEFGH"]

_LINKS = """() => [...document.links]
  .filter((link) => link.origin === location.origin && !link.hasAttribute("download"))
  .map((link) => link.pathname + link.search)"""
_ID = re.compile(r"[0-9a-f-]{16,}|\d+|(?<==)[^&]*|(fem|sju)kamp[\w-]*")


def furnish(group, names):
    """Gives the addresses to start a walk from, since the phone draws the links to some."""
    for seats, rules, day in (
        (8, "sjukamp", "2025-04-17"),
        (4, "femkamp", "2025-04-18"),
        (5, "femkamp", "2025-04-19"),
        (8, "femkamp", "2025-12-24"),
        (8, "femkamp", None),
    ):
        game = group.start(names[:seats], rules={"preset": rules}, played_on=day)
        for played in play_game(preset(rules), seats, Random(seats)):
            group.enter(game, played.deal.number, played.counts)
    group.call("POST", f"/api/groups/{group.id}/house-rules", DAVOSERJAZZ)
    cup = Cup(group, names)
    cup.play_draw()
    cup.draw()
    going = group.start(names)
    group.enter(going, 1, {"tricks": [6] + [0] * 7})
    group.call("DELETE", f"/api/games/{going['id']}/players/{going['players'][1]['id']}")
    return [f"{group.url}/more", game["url"], f"{game['url']}/link", f"{going['url']}/rules"]


def server_pages(page, starts):
    """Follows every link, and yields the path of one page of each kind while it is shown."""
    waiting, kinds_seen = deque(starts), set()
    while waiting:
        path = waiting.popleft()
        kind = _ID.sub("*", path)
        if kind in kinds_seen or "lang=" in path or path.startswith("/api/"):
            continue
        kinds_seen.add(kind)
        assert page.goto(path).ok, path
        waiting.extend(page.evaluate(_LINKS))
        if not page.locator("#view").count():
            yield path


def open_folds(page):
    page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
