"""Facts, titles and duels, each worked out again from the games."""

import re
from collections import defaultdict
from datetime import date, timedelta
from fractions import Fraction
from random import Random
from typing import get_args

import pytest

from scorekeeper.rules import play_game, preset
from scorekeeper.stats import facts, talk
from scorekeeper.stats.history import History, history_of
from scorekeeper.stats.periods import ALL_TIME
from scorekeeper.stats.titles import titles
from tests.support import reference

NAMES = ["Kari", "Per", "Ola", "Liv", "Åse"]


def won(game, name):
    """A game is its totals by name."""
    return name in game and game[name] == min(game.values())


def form_of(games, name):
    return "".join("W" if won(game, name) else "L" for game in games if name in game)


def run(marks, mark):
    return len(marks) - len(marks.rstrip(mark))


def true_news(games):
    def is_alone_on_top(games, name):
        wins = {each: form_of(games, each).count("W") for each in NAMES}
        return wins.pop(name) > max(wins.values())

    for name in (name for name in NAMES if won(games[-1], name)):
        form = form_of(games, name)
        wins = form.count("W")
        if wins == 1 and len(form) >= 4:
            yield "first_win", name, len(form)
        elif run(form[:-1], "L") >= 5:
            yield "wait_ended", name, run(form[:-1], "L")
        if wins in (10, 25, 50, 100):
            yield "round_number", name, wins
        if wins > 3 and is_alone_on_top(games, name) and not is_alone_on_top(games[:-1], name):
            yield "most_wins", name, wins


def true_runs(games):
    for name in games[-1]:
        form = form_of(games, name)
        if run(form, "W") >= 3:
            yield "streak", name, run(form, "W")
        if run(form, "L") >= 5:
            yield "wait", name, run(form, "L")
        for other in games[-1].keys() - {name}:
            both = [game for game in games if name in game and other in game]
            ahead = run("".join("A" if game[name] < game[other] else "-" for game in both), "A")
            if ahead >= 4:
                yield "upper_hand", name, ahead, other


def true_margin(games):
    last = games[-1]
    first, second, *_others = sorted(last, key=last.get)
    if last[second] != last[first]:
        yield "margin", first, last[second] - last[first]


def plain(fact):
    return (fact.kind, fact.person.name, fact.number, *([fact.rival.name] if fact.rival else []))


def test_every_kind_of_fact_is_true_after_every_game(app, book, group):
    random, games, said = Random(3), [], {}
    for number in range(70):
        names = random.sample(NAMES, random.choice((3, 4, 4)))
        games.append({name: random.randrange(12) for name in names})
        day = date(2024, 1, 1) + timedelta(days=number)
        book.add(names, totals=list(games[-1].values()), day=str(day))
    with app.test_request_context():
        whole = history_of(group.id)
        for played in range(1, len(games) + 1):
            history = History(people=whole.people, results=whole.results[:played])
            found = facts.news(history), facts.runs(history), facts.margin(history)
            expected = tuple(
                set(true(games[:played])) for true in (true_news, true_runs, true_margin)
            )
            assert tuple(set(map(plain, each)) for each in found) == expected
            if fresh := facts.fresh_fact(history):
                assert plain(fresh) in next(filter(None, expected))
            said |= {fact.kind: (fact, talk.fact_text(fact)) for each in found for fact in each}
    assert said.keys() == set(get_args(facts.Kind))
    for kind, (fact, text) in said.items():
        assert text.startswith(fact.person.name)
        assert str(fact.number) in text or kind == "wait"


@pytest.mark.parametrize(
    ("last_win", "today", "fact"),
    [
        ("2025-12-26", "2026-03-01", "Liv has not won since Christmas."),
        ("2026-04-02", "2026-08-01", "Liv has not won since Easter."),
        ("2024-12-26", "2026-03-01", "Liv has not won since 26 December 2024."),
        ("2025-12-21", "2025-12-30", "Liv has not won since 21 December 2025."),
        ("2026-03-01", "2026-03-01", "Liv has gone 5 games without a win."),
    ],
)
def test_a_wait_names_a_holiday_only_if_it_was_the_last(
    app, book, group, monkeypatch, last_win, today, fact
):
    class ThatDay(date):
        @classmethod
        def today(cls):
            return date.fromisoformat(today)

    monkeypatch.setattr(talk, "date", ThatDay)
    book.add(["Liv", "Per"], totals=[1, 2], day=last_win)
    for _ in range(5):
        book.add(["Liv", "Per"], totals=[2, 1], day=today)
    with app.test_request_context():
        assert fact in map(talk.fact_text, facts.runs(history_of(group.id)))


def test_the_first_place_says_one_fact_and_none_of_a_book_without_days(book, group, viewer):
    book.add(totals=[1, 2, 3, 4], day="2019-01-01", date_precision="year")
    assert 'class="fact"' not in viewer.get(f"{group.url}/tonight").html
    book.add(totals=[1, 5, 6, 7])
    html = viewer.get(f"{group.url}/tonight").html
    assert re.findall(r'class="fact">(.+)<', html) == ["Kari won the last game by 4 points."]


def test_each_title_goes_to_whoever_is_furthest_from_an_even_share(app, book, group):
    random, own, even = Random(2), defaultdict(int), defaultdict(Fraction)
    for _ in range(24):
        names = random.sample(NAMES, random.choice((3, 4, 5)))
        counts = [played.counts for played in play_game(preset("sjukamp"), len(names), random)]
        book.add(names, counts=counts, rules=preset("sjukamp"))
        passes, clubs, fantan, queens, grand, trump, _finale = counts
        for kind, row in {
            "pass": passes["tricks"],
            "clubs": clubs["clubs"],
            "passes": fantan["passes"],
            "went_out": [left == 0 for left in fantan["cards_left"]],
            "queens": queens["queens"],
            "grand": grand["tricks"],
            "trump": trump["tricks"],
        }.items():
            for name, count in zip(names, row, strict=True):
                own[kind, name] += count
                even[kind, name] += Fraction(sum(row), len(row))
    with app.app_context():
        found = titles(history_of(group.id), ALL_TIME)
    assert len(found) == 7
    for title in found:
        share = {name: own[title.kind, name] / even[title.kind, name] for name in NAMES}
        best = (min if title.kind == "pass" else max)(share.values())
        assert {each.name for each in title.holders} == {n for n in NAMES if share[n] == best}
        assert {
            each.person.name: (each.count, each.of_even_share) for each in title.contenders
        } == {name: (own[title.kind, name], share[name]) for name in NAMES}


def test_no_title_is_given_on_too_few_games_and_a_tap_shows_the_figures(book, group, viewer):
    days = {"name": "Julen", "from": "2026-12-24", "to": "2026-12-24"}
    trip = group.call("POST", f"/api/groups/{group.id}/trips", days).json

    def page(query=""):
        return viewer.get(f"{group.url}/titles?{query}").text

    for _ in range(4):
        book.add(counts=reference.ROUNDS)
    book.add(totals=[1, 2, 3, 4])
    assert "No titles yet" in page()
    book.add(counts=reference.ROUNDS, day="2026-06-01")
    magnet = "Queen magnet Per Gets the most queens Player Games Queens Of an even share"
    for query in ("", "year=2026"):
        assert f"{magnet} Per 5 10 200% Kari 5 5 100% Liv 5 5 100% Ola 5 0 0%" in page(query)
    assert "No titles yet" in page(f"trip={trip['id']}")


def test_a_guests_few_games_take_no_title_from_those_with_many(book, group, viewer):
    for _ in range(19):
        book.add(["Per", "Kari", "Ola", "Liv"], counts=reference.ROUNDS)
    for _ in range(5):
        book.add(["Kari", "Gjest", "Ola", "Liv"], counts=reference.ROUNDS)
    text = viewer.get(f"{group.url}/titles").text
    assert ("Queen magnet Kari" in text, "Gjest" in text) == (True, False)


def test_a_duel_has_who_ended_ahead_the_streak_the_meetings_and_the_best_rounds(
    book, group, viewer
):
    book.add(totals=[7, 9, 1, 7], day="2026-01-01")
    book.add(totals=[9, 9, 9, 1], day="2026-01-02")
    apart = book.add(["Kari", "Åse"], totals=[1, 2], day="2026-01-03")["players"][1]
    for day in ("2026-01-04", "2026-01-05"):
        kari, *_others, liv = book.add(counts=reference.ROUNDS, day=day)["players"]

    def page(*players):
        query = "&".join(f"player={player['id']}" for player in players)
        return viewer.get(f"{group.url}/duel?{query}")

    assert (
        "4 games together. 1 ended level. Kari has been ahead the last 2 times. Kari Liv "
        "Ended ahead 2 1 Won the game 2 1 "
        "Best round Clubs 8 points better in all Pass 4 points better in all "
        "The last meetings 5 January 2026 5 12 4 January 2026 5 12 2 January 2026 9 1"
    ) in page(kari, liv).text
    assert "not finished a game together" in page(liv, apart).text
    assert "together" not in page(liv, liv).text
    assert [page(kari, liv, apart).status, page({"id": "nobody"}).status] == [422, 404]
