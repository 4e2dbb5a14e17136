"""What is stored about games. Any change here needs a migration."""

import json
from datetime import date, datetime
from typing import Any, cast

from sqlalchemy import JSON, Dialect, ForeignKey, Index, Text, TypeDecorator, false
from sqlalchemy.orm import Mapped, mapped_column, relationship
from typing_extensions import TypedDict

from scorekeeper.base.database import Model, now
from scorekeeper.games.cup_tables import CupTable
from scorekeeper.games.outcome import outcome_text
from scorekeeper.groups.people import Person, at_one_table
from scorekeeper.groups.tables import Player
from scorekeeper.house_rules.tables import Ruleset
from scorekeeper.rules import Rules
from scorekeeper.rules.marks import passes_marked
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.state import DatePrecision, GameState, Patch, dealings, is_empty, is_finished


class JsonText(TypeDecorator[Any]):
    """JSON kept as text, so that SQL's `replace` can exchange an id in thousands of games."""

    impl, cache_ok = Text, True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return json.dumps(value, separators=(",", ":"))

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return json.loads(value)


class Tally(TypedDict):
    round: str
    passes: dict[str, int]


class Seat(Model):
    """Follows from a game's state, for queries."""

    __tablename__ = "seats"

    game_id: Mapped[str] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )
    position: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)

    player: Mapped[Player] = relationship(lazy="joined")


class Game(Model):
    __tablename__ = "games"
    __table_args__ = (
        Index(None, "group_id", "deleted", "played_on", "created_at", "id"),
        Index(None, "group_id", "finished", "given_up", "deleted", "played_at"),
    )

    id: Mapped[str] = mapped_column(primary_key=True)
    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"))
    ruleset_id: Mapped[str] = mapped_column(ForeignKey("rulesets.id"), index=True)
    # One value, so that a save is one read and one write, and can never be half done.
    state_but_rules: Mapped[dict[str, Any]] = mapped_column(JsonText)
    # The ids of the latest commands from phones, so that one sent again does nothing.
    delivered: Mapped[list[str]] = mapped_column(JSON, default=list)

    # Rises with every change, so that a phone can tell which of two copies is newer.
    version: Mapped[int] = mapped_column(default=1)
    # For the routes that go by seat: each round's revision, and the last from new seats or rules.
    revisions: Mapped[dict[str, int]] = mapped_column(JSON)
    layout: Mapped[int] = mapped_column(default=0)
    # Fixed in advance, so that two phones that tap Rematch start the same game.
    rematch_id: Mapped[str] = mapped_column(index=True)
    rematch_started: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=now)
    # When it began by the clock of the phone that started it, which may be in another zone.
    clock: Mapped[datetime | None]
    changed_at: Mapped[datetime] = mapped_column(default=now)
    # Its last change while in play, which a correction afterwards is not.
    played_at: Mapped[datetime] = mapped_column(default=now)

    # For queries. Only `set_state` writes them.
    played_on: Mapped[date]
    date_precision: Mapped[DatePrecision] = mapped_column(Text)
    given_up: Mapped[bool]
    deleted: Mapped[bool]
    finished: Mapped[bool]
    empty: Mapped[bool]
    outcome: Mapped[str | None]
    # Finished, and not `Sheet.is_regular`.
    irregular: Mapped[bool] = mapped_column(server_default=false())

    ruleset: Mapped[Ruleset] = relationship(lazy="joined")
    cup_table: Mapped[CupTable | None] = relationship(lazy="joined", viewonly=True)
    seats: Mapped[list[Seat]] = relationship(
        lazy="selectin", order_by=Seat.position, cascade="all, delete-orphan", passive_deletes=True
    )

    # A write to a copy that is out of date fails, so one version can never mean two states.
    __mapper_args__ = {"version_id_col": version, "version_id_generator": False}  # noqa: RUF012

    @property
    def state(self) -> GameState:
        return whole_state(self.state_but_rules, self.ruleset)

    @property
    def rules(self) -> Rules:
        return self.ruleset.rules

    @property
    def sheet(self) -> Sheet:
        """Worked out on each use."""
        return Sheet(self.state)

    @property
    def players(self) -> list[Player]:
        return [seat.player for seat in self.seats]

    @property
    def people(self) -> list[Person]:
        return at_one_table(self.players)

    @property
    def player_ids(self) -> list[str]:
        return [seat.player.id for seat in self.seats]

    @property
    def names(self) -> list[str]:
        return [seat.player.name for seat in self.seats]

    @property
    def note(self) -> str:
        return self.state["note"]

    @property
    def place(self) -> str:
        return self.state["place"]

    @property
    def tally(self) -> Tally | None:
        """Fan Tan's passes so far. They score nothing until the round is saved."""
        state = self.state
        for round_id in state["order"]:
            if "marks" in (round_ := state["rounds"][round_id]):
                marked, players = passes_marked(round_), dict(dealings(state))[round_id].players
                return {"round": round_id, "passes": {each: marked[each] for each in players}}
        return None

    @property
    def is_over(self) -> bool:
        return self.finished or self.given_up or self.deleted

    def set_state(self, state: GameState) -> None:
        """The seats and the ruleset are the caller's to keep in step."""
        self.state_but_rules = {name: value for name, value in state.items() if name != "rules"}
        self.played_on = date.fromisoformat(state["played_on"])
        self.date_precision = state["date_precision"]
        self.given_up, self.deleted = state["given_up"], state["deleted"]
        self.finished, self.empty = is_finished(state), is_empty(state)
        sheet = Sheet(state) if self.finished else None
        self.outcome = outcome_text(sheet) if sheet else None
        self.irregular = sheet is not None and not sheet.is_regular


def whole_state(state_but_rules: dict[str, Any], ruleset: Ruleset) -> GameState:
    return cast(GameState, state_but_rules | {"rules": ruleset.as_dict})


class Change(Model):
    """A line in a game's log: the fields that changed, as they were and as they became."""

    __tablename__ = "changes"

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), index=True)
    at: Mapped[datetime] = mapped_column(default=now)
    before: Mapped[Patch] = mapped_column(JSON)
    after: Mapped[Patch] = mapped_column(JSON)
    is_undo: Mapped[bool] = mapped_column(default=False)
