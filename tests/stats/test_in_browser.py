from random import Random

from scorekeeper.rules import play_game, preset
from tests.support.audit import all_faults, broken_words

LONG_NAMES = ["Oldemor Marit", "Tante Ingeborg", "Kristoffer", "Anne-Margrethe"]
LONG_NAMES += ["Bestefar Torbjørn", "Aleksander", "Onkel Fredrik", "Gunnhild"]


def play_easter(group, names):
    """Games of two kinds, a trip, and a player who could be merged. Returns the pages."""
    random = Random(1)
    for key, day in (
        ("sjukamp", "2025-12-24"),
        *[("femkamp", f"2026-04-0{n // 2}") for n in range(4, 9)],
    ):
        game = group.start(names, rules={"preset": key}, played_on=day)
        group.play(game, [played.counts for played in play_game(preset(key), len(names), random)])
    days = {"name": "Påsken 2026", "from": "2026-03-28", "to": "2026-04-06"}
    trip = group.call("POST", f"/api/groups/{group.id}/trips", days)
    apart = group.start(["Mor", "Far"])["players"][0]["id"]
    player, rival = (each["id"] for each in game["players"][3:5])
    pages = [
        f"games?player={player}&since=2026-04-03",
        "trips",
        "titles",
        f"duel?player={player}&player={rival}",
        "ratings?order=rate",
        "records",
        f"players/{player}",
        f"players/{player}/edit",
        f"players/{player}/merge?into={apart}",
    ]
    return [*(f"{group.url}/{page}" for page in pages), trip["url"], f"{trip['url']}/edit"]


def test_every_page_passes_the_audit_with_eight_long_names(new_phone, group):
    phone, faults = new_phone(group.keeper_key, locale="nb-NO", size=(320, 568)), {}
    for url in play_easter(group, LONG_NAMES):
        page = phone.open(url).page
        page.evaluate("document.querySelector('main details')?.setAttribute('open', '')")
        if found := broken_words(page) + all_faults(page):
            faults[url] = found
    assert not faults, str(faults)
