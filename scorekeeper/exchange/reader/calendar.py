"""Follows the dates down a book. No day is invented, and what has two readings is asked about."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from flask_babel import gettext as _

from scorekeeper.base.refusals import Refusal
from scorekeeper.exchange.book import UNKNOWN_DATE, Choices, When, quoted
from scorekeeper.exchange.reader.dates import Written, date_in, says_unknown, without_serial
from scorekeeper.games.texts import YEARS

Unclear = Literal["", "date_order", "jul", "tenth_month", "new_year"]

NOT_WHEN_PLAYED = re.compile("(?i)oppdatert|updated|utskr|printed|eksport|export")
_JUL = re.compile(r"(?i)\bjul\b")
_SHORT_MONTH = re.compile(r"(?i)\b(jan|feb|mar|apr|jun|aug|sept?|o[kc]t|nov|de[sc])\b")
_NORWEGIAN = re.compile(
    r"(?i)\b(dato|når|år|kveld|navn|spil\w*|runde|poeng|kløver|damer|kabal|sted|\w*kamp|hytt\w+|og|fikk)\b"
)
_ENGLISH = re.compile(r"(?i)\b(date|when|year|month|name|player|game|round|points|clubs)\b")


@dataclass(frozen=True)
class Habits:
    """How one book writes its dates, as far as it shows or the person has said."""

    order: str = ""
    jul: str = ""
    """Norwegian for Christmas, and short for July."""
    pads_months: bool = False
    """It has 24.09, so 24.1 is a 24.10 that a spreadsheet has shortened."""
    has_feasts: bool = False
    """It has Påske 2018, so jul.18 may be a Jul 2018 that a spreadsheet has taken for July."""

    @classmethod
    def of(cls, texts: Collection[str], choices: Choices) -> "Habits":
        dates = {text: found for text in texts if (found := date_in(text))}
        orders = {
            "day_first" if found.day > 12 else "month_first"
            for found in dates.values()
            if found.style == "either_first" and (found.day > 12) != (found.month > 12)
        }
        paddings = {
            text[-2] == "0"
            for text, found in dates.items()
            if found.style in ("number", "like_a_number")
            and found.month < 10
            and not _is_tenth(text)
        }
        has_feasts = any(found.style == "feast" for found in dates.values())
        return cls(
            choices.date_order or (orders.pop() if len(orders) == 1 else ""),
            choices.jul or _meaning_of_jul(texts, dates, has_feasts),
            paddings == {True},
            has_feasts,
        )


def _meaning_of_jul(texts: Collection[str], dates: dict[str, Written], has_feasts: bool) -> str:
    """By the company that it keeps, or else by the book's language."""
    if not any(_JUL.search(text) for text in dates):
        return ""
    is_english = any(map(_ENGLISH.search, texts))
    is_norwegian = any(map(_NORWEGIAN.search, texts))
    if is_english and not is_norwegian:
        return "july"
    if not any(found.style == "jul" for found in dates.values()):
        return ""
    if any(found.style == "month_name" and _SHORT_MONTH.search(t) for t, found in dates.items()):
        return "" if has_feasts else "july"
    is_norwegian = is_norwegian or any(re.search("[æøåÆØÅ]", text) for text in texts)
    return "christmas" if has_feasts or (is_norwegian and not is_english) else ""


def _is_tenth(text: str) -> bool:
    return text.endswith((".1", ",1"))


@dataclass(frozen=True)
class Calendar:
    """Where in time a reader of the book has come to."""

    habits: Habits
    when: When = UNKNOWN_DATE
    year: int = 0
    """From a heading, for the dates that have none. So is `month`."""
    month: int = 0
    unclear: Unclear = ""
    """What kept the last date from being read."""

    def after_heading(self, text: str) -> "Calendar | None":
        """None if it says nothing of when the games below it were played."""
        if says_unknown(text) and not date_in(text):
            return Calendar(self.habits)
        found = date_in(text)
        if not found or NOT_WHEN_PLAYED.search(text):
            return None
        after = self.after_date(text)
        if not found.year:
            return after
        month = after.when.played_on.month if found.month else 0
        return replace(after, year=found.year, month=month)

    def with_only_the_year(self) -> "Calendar":
        return self.after_date(str(self.year))

    def after_date(self, text: str) -> "Calendar":
        """If it is no date, the date is unknown from here on."""
        found = date_in(without_serial(text))
        # The Easter that follows a Christmas is not in its year.
        if not found or not (found.year or found.month or not self.month):
            return replace(self, when=UNKNOWN_DATE, unclear="")
        year = found.year or self.year
        month, day, unclear = self._month_and_day(found, text)
        is_after_december = self.when.precision == "day" and self.when.played_on.month == 12
        if not found.year and month == 1 and is_after_december:
            unclear = unclear or "new_year"
        if not year or unclear:
            return replace(self, when=UNKNOWN_DATE, unclear=unclear if year else "")
        # Only a heading starts lending out its year, but a later date may move it on.
        return Calendar(self.habits, _when(year, month, day), self.year and year, self.month)

    def _month_and_day(self, found: Written, text: str) -> tuple[int, int, Unclear]:
        month, day, habits = found.month, found.day, self.habits
        is_short_month = found.style == "month_name" and _JUL.search(text)
        if found.style == "jul" or (is_short_month and habits.has_feasts):
            return (12 if habits.jul == "christmas" else 7), 0, ("" if habits.jul else "jul")
        if found.style in ("number", "like_a_number") and _is_tenth(text):
            if habits.pads_months:
                return 10, day, ""
            return 1, day, ("tenth_month" if found.style == "number" else "")
        if found.style == "either_first" and day != month:
            if max(day, month) <= 12 and not habits.order:
                return month, day, "date_order"
            if month > 12 or (day <= 12 and habits.order == "month_first"):
                return day, month, ""
        return month, day, ""


def _when(year: int, month: int, day: int) -> When:
    if year not in YEARS:
        return UNKNOWN_DATE
    try:
        played_on = date(year, month or 1, day or 1)
    except ValueError:
        return UNKNOWN_DATE
    return When(played_on, "day" if day else "month" if month else "year")


def doubt_about_date(cell: str, when: When) -> str:
    if when.played_on > date.today():
        return str(_("The date is in the future"))
    if cell and when == UNKNOWN_DATE and not says_unknown(cell):
        return str(_("%(cell)s is no date with a year, so the date is unknown", cell=quoted(cell)))
    return ""


def typed_date(text: str, field: str) -> When:
    """For a form's field, where the day comes first."""
    when = Calendar(Habits("day_first")).after_date(text.strip()).when
    if when == UNKNOWN_DATE and not says_unknown(text.strip()):
        detail = _("Write the date as 24.12.2023, July 2021 or 2019, or ? if nobody knows")
        raise Refusal(detail, field=field)
    return when
