"""All that can happen to a game, as plain JSON. A stored format: they wait on phones.

Where a command has `replaces`, that is what its author saw, so that nothing is overwritten unseen.
"""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from scorekeeper.rules.state import Adjustment, Counted, Details, Patch, RoundEntry


class Enter(TypedDict):
    kind: Literal["enter"]
    round: str
    entry: Counted
    replaces: RoundEntry | None


class Clear(TypedDict):
    kind: Literal["clear"]
    round: str
    replaces: RoundEntry | None


class MarkPass(TypedDict):
    """One more pass in Fan Tan. `mark` is an id for it, so that it is never counted twice."""

    kind: Literal["mark_pass"]
    round: str
    player: str
    mark: str


class UnmarkPass(TypedDict):
    kind: Literal["unmark_pass"]
    round: str
    mark: str


class SetDealer(TypedDict):
    """That player deals that round, and the deal moves on from there."""

    kind: Literal["set_dealer"]
    round: str
    dealer: str
    unchecked: NotRequired[bool]


class Table(TypedDict, total=False):
    seats: list[str]
    rules: dict[str, Any]


class Rearrange(TypedDict):
    """Other seats, rules or first dealer, as one change. Counts follow their players."""

    kind: Literal["rearrange"]
    takeovers: NotRequired[dict[str, str]]
    seats: NotRequired[list[str]]
    rules: NotRequired[dict[str, Any]]
    first_dealer: NotRequired[str]
    unchecked: NotRequired[bool]
    """Keeps rounds that now fail a check, as long as their counts are possible."""
    clears: NotRequired[dict[str, RoundEntry]]
    """The entries that may be lost to it."""
    begun: NotRequired[list[str]]
    """Rounds that are dealt already. They keep their dealer, as do those with marks."""
    replaces: NotRequired[Table]


class Join(TypedDict):
    """Takes the seat before that player's, or the last. One who has left gets their own back."""

    kind: Literal["join"]
    player: str
    before: NotRequired[str | None]
    begun: NotRequired[list[str]]
    after_begun: NotRequired[bool]
    """The rounds that are begun keep their players too."""


class Leave(TypedDict):
    kind: Literal["leave"]
    player: str
    begun: NotRequired[list[str]]
    after_begun: NotRequired[bool]


class SitOut(TypedDict):
    kind: Literal["sit_out", "sit_in"]
    round: str
    player: str


class Adjust(TypedDict):
    kind: Literal["adjust"]
    adjustment: Adjustment


class TakeBack(TypedDict):
    kind: Literal["take_back"]
    adjustment: str


class Describe(TypedDict):
    kind: Literal["describe"]
    details: Details
    replaces: NotRequired[Details]


class SetStatus(TypedDict):
    kind: Literal["end", "give_up", "resume", "delete", "restore"]


class Undo(TypedDict):
    """Puts `before` back, if all of `after` still stands."""

    kind: Literal["undo"]
    before: Patch
    after: Patch


Command = (
    Enter
    | Clear
    | MarkPass
    | UnmarkPass
    | SetDealer
    | Rearrange
    | Join
    | Leave
    | SitOut
    | Adjust
    | TakeBack
    | Describe
    | SetStatus
    | Undo
)
