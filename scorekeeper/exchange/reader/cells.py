"""What one cell says: a score as people write it, another number, a date or a word."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from scorekeeper.exchange.reader.dates import date_in

LEFT = "gikk underveis|gikk|left the game|left"
FAILED_FORMULA = re.compile(r"#[A-ZÆØÅÄÖÜ/0_]+[!?]|#(N/[ABD]|I/T|NV|SAKNAS)|#{3,}|Err:\d+|=.+")
"""An error as a spreadsheet shows it, or a formula that was never worked out."""

_MINUS = str.maketrans(dict.fromkeys("−–—\N{HYPHEN}\N{NON-BREAKING HYPHEN}÷", "-"))
# Never three decimals: 1.000 is a thousand to some.
_WHOLE = re.compile(r"([-+(]?) ?([0-9]{1,7})(?:[.,]0{0,2})?([-)]?)")
_SIGNS = {"": 1, "+": 1, "-": -1, "()": -1}
_ADDED = re.compile(r"([0-9]{1,3}(?: ?\+ ?[0-9]{1,3})+)(?: ?= ?([0-9]+))?")
_DECIMAL = re.compile(r"(-?[0-9]{1,9})(?:[.,]([0-9]{0,17}))? ?%?")
_LIKE_A_NUMBER = re.compile(
    r"(?!.*[^\W\d]{3})\W{0,2}[lIO]?\d[^:]{0,7}|-?\d+[.,]\d+|(?i:ca|cirka|omtrent|about)\.? ?\d+"
)
_DECORATION = re.compile(r"^'|[*!★⭐🏆👑🥇]|(?<=\d) ?(p|poeng|pts|points)\.?$")
# Our own export has a stand-in score in square brackets.
_ABSENT = re.compile(r"x|n/?a|nan|borte|syk|frav\w+|ikke med|absent|away|\[-?\d+\]")


class Score(NamedTuple):
    value: int | None
    mark: Literal["", "dash", "absent", "left"] = ""


BLANK, DASH = Score(None), Score(None, "dash")


class Amount(NamedTuple):
    """Any number, such as an average."""

    value: float
    decimals: int = 0

    def could_be(self, exact: float) -> bool:
        """Whether `exact` is written so when it is rounded."""
        return bool(abs(self.value - exact) <= 0.5 / 10**self.decimals + 1e-9)


@lru_cache(maxsize=8192)
def score_in(cell: str) -> Score | None:
    """None for any other text."""
    text = " ".join(_DECORATION.sub("", cell[:40].translate(_MINUS).lower()).split())
    if not text.strip("-"):
        return DASH if text else BLANK
    # A database writes NULL for no score, but null is also Norwegian for 0.
    if (has_left := re.fullmatch(LEFT, text)) or _ABSENT.fullmatch(text) or cell == "NULL":
        return Score(None, "left" if has_left else "absent")
    if added := _ADDED.fullmatch(text):
        return Score(int(added[2] or sum(map(int, added[1].split("+")))))
    whole = _WHOLE.fullmatch(text)
    sign = whole and _SIGNS.get(whole[1] + whole[3])
    return Score(sign * int(whole[2])) if whole and sign else None


def number_in(cell: str) -> int | None:
    return (score_in(cell) or BLANK).value


def is_number(cell: str) -> bool:
    return number_in(cell) is not None


@lru_cache(maxsize=8192)
def amount_in(cell: str) -> Amount | None:
    found = _DECIMAL.fullmatch(cell.translate(_MINUS))
    if found and found[2]:
        return Amount(float(f"{found[1]}.{found[2]}"), len(found[2]))
    whole = int(found[1]) if found else number_in(cell)
    return None if whole is None else Amount(whole)


@lru_cache(maxsize=8192)
def kind_of(cell: str) -> Literal["", "date", "number", "word"]:
    """A mistyped number counts as a number, so that it is asked about and its player is kept."""
    if score_in(cell) and not is_number(cell):
        return ""
    if FAILED_FORMULA.fullmatch(cell):
        return "number"
    if (found := date_in(cell)) and (found.year or cell[-1].isalpha()):
        return "date"
    return "number" if is_number(cell) or _LIKE_A_NUMBER.fullmatch(cell) else "word"
