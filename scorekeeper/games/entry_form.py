"""A round's counts as a plain form, for a browser without JavaScript."""

from flask_babel import gettext as _
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField
from wtforms.form import BaseForm
from wtforms.validators import Optional

from scorekeeper.games.tables import Game
from scorekeeper.rules import Counter
from scorekeeper.rules.marks import passes_marked
from scorekeeper.rules.sheet import SheetRow
from scorekeeper.web.fields import ChoiceField, WholeNumberField


class EntryForm(BaseForm):
    """Its fields go by player, so that a form sent after a change of seats still means the same."""

    def __init__(
        self, game: Game, row: SheetRow, posted: "MultiDict[str, str] | None" = None
    ) -> None:
        self.row, self.people, self.seats = row, game.people, sorted(row.playing)
        self.works_out_passes = row.round.is_fantan and not game.rules.fantan_extra_turn
        self._marked = passes_marked(game.state["rounds"][row.id])
        fields = [
            ("replaces", WholeNumberField("replaces", default=game.revisions[row.id])),
            ("unchecked", BooleanField()),
            *(
                (self._name(counter, seat), self._count_field(counter, seat))
                for counter in row.round.counters
                for seat in self.seats
            ),
        ]
        if self.works_out_passes:
            was_uncounted = "uncounted" in (row.entry or {})
            fields.append(("uncounted", BooleanField(_("Nobody counted"), default=was_uncounted)))
            fields.append(("starter", self._starter_field()))
        super().__init__(fields)  # type: ignore[arg-type]
        self.process(posted)

    def fields_of(self, counter: Counter) -> list[WholeNumberField]:
        return [self[self._name(counter, seat)] for seat in self.seats]  # type: ignore[misc]

    def see_revision(self, revision: int) -> None:
        """Makes the form replace that revision when it is sent again."""
        self["replaces"].raw_data = [str(revision)]

    @property
    def counts(self) -> dict[str, list[int | None]]:
        """By seat. Call it once the form is valid."""
        return {
            counter.key: [
                self[self._name(counter, seat)].data if seat in self.seats else None
                for seat in range(len(self.people))
            ]
            for counter in self.row.round.counters
        }

    @property
    def starter(self) -> int | None:
        chosen = self["starter"].data if self.works_out_passes else ""
        return [person.id for person in self.people].index(chosen) if chosen else None

    @property
    def is_uncounted(self) -> bool:
        return self.works_out_passes and self["uncounted"].data

    def _name(self, counter: Counter, seat: int) -> str:
        return f"{counter.key}-{self.people[seat].id}"

    def _count_field(self, counter: Counter, seat: int) -> WholeNumberField:
        person, is_passes = self.people[seat], counter.counts == "passes"
        if self.row.counts:
            shown = self.row.counts[counter.key][seat]
        else:
            shown = self._marked[person.id] if is_passes and self._marked else None
        validators = [Optional()] if is_passes and self.works_out_passes else []
        return WholeNumberField(person.name, validators, default=shown)

    def _starter_field(self) -> ChoiceField:
        choices = [(self.people[each].id, self.people[each].name) for each in self.seats]
        seat = self.row.starter
        if self.row.deal.rules.fantan_starter == "holder":
            choices.insert(0, ("", _("Not sure")))
        elif seat is None:
            seat = self.row.leader
        default = "" if seat is None else self.people[seat].id
        return ChoiceField(_("Who had the first turn?"), choices=choices, default=default)
