"""The form fields by which a person settles what a file leaves open."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from flask import request
from flask_babel import gettext as _

from scorekeeper.base.names import clean_name
from scorekeeper.base.refusals import Refusal
from scorekeeper.exchange.book import UNKNOWN_DATE, Choices
from scorekeeper.exchange.importing.records import standing_imports
from scorekeeper.exchange.reader.calendar import typed_date
from scorekeeper.games.texts import clean_note
from scorekeeper.house_rules.actions import house_rules_of
from scorekeeper.rules import PRESETS, Rules

_ANSWERS = {
    "date_order": ("day_first", "month_first"),
    "jul": ("christmas", "july"),
    "dash": ("absent", "zero"),
    "running": ("yes", "no"),
    "unfinished": ("keep", "skip"),
    "update": ("true", "false"),
    "player": ("yes", "no"),
}
_FIELD = re.compile(
    r"rules|replaces|date|date_order|jul|dash|running|unfinished|update"
    r"|(row|column|header)-\d{1,4}-\d{1,7}|cell-\d{1,4}-\d{1,7}-\d{1,4}|(name|update)-.+|player-.*",
    re.ASCII,
)


def rules_on_offer(group_id: str) -> dict[str, Rules]:
    return PRESETS | {each.id: each.rules for each in house_rules_of(group_id)}


def is_a_choice(field: str) -> bool:
    return bool(_FIELD.fullmatch(field))


def sent_fields() -> dict[str, str]:
    """Of two with one name the first counts, so the page can carry its earlier ones last."""
    return {name: value for name, value in request.form.items() if value and is_a_choice(name)}


def choices_in(fields: Mapping[str, str], group_id: str) -> Choices:
    offered = rules_on_offer(group_id)
    known = _ANSWERS | {"rules": tuple(offered)}
    by_kind: dict[str, dict[str, str]] = defaultdict(dict)
    for field, value in fields.items():
        kind, _dash, which = field.partition("-")
        if kind in known:
            require_known(kind, value, known[kind])
        elif kind in ("row", "column", "name"):
            value = clean_name(value, field)
        by_kind[kind][which] = clean_note(value) if kind in ("cell", "header") else value
    replaces = fields.get("replaces", "")
    if replaces and replaces not in (each.id for each in standing_imports(group_id)):
        raise Refusal(_("That import has been undone or replaced"), field="replaces")
    cells = {tuple(map(int, which.split("-"))): text for which, text in by_kind["cell"].items()}
    return Choices(
        rules=offered.get(fields.get("rules", "")),
        date_order=fields.get("date_order", ""),
        jul=fields.get("jul", ""),
        dash=fields.get("dash", ""),
        running=fields.get("running", ""),
        unfinished=fields.get("unfinished", ""),
        replaces=replaces,
        date=typed_date(fields["date"], "date") if "date" in fields else UNKNOWN_DATE,
        rows=_by_sheet(by_kind["row"]),
        columns=_by_sheet(by_kind["column"]),
        headers=_by_sheet(by_kind["header"]),
        cells={(sheet, row, column): text for (sheet, row, column), text in cells.items()},
        players=by_kind["player"],
        names=by_kind["name"],
        update=by_kind["update"],
    )


def _by_sheet(values: Mapping[str, str]) -> dict[int, dict[int, str]]:
    found: dict[int, dict[int, str]] = {}
    for which, value in values.items():
        sheet, at = map(int, which.split("-"))
        found.setdefault(sheet, {})[at] = value
    return found


def require_known(field: str, value: str, known: Collection[str]) -> None:
    if value not in known:
        detail = _("not known. Use one of: %(names)s", names=", ".join(known))
        raise Refusal(f"{field}: {detail}", field=field)
