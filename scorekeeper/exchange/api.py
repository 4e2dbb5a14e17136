import re
from datetime import date
from functools import partial
from tempfile import TemporaryFile
from typing import Literal, NotRequired

from flask import Blueprint, request, send_file
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from typing_extensions import TypedDict

from scorekeeper.base.database import new_id
from scorekeeper.base.languages import current_language
from scorekeeper.base.refusals import Refusal
from scorekeeper.exchange.export.json_file import write_json
from scorekeeper.exchange.export.spreadsheets import write_csv, write_workbook
from scorekeeper.exchange.importing import uploads
from scorekeeper.exchange.importing.plan import import_file
from scorekeeper.exchange.reader.grid import grids_in
from scorekeeper.groups import gate
from scorekeeper.web.described import Described

blueprint = Blueprint("api_exchange", __name__, url_prefix="/api/groups/<group_id>")
uploads.admit_files(blueprint, "take_in")

_TYPES = {
    "json": "application/json",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_SEPARATORS = {"semicolon": ";", "comma": ","}
_FIELDS = ("file", "text", "dry_run", "csrf_token")
_YES, _NO = ("true", "1", "yes", "on"), ("false", "0", "no", "off")


class Download(TypedDict, total=False):
    separator: Literal["semicolon", "comma"]


class Upload(TypedDict, total=False):
    """One of `file` and `text`. docs/api.md has the fields for single rows, columns and names."""

    file: bytes
    text: str
    rules: str
    date: str
    date_order: Literal["day_first", "month_first"]
    dash: Literal["absent", "zero"]
    running: Literal["yes", "no"]
    update: bool
    dry_run: bool


class RowWarning(TypedDict):
    row: int
    detail: str


class Imported(TypedDict):
    added: int
    skipped: int
    updated: NotRequired[int]
    warnings: list[RowWarning]
    more_warnings: int


@blueprint.get("/export.<any(json, csv, xlsx):kind>")
@Described([*_TYPES.values()], query=Download)
def export(group_id: str, kind: str) -> ResponseReturnValue:
    """Every game of the group, as a file."""
    # Excel splits at the separator of its system's region, of which the language is a mere hint.
    separator = request.args.get(
        "separator", "semicolon" if current_language() == "nb" else "comma"
    )
    uploads.require_known("separator", separator, _SEPARATORS)
    csv = partial(write_csv, separator=_SEPARATORS[separator])
    write = {"json": write_json, "xlsx": write_workbook}.get(kind) or csv
    group = gate.current().group
    # Written whole first, so that a failure is an error and never a file that is cut short.
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write(group, file)
    size = file.tell()
    file.seek(0)
    stem = "-".join([*re.findall(r"\w+", group.name), date.today().isoformat()])
    response = send_file(
        file, _TYPES[kind], as_attachment=True, download_name=f"{stem}.{kind}", conditional=False
    )
    response.content_length = size
    response.cache_control.private = True
    return response


@blueprint.post("/import")
@Described(Imported, form=Upload)
def take_in(group_id: str) -> ResponseReturnValue:
    """Add the games of a score book or an export."""
    chosen = uploads.chosen()
    # A misspelt or misplaced dry_run must not turn a trial into an import.
    for name in [
        *request.args,
        *(name for name in request.form if name not in (*_FIELDS, *chosen)),
    ]:
        raise Refusal(_("is not a known field"), field=name[:40])
    dry_run = request.form.get("dry_run", "false").lower()
    if dry_run not in _YES + _NO:
        raise Refusal(_("must be true or false"), field="dry_run")
    choices, (file, name) = uploads.sent_choices(group_id), uploads.sent_file()
    with file:
        grids = grids_in(file)
        import_id = None if dry_run in _YES else new_id()
        report = import_file(group_id, grids or file, choices, import_id, name)
    return {
        "added": report.added,
        "skipped": report.skipped,
        **({"updated": report.updated} if choices.update else {}),
        "warnings": [{"row": slip.row, "detail": slip.detail} for slip in report.warnings],
        "more_warnings": report.more_warnings,
    }
