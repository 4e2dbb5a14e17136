"""A game may know only its month or its year, or nothing. No page or file invents the rest."""

import pytest

from scorekeeper.stats.history import history_of
from scorekeeper.stats.periods import ALL_TIME, whole_year, years
from scorekeeper.stats.standings import standings
from tests.support.files import TOTALS, export, take_in
from tests.support.visitors import Program

DATES = ["?", "Påsken 2019", "1.1.2019", "juli 2021", "ukjent"]


@pytest.fixture(autouse=True)
def vague_games(group):
    rows = [[day, str(at), "40"] for at, day in enumerate(DATES)]
    assert take_in(group, [TOTALS[0], *rows])["warnings"] == []


def dates(group):
    return [(game["played_on"], game["date_precision"]) for game in group.games()]


def test_history_keeps_the_books_order_and_says_what_is_known(keeper, group):
    text = keeper.get(f"{group.url}/games").text
    headings = ["Date unknown", "July 2021", "Tuesday 1 January 2019", "2019", "Date unknown"]
    for heading in headings:
        _before, found, text = text.partition(f" {heading} 5-kamp")
        assert found, heading


@pytest.mark.parametrize(
    ("query", "games"),
    [
        ("until=2019-06-30", 1),
        ("until=2019-12-31", 2),
        ("since=2021-07-01", 1),
        ("since=2019-01-02&until=2021-07-30", 0),
        ("until=9999-12-31", 3),
    ],
)
def test_a_filter_takes_a_game_only_if_it_is_surely_within(keeper, group, query, games):
    assert keeper.get(f"{group.url}/games?{query}").text.count("Per 40") == games


def test_an_undated_game_counts_in_all_but_in_no_year(app, keeper, group):
    with app.app_context():
        history = history_of(group.id)
        assert years(history) == [2021, 2019]
        assert [
            standings(history, each).games
            for each in (ALL_TIME, whole_year(2019), whole_year(2021))
        ] == [5, 2, 1]
    player = group.games()[0]["players"][0]["id"]
    for page in ("standings", "records", f"players/{player}"):
        shown = keeper.get(f"{group.url}/{page}")
        assert (shown.status, "1900" in shown.text, " 1 July" in shown.text) == (200, False, False)


@pytest.mark.parametrize(("kind", "language"), [("json", "en"), ("csv", "nb"), ("xlsx", "en")])
def test_an_export_keeps_what_is_known(app, group, kind, language):
    other = Program(app)
    assert take_in(other, export(group, kind, language))["warnings"] == []
    assert dates(other) == dates(group)
    assert take_in(group, export(group, kind, language))["added"] == 0
