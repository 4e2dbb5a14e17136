"""What a text says of a date, as people write them. `calendar` fills in the rest from the book."""

import re
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

_MONTH_NAMES = (
    "januari january, februari february, mars march marts märz, april, mai may maj, juni june, "
    "juli july, augusti, september, oktober october, november, desember december dezember"
)
MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES.split(", "), 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
}
_FEASTS = {
    "lille julaften": (12, 23),
    "julaften|julekveld(en)?|christmas eve": (12, 24),
    r"(1\.|første) ?juledag|christmas day": (12, 25),
    r"(2\.|andre) ?juledag|boxing day": (12, 26),
    "nyttårsaften|new year.s eve": (12, 31),
    "(rom)?jul(a|en)|romjul|juledag|juleferien?|christmas|xmas": (12, 0),
    r"påske\w*|easter|pinsen?|\w*ferien?|sommer(en)?|summer|høst(en)?|vinter(en)?|våren": (0, 0),
}
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{4}|\d\d)"
_MONTH, _NAME = r"(?P<month>\d\d?)", rf"(?P<month>{'|'.join(MONTHS)})(?![a-zæøå])"
_FULL_YEAR = r"(?P<year>19\d\d|2[01]\d\d)"
_FORMS = [
    (re.compile(rf"(?<![\w/])(?<!\d[.,]){form}(?![\d/]|[.,:-]\d|[a-su-z])"), style)
    for form, style in (
        (rf"(?P<year>\d{{4}})[-/.]{_MONTH}[-/.]{_DAY}", ""),
        (rf"{_FULL_YEAR}(?P<month>\d\d)(?P<day>\d\d)", ""),
        (rf"{_DAY}(?P<mark>[-/]){_MONTH}(?P=mark){_YEAR}", "either_first"),
        (rf"{_DAY}(?:\. ?|/){_MONTH}(?:\. ?| ?- ?| ){_YEAR}", ""),
        (rf"{_DAY}[-./ ]*{_NAME}(?:[-.,/ ]+{_YEAR})?", ""),
        (rf"{_NAME}[-. ]+{_DAY}(?:[-.,/] ?| (?=\d{{4}})){_YEAR}", ""),
        (rf"(?P<month>jul)(?: (?:i |[-'])?(?={_YEAR}\b)\d+|$)", "jul"),
        (rf"(?P<month>jul)(?:, ?|-| (?:på|hos|i) \D+){_FULL_YEAR}", "jul"),
        (rf"{_NAME}[-., ]+{_FULL_YEAR}", "month_name"),
        (rf"{_NAME}(?:[-.]| [-'])(?P<year>\d\d)", "month_name"),
        (rf"^{_FULL_YEAR}[-, ]+{_NAME}$", "month_name"),
        (rf"{_FULL_YEAR}-(?P<month>0\d|1[012])", ""),
        (rf"{_MONTH}[./]{_FULL_YEAR}", ""),
        (rf"{_DAY}/{_MONTH}", "either_first"),
        (rf"{_DAY}\.{_MONTH}\.", ""),
        (rf"{_DAY}\.{_MONTH}", "like_a_number"),
        (rf"^{_DAY},{_MONTH}$", "number"),
    )
]
_LONE_YEAR = re.compile(rf"(?<![\w,])(?<!\d\.){_FULL_YEAR}(?!\w|[.,]\d)")
_SERIAL = re.compile(r"([2-5]\d{4})(?:[.,]\d+)?")
# A date cell that has lost its format shows the days since this one.
_EXCEL_EPOCH = date(1899, 12, 30)
_YEARS_AHEAD = 5
_PLAIN = str.maketrans("–−\xa0\u202f", "--  ")
_UNKNOWN = re.compile(
    r"(?i)[\d.]*\?+[\d.?]*|[-–]|(dato |år |date |year )?(ukjent|unknown)( dato| år| date| year)?"
    r"|(vet|husker) ikke( når)?|usikkert?|glemt|udatert|undated|(uten|ingen|no) (dato|år|date)"
    r"|\d+-tallet|\d{4}s|\d{4}/\d{4}"
)
_SOME_OTHER_YEAR = re.compile(r"(?i)(før|etter|before|after) \d{4}:?")


class Written(NamedTuple):
    """What a text says of a date, with 0 for what it leaves out."""

    year: int
    month: int
    day: int
    start: int
    end: int
    style: str = ""
    """Set where the way of writing bears on other dates, or needs them: see `calendar`."""


def date_in(text: str) -> Written | None:
    return _written(normalize("NFC", text[:120].lower().translate(_PLAIN)))


def without_serial(cell: str) -> str:
    serial = _SERIAL.fullmatch(cell)
    return str(_EXCEL_EPOCH + timedelta(days=int(serial[1]))) if serial else cell


def says_unknown(text: str) -> bool:
    return bool(_UNKNOWN.fullmatch(text.rstrip(":")) or _SOME_OTHER_YEAR.fullmatch(text))


@lru_cache(maxsize=8192)
def _written(text: str) -> Written | None:
    if _SOME_OTHER_YEAR.fullmatch(text):
        return None
    years = [*_LONE_YEAR.finditer(text)]
    lone = Written(int(years[0][0]), 0, 0, *years[0].span()) if len(years) == 1 else None
    year = lone.year if lone else 0
    for form, style in _FORMS:
        if found := form.search(text):
            parts = found.groupdict()
            month, day = MONTHS.get(parts["month"]) or int(parts["month"]), parts.get("day")
            if not month or (day and not int(day)):
                return None
            year = _full_year(parts.get("year") or "") or year
            return Written(year, month, int(day or 0), *found.span(), style)
    for feast, (month, day_of_feast) in _FEASTS.items():
        if found := re.search(rf"\b(?:{feast})\b(?: [-']?(?P<year>\d\d)\b)?", text):
            year, end = _full_year(found["year"] or "") or year, lone.end if lone else 0
            return Written(year, month, day_of_feast, found.start(), max(end, found.end()), "feast")
    return lone


def _full_year(text: str) -> int:
    if len(text) != 2:
        return int(text or 0)
    year = 2000 + int(text)
    return year if year <= date.today().year + _YEARS_AHEAD else year - 100
