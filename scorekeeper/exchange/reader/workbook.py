"""A program that reads a workbook on standard input, and prints its visible sheets as JSON lines.

It runs apart from the server because calamine lays a sheet out densely, and ends the whole
process when one far-off cell makes that take more memory than there is.

Calamine gives bare values. It has no errors, formulas or formats, so those are looked up in the
file's XML: an error must not pass for an empty cell, nor "jul.21" for the first of July.
"""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring, iterparse
from zipfile import BadZipFile, ZipFile, is_zipfile

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

MAX_ROWS, MAX_CELLS = 250_000, 10_000_000
DAMAGED, LOCKED, TOO_LARGE = 2, 3, 4
_MAX_BYTES, _MAX_SECONDS = 600 * 2**20, 120
_BUILT_IN_FORMATS = {"2": "0.00", "4": "#,##0.00", "17": "mmm-yy"}
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_FAILED_CELL = re.compile(
    rb"""t=["']e["']|(?:</(?:\w+:)?f>|<(?:\w+:)?f\b[^>]*/>)(?!<(?:\w+:)?v>[^<])"""
)
_MOST_REPEATS = 1_000


class Shown(NamedTuple):
    """How a cell differs from its bare value."""

    text: str = ""
    form: str = ""
    """One of "year", "month" and "two_decimals"."""


Details = dict[tuple[int, int], Shown]
"""By row and column, both from 0."""


def _text(value: object, shown: Shown | None) -> str:
    form = shown.form if shown else ""
    if shown and shown.text:
        return shown.text
    if isinstance(value, date):
        return value.isoformat()[: {"year": 4, "month": 7}.get(form, 10)]
    if not isinstance(value, float):
        return str(value).strip()
    if value.is_integer():
        return str(value).removesuffix(".0")
    # The comma tells the number 24,1 from the text 24.1: only the number may have lost a zero.
    return (f"{value:.2f}" if form == "two_decimals" else str(value)).replace(".", ",")


def _form_of(code: str) -> str:
    bare = re.sub(r'"[^"]*"|\[[^]]*]|\\.', "", code.lower())
    if ("y" in bare or "mmm" in bare) and "d" not in bare:
        return "month" if "m" in bare else "year"
    return "two_decimals" if bare.endswith("0.00") else ""


def _attribute(element: Element, name: str) -> str:
    """In any namespace."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def _xlsx_details(package: ZipFile, sheet_name: str) -> Details:
    sheets = fromstring(package.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    link = next(_attribute(each, "id") for each in sheets if each.get("name") == sheet_name)
    links = fromstring(package.read("xl/_rels/workbook.xml.rels"))
    target = next(each.get("Target", "") for each in links if each.get("Id") == link)
    content = package.read(target[1:] if target.startswith("/") else f"xl/{target}")
    forms = _xlsx_forms(package)
    # Most workbooks have none of it, and parsing takes far longer than this search.
    return dict(_xlsx_cells(content, forms)) if forms or _FAILED_CELL.search(content) else {}


def _xlsx_forms(package: ZipFile) -> dict[str, str]:
    """By the number of each style that has one."""
    if "xl/styles.xml" not in package.namelist():
        return {}
    styles = fromstring(package.read("xl/styles.xml"))
    codes = _BUILT_IN_FORMATS | {
        each.get("numFmtId", ""): each.get("formatCode", "")
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    used = (each.get("numFmtId", "") for each in styles.iterfind("{*}cellXfs/{*}xf"))
    forms = (_form_of(codes.get(each, "")) for each in used)
    return {str(number): form for number, form in enumerate(forms) if form}


def _xlsx_cells(content: bytes, forms: dict[str, str]) -> Iterator[tuple[tuple[int, int], Shown]]:
    number = 0
    for _event, row in iterparse(BytesIO(content)):
        if not row.tag.endswith("}row"):
            continue
        number, column = int(row.get("r", number + 1)), 0
        for cell in row.iterfind("{*}c"):
            column = _column_number(cell.get("r", "")) or column + 1
            value, formula = cell.findtext("{*}v"), cell.find("{*}f")
            if cell.get("t") == "e":
                yield (number - 1, column - 1), Shown(value or "#N/A")
            # A formula that gives the empty text has been worked out.
            elif formula is not None and not value and (value is None or cell.get("t") != "str"):
                yield (number - 1, column - 1), Shown(f"={formula.text or '…'}")
            elif value and (form := forms.get(cell.get("s", "0"))):
                yield (number - 1, column - 1), Shown(form=form)
        row.clear()


def _column_number(address: str) -> int:
    number = 0
    for letter in filter(str.isalpha, address.upper()):
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _ods_details(package: ZipFile, sheet_name: str) -> Details:
    details, number, is_in_sheet = Details(), 0, False
    for event, element in iterparse(package.open("content.xml"), ("start", "end")):
        if event == "start" and element.tag.endswith("}table"):
            is_in_sheet = _attribute(element, "name") == sheet_name
        elif event == "end" and element.tag.endswith("}table-row"):
            if is_in_sheet:
                repeats = int(_attribute(element, "number-rows-repeated") or 1)
                rows = range(number, number + min(repeats, _MOST_REPEATS))
                for column, shown in _ods_cells(element):
                    details |= {(row, column): shown for row in rows}
                number += repeats
            element.clear()
    return details


def _ods_cells(row: Element) -> Iterator[tuple[int, Shown]]:
    column = 0
    for cell in row:
        repeats = int(_attribute(cell, "number-columns-repeated") or 1)
        if shown := _ods_shown(cell):
            yield from ((at, shown) for at in range(column, column + min(repeats, _MOST_REPEATS)))
        column += repeats


def _ods_shown(cell: Element) -> Shown | None:
    """Such a file holds the text that each cell shows."""
    text, day = "".join(cell.itertext()).strip(), _attribute(cell, "date-value")
    if formula := _attribute(cell, "formula"):
        if text.startswith(("#", "Err:")):
            return Shown(text)
        if not (len(cell) or _attribute(cell, "value-type")):
            return Shown(f"={formula.partition('=')[2]}")
    numbers = [int(each) for each in re.findall(r"\d+", text)]
    if day and len(parts := re.findall(r"\w+", text)) in (1, 2) and numbers:
        year, month, day_of_month = map(int, day[:10].split("-"))
        shows_year = year in numbers or year % 100 in numbers
        shows_day = day_of_month in numbers and day_of_month not in (month, year % 100)
        if shows_year and not shows_day:
            return Shown(form="month" if parts[1:] else "year")
    return Shown(form="two_decimals") if re.fullmatch(r"\d+[.,]\d0", text) else None


def _details(content: bytes, sheet_name: str) -> Details:
    if not is_zipfile(BytesIO(content)):
        return {}
    with ZipFile(BytesIO(content)) as package:
        if "xl/workbook.xml" in package.namelist():
            return _xlsx_details(package, sheet_name)
        return _ods_details(package, sheet_name) if "content.xml" in package.namelist() else {}


def _print_sheets(content: bytes) -> int:
    """A sheet's name, and then each of its rows."""
    book = CalamineWorkbook.from_filelike(BytesIO(content))
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            continue
        details, sheet = _details(content, about.name), book.get_sheet_by_name(about.name)
        ends = [sheet.end or (0, 0), *details]
        last_row, last_column = (max(each) for each in zip(*ends, strict=True))
        if last_row > MAX_ROWS or last_row * last_column > MAX_CELLS:
            return TOO_LARGE
        print(json.dumps(about.name))
        # A row at a time, to save memory. They then start at the first column in use.
        rows = iter(sheet.iter_rows() if sheet.end else ())
        for number in range(last_row + 1):
            row = next(rows, [])
            values = [*[""] * (ends[0][1] + 1 - len(row)), *row, *[""] * (last_column - ends[0][1])]
            texts = [_text(each, details.get((number, at))) for at, each in enumerate(values)]
            print(json.dumps(texts))
        del sheet, rows
    return 0


def _is_locked(content: bytes) -> bool:
    """Calamine says so only of a file whose name tells it the format."""
    with TemporaryDirectory() as folder:
        for suffix in ("xls", "ods"):
            path = Path(folder, f"book.{suffix}")
            path.write_bytes(content)
            try:
                CalamineWorkbook.from_path(path).close()
            except CalamineError as error:
                if isinstance(error, PasswordError):
                    return True
    return _ENCRYPTED in content


def _main() -> int:
    # Not every system has such limits.
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (_MAX_SECONDS, _MAX_SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (_MAX_BYTES, _MAX_BYTES))
    content = sys.stdin.buffer.read()
    try:
        return _print_sheets(content)
    except MemoryError:
        return TOO_LARGE
    except (CalamineError, BadZipFile, ParseError) as error:
        if "limit" in str(error):
            return TOO_LARGE
        return LOCKED if _is_locked(content) else DAMAGED


if __name__ == "__main__":
    sys.exit(_main())
