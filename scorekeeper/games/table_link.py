"""What the link of a cup's table may do to its game: keep the score, and no more."""

from flask_babel import gettext as _

from scorekeeper.base.refusals import Forbidden
from scorekeeper.rules.state import GameState, difference

_KINDS = {
    *("enter", "clear", "mark_pass", "unmark_pass", "set_dealer", "sit_out", "sit_in"),
    *("adjust", "take_back", "end", "resume", "undo"),
}
_FIELDS = {"rounds", "order", "adjustments", "ended"}


def require_allowed(kind: str) -> None:
    if kind not in _KINDS:
        raise _ask_a_keeper()


def require_only_scored(kind: str, old: GameState, new: GameState) -> None:
    """By what the command did, since an undo can do anything."""
    # Any entry takes up a game that was given up, so that no round is stranded on a phone.
    fields = {*_FIELDS, "given_up"} if kind == "enter" else _FIELDS
    if difference(old, new).keys() - fields or _numbers(old) != _numbers(new):
        raise _ask_a_keeper()


def _numbers(game: GameState) -> dict[str, int]:
    return {round_id: round_["number"] for round_id, round_ in game["rounds"].items()}


def _ask_a_keeper() -> Forbidden:
    return Forbidden(_("A table’s link only keeps the score. Ask a keeper"))
