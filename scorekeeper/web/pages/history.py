"""Past games."""

from flask import Blueprint, render_template, request

from scorekeeper.store import listing
from scorekeeper.store.tables import Game

blueprint = Blueprint("history", __name__)


@blueprint.get("/groups/<group_id>/games")
def show(group_id: str) -> str:
    page = listing.page_of_games(group_id, ~Game.empty, after=request.args.get("after"), size=20)
    return render_template("history/show.html", page=page)
