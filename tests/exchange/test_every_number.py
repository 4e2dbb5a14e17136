"""Every number is a score, a date or a game's number, or the other numbers explain it."""

from datetime import date
from io import BytesIO
from itertools import accumulate
from statistics import fmean

import openpyxl
import pytest

from tests.support import files, reference
from tests.support.files import open_document, workbook
from tests.support.reading import read, read_plainly

NAMES = ["Aslaug", "Trond", "Vigdis", "Helge"]
GAMES = [[17, 4, 9, 10], [3, 20, 6, 12], [8, 11, 19, 1], [14, 13, 2, 9]]
DAYS = [f"{day}.04.2022" for day in (11, 12, 13, 14)]


def totals(names=NAMES, games=GAMES):
    return [dict(zip(names, each, strict=True)) for each in games]


def book(names=NAMES, days=DAYS, games=GAMES, title="Dato"):
    return [
        [title, *names],
        *([day, *map(str, each)] for day, each in zip(days, games, strict=False)),
    ]


def turned(rows):
    return [["Navn", *(row[0] for row in rows[1:])], *map(list, [*zip(*rows, strict=True)][1:])]


@pytest.mark.parametrize(
    "name", ["Beste", "KL", "Sum", "Maks", "Nr", "År", "Sted", "Vinner", "Snitt"]
)
@pytest.mark.parametrize("seat", [0, 3])
@pytest.mark.parametrize("shape", [list, turned])
def test_a_player_may_be_called_as_a_header_is(name, seat, shape):
    names = [*NAMES[:seat], name, *NAMES[seat + 1 :]]
    assert read_plainly(shape(book(names))).totals == totals(names)


@pytest.mark.parametrize(
    ("title", "figure", "said"),
    [
        ("Lavest", min, "the lowest"),
        ("Gullsum", min, "the lowest"),
        ("Bunn", max, "the highest"),
        ("", sum, "the sum"),
        ("Pr. hode", lambda game: f"{fmean(game):.1f}", "the average"),
        ("Sprik", lambda game: max(game) - min(game), "a difference"),
        ("Seiersmargin", lambda game: sorted(game)[1] - min(game), "a difference"),
        ("Folk", len, "a count"),
    ],
)
@pytest.mark.parametrize("at", [0, 2, 4])
def test_a_figure_of_each_row_is_no_player_under_any_title(title, figure, said, at):
    games = [[*game[:at], figure(game), *game[at:]] for game in GAMES]
    found = read_plainly(book([*NAMES[:at], title, *NAMES[at:]], games=games))
    assert (found.totals, said in found.left_out[0]) == (totals(), True)


def test_players_who_tie_again_and_again_stay_players():
    games = [[total] * 4 for total in (8, 9, 10, 11)]
    assert read_plainly(book(games=games)).totals == totals(games=games)


def test_a_player_whose_totals_count_up_stays_a_player():
    games = [[4 + at, *game[1:]] for at, game in enumerate(GAMES)]
    assert read_plainly(book(games=games)).totals == totals(games=games)


SIX_GAMES = [*GAMES, [6, 7, 25, 8], [12, 9, 5, 21]]


def six_games_with(title, figure):
    games = [[*game, figure(game)] for game in SIX_GAMES]
    return book([*NAMES, title], [*DAYS, "15.04.2022", "16.04.2022"], games)


@pytest.mark.parametrize(
    ("title", "figure"),
    [
        ("Sølv", lambda game: sorted(game)[1]),
        ("Nest sist", lambda game: sorted(game)[-2]),
        ("Guttene", lambda game: game[1] + game[3]),
        ("Kabalpoeng", lambda game: sum(game) - 29),
    ],
)
def test_a_rarer_figure_is_no_player_either(title, figure):
    assert read_plainly(six_games_with(title, figure)).totals == totals(games=SIX_GAMES)


@pytest.mark.parametrize("figure", [lambda _game: 1, lambda game: game[0] % 4])
def test_a_column_that_hardly_varies_is_asked_about(figure):
    assert [each.field for each in read(six_games_with("Kaffe", figure)).questions] == [
        "column-0-5"
    ]


def test_a_player_who_always_wins_is_not_taken_for_the_lowest():
    games = [[*sorted(game), min(game)] for game in GAMES]
    found = read_plainly(book([*NAMES, "Topp"], games=games))
    assert found.totals == totals(games=[sorted(game) for game in GAMES])


@pytest.mark.parametrize(
    ("title", "cells"), [("Lavest", [4, 3, 1, 7]), ("Minutter", [25, 30, 35, 20])]
)
def test_a_column_that_the_numbers_do_not_explain_is_asked_about(title, cells):
    games = [[*game, cell] for game, cell in zip(GAMES, cells, strict=True)]
    assert read(book([*NAMES, title], games=games)).questions[0].field == "column-0-5"


@pytest.mark.parametrize(
    ("label", "figure"),
    [("Sum", sum), ("", sum), ("Pr. kveld", fmean), ("Rekord", min), ("Kvelder", len)],
)
@pytest.mark.parametrize("shape", [list, turned])
def test_a_figure_of_the_games_is_no_game_under_any_label(label, figure, shape):
    row = [label, *(str(figure(own)) for own in zip(*GAMES, strict=True))]
    found = read_plainly(shape([*book(), row]))
    assert (found.totals, len(found.left_out)) == (totals(), 1)


def test_a_sum_below_rounds_that_nothing_explains_is_asked_about():
    rounds = zip(files.ROUNDS[0][3:8], reference.POINTS, strict=True)
    rows = [["", *NAMES], *([name, *map(str, points)] for name, points in rounds)]
    rows += [["Sum", *map(str, reference.TOTALS)], ["Total", "50", "61", "47", "39"]]
    assert [each.field for each in read(rows).questions] == ["row-0-8"]


def test_the_day_of_an_export_lends_no_year():
    rows = [["Exported: 2019-01-28"], *book(days=["24. des"])]
    assert read_plainly(workbook(rows, names=["2022"])).dates == ["2022-12-24"]


def test_a_column_that_numbers_the_games_may_come_last():
    rows = [[*row, str(at or "Kamp")] for at, row in enumerate(book()[:3])]
    assert read_plainly(rows).totals == totals()[:2]


def test_a_row_with_one_score_is_left_out_and_named():
    found = read_plainly([*book(), ["15.04.2022", "", "7"]])
    assert (found.totals, found.warnings) == (
        totals(),
        [(6, "“15.04.2022 7” has only one score, and is left out")],
    )


def test_running_totals_with_a_row_for_each_player_and_deal_sorted_by_player():
    rows = [
        [str(game), str(deal), name, str(so_far)]
        for name, own in zip(reference.NAMES, zip(*reference.POINTS, strict=True), strict=True)
        for game in (1, 2)
        for deal, so_far in enumerate(accumulate(own), 1)
    ]
    for header in (["game", "deal", "player", "score"], ["g", "d", "who", "pts"]):
        assert read_plainly([header, *rows]).totals == totals(
            reference.NAMES, [reference.TOTALS] * 2
        )
    rows[0][2] = "Karl"
    assert (
        "no game or round" in read([["game", "deal", "player", "score"], *rows]).questions[0].detail
    )


@pytest.mark.parametrize("title", ["Type", "Spill", "Hva", "Kommentar"])
@pytest.mark.parametrize(
    "kinds", [["5-kamp", "Syvkamp"], ["5 runder", "7–kamp"], ["vanlig femkamp", "Spilte 7-kamp"]]
)
def test_a_column_that_names_the_rules_is_followed(title, kinds):
    games = [GAMES[0], [20, 15, 9, 16]]
    found = read_plainly(
        book([title, *NAMES], games=[[a, *b] for a, b in zip(kinds, games, strict=True)])
    )
    assert [game.rules.preset for game in found.games] == ["femkamp", "sjukamp"]


@pytest.mark.parametrize(
    "note",
    [
        "11.04.2022 Aslaug 17, Trond 4, Vigdis 9, Helge 10",
        "11.04.2022\nAslaug 17, Trond 4, Vigdis 9 og Helge 10.",
        "11.04.2022\nAslaug 17 / Trond 4 / Vigdis 9 / Helge 10",
        "11.04.2022: Aslaug: 17; Trond: 4; Vigdis: 9 & Helge: 10",
        "Mandag 11. april 2022 kl. 19:30 Aslaug 17 Trond 4 Vigdis 9 Helge 10",
        "11.04.2022 - Aslaug - 17, Trond - 4, Vigdis - 9, Helge - 10",
        "11.04.2022 Aslaug-17 Trond-4 Vigdis-9 Helge-10",
        "Aslaug (17), Trond (4), Vigdis (9) and Helge (10) (11.04.2022)",
        "11/4-22\n17 Aslaug\n4 Trond\n9 Vigdis\n10 Helge",
        "11.04.2022\nAslaug fikk 17 poeng, Trond vant med 4,\nVigdis hadde 9 og Helge 10",
        "11.04.2022 1. Trond 4 2. Vigdis 9 3. Helge 10 4. Aslaug 17",
        "5-kamp 11.04.2022\nSpill 1\n• Aslaug 17\n• Trond 4 🏆\n• Vigdis 9 (sur)\n• Helge 10\nSum 40",
        "11.04.2022 Aslaug 17 + Trond 4 · Vigdis 9 och Helge 10",
        "11.04.2022 hos mormor, Aslaug fekk 17 prikker, Trond -> 4, **Vigdis** 9, Helge... 10",
        "11.04.2022 Geilo - Aslaug 17, Trond 4, Vigdis 9, Helge 10",
        "11.04.2022\nAslaug Trond Vigdis Helge\n-----\n17 4 9 10",
    ],
)
def test_a_note_in_free_style(note):
    found = read_plainly(note)
    assert (found.totals, found.dates, found.warnings) == (totals()[:1], ["2022-04-11"], [])


@pytest.mark.parametrize("written", ["minus 2", "- 2", "−2"])
def test_a_minus_in_a_note_is_kept(written):
    found = read_plainly(f"Aslaug 27, Trond {written}, Vigdis 9 og Helge 10")
    assert found.totals == totals(games=[[27, -2, 9, 10]])


@pytest.mark.parametrize(
    "words", ["hos mormor Aslaug", "Liv og Aslaug", "Liv, Aslaug", "Liv null, Aslaug", "Sum Aslaug"]
)
def test_words_that_may_be_more_than_a_name_are_asked_about_once(group, words):
    note = "\n".join(f"{day} Trond 4, {words} 17, Vigdis 9, Helge 10" for day in DAYS).encode()
    assert files.question(group, note)[0] == f"name-{words}"
    files.take_in(group, note, **{f"name-{words}": "Aslaug"})
    assert [game[1] for game in files.results(group)] == [["Trond", "Aslaug", *NAMES[2:]]] * 4


def test_a_name_in_a_note_may_have_a_small_word():
    names = ["tante Aslaug", "Trond jr.", "Vigdis van Dijk", "Helge K."]
    note = ", ".join(map("{} {}".format, names, GAMES[0]))
    assert read_plainly(note).totals == totals(names, GAMES[:1])


@pytest.mark.parametrize("heading", ["usikkert", "før 2010", "90-tallet", "2019/2020"])
def test_a_heading_that_gives_no_year_ends_the_year_above(heading):
    note = f"2017\nAslaug 17, Trond 24\n\n{heading}\nAslaug 13, Trond 20"
    assert read_plainly(note).dates == ["2017", ""]


def test_an_unknown_day_keeps_the_year_beside_it():
    assert read_plainly([["År", "Dato", *NAMES], ["2021", "?", "17", "4", "9", "10"]]).dates == [
        "2021"
    ]


def test_an_error_among_the_numbers_of_games_is_asked_about():
    rows = files.changed(files.ROUNDS, (3, "Spill", "#REF!"))
    assert read(rows).questions[0].field == "cell-0-3-1"


@pytest.mark.parametrize(
    "headings",
    [
        files.ROUNDS[0][3:8],
        [f"Runde {n}:" for n in range(1, 6)],
        [f"{n}. runde" for n in range(1, 6)],
        ["Stikk", "Kløvere", "Damene", "Kabalen", "Storeslem"],
    ],
)
@pytest.mark.parametrize("gap", [" ", ";"])
def test_rounds_as_headings_make_one_game(headings, gap):
    lines = ["24.12.2025"]
    for heading, points in zip(headings, reference.POINTS, strict=True):
        lines += [heading, *(f"{a}{gap}{b}" for a, b in zip(reference.NAMES, points, strict=True))]
    assert read_plainly("\n".join(lines)).results == files.ROUNDS_GAMES[:1]


def test_a_second_line_of_names_that_does_not_come_apart_is_asked_about():
    note = "Aslaug Trond Vigdis Helge\n17 4 9 10\nAslaug Per Olav Vigdis Helge\n3 20 6 12"
    assert [each.field for each in read(note).questions] == ["header-0-3"]
    assert (
        read_plainly(note.replace("g Per Olav Vigdis ", "g  Per Olav  Vigdis  ")).totals[1][
            "Per Olav"
        ]
        == 20
    )


@pytest.mark.parametrize(
    ("title", "written", "meant"),
    [
        ("Når", ["Påske 2018", "Jul 2018", "jul 19"], ["2018", "2018-12", "2019-12"]),
        ("Dato", ["Jul 2018", "24. jul 2018", "juli 2019"], ["2018-12", "2018-07-24", "2019-07"]),
        ("Dato", ["Jun 2018", "Jul 2018", "aug.21"], ["2018-06", "2018-07", "2021-08"]),
        ("Date", ["Jul 2018"], ["2018-07"]),
        (
            "Når",
            ["Jul på hytta 2018", "Jul, 2019", "3 maj 2020"],
            ["2018-12", "2019-12", "2020-05-03"],
        ),
        ("Dato", ["2018 juli", "jul.19"], ["2018-07", "2019-07"]),
        ("År", ["2019", "?", "", "2021"], ["2019", "", "", "2021"]),
        ("År", ["2019", "", "ukjent", "20??"], ["2019", "2019", "", ""]),
        ("Dato", ["03/04/2025", "24/12/2025"], ["2025-04-03", "2025-12-24"]),
        ("Dato", ["03/04/2025", "12/24/2025"], ["2025-03-04", "2025-12-24"]),
        ("2023", ["24.09", "24.1", "24.11"], ["2023-09-24", "2023-10-24", "2023-11-24"]),
        ("2023", ["24.1", "24.2"], ["2023-01-24", "2023-02-24"]),
    ],
)
def test_a_date_is_read_by_the_company_that_it_keeps(title, written, meant):
    assert read_plainly(book(days=written, title=title)).dates == meant


@pytest.mark.parametrize(
    ("written", "field"),
    [
        (["Påsken 2018", "Jul 2018", "Aug 2018"], "jul"),
        (["Påsken 2018", "jul.18"], "jul"),
        (["13/04/2025", "03/04/2025", "04/13/2025"], "date_order"),
        (["24,9", "24,1"], "cell-0-4-0"),
        (["30.12", "1.1"], "cell-0-4-0"),
    ],
)
def test_a_date_with_two_readings_is_asked_about(written, field):
    assert [each.field for each in read([["2023"], *book(days=written)]).questions] == [field]


def formatted(value, number_format):
    def write(sheet):
        sheet["A3"], sheet["A3"].number_format = value, number_format

    return write


def saved(change):
    """A workbook of one game, in row 3."""
    whole = openpyxl.load_workbook(BytesIO(workbook([["2021"], book()[0], [DAYS[0], *GAMES[0]]])))
    change(whole.active)
    whole.save(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("value", "number_format", "meant"),
    [
        (date(2021, 7, 1), "mmm.yy", "2021-07"),
        (date(2021, 7, 1), "mmm-yy", "2021-07"),
        (date(2021, 7, 1), '[$-414]mmmm" d "yyyy', "2021-07"),
        (date(2021, 7, 1), "mmmm", "2021-07"),
        (date(2021, 1, 1), "yyyy", "2021"),
        (date(2021, 7, 1), "dd.mm.yyyy", "2021-07-01"),
        (24.1, "0.00", "2021-10-24"),
    ],
)
def test_a_workbooks_date_is_what_its_cell_shows(value, number_format, meant):
    assert read_plainly(saved(formatted(value, number_format))).dates == [meant]


@pytest.mark.parametrize(("cell", "said"), [("#REF!", "holds the error"), ("=3+4", "has no value")])
@pytest.mark.parametrize("address", ["B3", "E3"])
def test_a_failed_formula_in_a_workbook_is_asked_about(cell, said, address):
    [asked] = read(saved(lambda sheet: sheet.__setitem__(address, cell))).questions
    assert (said in asked.detail, asked.field) == (True, f"cell-0-3-{'ABCDE'.index(address[0])}")


def in_open_document(old, attributes, shown):
    whole = f'<table:table-cell office:value-type="string"><text:p>{old}</text:p>'.encode()
    new = f"<table:table-cell {attributes}><text:p>{shown}</text:p>".encode()
    return files.repacked(
        open_document(book()[:2]), "content.xml", lambda xml: xml.replace(whole, new)
    )


def test_an_open_document_has_its_errors_and_its_months_too():
    failed = 'table:formula="of:=1/0" office:value-type="string" office:string-value=""'
    assert "#DIV/0!" in read(in_open_document("10", failed, "#DIV/0!")).questions[0].detail
    dated = 'office:value-type="date" office:date-value="2021-07-01"'
    for shown, meant in (
        ("jul. 21", "2021-07"),
        ("01.07.21", "2021-07-01"),
        ("1. juli", "2021-07-01"),
    ):
        assert read_plainly(in_open_document(DAYS[0], dated, shown)).dates == [meant]
