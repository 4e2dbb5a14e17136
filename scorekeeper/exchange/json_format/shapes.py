"""The shape of a group's JSON file. What a released version can hold must always be readable."""

from datetime import UTC, date, datetime
from typing import Annotated, Any, Self

from flask_babel import gettext as _
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from scorekeeper.base.refusals import Refusal
from scorekeeper.games.texts import YEARS
from scorekeeper.groups.tables import COLOURS
from scorekeeper.rules.state import GameState, Patch

FORMAT = "scorekeeper"
VERSION = 2


def _day(text: object) -> date:
    day = date.fromisoformat(str(text))
    if day.year not in YEARS or day.isoformat() != text:
        raise ValueError
    return day


def _moment(text: object) -> datetime:
    moment = datetime.fromisoformat(str(text))
    if not moment.tzinfo or not YEARS[0] - 1 <= moment.year <= YEARS[-1]:
        raise ValueError
    return moment.astimezone(UTC).replace(tzinfo=None)


def moment_text(moment: datetime) -> str:
    return f"{moment.isoformat()}Z"


Day = Annotated[date, BeforeValidator(_day)]
Moment = Annotated[datetime, BeforeValidator(_moment)]
Id = Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]
Points = list[Annotated[int, Field(gt=-(10**7), lt=10**7)]]


class Shape(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    @classmethod
    def of(cls, value: object, *path: str) -> Self:
        try:
            return cls.model_validate(value)
        except ValidationError as error:
            raise bad_value(*path, *map(str, error.errors()[0]["loc"])) from error


def bad_value(*path: str) -> Refusal:
    field = ascii(".".join(path)[:80])[1:-1]
    return Refusal(_("%(field)s is missing, unknown or not an allowed value", field=field))


class PlayerShape(Shape):
    id: Id
    name: str
    colour: Annotated[int, Field(ge=0, lt=COLOURS)] | None = None
    retired: bool = False
    short_name: str = ""


class RulesShape(Shape):
    id: Id
    definition: dict[str, Any]


class CountsShape(Shape):
    counts: dict[Id, list[int]]
    starter: int | None
    unchecked: bool


class PointsShape(Shape):
    points: Points


class RoundShape(Shape):
    dealer: int
    revision: Annotated[int, Field(ge=0, lt=10**8)]
    entry: dict[str, Any] | None


class ChangeShape(Shape):
    at: Moment
    before: dict[str, Any]
    after: dict[str, Any]
    is_undo: bool


class PlainShape(Shape):
    """The fields of a game that have the same name in the game and in its log."""

    seats: list[Id]
    rules: Id
    played_on: Day
    stated_totals: Points | None
    note: str
    place: str
    given_up: bool
    deleted: bool


PLAIN_FIELDS = tuple(PlainShape.model_fields)


class GameShape(PlainShape):
    id: Id
    rounds: list[RoundShape]
    created_at: Moment
    changed_at: Moment
    log: list[ChangeShape]
    totals: list[int]
    """For other readers. Here they are worked out anew."""


class StateShape(Shape):
    """A game by id. What an export says of it by seat as well is for other readers."""

    model_config = ConfigDict(extra="ignore")

    id: Id
    state: GameState
    created_at: Moment | None = None
    changed_at: Moment | None = None
    log: list[ChangeShape] = []
    rounds: list[RoundShape] = []
    delivered: Annotated[list[Id], Field(max_length=1_000)] | None = None
    version: int | None = None


class PatchShape(Shape):
    patch: Patch


class TripShape(Shape):
    name: str
    first_day: Annotated[Day, Field(alias="from")]
    last_day: Annotated[Day, Field(alias="to")]
