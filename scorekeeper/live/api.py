"""Server-sent events for a game, and for a whole group."""

from flask import Blueprint, Response, current_app, request
from flask_babel import gettext as _

from scorekeeper.base.refusals import Busy
from scorekeeper.games import actions as games
from scorekeeper.groups import gate, guests
from scorekeeper.groups.actions import group_opened_by
from scorekeeper.live.streams import Watcher, game_text, hub_of
from scorekeeper.web import bridge
from scorekeeper.web.described import Described

blueprint = Blueprint("api_events", __name__, url_prefix="/api")


@blueprint.get("/games/<game_id>/events")
@Described(["text/event-stream"])
def of_game(game_id: str) -> Response:
    """The game, at once and after each change."""
    return _stream(game_id.lower())


@blueprint.get("/groups/<group_id>/events")
@Described(["text/event-stream"])
def of_group(group_id: str) -> Response:
    """`{}`, at once and when any of the group's games changes."""
    return _stream(None)


def _stream(game_id: str | None) -> Response:
    visitor, hub = gate.current(), hub_of(current_app)
    # A page's script cannot see a comment, and a program expects no event but the game.
    is_program = request.authorization and request.authorization.type == "bearer"
    heartbeat = b":\n\n" if is_program else b"event: pulse\ndata\n\n"
    watcher = Watcher(hub, visitor.group.id, visitor.key, game_id, request.script_root, heartbeat)
    if not hub.admit(watcher):
        raise Busy(_("Too many are watching live. Ask for the game now and then instead"))
    try:
        # Read after being admitted, so that no save or renewed link can slip in between.
        if not (group_opened_by(visitor.key) or guests.find_tables([visitor.key])):
            raise gate.no_key()
        if game_id:
            game = games.get_game(game_id)
            watcher.send_game(game.version, game_text(game))
        else:
            watcher.send_group_changed()
    except BaseException:
        watcher.end()
        raise
    response = Response(iter(()), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
    if not bridge.hand_over(watcher):
        response.response = iter(watcher)
        response.call_on_close(watcher.end)
    return response
