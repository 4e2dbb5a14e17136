"""The editor's own kinds of field, and what its lists offer."""

import re
from functools import cache
from typing import Any

from flask_babel import gettext as _
from wtforms import StringField, TextAreaField, ValidationError
from wtforms.form import BaseForm

from scorekeeper.base.languages import current_language
from scorekeeper.language import words
from scorekeeper.rules.cards import RANKS, SUITS
from scorekeeper.rules.compose import CARDS, COUNTABLE
from scorekeeper.rules.model import ONE_TRICK
from scorekeeper.rules.validation import MAX_NOTE_LENGTH, is_line
from scorekeeper.web.fields import ChoiceField

Choices = list[tuple[str, str]]


class NumberField(StringField):
    """A whole number, or empty. It holds text, so that a typo lives through a move of its round."""

    def process_data(self, value: Any) -> None:
        self.data = "" if value is None else str(value)

    def pre_validate(self, form: BaseForm) -> None:
        if self.number is None and not self.is_empty:
            raise ValidationError(_("Must be a whole number"))

    @property
    def is_empty(self) -> bool:
        return not (self.data or "").strip()

    @property
    def number(self) -> int | None:
        typed = re.sub("[−–]", "-", self.data or "").strip()
        return int(typed) if re.fullmatch(r"[-+]?\d{1,9}", typed) else None


class NoteField(TextAreaField):
    def pre_validate(self, form: BaseForm) -> None:
        if not is_line(self.line, MAX_NOTE_LENGTH):
            said = _("must be one line of at most %(most)s characters", most=MAX_NOTE_LENGTH)
            raise ValidationError(words.capitalised(said))

    @property
    def line(self) -> str | None:
        return " ".join((self.data or "").split()) or None


class CountsField(ChoiceField):
    """Also takes what is counted outside tricks, which the list does not offer."""

    def pre_validate(self, form: BaseForm) -> None:
        if self.data not in COUNTABLE:
            raise ValidationError(_("Choose what to count"))


def trump_choices() -> Choices:
    return [("", _("No trumps")), ("chosen", _("The dealer chooses")), *suit_choices()]


def wins_choices() -> Choices:
    return [("lowest", _("The fewest points")), ("highest", _("The most points"))]


def opening_rank_choices() -> Choices:
    ranks = [(str(rank), words.capitalised(words.rank_name(rank))) for rank in RANKS]
    return [*ranks, ("chosen", _("The dealer chooses"))]


def opening_suit_choices() -> Choices:
    return [*suit_choices(), ("any", _("Any suit"))]


def starter_choices() -> Choices:
    return [("left_of_dealer", _("Whoever leads")), ("holder", _("Whoever holds that card"))]


def suit_choices() -> Choices:
    return [(suit, words.capitalised(words.suit_name(suit))) for suit in SUITS]


def card_choices() -> Choices:
    return [("", _("Choose…")), *_cards(current_language())]


def counts_choices() -> dict[str, Choices]:
    return _countables(current_language())


@cache
def _cards(_language: str) -> Choices:
    return [
        (key, words.capitalised(words.bare(words.card_name(card)))) for key, card in CARDS.items()
    ]


@cache
def _countables(language: str) -> dict[str, Choices]:
    def named(keys: list[str]) -> Choices:
        return [(key, words.capitalised(words.bare(words.things(COUNTABLE[key])))) for key in keys]

    ranks = [key for key, counter in COUNTABLE.items() if counter.rank and not counter.suit]
    return {
        "": [("", _("Choose…"))],
        words.capitalised(_("tricks")): named(["tricks", *ONE_TRICK]),
        _("A suit"): named(list(SUITS)),
        _("A rank"): named(ranks),
        _("A single card"): _cards(language),
    }
