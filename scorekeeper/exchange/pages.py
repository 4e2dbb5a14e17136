"""Exporting, and importing a file: choose it, answer what it leaves open, confirm, undo."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import IO, Any
from uuid import UUID
from zlib import crc32

from flask import (
    Blueprint,
    flash,
    get_flashed_messages,
    redirect,
    render_template,
    request,
    stream_template,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_babel import format_decimal, ngettext
from flask_babel import gettext as _
from openpyxl.utils import get_column_letter

from scorekeeper.base.database import db, new_id
from scorekeeper.base.refusals import Refusal
from scorekeeper.exchange.importing import choices, records, uploads
from scorekeeper.exchange.importing.plan import import_book
from scorekeeper.exchange.importing.report import Report
from scorekeeper.exchange.importing.source import Source
from scorekeeper.exchange.importing.undo import corrected_since, undo_import
from scorekeeper.exchange.tables import Import
from scorekeeper.games.listing import known_players
from scorekeeper.groups import gate
from scorekeeper.groups.players import UUID_PATTERN
from scorekeeper.language import words
from scorekeeper.rules import PRESETS
from scorekeeper.stats.trips.offers import offers
from scorekeeper.web.background import Background, Progress

blueprint = Blueprint("exchange", __name__, url_prefix="/groups/<group_id>/exchange")
uploads.admit_files(blueprint, "index")

_ROWS_SHOWN = 60


@blueprint.route("", methods=["GET", "POST"])
def index(group_id: str) -> ResponseReturnValue:
    if request.method != "POST":
        return _index(group_id)
    # The preview makes up the import's id, by which a second tap finds the first.
    import_id = request.form.get("import", "")
    import_id = import_id if UUID_PATTERN.fullmatch(import_id) else new_id()
    if message := _summary_of_import(group_id, import_id):
        return _to_index(group_id, message, imported=1)
    try:
        if packed := request.form.get("packed", ""):
            file, name = uploads.unpacked(packed), request.form.get("file_name", "")
        else:
            file, name = uploads.sent_file()
    except Refusal as refusal:
        return _index(group_id, refusal), refusal.status
    fields = choices.sent_fields()
    if "start_again" in request.form:
        fields = {}
    return _read(group_id, _Upload(import_id, name, fields, packed), file)


@blueprint.route("/imports/<uuid:import_id>/undo", methods=["GET", "POST"])
@gate.keepers_only
def undo(group_id: str, import_id: UUID) -> ResponseReturnValue:
    gone = _("Nothing from that import is here any more")
    if request.method != "POST":
        standing = {each.id: each for each in records.standing_imports(group_id)}
        if not (record := standing.get(str(import_id))):
            return _to_index(group_id, gone)
        return render_template(
            "exchange/undo.html", record=record, corrected=corrected_since(record)
        )
    undone = undo_import(group_id, str(import_id), also_corrected="also_corrected" in request.form)
    if undone is None:
        return _to_index(group_id, gone)
    put_back, kept = undone.put_back, undone.kept
    message = {
        _removed(undone.removed): undone.removed,
        ngettext("%(num)s game was put back", "%(num)s games were put back", put_back): put_back,
        ngettext(
            "%(num)s corrected game was kept", "%(num)s corrected games were kept", kept
        ): kept,
    }
    return _to_index(group_id, _sentences(message) or _("The import was undone"))


def _index(group_id: str, refusal: Refusal | None = None) -> str:
    return render_template(
        "exchange/index.html",
        imports=records.standing_imports(group_id),
        replaced=_import_to_replace(group_id),
        offers_trips="imported" in request.args and bool(offers(group_id)),
        refusal=refusal,
        most_bytes=uploads.MAX_FILE_BYTES,
        too_large=uploads.TooLarge().detail,
    )


def _import_to_replace(group_id: str) -> Import | None:
    wanted = None if "start_again" in request.form else request.values.get("replaces")
    return next((each for each in records.standing_imports(group_id) if each.id == wanted), None)


@dataclass
class _Upload:
    """What the preview shows and carries. The job fills in the last two, also if it then fails."""

    import_id: str
    file_name: str
    fields: Mapping[str, str]
    packed: str
    source: Source | None = None

    @property
    def fingerprint(self) -> str:
        """Differs for other answers, so that only a reading that has been seen is imported."""
        return str(crc32(ascii(sorted(self.fields.items())).encode()))


def _read(group_id: str, upload: _Upload, file: IO[bytes]) -> ResponseReturnValue:
    confirms = request.form.get("confirm") == upload.fingerprint

    def work(progress: Progress) -> Report:
        with file:
            chosen = choices.choices_in(upload.fields, group_id)
            source = Source.of(file, group_id, chosen)
            upload.packed, upload.source = upload.packed or uploads.packed(file), source
            source.require_games()
            import_id = upload.import_id if confirms else None
            return import_book(group_id, source.book, chosen, import_id, upload.file_name, progress)

    offered = choices.rules_on_offer(group_id)
    rules = offered.get(upload.fields.get("rules", ""), PRESETS["sjukamp"])
    context = {
        "confirms": confirms,
        "upload": upload,
        "offered": offered,
        "round_names": [*map(words.round_name, rules.rounds)],
        "replaced": _import_to_replace(group_id),
        "known": [player.name for player in known_players(group_id)],
        "window_on": _window_on,
        "column_letter": get_column_letter,
        "summary_of_import": lambda: _summary_of_import(group_id, upload.import_id),
        "offers_trips": lambda: bool(offers(group_id)),
    }
    # The job has a connection of its own, and this one must not be held while waiting for it.
    db.session.close()
    job = Background(work)
    if not job.is_quick():
        # Read now: once the page has begun, the cookie that holds them can no longer change.
        get_flashed_messages()
        page = stream_template("exchange/reading.html", job=job, **context)
        return page, {"X-Accel-Buffering": "no"}
    if confirms and (message := _summary_of_import(group_id, upload.import_id)):
        return _to_index(group_id, message, imported=1)
    status = job.refusal.status if job.refusal else 200
    return render_template("exchange/reading.html", job=job, **context), status


def _window_on(source: Source, report: Report | None) -> dict[str, Any]:
    """The rows to show: those asked for, or else those of the first question."""
    rows = [(grid.sheet, row) for grid in source.grids for row in grid.rows]
    asked = {(each.sheet, each.row) for each in report.questions} if report else set()
    first = next((at for at, (sheet, row) in enumerate(rows) if (sheet, row.number) in asked), 0)
    start = (request.form.get("rows_from", 0, type=int) or first) % len(rows)
    start -= start % _ROWS_SHOWN
    parts = groupby(rows[start : start + _ROWS_SHOWN], key=lambda each: each[0])
    return {
        "start": start,
        "starts": [
            (at * _ROWS_SHOWN + 1, source.grids[sheet].name, row.number)
            for at, (sheet, row) in enumerate(rows[::_ROWS_SHOWN])
        ],
        "parts": [(source.grids[sheet], [row for _sheet, row in part]) for sheet, part in parts],
        "doubted": asked | {(each.sheet, each.row) for each in (report.warnings if report else ())},
    }


def _summary_of_import(group_id: str, import_id: str) -> str:
    """By what is stored, whichever tap did it."""
    if not (record := records.find_import(group_id, import_id)):
        return ""
    added, updated, count = record.games, record.updated, format_decimal(record.games)
    message = {
        ngettext(
            "%(count)s game was added", "%(count)s games were added", added, count=count
        ): added,
        ngettext("%(num)s game was updated", "%(num)s games were updated", updated): updated,
        _removed(record.removed): record.removed,
    }
    return _sentences(message) or _("The file was imported")


def _removed(games: int) -> str:
    count = format_decimal(games)
    return str(
        ngettext("%(count)s game was removed", "%(count)s games were removed", games, count=count)
    )


def _sentences(counts: Mapping[str, int]) -> str:
    return ". ".join(sentence for sentence, count in counts.items() if count)


def _to_index(group_id: str, message: str, **query: Any) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".index", group_id=group_id, **query), 303)
