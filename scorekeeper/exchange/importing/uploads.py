"""A file on its way in.

The server keeps nothing between the preview and the import: the preview page carries the file,
packed into a form field, and sends it again with each answer.
"""

import base64
import gzip
import shutil
import zlib
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO

from flask import Blueprint, request
from flask_babel import gettext as _

from scorekeeper.base.fairness import give_way
from scorekeeper.base.refusals import Refusal

MAX_FILE_MB = 200
MAX_FILE_BYTES = MAX_FILE_MB * 10**6
_MAX_PASTED_MB, _MAX_PACKED_MB = 10, 40
_CHUNK_BYTES = 2**18


class TooLarge(Refusal):
    status = 413

    def __init__(self, most_mb: int = MAX_FILE_MB) -> None:
        detail = _("The file is too large: the limit is %(most)s MB", most=most_mb)
        super().__init__(detail, code="content_too_large")


def admit_files(blueprint: Blueprint, view_name: str) -> None:
    @blueprint.url_value_preprocessor
    def raise_the_limit(endpoint: str | None, _values: object) -> None:
        # Here, since the gate reads the form before any view runs.
        if endpoint == f"{blueprint.name}.{view_name}":
            request.max_content_length = MAX_FILE_BYTES
            # With room for the answers beside a packed file.
            request.max_form_memory_size = (_MAX_PACKED_MB + 1) * 10**6
            if (request.content_length or 0) > MAX_FILE_BYTES:
                raise TooLarge


def sent_file() -> tuple[IO[bytes], str]:
    """With its name. It is the caller's to close, as reading it may outlast the request."""
    files, text = [*filter(None, request.files.getlist("file"))], request.form.get("text", "")
    if text.strip() and not files:
        if len(content := text.encode()) > _MAX_PASTED_MB * 10**6:
            raise TooLarge(_MAX_PASTED_MB)
        return BytesIO(content), _("Pasted text")
    if len(files) != 1 or text.strip():
        raise Refusal(_("Choose one file, or paste the scores"), field="file")
    file, files[0].stream = files[0].stream, BytesIO()
    return file, files[0].filename or ""


def packed(file: IO[bytes]) -> str:
    file.seek(0)
    with gzip.GzipFile(
        fileobj=(content := BytesIO()), mode="wb", compresslevel=4, mtime=0
    ) as packing:
        shutil.copyfileobj(file, packing, _CHUNK_BYTES)
    if 4 * content.tell() > 3 * _MAX_PACKED_MB * 10**6:
        raise Refusal(_("The file is too large for a preview. Split it, or import it by the API"))
    return base64.urlsafe_b64encode(content.getbuffer()).decode()


def unpacked(field: str) -> IO[bytes]:
    """It is the caller's to close."""
    file = TemporaryFile()  # noqa: SIM115
    try:
        with gzip.open(BytesIO(base64.urlsafe_b64decode(field))) as content:
            while chunk := content.read(_CHUNK_BYTES):
                give_way()
                if file.write(chunk) and file.tell() > MAX_FILE_BYTES:
                    file.close()
                    raise TooLarge
    except (ValueError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        file.close()
        raise Refusal(_("The file did not arrive whole. Choose it again")) from error
    return file
