"""What a sheet leaves open is settled from the rest of it, or asked about. Slips give warnings."""

import pytest

from scorekeeper.rules import preset
from tests.support.files import (
    ROUNDS,
    ROUNDS_GAMES,
    TOTALS,
    changed,
    question,
    refusal,
    results,
    take_in,
    text,
    warned,
    without,
    workbook,
)
from tests.support.reading import read, read_plainly

UNSIGNED = [ROUNDS[0], *([*row[:7], row[7].lstrip("-"), row[8]] for row in ROUNDS[1:])]


@pytest.mark.parametrize("rows", [UNSIGNED, without(UNSIGNED, "Sum")])
def test_grand_without_minus_signs_is_read_as_minus_and_said_once(group, rows):
    assert warned(take_in(group, rows)) == [
        (2, "Grand is written without minus signs. It is read as minus points")
    ]
    assert results(group) == ROUNDS_GAMES


def test_grand_stays_positive_where_the_sums_add_it():
    sums = (2, "Sum", "17"), (3, "Sum", "25"), (4, "Sum", "14"), (5, "Sum", "16")
    found = read_plainly(changed(UNSIGNED[:5], *sums))
    assert found.warnings == [(2, "Kari has 6 in Grand, which the deck cannot give")]
    assert found.results[0][3] == [17, 25, 14, 16]


@pytest.mark.parametrize(
    ("rows", "warned_row"),
    [
        (changed(ROUNDS, (3, "Kabal", "")), 3),
        (changed(without(ROUNDS, "Sum"), (3, "Kløver", "")), 3),
        (changed(ROUNDS, (4, "Kløver", ""), (4, "Damer", "-"), (4, "Kabal", "")), 4),
    ],
)
def test_a_blank_is_settled_by_the_sum_or_by_the_deck(rows, warned_row):
    found = read_plainly(rows)
    assert ([row for row, _detail in found.warnings], found.results) == ([warned_row], ROUNDS_GAMES)


def test_a_blank_that_nothing_settles_is_not_a_zero():
    found = read_plainly(changed(without(ROUNDS, "Sum"), (3, "Kabal", "")))
    [(row, detail)] = found.warnings
    assert (row, "not finished. Per has a blank in Fan Tan" in detail) == (3, True)
    assert found.results == ROUNDS_GAMES[1:]


def test_totals_stand_in_for_rounds_that_cannot_be_settled():
    blanks = [(row, header, "") for row in (2, 3) for header in ("Pass", "Kabal")]
    found = read_plainly(changed(ROUNDS[:5], *blanks))
    [(_day, _names, points, totals)] = found.results
    assert (points[0], points[1], totals) == (None, [2, 5, 0, 6], [5, 19, 10, 12])
    assert len(found.warnings) == 2


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ([(3, "Sum", "18")], (3, "Per has a total of 18, but the rounds add up to 19")),
        ([(3, "Damer", "7"), (3, "Sum", "18")], (3, "Per has 7 in Queens, which the deck cannot")),
        ([(7, "Pass", "4"), (7, "Sum", "24")], (6, "Pass adds up to 16, but the deck gives 17")),
        ([(7, "Kabal", "0"), (7, "Sum", "19")], (6, "More than one player has 0 in Fan Tan")),
        ([(row, "Dato", "1.1.2199") for row in (6, 7, 8)], (6, "The date is in the future")),
    ],
)
def test_a_slip_gives_a_warning_with_its_row_and_the_game_is_kept(changes, warning):
    found = read_plainly(changed(ROUNDS, *changes))
    [(row, detail)] = found.warnings
    assert (len(found.games), row, detail[: len(warning[1])]) == (2, *warning)
    assert all(game[3] == [*map(sum, zip(*game[2], strict=True))] for game in found.results)


@pytest.mark.parametrize(
    ("totals", "said"),
    [
        (["7", "3"], "The totals add up to 10, but the deck gives at least 30"),
        (["45210", "1320"], "Kari has 45210. No game gives"),
        (["60", "70"], "The totals add up to 130. No game of 5-kamp"),
    ],
)
def test_one_game_with_totals_that_no_deck_gives_comes_with_a_warning(totals, said):
    found = read_plainly([*TOTALS, ["1.1.2026", *totals]])
    [(_row, detail)] = found.warnings
    assert (len(found.games), detail[: len(said)]) == (4, said)


def test_rows_are_counted_as_the_spreadsheet_shows_them():
    with_two_lines = [*TOTALS[1][:5], '"To\nlinjer"']
    rows = [["Hytteboka"], [], TOTALS[0], with_two_lines, [], ["i går", "9", "30"]]
    assert read_plainly(rows).warnings == [
        (6, "“i går” is no date with a year, so the date is unknown")
    ]


def test_the_chosen_rules_decide_the_rounds_and_what_the_deck_gives():
    classic = read_plainly(ROUNDS[:5], rules=preset("femkamp-classic"))
    assert classic.warnings == [(2, "Kari has 4 in Queens, which the deck cannot give")]
    grand_first = read_plainly(ROUNDS, rules=preset("femkamp-grand-first"))
    assert grand_first.results[1][2][3:] == [[-12, -1, -4], [0, 6, 3]]


def two(*rows):
    return [["Dato", "Kari", "Per"], *map(str.split, rows, ";" * len(rows))]


RUNNING = two("1.1.24;7;31", "2.1.24;22;56", "3.1.24;42;75")
TWO_ORDERS = b"Kari 4 12 0 1 3\nPer 3 1 4 4 0\nOla 3 0 4 6 7\nLiv 3 0 8 2 3"
FIVE_WORDS = b"Kari Per Anne Lise Liv\n" + b"\n".join(
    " ".join(each).encode() for each in [*zip(*ROUNDS[:5], strict=True)][3:8]
)
WITH_WAFFLES = [[*row, "2" if at else "Vafler"] for at, row in enumerate(ROUNDS)]
WITH_RULES = [[*row, "Bestemors" if at else "Regler"] for at, row in enumerate(ROUNDS)]
DASH = [TOTALS[0], ["1.1.2024", "-", "20", "18"]]
TIED = b"Dato;Kari;Per;Ola;Beste\n1.1.2024;5;19;10;5"
TIED_IN_A_NOTE = b"Kari 5, Per 19, Ola 10, Beste 5"


# The file, where and what is asked, its answer, and the last game's totals then.
@pytest.mark.parametrize(
    ("content", "said", "answer", "totals"),
    [
        (
            two("03/04/2025;7;31"),
            "A2 in row 2: “03/04/2025” can",
            ("date_order", "day_first"),
            [7, 31],
        ),
        (b"Kari;Per\nJul 2018\n7;31", "Christmas or July", ("jul", "christmas"), [7, 31]),
        (DASH, "B2 in row 2: The dash may mean 0", ("dash", "zero"), [0, 20, 18]),
        (DASH, "The dash may mean 0 or absent", ("dash", "absent"), [20, 18]),
        (RUNNING, "Row 3: The numbers look like running totals", ("running", "yes"), [20, 19]),
        (two("1.1.24;212;187"), "no game gives such totals", ("rules", "femkamp"), [212, 187]),
        (two("1.1.24;-12;19"), "no game gives such totals", ("rules", "sjukamp"), [-12, 19]),
        (TWO_ORDERS, "fit both 5-kamp and 5-kamp, grand", ("rules", "femkamp"), [14, 12, 6, 10]),
        (WITH_RULES, "no rules called “Bestemors”", ("rules", "femkamp"), [-2, 25, 15]),
        (WITH_WAFFLES, "“Vafler” is no game or round", ("column-0-9", "ignored"), [-2, 25, 15]),
        ([*TOTALS, ["Seire", "9", "9", "9", "9"]], "Row 5", ("row-0-5", "ignored"), [0, 22, 9, 14]),
        (TIED, "“Beste” may be a player, or the lowest", ("column-0-4", "points"), [5, 19, 10, 5]),
        (TIED_IN_A_NOTE, "“Beste” may be a player", ("player-Beste", "no"), [5, 19, 10]),
        (
            FIVE_WORDS,
            "5 words stand over 4",
            ("header-0-1", "Kari, Per, Anne Lise, Liv"),
            [5, 19, 10, 12],
        ),
        (two("1.1.24;7;3l"), "C2 in row 2: “3l” under “Per”", ("cell-0-2-2", "31"), [7, 31]),
        (
            workbook([["2023"], *two(), [24.1, 7, 31]]),
            "lost a zero",
            ("cell-0-3-0", "24.10."),
            [7, 31],
        ),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_a_question_stores_nothing_and_names_the_field_that_settles_it(
    group, content, said, answer, totals
):
    field, detail = question(group, content)
    assert (field, said in detail) == (answer[0], True), detail
    take_in(group, content, **dict([answer]))
    assert results(group)[-1][3] == totals


@pytest.mark.parametrize(
    ("content", "row", "said"),
    [
        (changed(ROUNDS, (8, "Pass", "3,5")), 8, "“3,5” under “Pass” is not a whole number"),
        (changed(ROUNDS, (8, "Pass", "1.000")), 8, "“1.000” under"),
        (changed(ROUNDS, (8, "Pass", "9" * 5000)), 8, "“9999"),
        (changed(TOTALS, (4, "Kari", "l2")), 4, "“l2” under “Kari”"),
        (changed(TOTALS, (4, "Kari", "fem")), 4, "“fem” under “Kari”"),
        (changed(TOTALS, (2, "Per", "31?"), (4, "Per", "2E+01")), 2, "“31?” under “Per”"),
        ("Dato;Kari;Per;Ola\n1.1.2024;20;18;#DIV/0!", 2, "The cell under “Ola” holds the error"),
        ("Dato;Kari;Per;Ola\n1.1.2024;20;18;#N/A", 2, "The cell under “Ola” holds the error"),
        ("Dato;Kari;Per;Ola\n1.1.2024;ca. 19;20;18", 2, "“ca. 19” under “Kari”"),
        ("Dato;Kari;Per;Ola\n1.1.2024;20;kanskje 19;18", 2, "“kanskje 19” under “Per”"),
        (changed(ROUNDS, (8, "Spiller", "")), 8, "A name is missing"),
        (changed(ROUNDS, (8, "Spiller", "#REF!")), 8, "The cell under “Name” holds the error"),
        (changed(ROUNDS, (8, "Spiller", "K" * 41)), 8, "A name can have at most 40"),
        (changed(ROUNDS, (8, "Spiller", "Ka\0ri")), 8, "The name has a character"),
        (changed(ROUNDS, (6, "Dato", "31.02.2025")), 6, "“31.02.2025” is no date"),
        (without(ROUNDS, "Spiller"), 2, "No column has the players’ names"),
        (changed(TOTALS, (1, "Per", "kari")), 1, "kari is listed twice"),
        (changed(TOTALS, (1, "Per", "")), 1, "“31” is in a column with no header"),
        (changed(TOTALS, (2, "Kommentar", "x" * 501)), 2, "Note: There is room for 500"),
        (text(changed(ROUNDS, (3, "Pass", "4,0")), ","), 1, "“24.12.2025 1 Kari"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_asked_about_with_its_row(content, row, said):
    first = read(content).questions[0]
    assert (first.row, first.detail[: len(said)]) == (row, said)


def test_a_quotation_mark_that_is_never_closed_refuses_the_file(group):
    said = refusal(group, changed(TOTALS, (2, "Kommentar", '"Åpen')))
    assert said.startswith("Row 2: A quotation mark is never closed")
