"""Settings: defaults, then `SCOREKEEPER_` environment variables. docs/settings.md lists them."""

import os
import re
import secrets
import sys
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from platformdirs import user_data_path

DEFAULT_PORT = 5555

_PACKAGE = Path(__file__).parent
# A wheel holds templates/, static/ and migrations/ inside the package; a checkout, beside it.
RESOURCES = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


class StartupError(Exception):
    """One line for the person starting the program: what is wrong, and the remedy."""


def locate(data_dir: Path | None = None, environ: Mapping[str, str] = os.environ) -> dict[str, Any]:
    """Where the data is. Writes nothing, so the folder may be read-only."""
    setting = partial(_setting, environ)
    folder = _path(
        data_dir or setting("DATA_DIR") or user_data_path("scorekeeper", appauthor=False)
    )
    second = [_path(setting("BACKUP_DIR"))] if setting("BACKUP_DIR") else []
    return {
        "DATA_DIR": folder,
        "BACKUP_DIRS": [folder / "backups", *second],
        "SQLALCHEMY_DATABASE_URI": _database_url(setting("DATABASE_URL")) or _sqlite_url(folder),
    }


def load(data_dir: Path | None = None, environ: Mapping[str, str] = os.environ) -> dict[str, Any]:
    setting, places = partial(_setting, environ), locate(data_dir, environ)
    folder = places["DATA_DIR"]
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        secret_key = setting("SECRET_KEY") or _stored_secret(folder / "secret_key")
    except OSError as error:
        raise StartupError(
            f"Cannot write to {folder} ({error.strerror}). Choose another folder with --data-dir."
        ) from error

    return places | {
        "DUMP_DIR": folder,
        "SECRET_KEY": secret_key,
        "PUBLIC_URL": _public_url(setting("PUBLIC_URL")),
        "MAX_STREAMS": _number("MAX_STREAMS", setting("MAX_STREAMS") or "10000"),
        "MAX_GROUP_STREAMS": _number("MAX_GROUP_STREAMS", setting("MAX_GROUP_STREAMS") or "1000"),
        "PROXIES": _number("PROXIES", setting("PROXIES") or "0"),
        "NEW_GROUPS": _switch("NEW_GROUPS", setting("NEW_GROUPS") or "true"),
        "RATELIMIT_ENABLED": _switch("RATELIMIT_ENABLED", setting("RATELIMIT_ENABLED") or "true"),
        "MAX_CONTENT_LENGTH": 256 * 1024,
        # Cookies ignore the port, so Flask's "session" would clash with other apps on the host.
        "SESSION_COOKIE_NAME": "scorekeeper",
        "WTF_CSRF_CHECK_DEFAULT": False,
        # The default hour would run out in mid-game.
        "WTF_CSRF_TIME_LIMIT": None,
    }


def create_once(path: Path, fill: Callable[[Path], object]) -> None:
    """Whole or not at all, and the same file for two processes that start together."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        fill(draft)
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        try:
            # A link never replaces.
            os.link(draft, path)
        except OSError:
            # Or the disk has no links, as with FAT.
            if not path.exists():
                draft.rename(path)
    give_to_folders_owner(path)


def give_to_folders_owner(path: Path) -> None:
    """What a command under sudo leaves in the data folder must be the server's to use."""
    if sys.platform != "win32" and os.geteuid() == 0:
        folder = path.parent.stat()
        # Some file systems have no owners to change.
        with suppress(PermissionError):
            os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)


def _setting(environ: Mapping[str, str], name: str) -> str:
    return environ.get(f"SCOREKEEPER_{name}", "").strip()


def _path(name: Path | str) -> Path:
    return Path(name).expanduser().absolute()


def _database_url(url: str) -> str:
    """Hosting providers hand out `postgres://`, which SQLAlchemy does not know."""
    url = re.sub(r"^postgres(ql)?://", "postgresql+psycopg://", url)
    if url.startswith("postgresql+psycopg:") and not find_spec("psycopg"):
        raise StartupError(
            'PostgreSQL needs its driver. Install the extra: pip install ".[postgres]"'
        )
    return url


def _sqlite_url(folder: Path) -> str:
    path = str(folder / "scorekeeper.sqlite3")
    return "sqlite:///" + path.replace("%", "%25").replace("?", "%3F")


def _stored_secret(path: Path) -> str:
    if not path.exists():
        create_once(path, lambda draft: draft.write_text(secrets.token_hex(32)))
    if secret := path.read_text(errors="replace").strip().strip("\0"):
        return secret
    raise StartupError(
        f"The secret key in {path} is empty. Delete the file to have a new one made. "
        "No game is lost, but each phone must open its link again."
    )


def _public_url(url: str) -> str | None:
    if url and (urlsplit(url).scheme not in ("http", "https") or not urlsplit(url).netloc):
        raise StartupError("SCOREKEEPER_PUBLIC_URL must start with http:// or https://.")
    return url.rstrip("/") or None


def _number(name: str, text: str) -> int:
    if not text.isdecimal():
        raise StartupError(f"SCOREKEEPER_{name} must be a whole number, not {text!r}.")
    return int(text)


def _switch(name: str, text: str) -> bool:
    if text.lower() not in ("true", "false", "1", "0"):
        raise StartupError(f"SCOREKEEPER_{name} must be true or false, not {text!r}.")
    return text.lower() in ("true", "1")
