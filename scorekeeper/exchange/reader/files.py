"""Turns a workbook, a text file or pasted text into rows of text."""

import csv
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import IO

from flask_babel import gettext as _

from scorekeeper.base.fairness import give_way
from scorekeeper.base.refusals import Refusal
from scorekeeper.exchange.book import row_refusal, too_many_games
from scorekeeper.exchange.reader import workbook
from scorekeeper.exchange.reader.cells import kind_of, score_in
from scorekeeper.exchange.reader.grid import MAX_COLUMNS, Grid, Row
from scorekeeper.exchange.reader.labels import role_of, starts_as_our_export
from scorekeeper.exchange.reader.notes import note_rows

# What Excel would take for a formula. In a CSV file such text has an apostrophe put before it.
FORMULA_START = re.compile(r"'*[=+\-@]")

_MAX_MB, _MAX_DISTINCT_CELLS, _MAX_LINE = 100, 500_000, 2**17
_SAMPLE_ROWS = 100
_BEFORE_TEXT = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8|RIFF|....ftyp|\x1aE\xdf\xa3", re.DOTALL)
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_END = "\N{SYMBOL FOR END OF TRANSMISSION}" * 3


def grids_in(file: IO[bytes]) -> list[Grid]:
    """Empty for JSON. It goes by the first bytes, which refuse most other kinds of file unread."""
    file.seek(0)
    if not (start := file.read(1024)):
        raise Refusal(_("The file is empty"))
    if start.lstrip(_BEFORE_TEXT).startswith((b"{", b"[[", b"[{", b"[]", b"[\n")):
        return []
    if start.startswith(b"%PDF"):
        raise Refusal(_("This is a PDF. Copy the table in it, and paste that here"))
    if _PICTURE.match(start):
        raise Refusal(_("This is a picture or a video, which cannot be read. Type the games in"))
    if file.seek(0, os.SEEK_END) > _MAX_MB * 10**6:
        raise Refusal(_("A spreadsheet can be at most %(most)s MB", most=_MAX_MB))
    file.seek(0)
    if start.startswith(_WORKBOOK):
        sheets = _gathered(_workbook_rows(file))
    else:
        sheets = _gathered(chain([""], _text_rows(file)))
    return [_grid(number, *sheet) for number, sheet in enumerate(sheets)]


def _grid(sheet: int, name: str, rows: list[Row]) -> Grid:
    """Where no row has more than one cell, each is a line of a note."""
    if any(sum(map(bool, row.cells)) > 1 for row in rows):
        return Grid(sheet, name, rows)
    lines = {row.number: row.text for row in rows}
    cut = note_rows(lines.get(number, "") for number in range(1, rows[-1].number + 1))
    kept = [Row(number, tuple(cells)) for number, cells in enumerate(cut, 1) if any(cells)]
    return Grid(sheet, name, kept or rows, is_note=True)


def _gathered(names_and_rows: Iterable[str | list[str]]) -> list[tuple[str, list[Row]]]:
    """Stops a file that is larger than any group, before it fills the memory."""
    sheets: list[tuple[str, list[Row]]] = []
    # The same dates, names and numbers come again and again, and are kept once.
    texts: dict[str, str] = {}
    number = cells = rows = 0
    for item in names_and_rows:
        if isinstance(item, str):
            sheets.append((item, []))
            number = 0
            continue
        give_way()
        number, cells = number + 1, cells + len(item) + 5
        if any(item) and not is_our_sheet_of_counts(sheets[-1][1]):
            rows += 1
            sheets[-1][1].append(Row(number, tuple(map(texts.setdefault, item, item))))
            if any(item[MAX_COLUMNS:]):
                raise row_refusal(number, _("There are far too many columns"))
        too_many = rows > workbook.MAX_ROWS or len(texts) > _MAX_DISTINCT_CELLS
        if too_many or cells > workbook.MAX_CELLS:
            raise too_many_games()
    if not rows:
        raise Refusal(_("The file is empty"))
    return [sheet for sheet in sheets if sheet[1]]


def is_our_sheet_of_counts(rows: Sequence[Row]) -> bool:
    """Of that sheet in our own workbook, only the header is kept."""
    header = rows[0].cells if len(rows) == 1 else ()
    return starts_as_our_export(header) and all(": " in title for title in header[3:])


def _workbook_rows(file: IO[bytes]) -> Iterator[str | list[str]]:
    with TemporaryFile() as printed:
        ending = subprocess.run(
            [sys.executable, "-P", workbook.__file__],
            input=file.read(),
            stdout=printed,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"RUST_BACKTRACE": "0"},
        ).returncode
        if ending == workbook.LOCKED:
            raise Refusal(_("The workbook has a password. Save a copy without one"))
        if ending == workbook.TOO_LARGE or ending < 0:
            detail = _(
                "A sheet is too large, or has a cell far away from the rest. "
                "Copy the scores to a new workbook, or paste them here"
            )
            raise Refusal(detail)
        if ending:
            detail = _(
                "The file is cut off or damaged, or is no workbook. Save it as .xlsx or .csv"
            )
            raise Refusal(detail)
        printed.seek(0)
        yield from map(json.loads, printed)


def _text_rows(file: IO[bytes]) -> Iterator[list[str]]:
    from ftfy import guess_bytes

    try:
        text = guess_bytes(file.read())[0].removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise Refusal(_("The file is cut off or damaged. Save it again")) from error
    if len(re.findall("[\0-\x08\x0e-\x1f]", text[:2000])) > max(len(text[:2000]) // 40, 2):
        raise Refusal(_("The file is neither text nor a workbook. Save it as .xlsx or .csv"))
    lines = [*islice((each for each in _lines(text) if re.search(r"\w", each)), _SAMPLE_ROWS)]
    delimiter = max([*";\t|,", ""], key=lambda each: _cells_brought_out(lines, each))
    if delimiter:
        return _records(_lines(text), delimiter)
    return ([line.strip()] for line in _lines(text))


def _cells_brought_out(lines: Sequence[str], delimiter: str) -> float:
    """How many numbers and headers it gives. With no delimiter, the text is read as a note."""
    rows = _records(lines, delimiter) if delimiter else note_rows(lines)
    found = 0
    with suppress(Refusal):
        for row in rows:
            found += sum(map(_is_score_or_header, row)) if len(row) > 1 else 0
    # Any text can be split at its spaces, and most have commas.
    if not delimiter:
        return 0.9 * found
    return found if delimiter == "," and not _starts_with_csv_header(lines) else 3 * found


def _starts_with_csv_header(lines: Sequence[str]) -> bool:
    titles = lines[0].strip().split(",") if lines else []
    return (
        len(titles) > 2 and all(each[:1].isalpha() for each in titles) and bool(role_of(titles[0]))
    )


def _is_score_or_header(cell: str) -> bool:
    is_header = kind_of(cell) == "word" and role_of(cell) and not re.search(r"\d", cell)
    return bool(cell and (score_in(cell) or is_header or role_of(cell[:-1]) == "player"))


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(_LINE.finditer(text), 1):
        if line.end() - line.start() > _MAX_LINE:
            raise row_refusal(
                number, _("A quotation mark is never closed, or the row is far too long")
            )
        yield line[0]


def _records(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    # A quotation mark that is never closed swallows the rest of the file, and so also `_END`.
    number = 1
    with suppress(csv.Error):
        for record in csv.reader(chain(lines, [_END]), delimiter=delimiter, skipinitialspace=True):
            if record == [_END]:
                return
            if record and record[-1].endswith(_END):
                break
            number += 1
            yield [_unescaped(cell.strip()) for cell in record]
    raise row_refusal(number, _("A quotation mark is never closed, or the row is far too long"))


def _unescaped(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and FORMULA_START.match(cell) else cell
