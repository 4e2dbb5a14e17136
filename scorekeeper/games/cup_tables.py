"""What is stored about cups. Standings and champions follow from the games.

It is here, and not in cups/, so that a game is read together with its table in one query.
"""

from datetime import datetime
from typing import TYPE_CHECKING

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from scorekeeper.base.database import Model, now
from scorekeeper.house_rules.tables import Ruleset

if TYPE_CHECKING:
    from scorekeeper.games.tables import Game


class Cup(Model):
    __tablename__ = "cups"

    id: Mapped[str] = mapped_column(primary_key=True)
    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    ruleset_id: Mapped[str | None] = mapped_column(ForeignKey("rulesets.id"))
    # Everyone who has been entered. An id may be that of a player who is merged since.
    entrants: Mapped[list[str]] = mapped_column(JSON)
    created_at: Mapped[datetime] = mapped_column(default=now)
    closed: Mapped[bool] = mapped_column(default=False)
    # For a cup from before the app, which is closed and has neither rules nor games.
    stated_champion: Mapped[str | None]

    ruleset: Mapped[Ruleset | None] = relationship()


class CupTable(Model):
    __tablename__ = "cup_tables"

    game_id: Mapped[str] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )
    cup_id: Mapped[str] = mapped_column(ForeignKey("cups.id", ondelete="CASCADE"), index=True)
    # Never used again, also when that draw is taken back.
    draw: Mapped[int]
    number: Mapped[int]
    is_final: Mapped[bool]

    game: Mapped["Game"] = relationship()
    cup: Mapped[Cup] = relationship()
