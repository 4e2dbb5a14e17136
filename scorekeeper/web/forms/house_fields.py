"""The lists that the editor of house rules chooses from, and its field for points."""

import re
from functools import cache

from flask_babel import gettext as _
from wtforms import StringField, ValidationError
from wtforms.form import BaseForm

from scorekeeper.language import words
from scorekeeper.language.catalog import current_language
from scorekeeper.rules.cards import SUITS
from scorekeeper.rules.compose import CARDS, COUNTABLE
from scorekeeper.web.forms.fields import ChoiceField

Choices = list[tuple[str, str]]


class PointsField(StringField):
    """Holds text, so that anything typed lives through a move of its round."""

    def pre_validate(self, form: BaseForm) -> None:
        if self.number is None:
            raise ValidationError(
                _("Must be a whole number") if self.data else _("Fill in a number, also if it is 0")
            )

    @property
    def number(self) -> int | None:
        typed = str(self.data).strip().replace("−", "-").replace("–", "-")
        return int(typed) if re.fullmatch(r"-?\d{1,9}", typed) else None


class CountsField(ChoiceField):
    """Also takes Fan Tan's two counts, which the list does not offer."""

    def pre_validate(self, form: BaseForm) -> None:
        if self.data not in COUNTABLE:
            raise ValidationError(_("Choose what to count"))


def trump_choices() -> Choices:
    suits = [(suit, words.capitalised(words.suit_name(suit))) for suit in SUITS]
    return [("", _("No trumps")), *suits]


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
        words.capitalised(_("tricks")): named(["tricks", "first_trick", "last_trick"]),
        _("A suit"): named(list(SUITS)),
        _("A rank"): named(ranks),
        _("A single card"): _cards(language),
    }
