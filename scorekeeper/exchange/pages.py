"""Exporting, and importing a file: choose it, see how it is read, correct that, confirm, undo."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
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

from scorekeeper.base.database import db, new_id
from scorekeeper.base.refusals import Refusal
from scorekeeper.exchange.book import Fault, Grid, Slip
from scorekeeper.exchange.importing import storing as imports
from scorekeeper.exchange.importing import uploads
from scorekeeper.exchange.importing.plan import Report, import_file
from scorekeeper.exchange.reader.grid import grids_in
from scorekeeper.games.listing import known_players
from scorekeeper.groups import gate
from scorekeeper.language import words
from scorekeeper.rules import PRESETS
from scorekeeper.web.background import Background, Progress

blueprint = Blueprint("exchange", __name__, url_prefix="/groups/<group_id>/exchange")
uploads.admit_files(blueprint, "index")

_ROWS_SHOWN = 60


@blueprint.route("", methods=["GET", "POST"])
def index(group_id: str) -> ResponseReturnValue:
    if request.method != "POST":
        return _index(group_id)
    try:
        file, name = uploads.sent_file()
    except Refusal as refusal:
        return _index(group_id, refusal), refusal.status
    return _read(group_id, new_id(), file, name, is_new=True)


@blueprint.route("/files/<uuid:upload_id>", methods=["GET", "POST"])
def upload(group_id: str, upload_id: UUID) -> ResponseReturnValue:
    if request.method != "POST" or imports.find_import(group_id, str(upload_id)):
        return _to_index(group_id, _what_came(group_id, str(upload_id)))
    file = uploads.held(group_id, str(upload_id))
    return _read(group_id, str(upload_id), file, request.form.get("file_name", ""), is_new=False)


@blueprint.route("/imports/<uuid:import_id>/undo", methods=["GET", "POST"])
@gate.keepers_only
def undo(group_id: str, import_id: UUID) -> ResponseReturnValue:
    if request.method != "POST" and (record := imports.find_import(group_id, str(import_id))):
        changed = imports.games_changed_since(record)
        return render_template("exchange/undo.html", record=record, changed=changed)
    games = imports.undo_import(group_id, str(import_id)) if request.method == "POST" else None
    if games is None:
        return _to_index(group_id, _("Nothing from that import is here any more"))
    count = format_decimal(games)
    said = ngettext(
        "%(count)s game was removed", "%(count)s games were removed", games, count=count
    )
    return _to_index(group_id, said)


def _index(group_id: str, refusal: Refusal | None = None) -> str:
    return render_template(
        "exchange/index.html",
        imports=imports.imports_of(group_id),
        refusal=refusal,
        most_bytes=uploads.MAX_FILE_BYTES,
        too_large=uploads.TooLarge().detail,
    )


def _read(
    group_id: str,
    upload_id: str,
    opened: AbstractContextManager[IO[bytes]],
    name: str,
    *,
    is_new: bool,
) -> ResponseReturnValue:
    """The import gets the upload's id, by which a second tap finds it."""
    chosen = {field: value for field, value in uploads.chosen().items() if value}
    # Only a reading that has been seen is imported.
    reading = sorted(each for each in chosen.items() if not each[0].startswith("update"))
    seen = str(crc32(ascii(reading).encode()))
    confirms = request.form.get("confirm") == seen
    grids: list[Grid] = []

    def work(progress: Progress) -> Report:
        report = None
        with opened as file:
            try:
                grids.extend(grids_in(file))
                choices = uploads.sent_choices(group_id)
                choices = replace(choices, update={"": "true", **choices.update})
                import_id = upload_id if confirms else None
                report = import_file(group_id, grids or file, choices, import_id, name, progress)
            finally:
                # What no choice can mend is not kept.
                if is_new and (grids or report):
                    uploads.hold(group_id, upload_id, file)
        if confirms:
            uploads.discard(upload_id)
        return report

    offered = uploads.rules_on_offer(group_id)
    context = {
        "confirms": confirms,
        "seen": seen,
        "chosen": chosen,
        "grids": grids,
        "file_name": name,
        "action": url_for(".upload", group_id=group_id, upload_id=upload_id),
        "offered": offered,
        "round_names": [
            *map(words.round_name, offered.get(chosen.get("rules", ""), PRESETS["sjukamp"]).rounds)
        ],
        "renamed": [field.removeprefix("name-") for field in chosen if field.startswith("name-")],
        "window_on": _window_on,
        "known": [player.name for player in known_players(group_id)],
        "what_came": lambda: _what_came(group_id, upload_id),
    }
    # The job has a connection of its own, and this one must not be held while waiting for it.
    db.session.close()
    job = Background(work)
    if not job.is_quick():
        # Read now: once the page has begun, the cookie that holds them can no longer change.
        get_flashed_messages()
        page = stream_template("exchange/reading.html", job=job, **context)
        return page, {"X-Accel-Buffering": "no"}
    if confirms and ((said := _what_came(group_id, upload_id)) or job.result):
        return _to_index(group_id, said or _("No new games"))
    status = job.refusal.status if job.refusal else 200
    return render_template("exchange/reading.html", job=job, **context), status


def _window_on(
    grids: Sequence[Grid], slips: Sequence[Slip], refusal: Refusal | None
) -> dict[str, Any]:
    """The rows to show: those of a fault, or else those asked for."""
    rows = [(sheet, row) for sheet, grid in enumerate(grids) for row in grid.rows]
    doubted = {
        (each.sheet, each.row) for each in ([refusal] if isinstance(refusal, Fault) else slips)
    }
    faulty = (
        at for at, (sheet, row) in enumerate(rows) if refusal and (sheet, row.number) in doubted
    )
    start = next(faulty, request.form.get("rows_from", 0, type=int)) % len(rows)
    start -= start % _ROWS_SHOWN
    parts = groupby(rows[start : start + _ROWS_SHOWN], key=lambda each: each[0])
    return {
        "start": start,
        "starts": [
            (at * _ROWS_SHOWN, grids[sheet].name, row.number)
            for at, (sheet, row) in enumerate(rows[::_ROWS_SHOWN])
        ],
        "parts": [(sheet, grids[sheet], [row for _sheet, row in part]) for sheet, part in parts],
        "doubted": doubted,
    }


def _what_came(group_id: str, import_id: str) -> str:
    """By what is stored, whichever tap did it."""
    if not (record := imports.find_import(group_id, import_id)):
        return ""
    added, updated = record.games, len(record.brought.get("updated", ()))
    said = [
        ngettext(
            "%(count)s game was added",
            "%(count)s games were added",
            added,
            count=format_decimal(added),
        ),
        ngettext("%(num)s game was updated", "%(num)s games were updated", updated),
    ]
    return ". ".join(said[bool(updated and not added) : 1 + bool(updated)])


def _to_index(group_id: str, said: str) -> ResponseReturnValue:
    if said:
        flash(said)
    return redirect(url_for(".index", group_id=group_id), 303)
