"""What is stored about a trip. Its games and its winner follow from the days."""

from datetime import date

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.base.database import Model
from scorekeeper.stats.periods import Period


class Trip(Model):
    __tablename__ = "trips"

    id: Mapped[str] = mapped_column(primary_key=True)
    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    first_day: Mapped[date]
    last_day: Mapped[date]

    @property
    def period(self) -> Period:
        return Period(self.first_day, self.last_day)
