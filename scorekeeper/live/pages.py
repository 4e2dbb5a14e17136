"""The score for a tablet or TV: every table in play, and the cup's or the evening's standings."""

from flask import Blueprint, make_response, render_template, request
from werkzeug.wrappers import Response

from scorekeeper.cups.progress import Draw, Progress, cup_of
from scorekeeper.games.tables import Game
from scorekeeper.groups import gate
from scorekeeper.live.on_board import games_on_board
from scorekeeper.stats.tonight import tonight
from scorekeeper.web.links import join_link

blueprint = Blueprint("board", __name__, url_prefix="/groups/<group_id>/board")


@blueprint.get("")
def show(group_id: str) -> str:
    return _render("live/board.html", group_id)


@blueprint.get("/score")
def score(group_id: str) -> Response:
    response = make_response(_render("live/news.html", group_id))
    response.add_etag()
    return response.make_conditional(request)


def _render(template: str, group_id: str) -> str:
    games = games_on_board(group_id)
    link = join_link(gate.current().group.viewer_key)
    progress = cup_of(*(game.id for game in games))
    # A cup that is deleted at this very moment is found, but has no draws.
    if progress and (draw := progress.in_play):
        tables = _with_cup(progress, draw, games)
        return render_template(
            template, tables=tables, progress=progress, draw=draw, viewer_link=link
        )
    return render_template(
        template,
        tables=[(None, game) for game in games],
        evening=tonight(group_id),
        viewer_link=link,
    )


def _with_cup(progress: Progress, draw: Draw, games: list[Game]) -> list[tuple[int | None, Game]]:
    """The draw's tables by their numbers, then whatever else is being played."""
    numbers = {table.game_id: table.number for table in progress.tables}
    others = (game for game in games if not (game in draw.games or game.finished or game.empty))
    return [(numbers.get(game.id), game) for game in (*draw.games, *others)]
