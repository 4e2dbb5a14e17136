"""Why the rules refuse something. Each error carries its facts, so callers can word it anew."""

from typing import ClassVar


class RulesError(ValueError):
    """`field` is a dotted path to what is wrong, such as `counts.tricks`."""

    code: ClassVar[str] = "invalid"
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

    def __init__(self, counter: str, seat: int, most: int) -> None:
        super().__init__(f"counts.{counter}", f"seat {seat} must have from 0 to {most}")
        self.counter, self.seat, self.most = counter, seat, most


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


def require_in_range(field: str, value: object, low: int, high: int) -> int:
    # `type`, not `isinstance`: True is an int too.
    if type(value) is not int or not low <= value <= high:
        raise NotInRange(field, low, high)
    return value
