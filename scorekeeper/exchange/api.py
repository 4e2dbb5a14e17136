import re
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Literal, NotRequired

from flask import Blueprint, request, send_file
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from typing_extensions import TypedDict

from scorekeeper.base.database import new_id
from scorekeeper.base.languages import current_language
from scorekeeper.base.refusals import Refusal
from scorekeeper.exchange.book import Finding, Question
from scorekeeper.exchange.export.json_file import write_json
from scorekeeper.exchange.export.spreadsheets import write_csv, write_workbook
from scorekeeper.exchange.importing import choices, records, uploads
from scorekeeper.exchange.importing.plan import import_book
from scorekeeper.exchange.importing.source import Source
from scorekeeper.exchange.json_format.shapes import moment_text
from scorekeeper.groups import gate
from scorekeeper.groups.tables import Group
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
    jul: Literal["christmas", "july"]
    unfinished: Literal["keep", "skip"]
    replaces: str
    update: bool
    dry_run: bool


class RowWarning(TypedDict):
    row: int
    detail: str


class Imported(TypedDict):
    added: int
    skipped: int
    updated: NotRequired[int]
    removed: NotRequired[int]
    left_out: NotRequired[list[RowWarning]]
    warnings: list[RowWarning]
    more_warnings: int


class EarlierImport(TypedDict):
    id: str
    file_name: str
    at: str


class EarlierImports(TypedDict):
    imports: list[EarlierImport]


@blueprint.get("/export.<any(json, csv, xlsx):kind>")
@Described([*_TYPES.values()], query=Download)
def export(group_id: str, kind: str) -> ResponseReturnValue:
    """Every game of the group, as a file."""
    # Excel splits at the separator of its system's region, of which the language is a mere hint.
    separator = request.args.get(
        "separator", "semicolon" if current_language() == "nb" else "comma"
    )
    choices.require_known("separator", separator, _SEPARATORS)
    csv = partial(write_csv, separator=_SEPARATORS[separator])
    group = gate.current().group
    # No page shows a viewer the deleted games.
    json = partial(write_json, with_deleted=gate.current().is_keeper)
    write: Callable[[Group, IO[bytes]], None] = {"json": json, "csv": csv}.get(kind, write_workbook)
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


@blueprint.get("/imports")
@Described(EarlierImports)
def imports(group_id: str) -> ResponseReturnValue:
    """The imports that a corrected file can replace, newest first."""
    return {
        "imports": [
            {"id": each.id, "file_name": each.file_name, "at": moment_text(each.at)}
            for each in records.standing_imports(group_id)
        ]
    }


@blueprint.post("/import")
@Described(Imported, form=Upload)
def take_in(group_id: str) -> ResponseReturnValue:
    """Add the games of a score book or an export."""
    # A misspelt or misplaced dry_run must not turn a trial into an import.
    unknown = (name for name in request.form if not (name in _FIELDS or choices.is_a_choice(name)))
    if strays := [*request.args, *unknown]:
        raise Refusal(_("is not a known field"), field=strays[0][:40])
    dry_run = request.form.get("dry_run", "false").lower()
    if dry_run not in _YES + _NO:
        raise Refusal(_("must be true or false"), field="dry_run")
    chosen = choices.choices_in(choices.sent_fields(), group_id)
    file, name = uploads.sent_file()
    with file:
        source = Source.of(file, group_id, chosen)
        source.require_games()
        import_id = None if dry_run in _YES else new_id()
        report = import_book(group_id, source.book, chosen, import_id, name)
    if report.questions:
        raise _as_refusal(report.questions[0], source, group_id)

    def by_row(findings: Sequence[Finding]) -> list[RowWarning]:
        return [
            {"row": each.row, "detail": source.on_its_sheet(each, each.detail)} for each in findings
        ]

    answer = Imported(
        added=report.added,
        skipped=report.skipped,
        warnings=by_row(report.warnings),
        more_warnings=report.more_warnings,
    )
    if report.updated or chosen.update or chosen.replaces:
        answer["updated"] = len(report.updated)
    if chosen.replaces:
        answer["removed"] = len(report.removed)
    if report.left_out:
        answer["left_out"] = by_row(report.left_out)
    return {**answer}


def _as_refusal(question: Question, source: Source, group_id: str) -> Refusal:
    answers = choices.rules_on_offer(group_id) if question.field == "rules" else question.answers
    if answers:
        listed = " | ".join(answers)
        how = _(
            "Send the field %(field)s as one of: %(answers)s", field=question.field, answers=listed
        )
    else:
        how = _("Send what it should say in the field %(field)s", field=question.field)
    if question.leave_out:
        how += _(", or send %(field)s as ignored", field=question.leave_out)
    cause = ": ".join(filter(None, [source.place_of(question), question.detail]))
    return Refusal(f"{cause}. {how}", field=question.field)
