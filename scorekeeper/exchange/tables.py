"""What is stored about imports. Any change here needs a migration."""

from datetime import datetime
from typing import NotRequired, TypedDict

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.base.database import Model, now


class ChangedGame(TypedDict):
    """A game that was here, and that an import changed or deleted."""

    game: str
    log_length: int
    """Just before. The import wrote the next line of the log."""
    is_removed: bool
    delivered: list[str]
    """The ids of a phone's commands that came with the change."""
    imported_as: NotRequired[tuple[str, int]]
    """The `origin` and `log_length` that an earlier import had given it."""


class Brought(TypedDict, total=False):
    """What an import did besides adding games. Each list of texts holds ids."""

    players: list[str]
    retired: list[str]
    reinstated: list[str]
    """Players that an earlier edition had retired, and that it has games for."""
    house_rules: list[str]
    cups: list[str]
    cup_games: list[str]
    entrants: dict[str, list[str]]
    """Those that it added to each cup that was here."""
    trips: dict[str, list[str]]
    """Each one's name and days, to tell whether it has been changed since."""
    changed: list[ChangedGame]
    replaces: str


class Import(Model):
    """A file that was taken in, and can be taken out again."""

    __tablename__ = "imports"

    id: Mapped[str] = mapped_column(primary_key=True)
    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"), index=True)
    file_name: Mapped[str]
    games: Mapped[int]
    brought: Mapped[Brought] = mapped_column(JSON)
    at: Mapped[datetime] = mapped_column(default=now)

    @property
    def removed(self) -> int:
        return sum(each["is_removed"] for each in self.brought.get("changed", ()))

    @property
    def updated(self) -> int:
        return len(self.brought.get("changed", ())) - self.removed


class ImportedGame(Model):
    __tablename__ = "imported_games"

    game_id: Mapped[str] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )
    import_id: Mapped[str] = mapped_column(ForeignKey("imports.id", ondelete="CASCADE"), index=True)
    # What the file knew the game by, so that it is recognised also after being corrected here.
    origin: Mapped[str]
    # How many lines its log had when it was as in the file. Any later ones were written here.
    log_length: Mapped[int] = mapped_column(server_default="0")
