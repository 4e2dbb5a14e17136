"""Why the rules refuse something. Each error carries its facts, so callers can word it anew."""

from typing import ClassVar, Literal

from scorekeeper.rules.cards import Card
from scorekeeper.rules.model import Round


class RulesError(ValueError):
    """`field` is a dotted path to what is wrong, such as `counts.tricks`."""

    code = "invalid"
    can_save_unchecked: ClassVar[bool] = False

    def __init__(self, field: str, message: str) -> None:
        super().__init__(f"{field}: {message}")
        self.field = field


class UnknownName(RulesError):
    def __init__(self, field: str, known: tuple[str, ...]) -> None:
        super().__init__(field, f"must be one of {', '.join(known)}")
        self.known = known


class NotInRange(RulesError):
    def __init__(self, field: str, low: int, high: int) -> None:
        super().__init__(field, f"must be a whole number from {low} to {high}")
        self.low, self.high = low, high


class NotTrueOrFalse(RulesError):
    def __init__(self, field: str) -> None:
        super().__init__(field, "must be true or false")


class HolderOfAnySeven(RulesError):
    def __init__(self) -> None:
        super().__init__("fantan_starter", "the holder can only start if one seven is named")


class NotOnePerSeat(RulesError):
    def __init__(self, counter: str, players: int) -> None:
        super().__init__(f"counts.{counter}", f"must be {players} whole numbers, one for each seat")
        self.players = players


class NeedlessStarter(RulesError):
    def __init__(self) -> None:
        super().__init__("starter", "only Fan Tan has a starter")


class ImpossibleCount(RulesError):
    code = "impossible"

    def __init__(self, counter: str, seat: int, least: int, most: int) -> None:
        super().__init__(f"counts.{counter}", f"seat {seat} must have from {least} to {most}")
        self.counter, self.seat, self.least, self.most = counter, seat, least, most


class NotAnOrder(RulesError):
    code = "impossible"

    def __init__(self) -> None:
        super().__init__("counts.place", "two players cannot have the same place")


class NotOneOut(RulesError):
    code = "impossible"

    def __init__(self, seats_out: tuple[int, ...]) -> None:
        super().__init__("counts.cards_left", "exactly one player must have no cards left")
        self.seats_out = seats_out


class WrongTotal(RulesError):
    code = "wrong_total"
    can_save_unchecked = True

    def __init__(self, counter: str, counted: int, total: int) -> None:
        super().__init__(f"counts.{counter}", f"adds up to {counted}, not {total}")
        self.counter, self.counted, self.total = counter, counted, total


class TurnOrder(RulesError):
    code = "turn_order"
    can_save_unchecked = True

    def __init__(self) -> None:
        super().__init__("counts", "the passes and cards left do not fit the order of turns")


class PassesUnknown(RulesError):
    """Some passes were left out, and the order of turns cannot give them."""

    code = "turn_order"

    def __init__(self, has_extra_turns: bool) -> None:
        why = "extra turns hide the passes" if has_extra_turns else "no game can give these counts"
        super().__init__("counts.passes", why)
        self.has_extra_turns = has_extra_turns


class NoPassesGiven(RulesError):
    def __init__(self) -> None:
        super().__init__("counts.passes", "must have a number for at least one player")


class StarterNeeded(RulesError):
    def __init__(self) -> None:
        super().__init__("starter", "is needed to work out the passes")


class Malformed(RulesError):
    def __init__(self, field: str) -> None:
        super().__init__(field, "is not an allowed value")


class BadName(RulesError):
    def __init__(self, field: str, most: int) -> None:
        super().__init__(field, f"must be a name of 1 to {most} characters")
        self.most = most


class BadNote(RulesError):
    def __init__(self, field: str, most: int) -> None:
        super().__init__(field, f"must be one line of 1 to {most} characters")
        self.most = most


class RoundCount(RulesError):
    def __init__(self, most: int) -> None:
        super().__init__("rounds", f"must be 1 to {most} rounds")
        self.most = most


class CounterCount(RulesError):
    def __init__(self, field: str, most: int) -> None:
        super().__init__(field, f"must be 1 to {most} counters")
        self.most = most


class MixedFantan(RulesError):
    def __init__(self, field: str) -> None:
        super().__init__(field, "Fan Tan counts passes, then cards left, and has no tricks")


class NotAlone(RulesError):
    def __init__(self, field: str) -> None:
        super().__init__(field, "places and free points are a round of their own, with no tricks")


class PlaceCount(RulesError):
    def __init__(self, field: str, most: int) -> None:
        super().__init__(field, f"must be a list of points for 1 to {most} places")
        self.most = most


class NeverScores(RulesError):
    def __init__(self, field: str) -> None:
        super().__init__(field, "whoever takes the one thing that counts would always score 0")


class CountedTwice(RulesError):
    def __init__(self, field: str) -> None:
        super().__init__(field, "is counted twice in the round")


class NothingToCount(RulesError):
    def __init__(self, field: str) -> None:
        super().__init__(field, "all its cards are taken out or counted elsewhere")


class MayBeTakenOut(RulesError):
    def __init__(self, field: str, card: Card) -> None:
        super().__init__(field, "counts a single card that may be taken out")
        self.card = card


class SharedCard(RulesError):
    def __init__(self, field: str, card: Card) -> None:
        super().__init__(field, f"{card} is in both a suit and a rank, and needs its own counter")
        self.card = card


class TakenOutCount(RulesError):
    def __init__(self, needed: int) -> None:
        super().__init__("taken_out", f"must be {needed} cards")
        self.needed = needed


class TakenOutTwice(RulesError):
    def __init__(self, field: str, card: Card) -> None:
        super().__init__(field, "is in the list twice")
        self.card = card


Reason = Literal[
    "deleted",
    "round_changed",
    "table_changed",
    "details_changed",
    "changed_later",
    "has_rounds",
    "has_left",
    "finished",
    "nothing_entered",
    "too_few",
    "too_many",
    "too_many_seats",
    "too_many_adjustments",
    "too_many_deals",
    "too_many_points",
    "too_few_prices",
    "would_clear",
    "unsound",
]
_CONFLICTS = (
    "round_changed",
    "table_changed",
    "details_changed",
    "changed_later",
    "has_rounds",
    "has_left",
    "finished",
)


class Refused(RulesError):
    """A command that does not fit the game. In a conflict, it may have when it was given."""

    def __init__(self, reason: Reason) -> None:
        super().__init__("command", reason.replace("_", " "))
        self.reason, self.code = reason, "conflict" if reason in _CONFLICTS else "invalid"


class WouldClear(Refused):
    def __init__(self, lost: dict[str, RulesError | None]) -> None:
        """For each round's id, the check that it would fail, or None if it would have no place."""
        super().__init__("would_clear")
        self.lost = lost


class TooFewPrices(Refused):
    def __init__(self, round_: Round, places: int) -> None:
        super().__init__("too_few_prices")
        self.field, self.round, self.places = "rules", round_, places


def require_one_of(field: str, value: object, known: tuple[str, ...]) -> None:
    if value not in known:
        raise UnknownName(field, known)


def require_in_range(field: str, value: object, low: int, high: int) -> int:
    # `type`, not `isinstance`: True is an int too.
    if type(value) is not int or not low <= value <= high:
        raise NotInRange(field, low, high)
    return value
