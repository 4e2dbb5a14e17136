"""The score for a tablet or TV, following whichever game the group is playing."""

from flask import Blueprint, make_response, render_template, request
from werkzeug.wrappers import Response

from scorekeeper.store import games, listing
from scorekeeper.web import access
from scorekeeper.web.links import join_link

blueprint = Blueprint("board", __name__, url_prefix="/groups/<group_id>/board")


@blueprint.get("")
def show(group_id: str) -> str:
    return _render("board/show.html", group_id)


@blueprint.get("/score")
def score(group_id: str) -> Response:
    response = make_response(_render("board/score.html", group_id))
    response.add_etag()
    return response.make_conditional(request)


def _render(template: str, group_id: str) -> str:
    game_id = listing.current_game_id(group_id)
    return render_template(
        template,
        game=games.find_game(game_id) if game_id else None,
        viewer_link=join_link(access.current().group.viewer_key),
    )
