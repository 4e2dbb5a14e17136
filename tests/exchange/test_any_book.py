"""A score book of any shape is read right, or with a question."""

import pytest

from tests.support import reference
from tests.support.family_books import FamilyBook
from tests.support.files import TOTALS, workbook
from tests.support.many_books import MOST_ASKED, verdicts
from tests.support.reading import read, read_plainly

BOOKS = 250


def test_no_simulated_book_is_misread_and_few_are_asked_about():
    found = verdicts(range(BOOKS))
    assert [str(FamilyBook(seed)) for seed in found if found[seed] == "misread"] == []
    assert [*found.values()].count("asked") <= MOST_ASKED * BOOKS


# All are the reference game, with its rounds.
WITH_ROUNDS = {
    "our own paper sheet": """5-kamp;;Dato;24.12.2023
        Runde;Kari;Per;Ola;Liv
        1. Pass 13 stikk × 1.;3;4;5;1
        2. Kløver 13 kløver × 1.;2;5;0;6
        3. Damer 4 damer × 4.;4;8;0;4
        4. Kabal prikk × 1, restkort × 1.;2;5;7;3
        5. Grand 13 stikk × −1.;-6;-3;-2;-2
        Sum;5;19;10;12
        Færrest poeng vinner.""",
    "sums between the rounds": """24.12.2023;Kari;Per;Ola;Liv
        Pass;3;4;5;1
        Kløver;2;5;0;6
        Sum;5;9;5;7
        Damer;4;8;0;4
        Kabal;2;5;7;3
        Sum;11;22;12;14
        Grand;-6;-3;-2;-2
        Sum;5;19;10;12""",
    "points and standing side by side": """Julaften 2023;Kari;;Per;;Ola;;Liv;
        Runde;Poeng;Sum;Poeng;Sum;Poeng;Sum;Poeng;Sum
        Pass;3;3;4;4;5;5;1;1
        Kløver;2;5;5;9;0;5;6;7
        Damer;4;9;8;17;0;5;4;11
        Kabal;2;11;5;22;7;12;3;14
        Grand;-6;5;-3;19;-2;10;-2;12""",
    "a note of bare columns": """24.12.23
        Kari Per Ola Liv
        3 4 5 1
        2 5 0 6
        4 8 0 4
        2 5 7 3
        -6 -3 -2 -2
        5 19 10 12""",
    "a note of sums": """Hytta, 24. desember 2023
        Kari: 3+2+4+2-6 = 5
        Per: 4+5+8+5-3 = 19
        Ola: 5+0+0+7-2 = 10
        Liv: 1+6+4+3-2 = 12""",
    "Share as text": """5-kamp · 24 December 2023
        Kari wins!
        1. Kari 5
        4. Per 19
        2. Ola 10
        3. Liv 12

        Pass: Kari 3, Per 4, Ola 5, Liv 1
        Clubs: Kari 2, Per 5, Ola 0, Liv 6
        Queens: Kari 4, Per 8, Ola 0, Liv 4
        Fan Tan: Kari 2, Per 5, Ola 7, Liv 3
        Grand: Kari −6, Per −3, Ola −2, Liv −2""",
    "no header": """24.12.2023;1;Kari;3;2;4;2;-6;5
        24.12.2023;1;Per;4;5;8;5;-3;19
        24.12.2023;1;Ola;5;0;0;7;-2;10
        24.12.2023;1;Liv;1;6;4;3;-2;12""",
}
# The same, with its totals alone.
WITH_TOTALS = {
    "a shared ranking": "5-kamp · 24 December 2023\nKari wins!\n1. Kari 5\n4. Per 19\n2. Ola 10\n3. Liv 12",
    "day, month and year apart": "Dag;Måned;År;Kari;Per;Ola;Liv\n24;12;2023;5;19;10;12",
    "two headers": "Spill;1;2\nDato;24.12.2023;25.12.2023\nKari;5\nPer;19\nOla;10\nLiv;12\nVinner;Kari",
    "numbered pairs with commas": "Dato,Navn 1,Poeng 1,Navn 2,Poeng 2,Navn 3,Poeng 3,Navn 4,Poeng 4\n"
    "24.12.2023,Kari,5,Per,19,Ola,10,Liv,12",
    "each score before its name": "Poeng 1;Navn 1;Poeng 2;Navn 2;Poeng 3;Navn 3;Poeng 4;Navn 4;Dato\n"
    "5;Kari;19;Per;10;Ola;12;Liv;24.12.2023",
    "a place beside each": "Dato;Kari;Plass;Per;Plass;Ola;Plass;Liv;Plass\n24.12.23;5;1;19;4;10;2;12;3",
}


@pytest.mark.parametrize("name", [*WITH_ROUNDS, *WITH_TOTALS])
def test_a_shape_that_the_simulation_lacks(name):
    found = read_plainly((WITH_ROUNDS | WITH_TOTALS)[name])
    points = reference.POINTS if name in WITH_ROUNDS else [None] * 5
    assert found.results == [("2023-12-24", reference.NAMES, points, reference.TOTALS)]
    assert found.warnings == []


@pytest.mark.parametrize("zero", ["", "-"])
def test_a_player_with_nothing_but_zeros_is_not_absent(zero):
    rounds = {"Pass": "4;6;3", "Kløver": "5;2;6", "Damer": "8;4;4", "Kabal": "3;5;2"}
    rows = [f"{name};{zero};{rest}" for name, rest in (rounds | {"Grand": "-4;-6;-3"}).items()]
    found = read_plainly("\n".join([";Kari;Per;Ola;Liv", *rows, "Sum;0;16;11;12"]))
    assert found.totals == [{"Kari": 0, "Per": 16, "Ola": 11, "Liv": 12}]


def test_a_player_is_kept_though_the_blanks_of_the_others_could_take_the_points():
    book = """;Bjørn;Liv;Ola;Aslaug;August;Beste
        Pass;2;1;2;;1;2
        Kløver;;5;1;4;3;
        Kabal;2;5;3;5;1;2
        Damer;4;12;;;;
        Grand;-1;-4;-1;-1;;-1"""
    found = read(book)
    assert found.left_out == []
    assert found.questions or found.totals[0]["Beste"] == 3


def test_dashes_and_sums_in_a_notes_columns_keep_their_places():
    note = "Kari Per Ola\n1. 7 5 5\n2. 7 6 -\n3. - - 16\n4. 2+2 1+2 1\n5. -9 -2 -6"
    assert read_plainly(note).totals == [{"Kari": 9, "Per": 12, "Ola": 16}]


def test_a_score_before_a_player_called_august_is_no_date():
    assert read_plainly("Kari=7/August=26 & Mai=8").totals == [{"Kari": 7, "August": 26, "Mai": 8}]


def test_dates_are_found_among_the_labels_of_figures_in_a_column_with_no_title():
    book = """Spill;;Kari;Per
        1;17. mars 2002;21;16
        2;?;9;26
        ;Totalt;30;42
        ;Snitt;15,0;21,0"""
    assert read_plainly(book).dates == ["2002-03-17", ""]


def test_a_ranking_is_not_the_sum_of_a_dated_game_below_it():
    found = read_plainly("1. Kari 5\n2. Per 29\n\n24.12.2023: Kari 7, Per 31")
    assert found.totals == [{"Kari": 5, "Per": 29}, {"Kari": 7, "Per": 31}]


def test_a_sheets_name_gives_the_year_and_standings_and_hidden_sheets_are_no_games():
    standings = [["Navn", "Poeng"], ["Kari", "42"], ["Per", "75"]]
    years = [
        [TOTALS[0], ["24.12", "7", "31"], ["Påsken", "15", "25"]],
        [TOTALS[0], ["1. mai", "20", "19"]],
    ]
    names = ["Sammenlagt", "2021", "2022", "Kladd"]
    found = read_plainly(workbook(standings, *years, TOTALS, names=names, hidden=["Kladd"]))
    assert found.dates == ["2021-12-24", "2021", "2022-05-01"]
