"""The editor of house rules. The whole draft is in the form, so nothing is stored until Save."""

from collections.abc import Iterator
from typing import Any, get_args

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from wtforms import (
    BooleanField,
    Field,
    FieldList,
    Form,
    FormField,
    HiddenField,
    StringField,
    ValidationError,
)

from scorekeeper.base.names import clean_name
from scorekeeper.base.refusals import Refusal
from scorekeeper.house_rules.fields import (
    CountsField,
    NoteField,
    NumberField,
    card_choices,
    counts_choices,
    opening_rank_choices,
    opening_suit_choices,
    starter_choices,
    trump_choices,
    wins_choices,
)
from scorekeeper.language import briefing, words
from scorekeeper.language.reasons import reason
from scorekeeper.rules import Counter, Round, Rules, RulesError
from scorekeeper.rules.cards import RANKS, SEVEN
from scorekeeper.rules.compose import CARDS, COUNTABLE, compose_round, counter_of, with_keys
from scorekeeper.rules.errors import CounterCount, NotInRange, SharedCard
from scorekeeper.rules.model import MAX_PLAYERS, OpeningSeven, Trump
from scorekeeper.rules.validation import (
    CARDS_TO_TAKE_OUT,
    MAX_COUNTERS,
    MAX_POINTS,
    MAX_ROUNDS,
    faults,
    pointless_choices,
)
from scorekeeper.web.fields import ChoiceField, RowsForm, add_error, show_refusal


def _is_a_name(_form: Form, field: Field) -> None:
    try:
        clean_name(field.data or "")
    except Refusal as refusal:
        raise ValidationError(refusal.detail) from None


def has_errors(part: Form | Field) -> bool:
    """Looks at every field, as a list's own `errors` miss those that were added afterwards."""
    if isinstance(part, FormField):
        return has_errors(part.form)
    if isinstance(part, Form):
        return bool(part.form_errors) or any(map(has_errors, part))
    if isinstance(part, FieldList):
        return any(map(has_errors, part))
    return bool(part.errors)


def _message(error: RulesError) -> str:
    return words.capitalised(reason(error) or str(error))


def _ticks(form: Form) -> dict[str, Any]:
    """Each is named after its field in the rules."""
    return {field.short_name: field.data for field in form if isinstance(field, BooleanField)}


class CounterForm(Form):
    counts = CountsField(_l("What counts"), choices=counts_choices)
    points = NumberField(_l("Points each"))
    places = FieldList(NumberField(), max_entries=MAX_PLAYERS)
    total = NumberField(_l("What they must add up to, if anything"))

    def validate_points(self, field: NumberField) -> None:
        if field.is_empty and self.counts.data not in ("place", "free"):
            raise ValidationError(_("Fill in a number, also if it is 0"))

    def validate_places(self, _places: Field) -> None:
        """An empty place before a filled one would move the later prices up."""
        filled = [number for number, field in enumerate(self.places, 1) if not field.is_empty]
        for field in self.places.entries[: max(filled, default=1)]:
            if field.is_empty:
                add_error(field, _("Fill in a number, also if it is 0"))
            elif abs(field.number or 0) > MAX_POINTS:
                add_error(field, _message(NotInRange("", -MAX_POINTS, MAX_POINTS)))

    @property
    def by_place(self) -> list[int]:
        """Up to the first that is empty or cannot be read."""
        prices = []
        for field in self.places:
            if field.number is None:
                break
            prices.append(field.number)
        return prices

    @property
    def is_priced(self) -> bool:
        if self.counts.data == "place":
            return bool(self.by_place)
        return self.counts.data == "free" or self.points.number is not None

    @property
    def counter(self) -> Counter | None:
        """None until something is chosen. Points that cannot be read count as 0."""
        match counts := self.counts.data:
            case "free":
                return counter_of(counts, total=self.total.number)
            case "place":
                return counter_of(counts, self.by_place)
        return counter_of(counts, self.points.number or 0) if counts in COUNTABLE else None


class SharedCardForm(CounterForm):
    @property
    def question(self) -> str:
        return _message(SharedCard("", CARDS[self.counts.data]))


class RoundForm(Form):
    name = StringField(_l("Name of the round"), default="")
    counters = FieldList(FormField(CounterForm), max_entries=MAX_COUNTERS + 1)
    shared = FieldList(FormField(SharedCardForm), max_entries=MAX_COUNTERS**2)
    trump = ChoiceField(_l("Trumps"), choices=trump_choices, default="")
    all_free = BooleanField(_l("Whoever takes them all scores 0"))
    all_to_others = BooleanField(_l("… and each of the others gets the points"))
    ace_low = BooleanField(_l("Ace is low"))
    note = NoteField(_l("Anything else about the round"))
    open = HiddenField()

    def validate_name(self, field: Field) -> None:
        if self.own_name:
            _is_a_name(self, field)

    @property
    def is_open(self) -> bool:
        """A folded round would hide what is wrong in it."""
        return bool(self.open.data or self.crowding or has_errors(self))

    @property
    def own_name(self) -> str | None:
        return (self.name.data or "").strip() or None

    @property
    def chosen(self) -> list[CounterForm]:
        """Shared cards first, as the pad should ask for them before the rest."""
        return [row.form for row in (*self.shared, *self.counters) if row.form.counter]

    @property
    def crowding(self) -> str | None:
        """Said as soon as it is so, in place of asking for prices that could not be kept."""
        too_many = len(self.chosen) > MAX_COUNTERS
        return _message(CounterCount("", MAX_COUNTERS)) if too_many else None

    @property
    def prices(self) -> str:
        """Those that are filled in."""
        priced = (row.counter for row in self.chosen if row.is_priced)
        return briefing.prices(Round("", tuple(filter(None, priced))))

    @property
    def round(self) -> Round:
        return compose_round(
            (row.counter for row in self.chosen if row.counter),
            name=self.own_name,
            trump=self.trump.data if self.trump.data in get_args(Trump) else None,
            note=self.note.line,
            **_ticks(self),
        )


class HouseRulesForm(RowsForm):
    name = StringField(_l("Name of the house rules"), [_is_a_name])
    preset = HiddenField()
    revision = HiddenField()
    rounds = FieldList(FormField(RoundForm), max_entries=MAX_ROUNDS + 1)
    wins = ChoiceField(_l("Who wins"), choices=wins_choices, default="lowest")
    dealer_chooses = BooleanField(_l("The dealer chooses which round to play"))
    each_deals_all = BooleanField(_l("Each player deals every round once"))
    dealer_leads = BooleanField(_l("The dealer leads"))
    counter_clockwise = BooleanField(_l("Deal and play go counter-clockwise"))
    note = NoteField(_l("Anything else about the game"))
    opening_rank = ChoiceField(
        _l("Fan Tan opens with"), choices=opening_rank_choices, default=str(SEVEN)
    )
    opening_seven = ChoiceField(_l("The first card’s suit"), choices=opening_suit_choices)
    fantan_starter = ChoiceField(_l("First turn in Fan Tan"), choices=starter_choices)
    fantan_extra_turn = BooleanField(_l("An ace or a king gives another turn"))
    fantan_ace_high = BooleanField(_l("The ace is laid after the king"))
    must_beat = BooleanField(_l("You must beat the card before if you can"))
    taken_out = FieldList(
        ChoiceField(choices=card_choices, default=""),
        min_entries=CARDS_TO_TAKE_OUT,
        max_entries=CARDS_TO_TAKE_OUT + 1,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.round_errors: list[str] = []

    @property
    def rules(self) -> Rules:
        """As far as they are made."""
        ranks: dict[str, Any] = {"chosen": "chosen"} | {str(rank): rank for rank in RANKS}
        suit = self.opening_seven.data
        made = Rules(
            self.preset.data or "",
            tuple(row.form.round for row in self.rounds),
            suit if suit in get_args(OpeningSeven) else "any",
            self.fantan_starter.data,
            taken_out=tuple(CARDS[field.data] for field in self.taken_out if field.data in CARDS),
            name=self.name.data,
            wins=self.wins.data,
            note=self.note.line,
            opening_rank=ranks.get(self.opening_rank.data, SEVEN),
            **_ticks(self),
        )
        return with_keys(made)

    def finished(self) -> Rules | None:
        """The rules, or None with every reason beside its field."""
        self.validate()
        rules = self.rules
        found = [*faults(rules), *pointless_choices(rules)]
        fields = dict(self._fields_by_path())
        for fault in found:
            self._show_fault(fault, fields.get(fault.field))
        return None if found or has_errors(self) else rules

    def show(self, refusal: Refusal) -> None:
        if refusal.field == "rounds":
            self.round_errors.append(refusal.detail)
        else:
            show_refusal(self, refusal if refusal.field == "name" else Refusal(refusal.detail))

    def _show_fault(self, fault: RulesError, place: Field | RoundForm | None) -> None:
        message = _message(fault)
        if isinstance(place, Field):
            if not place.errors:
                add_error(place, message)
        elif place is None:
            self.show(Refusal(message, field=fault.field))
        elif not has_errors(place) and not place.crowding:
            place.form_errors.append(message)

    def _fields_by_path(self) -> Iterator[tuple[str, Field | RoundForm]]:
        yield "fantan_starter", self.fantan_starter
        cards = [field for field in self.taken_out if field.data in CARDS]
        yield from ((f"taken_out.{index}", field) for index, field in enumerate(cards))
        yield "taken_out", next((f for f in self.taken_out if f not in cards), self.taken_out[-1])
        for index, row in enumerate(self.rounds):
            yield f"rounds.{index}.counters", row.form
            yield f"rounds.{index}.all_free", row.form.all_free
            for at, chosen in enumerate(row.form.chosen):
                path = f"rounds.{index}.counters.{at}"
                is_by_place = chosen.counts.data == "place"
                yield f"{path}.points", row.form if is_by_place else chosen.points
                yield f"{path}.total", chosen.total
                is_shared = isinstance(chosen, SharedCardForm)
                yield f"{path}.counts", chosen.points if is_shared else chosen.counts
