"""Holds static/stats/ equal to the server's figures, on generated histories."""

import json
import subprocess
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import permutations
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import select

from scorekeeper.base.database import db, writing
from scorekeeper.games.tables import Game
from scorekeeper.groups.players import seat_players
from scorekeeper.rules import PRESETS, deals, play_game, preset
from scorekeeper.rules.checks import Entry
from scorekeeper.rules.scoring import points
from scorekeeper.stats import records
from scorekeeper.stats.duels import duel
from scorekeeper.stats.history import history_of
from scorekeeper.stats.periods import ALL_TIME, Period
from scorekeeper.stats.table import table_for
from scorekeeper.stats.tonight import tonight
from tests.support.house_rules import random_house_rules, rules_of

NAMES = ["Kari", "Per", "Ola", "Liv", "Åse", "bjørn"]


def add_random_game(random, book, group, rules, started):
    names = random.sample(NAMES, random.choice((3, 4, 4, 4)))
    counts = [played.counts for played in play_game(rules, len(names), random)]
    scored = [
        list(points(deal, Entry(row)))
        for deal, row in zip(deals(rules, len(names)), counts, strict=True)
    ]
    slipped = [[scored[0][0] + 1, *scored[0][1:]], *scored[1:]]
    known = random.choice(
        [{"counts": counts}] * 4
        + [
            {"points": scored},
            {"points": slipped},
            {"totals": random.choices(range(3), k=len(names))},
        ]
    )
    # Mostly the day on which it was started, and sometimes a game typed in later.
    day = started.date() - timedelta(days=random.choice([0] * 8 + [1, 40]))
    created_at = started.astimezone(UTC).replace(tzinfo=None)
    times = {"day": str(day), "created_at": created_at, "played_at": created_at}
    with book.app.app_context(), writing():
        first = seat_players(book.group_id, names)[0].id
    unchecked = random.random() < 0.1
    penalty = {"id": "a", "player": first, "points": 5, "reason": ""}
    irregular = random.choice([{}] * 6 + [{"adjustments": [penalty]}, {"left": [first]}])
    game = book.add(names, rules=rules, **known, **times, **irregular)
    if unchecked and "counts" in known:
        group.put(game, 1, counts[0], replaces=1, unchecked=True)


def on_the_phone(group_id, pairs):
    games = [
        {
            "id": game.id,
            "started_at": f"{game.created_at.isoformat()}Z",
            "state": game.state,
            "players": [{"id": p.id, "name": p.name, "colour": p.colour} for p in game.players],
        }
        for game in db.session.scalars(select(Game).filter_by(group_id=group_id, finished=True))
    ]
    script = Path(__file__).with_name("phone-figures.js")
    asked = json.dumps({"games": games, "pairs": pairs}).encode()
    return json.loads(subprocess.check_output(["node", script], input=asked))


def lines(table):
    return [[at.place, at.person.name, at.games, at.wins, float(at.average_place)] for at in table]


def duel_json(found):
    def best(side):
        round_, gain = side.best_round
        return [round_.name or round_.key, gain]

    return [
        [[side.ahead, side.wins, side.best_round and best(side)] for side in found.sides],
        found.games,
        found.level,
        found.streak and [found.streak.person.id, found.streak.games],
        [[met.result.game_id, list(met.totals), met.ahead] for met in found.last_meetings],
    ]


@pytest.mark.parametrize("seed", range(3))
def test_the_phone_and_the_server_make_the_same_of_a_history(app, book, group, seed):
    random = Random(seed)
    house = [rules_of(random_house_rules(random, f"Hytta {n}")) for n in range(3)]
    one_lap = [replace(rules, each_deals_all=False) for rules in house]
    choices = [*PRESETS.values(), preset(all_clubs_free=True), *one_lap]
    choices += [replace(preset(), name="Omvendt", wins="highest")]
    latest = datetime.now().replace(microsecond=0)
    starts = [latest - timedelta(minutes=minutes) for minutes in (0, 1, 2, 3)]
    for nights_ago in range(2, 12):
        started = latest.replace(hour=21) - timedelta(days=nights_ago)
        for _ in range(5):
            starts.append(started := started + timedelta(minutes=random.randrange(30, 280)))
    for started in starts:
        add_random_game(random, book, group, random.choice(choices), started)

    with app.app_context():
        history = history_of(group.id)
        pairs = list(permutations(history.people, 2))
        phone = on_the_phone(group.id, pairs)
        day = tonight(group.id).day
    assert phone["tonight"] == lines(table_for(history, Period(day, day)).lines)
    assert phone["evenings"] == [str(result.evening) for result in history.results]
    assert phone["table"] == lines(table_for(history, ALL_TIME).lines)
    assert phone["duels"] == [duel_json(duel(history, *pair)) for pair in pairs]
    podiums = (
        records.records(history, scoring)["best_total"]
        for scoring in records.results_by_scoring(history)
    )
    assert sorted(phone["best"]) == sorted(
        [[mark.result.game_id, mark.person.id, mark.value] for mark in podium]
        for podium in podiums
        if podium
    )
    assert any(result.evening != result.played_on for result in history.results)
    assert any(result.is_regular and not result.is_checked for result in history.results)
    assert not all(result.is_regular for result in history.results)


def test_on_the_phone_too_a_game_that_is_typed_in_later_does_not_split_the_night(app, book, group):
    for day, started in (("01", "01 23:30"), ("02", "02 00:20"), ("01", "02 14:00")):
        created_at = datetime.fromisoformat(f"2026-07-{started}").astimezone(UTC)
        book.add(
            totals=[1, 2, 3, 4], day=f"2026-07-{day}", created_at=created_at.replace(tzinfo=None)
        )
    with app.app_context():
        pair = list(history_of(group.id).people)[:2]
        assert on_the_phone(group.id, [pair])["evenings"] == ["2026-07-01"] * 3


def test_the_phone_draws_the_table_the_duel_and_the_best_totals_as_the_server_does(
    app, group, viewer
):
    kari, per, *_others = (player["id"] for player in group.play(group.start())["players"])
    group.play(group.start(["Per", "Kari", "Ola", "Liv"]))
    with app.app_context():
        screen = on_the_phone(group.id, [[kari, per]])["screen"]
    table = "Tonight, after 2 games Player Wins Games Avg. place 1 Kari 1 2 2.50 1 Per 1 2 2.50"
    assert table in screen
    assert table in viewer.get(f"{group.games()[0]['url']}/story").text
    drawn = screen[screen.index("2 games together") : screen.index(" Best totals")]
    assert drawn in viewer.get(f"{group.url}/duel?player={kari}&player={per}").text
    assert "4 players Kari" in screen
