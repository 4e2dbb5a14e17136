"""A file as people save or type it gives the same games as a clean one."""

from datetime import date, datetime

import pytest

from tests.support.files import (
    ROUNDS,
    ROUNDS_GAMES,
    TOTALS,
    TOTALS_GAMES,
    changed,
    open_document,
    take_in,
    text,
    warned,
    without,
    workbook,
)
from tests.support.reading import read_plainly


def results(content):
    found = read_plainly(content)
    assert found.warnings == []
    return found.results


def each_cell(change):
    return lambda rows: text([rows[0], *([change(cell) for cell in row] for row in rows[1:])])


def typed(cell):
    return int(cell) if cell.lstrip("-").isdigit() else cell or None


def date_on_first_rows(rows):
    return [
        row if at == 0 or row[0] != rows[at - 1][0] else ["", *row[1:]]
        for at, row in enumerate(rows)
    ]


FORMS = {
    "clean": text,
    "commas": lambda rows: text(rows, ","),
    "tabs": lambda rows: text(rows, "\t"),
    "byte order mark": lambda rows: text(rows, encoding="utf-8-sig"),
    "Windows": lambda rows: text(rows, encoding="cp1252", line_end="\r\n"),
    "UTF-16": lambda rows: text(rows, "\t", "utf-16", "\r\n"),
    "old Mac line ends": lambda rows: text(rows, line_end="\r"),
    "no last line end": lambda rows: text(rows).strip(),
    "a title": lambda rows: text([["Hytteboka, 5-kamp"], ["Dato: jula 2025", ""], [], *rows]),
    "Excel's separator line": lambda rows: b"sep=;\n" + text(rows),
    "empty rows": lambda rows: text([each for row in rows for each in (row, [], ["", " ", ""])]),
    "empty columns": lambda rows: text([["", *row, "", ""] for row in rows]),
    "numbered rows": lambda rows: text([[str(at or ""), *row] for at, row in enumerate(rows)]),
    "stray spaces": lambda rows: text([[f" {cell}\xa0 " for cell in row] for row in rows]),
    "all quoted": lambda rows: text([[f'"{cell}"' for cell in row] for row in rows], ", "),
    "the header again": lambda rows: text([*rows[:3], rows[0], *rows[3:]]),
    "date on first rows": lambda rows: text(date_on_first_rows(rows)),
    "true minus": each_cell(lambda cell: "−" + cell[1:] if cell[:1] == "-" else cell),
    "dash as minus": each_cell(lambda cell: "– " + cell[1:] if cell[:1] == "-" else cell),
    "decimal comma": each_cell(lambda cell: f"{cell},0" if isinstance(typed(cell), int) else cell),
    "workbook": lambda rows: workbook([[typed(cell) for cell in row] for row in rows]),
    "OpenDocument": open_document,
    "a table in Markdown": lambda rows: text(
        [["", *row, ""] for row in (rows[0], ["---"] * 9, *rows[1:])], " | "
    ),
    "workbook of text": lambda rows: workbook([["Poengbok"], [], *rows], []),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("rows", "games"), [(ROUNDS, ROUNDS_GAMES), (TOTALS, TOTALS_GAMES)], ids=["rounds", "totals"]
)
def test_any_way_of_saving_gives_the_same_games(rows, games, form):
    assert results(FORMS[form](rows)) == games


@pytest.mark.parametrize(
    "header",
    [
        "Date;Game;Player;Pass;Clubs;Queens;Fan Tan;Grand;Total",
        "DATO;SPILL NR.;NAVN;PASS;KLØVER;DAMER;KABAL;GRAND (MINUS);SUM:",
        "dato;spill;spiller;Normal;Kløver;Dame;Sjuer;Grang;Totalt",
        "Date;Spill;Name;Normal;Klover;Queens;fantan;Stikk;Poeng",
    ],
)
def test_headers_may_be_in_either_language_any_case_and_old_spellings(header):
    assert results([header.split(";"), *ROUNDS[1:]]) == ROUNDS_GAMES


@pytest.mark.parametrize("left_out", [(), ("Spill",), ("Sum",), ("Spill", "Sum")])
def test_columns_may_come_in_any_order_and_game_and_sum_are_optional(left_out):
    assert results([row[::-1] for row in without(ROUNDS, *left_out)]) == ROUNDS_GAMES


@pytest.mark.parametrize(
    "written",
    [
        *("2025-12-24", "24.12.25", "24/12/2025", "12/24/25", "24-12-2025", "24/12-25"),
        *("24. des. 2025", "24 desember 2025", "Dec 24th, 2025", "24-Dec-25", "ons. 24.12.2025"),
        *("2025-12-24T19:30:00", "24.12.2025 kl. 19:30", "2025/12/24", "20251224", 46015),
        *(date(2025, 12, 24), datetime(2025, 12, 24, 23, 30)),
    ],
)
def test_dates_may_be_written_in_many_ways(written):
    saved = text if isinstance(written, str) else workbook
    assert results(saved([TOTALS[0], [written, "7", "31"]])) == TOTALS_GAMES[:1]


@pytest.mark.parametrize("absent", ["X", "n/a", "borte"])
def test_a_mark_for_an_absent_player_is_as_a_blank(absent):
    assert results(changed(TOTALS, (2, "Søren", absent), (3, "Per", absent))) == TOTALS_GAMES


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_names_that_look_like_noise_do_not_change_how_the_text_is_read(encoding):
    names = [f"{first} Bjørnstjerne-Åsmundsdatter".ljust(40, "W") for first in "ABCDEFGH"]
    assert (
        results(text([["Dato", *names], ["1.1.2020", *"7" * 8]], encoding=encoding))[0][1] == names
    )


def test_a_two_digit_year_is_not_put_far_into_the_future():
    assert results([TOTALS[0], ["1.4.83", "7", "31"]])[0][0] == "1983-04-01"


def test_without_a_game_column_a_name_that_comes_again_starts_a_game():
    assert results(without([*ROUNDS[:5], *ROUNDS[1:5]], "Spill")) == ROUNDS_GAMES[:1] * 2


def test_the_same_date_written_again_starts_a_game_where_only_first_rows_have_one():
    rows = changed(date_on_first_rows(without(ROUNDS, "Spill")), (6, "Dato", "24.12.2025"))
    assert [game[1] for game in results(rows)] == [game[1] for game in ROUNDS_GAMES]


def test_one_forgotten_date_does_not_split_a_game():
    assert results(changed(without(ROUNDS, "Spill"), (3, "Dato", ""))) == ROUNDS_GAMES


def test_dag_is_a_player():
    assert results(changed(TOTALS, (1, "Per", "Dag")))[0][1] == ["Kari", "Dag"]


def test_numbered_games_are_found_in_a_sheet_sorted_by_player():
    assert [
        sorted(game[3])
        for game in results([ROUNDS[0], *sorted(ROUNDS[1:], key=lambda row: row[2])])
    ] == [[5, 10, 12, 19], [-2, 15, 25]]


def test_extra_columns_become_the_note():
    extra = [["Vær", "Merknad", "Plass"], ["Snø", "Kari, igjen!", "1"], ["Snø", "", "4"]]
    found = read_plainly(
        [row + (extra[at] if at < len(extra) else []) for at, row in enumerate(ROUNDS)]
    )
    assert (found.results, found.warnings) == (ROUNDS_GAMES, [])
    assert [game.state["note"] for game in found.games] == ["Snø · Kari, igjen!", ""]


def test_every_sheet_of_a_workbook_is_read_or_named(group):
    answer = take_in(group, workbook([["Husk ved"]], TOTALS[:3], [TOTALS[0], TOTALS[3]]))
    [(row, detail)] = warned(answer)
    assert (row, detail.partition(".")[0]) == (1, "Sheet “Ark1”: No game was found")
    assert answer["added"] == len(TOTALS_GAMES)


def test_points_under_trump_and_finale_make_a_game_seven_rounds():
    more = [["Trumf", "Finale"], ["-4", "8"], ["-4", "9"], ["-4", "15"], ["-1", "0"], [], [], []]
    found = read_plainly(
        [row + extra for row, extra in zip(without(ROUNDS, "Sum"), more, strict=True)]
    )
    assert [game.rules.preset for game in found.games] == ["sjukamp", "femkamp"]
    assert [points[0] for points in found.results[0][2]] == [3, 2, 2, 4, -6, -4, 8]
