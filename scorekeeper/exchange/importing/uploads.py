"""A file on its way in: as it is sent, with its choices, and held between preview and import."""

import os
import re
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta
from io import BytesIO
from math import ceil
from tempfile import TemporaryFile
from typing import IO

from flask import Blueprint, request
from flask_babel import gettext as _
from sqlalchemy import delete, select

from scorekeeper.base.database import db, now, writing
from scorekeeper.base.names import clean_name
from scorekeeper.base.refusals import Missing, Refusal
from scorekeeper.exchange.book import UNKNOWN_DATE, Choices, Roles
from scorekeeper.exchange.reader.dates import typed_date
from scorekeeper.exchange.tables import UploadPart
from scorekeeper.house_rules.actions import house_rules_of
from scorekeeper.rules import PRESETS, Rules

MAX_FILE_MB = 200
MAX_FILE_BYTES = MAX_FILE_MB * 10**6
_MAX_PASTED_BYTES = 10**7
_ANSWERS = {
    "date_order": ("day_first", "month_first"),
    "dash": ("absent", "zero"),
    "running": ("yes", "no"),
    "update": ("true", "false"),
}
_CHOICE = re.compile(
    rf"rules|date|{'|'.join(_ANSWERS)}|(row|column)-\d{{1,4}}-\d{{1,7}}|(name|update)-.+", re.ASCII
)
# Each part is a write of its own, so that a large file never keeps a save waiting.
_PART_BYTES = 2**21
_KEPT_FOR = timedelta(days=1)


class TooLarge(Refusal):
    status = 413

    def __init__(self) -> None:
        detail = _("The file is too large: the limit is %(most)s MB", most=MAX_FILE_MB)
        super().__init__(detail, code="content_too_large")


def admit_files(blueprint: Blueprint, view_name: str) -> None:
    @blueprint.url_value_preprocessor
    def raise_the_limit(endpoint: str | None, _values: object) -> None:
        # Here, since the gate reads the form before any view runs.
        if endpoint == f"{blueprint.name}.{view_name}":
            request.max_content_length = MAX_FILE_BYTES
            request.max_form_memory_size = _MAX_PASTED_BYTES
            if (request.content_length or 0) > MAX_FILE_BYTES:
                raise TooLarge


def sent_file() -> tuple[IO[bytes], str]:
    """With its name. It is the caller's to close, as reading it may outlast the request."""
    files, text = [*filter(None, request.files.getlist("file"))], request.form.get("text", "")
    if text.strip() and not files:
        return BytesIO(text.encode()), _("Pasted text")
    if len(files) != 1 or text.strip():
        raise Refusal(_("Choose one file, or paste the scores"), field="file")
    file, files[0].stream = files[0].stream, BytesIO()
    return file, files[0].filename or ""


def rules_on_offer(group_id: str) -> dict[str, Rules]:
    return PRESETS | {each.id: each.rules for each in house_rules_of(group_id)}


def chosen() -> dict[str, str]:
    """The fields that are choices."""
    return {name: value for name, value in request.form.items() if _CHOICE.fullmatch(name)}


def sent_choices(group_id: str) -> Choices:
    offered, given = (
        rules_on_offer(group_id),
        {name: value for name, value in chosen().items() if value},
    )
    told: dict[str, dict[int, Roles]] = {"row": defaultdict(dict), "column": defaultdict(dict)}
    names, update = {}, {}
    for field, value in given.items():
        kind, _dash, which = field.partition("-")
        if known := (_ANSWERS | {"rules": tuple(offered)}).get(kind):
            require_known(kind, value, known)
        if kind in told:
            sheet, at = map(int, which.split("-"))
            told[kind][sheet][at] = clean_name(value, field)
        elif kind == "name":
            names[which] = clean_name(value, field)
        elif kind == "update":
            update[which] = value
    return Choices(
        offered.get(given.get("rules", "")),
        given.get("date_order", ""),
        given.get("dash", ""),
        given.get("running", ""),
        typed_date(given["date"], "date") if "date" in given else UNKNOWN_DATE,
        told["row"],
        told["column"],
        names,
        update,
    )


def require_known(field: str, value: str, known: Collection[str]) -> None:
    if value not in known:
        detail = _("not known. Use one of: %(names)s", names=", ".join(known))
        raise Refusal(f"{field}: {detail}", field=field)


def hold(group_id: str, upload_id: str, file: IO[bytes]) -> None:
    """In the database, for every server process to reach. It replaces the group's last file."""
    parts = ceil(file.seek(0, os.SEEK_END) / _PART_BYTES) or 1
    file.seek(0)
    stale = (UploadPart.group_id == group_id) | (UploadPart.at < now() - _KEPT_FOR)
    with writing():
        db.session.execute(delete(UploadPart).where(stale))
    for number in range(parts):
        content = zlib.compress(file.read(_PART_BYTES), 1)
        with writing():
            db.session.add(
                UploadPart(
                    upload_id=upload_id,
                    number=number,
                    parts=parts,
                    group_id=group_id,
                    content=content,
                )
            )


@contextmanager
def held(group_id: str, upload_id: str) -> Iterator[IO[bytes]]:
    query = (
        select(UploadPart.parts, UploadPart.content)
        .filter_by(group_id=group_id, upload_id=upload_id)
        .order_by(UploadPart.number)
    )
    with TemporaryFile() as file:
        is_whole = False
        for found, part in enumerate(db.session.execute(query.execution_options(yield_per=1)), 1):
            file.write(zlib.decompress(part.content))
            is_whole = found == part.parts
        if not is_whole:
            raise Missing(_("The file is no longer waiting here. Choose it again"))
        yield file


def discard(upload_id: str) -> None:
    with writing():
        db.session.execute(delete(UploadPart).filter_by(upload_id=upload_id))
