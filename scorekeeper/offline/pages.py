"""What a phone needs to install the app and to open it with no network."""

from flask import Blueprint, Response, jsonify, render_template, request, url_for
from flask_babel import force_locale

from scorekeeper.base.languages import LANGUAGES, current_language
from scorekeeper.groups import gate
from scorekeeper.offline import installation
from scorekeeper.web import assets

blueprint = Blueprint("offline", __name__)


@blueprint.get("/manifest.webmanifest")
@gate.open_to_all
def manifest() -> Response:
    response = jsonify(installation.manifest(url_for("joining.index")))
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/worker.js")
@gate.open_to_all
def worker() -> Response:
    """At the root, since a service worker only covers addresses below its own."""
    with force_locale(language := _asked_language()):
        urls = [url_for(".shell", language=language), *map(assets.asset, installation.kept_files())]
    return Response(installation.worker_script(language, urls), mimetype="text/javascript")


@blueprint.get("/play")
@gate.open_to_all
def shell() -> str:
    with force_locale(_asked_language()):
        return render_template("offline/shell.html")


def _asked_language() -> str:
    asked = request.args.get("language", "")
    return asked if asked in LANGUAGES else current_language()
