"""What an import did, or would do."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from flask_babel import gettext as _

from scorekeeper.exchange.book import Finding, LeftOut, Notice, Question
from scorekeeper.exchange.old_games import OldGame
from scorekeeper.exchange.tables import Import
from scorekeeper.language import words
from scorekeeper.rules import Rules

MAX_WARNINGS = 1_000


class Card(NamedTuple):
    """As little of a game as the preview needs, since it shows them all."""

    when: str
    rules: Rules
    names: Sequence[str]
    totals: Sequence[int]
    remark: str
    doubts: Sequence[str] = ()

    @classmethod
    def of(cls, old: OldGame, names: Sequence[str], doubts: Sequence[str] = ()) -> "Card":
        remarks = [
            _("Deleted") if old.deleted else "",
            "" if old.sheet.finished else _("Not finished"),
            old.state["place"],
            old.state["note"],
        ]
        when = words.day(old.played_on, old.date_precision)
        remark = " · ".join(filter(None, remarks))
        return cls(when, old.rules, names, old.sheet.totals, remark, doubts)


class Versions(NamedTuple):
    here: Card
    in_file: Card | None
    """None for a game that a corrected book no longer has."""


@dataclass
class Report:
    added: int = 0
    skipped: int = 0
    undated: int = 0
    names: dict[str, None] = field(default_factory=dict)
    """Of the players in the file's games, in order."""
    years: set[int] = field(default_factory=set)
    games: list[Card] = field(default_factory=list)
    updated: list[Versions] = field(default_factory=list)
    removed: list[Card] = field(default_factory=list)
    new_players: Sequence[str] = ()
    house_rules: list[Rules] = field(default_factory=list)
    cups: Sequence[str] = ()
    trips: Sequence[str] = ()
    alike_imports: list[Import] = field(default_factory=list)
    """Earlier ones that the person may have meant to replace."""
    questions: list[Question] = field(default_factory=list)
    versions: dict[str, Versions] = field(default_factory=dict)
    """For each question that is about a game that is here, by its field."""
    left_out: list[LeftOut] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)
    more_warnings: int = 0
    _reported: set[str] = field(default_factory=set)

    @property
    def changes_anything(self) -> bool:
        games = (self.added, self.updated, self.removed)
        return any((*games, self.new_players, self.house_rules, self.cups, self.trips))

    def note(self, finding: Finding) -> bool:
        """Returns whether it is news."""
        if isinstance(finding, Question):
            self.questions.append(finding)
            return True
        if isinstance(finding, LeftOut) or finding.once:
            if finding.detail in self._reported:
                return False
            self._reported.add(finding.detail)
        if isinstance(finding, LeftOut):
            if len(self.left_out) < MAX_WARNINGS:
                self.left_out.append(finding)
        elif len(self.warnings) < MAX_WARNINGS:
            self.warnings.append(finding)
        else:
            self.more_warnings += 1
        return True
