from datetime import date
from typing import Annotated

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from pydantic import Field
from typing_extensions import TypedDict

from scorekeeper.base.refusals import Refusal
from scorekeeper.rules import PRESETS
from scorekeeper.rules.model import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.stats.history import history_of
from scorekeeper.stats.periods import Period
from scorekeeper.stats.standings import Standing, standings
from scorekeeper.web.described import Described

blueprint = Blueprint("api_stats", __name__, url_prefix="/api")

_FILTERS = {
    "rules": list(PRESETS),
    "players": [str(size) for size in range(MIN_PLAYERS, MAX_PLAYERS + 1)],
}


# Not as a class, since `from` is a word of Python's.
Filters = TypedDict(
    "Filters",
    {
        "rules": Annotated[str, Field(json_schema_extra={"enum": list(PRESETS)})],
        "players": Annotated[int, Field(ge=MIN_PLAYERS, le=MAX_PLAYERS)],
        "from": date,
        "to": date,
    },
    total=False,
)


class StandingJson(TypedDict):
    id: str
    name: str
    games: int
    wins: int
    average_total: float | None
    best_total: int | None
    rating: int
    provisional: bool


class Stats(TypedDict):
    games: int
    players: list[StandingJson]


@blueprint.get("/groups/<group_id>/stats")
@Described(Stats, query=Filters)
def show(group_id: str) -> ResponseReturnValue:
    """Each player's figures over the finished games."""
    for name, value in request.args.items(multi=True):
        if name in _FILTERS and value not in _FILTERS[name]:
            detail = _("not known. Use one of: %(names)s", names=", ".join(_FILTERS[name]))
            raise Refusal(detail, field=name)
    period = Period(_asked_day("from") or date.min, _asked_day("to") or date.max)
    if period.last_day < period.first_day:
        raise Refusal(_("The last date is before the first"), field="to")
    found = standings(
        history_of(group_id),
        period,
        preset=request.args.get("rules"),
        players=request.args.get("players", type=int),
    )
    return {"games": found.games, "players": [_standing_json(each) for each in found.players]}


def _asked_day(name: str) -> date | None:
    try:
        return date.fromisoformat(request.args[name]) if name in request.args else None
    except ValueError:
        raise Refusal(_("must be a date, such as 2026-12-24"), field=name) from None


def _standing_json(standing: Standing) -> StandingJson:
    return {
        "id": standing.person.id,
        "name": standing.person.name,
        "games": standing.games,
        "wins": standing.wins,
        "average_total": standing.average_total,
        "best_total": standing.best_total,
        "rating": standing.rating,
        "provisional": standing.provisional,
    }
