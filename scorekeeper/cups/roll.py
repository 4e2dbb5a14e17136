"""Champions from before the app, typed in for the roll."""

import re
from datetime import date, datetime

from flask_babel import gettext as _

from scorekeeper.base.database import new_id, writing
from scorekeeper.base.names import clean_name
from scorekeeper.base.refusals import Refusal
from scorekeeper.cups.actions import MAX_CUPS, add_cups, cups_of
from scorekeeper.games.cup_tables import Cup
from scorekeeper.games.texts import YEARS

_LONGEST_LINE = 200
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_SEASON = r"\d{4}(?:\s?[-–/]\s?\d\d(?:\d\d)?)?"
_LIST_MARK = re.compile(r"^(?:[-–—*•·]+|\d{1,3}[.)]\s)\s*")
_PUNCTUATION = " \t-–—:;,.=>→|"
# Each gives the cup's name and the champion. The first that fits is used.
_FORMS = (
    # Påsken 2019 på hytta: Bestefar
    re.compile(r"([^:]+):([^:]+)"),
    # 2019 - Bestefar, or 2019/20 Bestefar, with any punctuation or none after the year
    re.compile(rf"({_SEASON})(?!\d)[{re.escape(_PUNCTUATION)})]+((?:(?!\s[-–—]\s|\t)[^:;])+)"),
    # Påsken 2019 - Bestefar, or two cells from a spreadsheet
    re.compile(r"((?:(?!\s[-–—]\s)[^:;\t])+)(?:\s[-–—]\s|[;\t])((?:(?!\s[-–—]\s)[^:;\t])+)"),
)


def add_earlier_champions(group_id: str, typed: str) -> None:
    """From lines such as "2019: Bestefar". One that the roll has already is skipped."""
    lines = [line.strip() for line in typed.splitlines() if line.strip()] or [""]
    if len(lines) > MAX_CUPS:
        raise Refusal(_("A group holds at most %(most)s cups", most=MAX_CUPS), field="earlier")
    cups = [_earlier_cup(group_id, line) for line in lines]
    with writing():
        new = {(cup.name, cup.stated_champion): cup for cup in cups}
        for stored in cups_of(group_id):
            new.pop((stored.cup.name, stored.cup.stated_champion), None)
        add_cups(group_id, list(new.values()))


def _earlier_cup(group_id: str, line: str) -> Cup:
    name, champion = _name_and_champion(line)
    year = _YEAR.search(name)
    if not (year and YEARS[0] <= int(year[0]) <= date.today().year and _is_a_name(champion)):
        detail = _(
            "“%(line)s” is not a year that has been and a name, such as 2019: Bestefar",
            line=line[:60],
        )
        raise Refusal(detail, field="earlier")
    return Cup(
        id=new_id(),
        group_id=group_id,
        name=clean_name(name, "earlier"),
        entrants=[],
        created_at=datetime(int(year[0]), 1, 1),
        closed=True,
        stated_champion=clean_name(champion, "earlier"),
    )


def _name_and_champion(line: str) -> tuple[str, str]:
    """Both are empty if the line has no known form."""
    line = _LIST_MARK.sub("", line[:_LONGEST_LINE])
    for form in _FORMS:
        if found := form.fullmatch(line):
            # A full stop may end a name, as in "Ola H."
            return found[1], found[2].lstrip(_PUNCTUATION).rstrip(" ,;")
    return "", ""


def _is_a_name(text: str) -> bool:
    """Not the rest of a date, a question mark, or a second line that was run into the first."""
    return any(map(str.isalpha, text)) and not text[0].isdigit() and not _YEAR.search(text)
