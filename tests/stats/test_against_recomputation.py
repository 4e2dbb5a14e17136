"""Every figure against a plain recomputation from the API's games, after each change."""

from collections import Counter as Tally
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta
from random import Random
from statistics import mean

import pytest
from openskill.models import BradleyTerryFull

from scorekeeper.rules import Counter, Round, play_game, preset
from scorekeeper.stats import records
from scorekeeper.stats.careers import career
from scorekeeper.stats.history import history_of
from scorekeeper.stats.periods import ALL_TIME, whole_year
from scorekeeper.stats.standings import standings
from scorekeeper.stats.table import table_for
from tests.support.commands import describe, give

REGULARS = ["Kari", "Per", "Ola", "Liv", "Åse"]
OTHER_NAMES = {"Kari": "Mor", "Per": "Far"}
KINGS = Round("own", (Counter("kings", "cards", 2, rank=13),), name="Konger")
HOUSE = replace(preset(), rounds=(preset().rounds[0], KINGS, preset().rounds[0]), name="Hytta")
# Each with a name for its scoring.
RULES = [
    *[(preset(), "usual")] * 4,
    (preset("femkamp-grand-first"), "usual"),
    (preset(queen_points=5), "dear queens"),
    (preset("femkamp-classic"), "dear queens"),
    (preset("sjukamp"), "seven"),
    (HOUSE, "house"),
]


class Family:
    """Does to a history all that a family can."""

    def __init__(self, group, keeper, book):
        self.group, self.keeper, self.book, self.random = group, keeper, book, Random(6)
        self.rules, self.scoring, self.deleted = {}, {}, []
        self.other_names = dict(OTHER_NAMES)

    def some_day(self):
        return str(date(2024, 10, 1) + timedelta(days=20 * self.random.randrange(30)))

    def play(self):
        names = self.random.sample(REGULARS, self.random.choice((2, 3, 4, 4, 4)))
        names = [self.random.choice((name, self.other_names.get(name, name))) for name in names]
        rules, scoring = self.random.choice(RULES)
        counts = [played.counts for played in play_game(rules, len(names), self.random)]
        known = self.random.choice(["counts"] * 5 + ["points", "totals"])
        data = {
            "counts": counts,
            "points": [
                [sum(c.points * row[c.key][s] for c in round_.counters) for s in range(len(names))]
                for round_, row in zip(rules.rounds, counts, strict=True)
            ],
            "totals": [self.random.randint(-9, -6) for _ in names],
        }
        game = self.book.add(names, rules=rules, day=self.some_day(), **{known: data[known]})
        self.rules[game["id"]], self.scoring[game["id"]] = rules, (scoring, len(names))

    def correct(self):
        game = self.random.choice([g for g in self.games() if g["rounds"][0]["counts"]])
        tricks = self.random.sample(game["rounds"][0]["counts"]["tricks"], len(game["players"]))
        tricks[0] = self.random.choice((tricks[0], 52 // len(tricks)))
        revision = game["rounds"][0]["revision"]
        self.group.enter(game, 1, {"tricks": tricks}, replaces=revision, unchecked=True)

    def clear(self):
        game = self.random.choice(self.games())
        revision = game["rounds"][1]["revision"]
        self.group.call("DELETE", f"/api/games/{game['id']}/rounds/2?replaces={revision}")

    def move(self):
        game = self.random.choice(self.games())
        describe(self.group, game, played_on=self.some_day())

    def delete(self):
        self.deleted.append(self.random.choice(self.games()))
        give(self.group, self.deleted[-1], "delete")

    def restore(self):
        self.keeper.post(f"{self.deleted.pop()['url']}/restore")

    def merge(self):
        ids = {player["name"]: player["id"] for g in self.games() for player in g["players"]}
        name, other = self.other_names.popitem()
        page = self.keeper.post(f"{self.group.url}/players/{ids[other]}/merge", {"into": ids[name]})
        assert "are now one" in page.text

    def games(self):
        games, path = [], f"/api/groups/{self.group.id}/games"
        while path:
            answer = self.group.call("GET", path).json
            games, path = games + answer["games"], answer["next"]
        return games

    def finished(self):
        """Oldest first."""
        games = [game for game in reversed(self.games()) if game["finished"]]
        for game in games:
            game["names"] = [player["name"] for player in game["players"]]
            game["total"] = dict(zip(game["names"], game["totals"], strict=True))
            game["scoring"], game["rules"] = self.scoring[game["id"]], self.rules[game["id"]]
        return games


def place(game, name):
    return 1 + sum(total < game["total"][name] for total in game["totals"])


def ratings(games):
    model, now, over_time = BradleyTerryFull(beta=25, sigma=2, tau=0.05), {}, defaultdict(list)
    for game in games:
        teams = [[now.get(name, model.rating())] for name in game["names"]]
        rated = model.rate(teams, ranks=[place(game, name) for name in game["names"]])
        for name, (rating,) in zip(game["names"], rated, strict=True):
            now[name] = rating
            over_time[name].append(round(rating.mu * 40))
    return over_time


def check_standings(found, games, rated_games):
    rated, comparable = ratings(rated_games), len({game["scoring"] for game in games}) == 1
    assert found.games == len(games)
    assert {s.person.name for s in found.players} == {name for g in games for name in g["names"]}
    for standing in found.players:
        name = standing.person.name
        own = [game for game in games if name in game["names"]]
        totals = [game["total"][name] for game in own]
        assert standing.games == len(own)
        assert standing.wins == sum(game["total"][name] == min(game["totals"]) for game in own)
        assert standing.chance == pytest.approx(mean(1 / len(game["names"]) for game in own))
        assert standing.average_place == pytest.approx(mean(place(game, name) for game in own))
        assert standing.average_total == (pytest.approx(mean(totals)) if comparable else None)
        best = min((game["total"][name] for game in own if is_checked(game)), default=None)
        assert standing.best_total == (best if comparable else None)
        assert (standing.rating, standing.provisional) == (rated[name][-1], len(rated[name]) <= 10)


def check_table(found, games):
    placed = defaultdict(list)
    for game in games:
        for name in game["names"]:
            placed[name].append(place(game, name))
    merit = {name: (-own.count(1), mean(own)) for name, own in placed.items()}
    assert [
        (line.place, line.person.name, line.games, line.wins) for line in found.lines
    ] == sorted(
        (1 + sum(other < merit[name] for other in merit.values()), name, len(own), own.count(1))
        for name, own in placed.items()
    )


def counts_in(game):
    """Each round whose counts are known, or follow from its points."""
    for round_, row in zip(game["rules"].rounds, game["rounds"], strict=True):
        only, *others = round_.counters
        if row["counts"]:
            yield round_, row["counts"], row["unchecked"]
        elif row["points"] and not others:
            yield round_, {only.key: [points // only.points for points in row["points"]]}, False


def is_checked(game):
    return not any(unchecked for *_, unchecked in counts_in(game))


def check_career(found, games, name):
    own = [game for game in games if name in game["names"]]
    assert [(g.result.game_id, g.place) for g in found.games] == [
        (game["id"], place(game, name)) for game in own
    ]
    assert [game.rating for game in found.games] == ratings(games)[name]

    form = "".join("W" if place(game, name) == 1 else "L" for game in own)
    longest = found.most_wins_in_a_row, found.longest_without_a_win
    assert [streak.games if streak else 0 for streak in longest] == [
        max(map(len, form.split(other))) for other in "LW"
    ]
    assert found.current_streak[:2] == (form[-1] == "W", len(form) - len(form.rstrip(form[-1])))

    leads = defaultdict(list)
    more, alike = defaultdict(list), defaultdict(list)
    for game in own:
        alike[game["scoring"]].append(game)
        for other in set(game["names"]) - {name}:
            leads[other].append(game["total"][other] - game["total"][name])
        for round_, counts, _ in counts_in(game):
            for key, row in counts.items():
                others = dict(zip(game["names"], row, strict=True))
                extra = others.pop(name) - mean(others.values())
                more[round_.key, key].append((extra, extra * round_.counter(key).points))
    assert {h.opponent.name: (h.ahead, h.level, h.behind) for h in found.head_to_head} == {
        other: (sum(n > 0 for n in by), by.count(0), sum(n < 0 for n in by))
        for other, by in leads.items()
    }
    assert {(s.round.key, s.counter.key): (s.deals, s.more, s.cost) for s in found.strengths} == {
        key: pytest.approx((len(deals), *map(mean, zip(*deals, strict=True))))
        for key, deals in more.items()
    }
    assert Tally(
        (t.games, t.best and t.best.total, round(t.average, 6)) for t in found.totals
    ) == Tally(
        (
            len(each),
            min((game["total"][name] for game in each if is_checked(game)), default=None),
            round(mean(game["total"][name] for game in each), 6),
        )
        for each in alike.values()
    )


def marks(games):
    """Every mark of each kind, the best first."""
    found = {kind: [] for kind in records.KINDS}
    for game in games:
        if not is_checked(game):
            continue
        rows = [row["points"] for row in game["rounds"] if row["points"]]
        so_far = [list(map(sum, zip(*rows[:n], strict=True))) for n in range(1, len(rows))]
        for seat, (name, total) in enumerate(game["total"].items()):
            values = {"best_total": total, "worst_total": total}
            if place(game, name) == 1:
                behind = max((then[seat] - min(then) for then in so_far), default=0)
                won_by = {"widest_win": sorted(game["totals"])[1] - total, "comeback": behind}
                values |= {kind: value for kind, value in won_by.items() if value}
            for kind, value in values.items():
                found[kind].append((value, name, game["id"]))
    return {
        kind: sorted(each, key=lambda mark: mark[0], reverse=kind != "best_total")
        for kind, each in found.items()
    }


def check_records(history, games):
    scorings = {result.game_id: result.scoring for result in history.results}
    assert len(set(scorings.values())) == len({game["scoring"] for game in games})
    for index, game in enumerate(games):
        alike = [each for each in games if each["scoring"] == game["scoring"]]
        if game is alike[0]:
            podiums = records.records(history, scorings[game["id"]])
            for kind, expected in marks(alike).items():
                found = [(m.value, m.person.name, m.result.game_id) for m in podiums[kind]]
                assert found == expected[:3]
        earlier = [each for each in games[:index] if each["scoring"] == game["scoring"]]
        old, new = marks(earlier), marks([*earlier, game])
        assert [
            (broken.old.kind, broken.old.value, broken.by[0].value)
            for broken in records.broken_by(history, game["id"])
        ] == [(k, old[k][0][0], new[k][0][0]) for k in old if old[k] and old[k][0] != new[k][0]]


def feats_in(game):
    tricks = 52 // len(game["names"])
    for round_, counts, unchecked in counts_in(game):
        for seat, name in enumerate([] if unchecked else game["names"]):
            has = Tally({key: row[seat] for key, row in counts.items()})
            done = {
                "clubs": has["clubs"] + has["club_queen"] + has["other_clubs"] == 13,
                12: has["queens"] + has["club_queen"] + has["other_queens"] == 4,
                13: has["kings"] == 4,
                "passes": round_.is_fantan and has["passes"] == 0,
                "tricks": has["tricks"] == tricks,
            }
            yield from ((what, name) for what, is_done in done.items() if is_done)
    for row in game["rounds"]:
        if row["key"] == "fantan" and row["points"] and not row["counts"] and 0 in row["points"]:
            yield "passes", game["names"][row["points"].index(0)]


def check_feats(history, games):
    found = Tally()
    for feat, tallies in records.feats(history).items():
        what = feat.counter.suit or feat.counter.rank or feat.counter.counts
        for tally in tallies:
            found[what, tally.person.name] += tally.times
    assert found == Tally(feat for game in games for feat in feats_in(game))
    assert len({what for what, _ in found}) > 1


def test_every_figure_follows_the_history_through_every_kind_of_change(app, group, keeper, book):
    family = Family(group, keeper, book)
    for _ in range(45):
        family.play()
    changes = "play correct move delete merge clear restore correct"
    for change in changes.split():
        getattr(family, change)()
        games = family.finished()
        with app.app_context():
            history = history_of(group.id)

        check_standings(standings(history), games, games)
        check_table(table_for(history, ALL_TIME), games)
        for year in (2024, 2025, 2026):
            until = [game for game in games if int(game["played_on"][:4]) <= year]
            period = whole_year(year)
            figures = standings(history, period, rated_until=period.last_day)
            within = [game for game in until if int(game["played_on"][:4]) == year]
            check_standings(figures, within, until)
            check_table(table_for(history, period), within)
        seven = [game for game in games if game["scoring"] == ("seven", 4)]
        check_standings(standings(history, preset="sjukamp", players=4), seven, games)
        for person in history.people.values():
            check_career(career(history, person.id), games, person.name)
        check_records(history, games)
        check_feats(history, games)

    assert seven
    assert any(game["places"].count(1) > 1 for game in games)
    assert any(unchecked for game in games for *_, unchecked in counts_in(game))
