import json
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.base.database import Model, now
from scorekeeper.rules import Rules
from scorekeeper.rules.codec import rules_from_json


class HouseRules(Model):
    __tablename__ = "house_rules"
    __table_args__ = (UniqueConstraint("group_id", "name_key"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"))
    name: Mapped[str]
    name_key: Mapped[str]
    definition: Mapped[str]
    # Rises with every edit, so that one phone cannot overwrite another's unseen.
    revision: Mapped[int] = mapped_column(default=1)

    @property
    def rules(self) -> Rules:
        return rules_from_json(self.definition)

    @property
    def edition(self) -> str:
        """Names this very content. A revision would not, once a backup has been restored."""
        return sha256(self.definition.encode()).hexdigest()[:12]


class Ruleset(Model):
    """The copy of the rules that games are played under. Its definition never changes."""

    __tablename__ = "rulesets"

    id: Mapped[str] = mapped_column(primary_key=True)
    group_id: Mapped[str] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"), index=True)
    definition: Mapped[str]
    used_at: Mapped[datetime] = mapped_column(default=now)

    @property
    def rules(self) -> Rules:
        return rules_from_json(self.definition)

    @property
    def as_dict(self) -> dict[str, Any]:
        """The rules as a game's state has them."""
        return _parsed(self.definition)


_parsed: Callable[[str], dict[str, Any]] = lru_cache(maxsize=256)(json.loads)
