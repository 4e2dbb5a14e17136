"""The pocket edition: the same shell and scripts, as static files that need no server."""

import json
from pathlib import Path

from flask import Flask, render_template
from flask_babel import force_locale

from scorekeeper.base.languages import LANGUAGES
from scorekeeper.config import RESOURCES
from scorekeeper.offline import kit
from scorekeeper.web import assets, language_choice, templating


def write_pocket_edition(folder: Path) -> None:
    for name, content in _files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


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
        files |= {assets.asset(name): assets.content_of(name) for name in kit.kept_files()}
        with force_locale("nb"):
            files["manifest.webmanifest"] = json.dumps(kit.manifest("./")).encode()
    files["index.html"] = files["nb.html"]
    return files | {"worker.js": kit.worker_script("pocket", ["./", *files])}
