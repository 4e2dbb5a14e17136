"""Puts the table, facts, titles and trips into words."""

from datetime import date, timedelta
from typing import NamedTuple

from flask_babel import format_date, ngettext
from flask_babel import gettext as _

from scorekeeper.base.languages import current_language
from scorekeeper.language import words
from scorekeeper.stats import titles
from scorekeeper.stats.duels import Duel
from scorekeeper.stats.facts import Fact
from scorekeeper.stats.figures import hundredths
from scorekeeper.stats.holidays import Holiday, holiday_on
from scorekeeper.stats.periods import Period
from scorekeeper.stats.stretches import Stretch

# After that, "since Christmas" could be taken for the next one.
_HOLIDAY_IS_THE_LAST_FOR = timedelta(days=300)


class TitleWords(NamedTuple):
    name: str
    meaning: str
    counted: str


def games_text(games: int) -> str:
    return ngettext("%(num)s game", "%(num)s games", games)


def wins_text(wins: int) -> str:
    return ngettext("%(num)s win", "%(num)s wins", wins)


def caption(stretch: Stretch) -> str:
    said = {"name": stretch.name, "games": games_text(stretch.table.games)}
    if stretch.is_over:
        return _("%(name)s, %(games)s", **said)
    return _("%(name)s, after %(games)s", **said)


def who_leads(stretch: Stretch) -> str:
    leaders = stretch.table.leaders
    names = words.listed(person.name for person in leaders)
    if not leaders:
        return _("No finished games yet")
    if stretch.is_over:
        return _("%(names)s won", names=names)
    return ngettext("%(names)s leads", "%(names)s share the lead", len(leaders), names=names)


def days_text(period: Period) -> str:
    """What the two days share is said once, as in "24–28 March 2027"."""
    first, last = period
    if first == last:
        return words.day(last)
    day = "d." if current_language() == "nb" else "d"
    if first.year != last.year:
        return f"{words.day(first)} – {words.day(last)}"
    if first.month != last.month:
        return f"{format_date(first, f'{day} MMMM')} – {words.day(last)}"
    return f"{format_date(first, day)}–{words.day(last)}"


def holiday_name(holiday: Holiday) -> str:
    if holiday.kind == "easter":
        return _("Easter %(year)s", year=holiday.year)
    return _("Christmas %(year)s", year=holiday.year)


def dated_name(stretch: Stretch) -> str:
    """For what is passed on, where "Tonight" would be untrue the next day."""
    is_one_evening = not stretch.query and stretch.period.first_day == stretch.period.last_day
    return words.day(stretch.period.first_day) if is_one_evening else stretch.name


def picture(stretch: Stretch) -> dict[str, object]:
    """What static/sharing/picture.js paints."""
    lines = stretch.table.lines
    return {
        "title": who_leads(stretch),
        "subtitle": f"{dated_name(stretch)} · {games_text(stretch.table.games)}",
        "podium": [
            {
                "place": line.place,
                "name": line.person.name,
                "colour": line.person.colour,
                "score": wins_text(line.wins),
            }
            for line in lines[:3]
        ],
        "head": ["", _("Wins"), _("Games"), _("Average place")],
        "rows": [
            [
                f"{line.place}. {line.person.name}",
                str(line.wins),
                str(line.games),
                hundredths(line.average_place),
            ]
            for line in lines
        ],
        "notes": [],
    }


def duel_verdict(duel: Duel) -> str:
    said = [ngettext("%(num)s game together.", "%(num)s games together.", duel.games)]
    if duel.level:
        said.append(_("%(number)s ended level.", number=duel.level))
    if streak := duel.streak:
        said.append(
            ngettext(
                "%(name)s was ahead last time.",
                "%(name)s has been ahead the last %(num)s times.",
                streak.games,
                name=streak.person.name,
            )
        )
    return " ".join(said)


def title_words(kind: titles.Kind) -> TitleWords:
    return {
        "queens": TitleWords(_("Queen magnet"), _("Gets the most queens"), _("Queens")),
        "grand": TitleWords(_("Grand master"), _("Takes the most tricks in Grand"), _("Tricks")),
        "clubs": TitleWords(_("Club collector"), _("Gets the most clubs"), _("Clubs")),
        "pass": TitleWords(_("Slippery eel"), _("Takes the fewest tricks in Pass"), _("Tricks")),
        "went_out": TitleWords(_("Fan Tan ace"), _("Goes out most often"), _("Went out")),
        "passes": TitleWords(_("Pass collector"), _("Passes most often in Fan Tan"), _("Passes")),
        "trump": TitleWords(_("Trump ace"), _("Takes the most tricks with trumps"), _("Tricks")),
    }[kind]


def fact_text(fact: Fact) -> str:
    said = {"name": fact.person.name, "number": fact.number}
    match fact.kind:
        case "first_win":
            return _("%(name)s has a first win, after %(number)s games.", **said)
        case "most_wins":
            return _("%(name)s now has the most wins of all: %(number)s.", **said)
        case "round_number":
            return _("%(name)s has just reached %(number)s wins.", **said)
        case "wait_ended":
            return _("%(name)s won at last, after %(number)s games without a win.", **said)
        case "streak":
            return _("%(name)s has won %(number)s games in a row.", **said)
        case "wait":
            return _wait_text(fact)
        case "upper_hand":
            rival = fact.rival.name if fact.rival else ""
            return _(
                "%(name)s has beaten %(rival)s %(number)s times in a row.", rival=rival, **said
            )
        case "margin":
            points = words.points_text(fact.number)
            return _("%(name)s won the last game by %(points)s.", points=points, **said)


def _wait_text(fact: Fact) -> str:
    name, last_win, today = fact.person.name, fact.last_win, date.today()
    if last_win is None:
        said = {"name": name, "number": fact.number}
        return _("%(name)s is still waiting for a first win, after %(number)s games.", **said)
    ago = today - last_win.evening
    if last_win.date_precision != "day" or ago < timedelta(days=7):
        return _("%(name)s has gone %(number)s games without a win.", name=name, number=fact.number)
    holiday = holiday_on(last_win.evening)
    if holiday and not holiday.period.holds(today) and ago < _HOLIDAY_IS_THE_LAST_FOR:
        if holiday.kind == "easter":
            return _("%(name)s has not won since Easter.", name=name)
        return _("%(name)s has not won since Christmas.", name=name)
    return _("%(name)s has not won since %(day)s.", name=name, day=words.day(last_win.evening))
