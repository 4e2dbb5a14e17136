"""The pocket edition: the same shell and scripts, as static files that need no server."""

import json
from pathlib import Path

from flask import Flask, render_template
from flask_babel import force_locale

from scorekeeper.base.languages import LANGUAGES
from scorekeeper.config import RESOURCES, StartupError
from scorekeeper.offline import installation
from scorekeeper.web import assets, language_choice, templating


def write_pocket_edition(folder: Path) -> None:
    files = _files()
    try:
        in_the_way = [folder / name for name in files if (folder / name).exists()]
        if in_the_way and not _holds_a_pocket_edition(folder):
            raise StartupError(f"{in_the_way[0]} is in the way. Choose an empty folder.")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise StartupError(f"Cannot write to {folder} ({error.strerror}).") from error


def _holds_a_pocket_edition(folder: Path) -> bool:
    worker = folder / "worker.js"
    return worker.is_file() and worker.read_bytes().startswith(installation.WORKER_START.encode())


def _files() -> dict[str, bytes]:
    app = Flask(__name__, template_folder=RESOURCES / "templates", static_folder=None)
    language_choice.init_app(app)
    templating.init_app(app)
    files = {}
    # With a dot for a root, every address is relative, and works under any path.
    with app.test_request_context(environ_overrides={"SCRIPT_NAME": "."}):
        for language in LANGUAGES:
            with force_locale(language):
                files[f"{language}.html"] = render_template(
                    "offline/shell.html", pocket=True
                ).encode()
        files |= {assets.asset(name): assets.content_of(name) for name in installation.kept_files()}
        with force_locale("nb"):
            files["manifest.webmanifest"] = json.dumps(installation.manifest("./")).encode()
    files["index.html"] = files["nb.html"]
    return files | {"worker.js": installation.worker_script("pocket", ["./", *files])}
