"""A whole game as plain JSON, with people and rounds by id. A stored format.

static/rules/state.js is its JavaScript copy. Nothing here or in `apply` changes a value that it is
given.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, Literal, NamedTuple, NotRequired, cast, final

# On Python 3.11, pydantic reads only this TypedDict.
from typing_extensions import TypedDict

from scorekeeper.rules.codec import definition_of, rules_defined_by
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.errors import Refused
from scorekeeper.rules.model import FEWEST_FOR_DEALER_TO_SIT_OUT, MAX_DEALS, Round, Rules
from scorekeeper.rules.prices import require_prices

DatePrecision = Literal["day", "month", "year", "unknown"]


class WorkedOut(TypedDict):
    """Whose passes in Fan Tan nobody gave, and what they were worked out from."""

    players: list[str]
    dealer: str
    starter_chosen: bool
    """False if the starter only followed from the dealer."""


@final
class Counted(TypedDict):
    """`players` are those who played, in turn after the dealer, and each list follows them."""

    players: list[str]
    counts: dict[str, list[int]]
    starter: str | None
    unchecked: bool
    uncounted: NotRequired[Literal[True]]
    """Nobody counted Fan Tan's passes, so they are the fewest that fit, and it is unchecked."""
    worked_out: NotRequired[WorkedOut]


@final
class Scored(TypedDict):
    """A round from a score book, known only by its points."""

    players: list[str]
    points: list[int]


RoundEntry = Counted | Scored


class Mark(TypedDict):
    """One pass in Fan Tan."""

    id: str
    player: str


class RoundState(TypedDict):
    number: int
    """Its place in the rules, from 1 and on through the laps."""
    dealer: str | None
    """None until it is entered or someone says who deals: the deal then goes on from the last."""
    absent: list[str]
    """Those who will sit it out. Once it is entered, the entry says who played."""
    entry: RoundEntry | None
    marks: NotRequired[list[Mark]]
    """The passes tallied so far, until it is entered. Left out if there are none."""
    since_left: NotRequired[list[str]]
    """In a round that was cleared: those who played or dealt it, and had since left the game."""


class Adjustment(TypedDict):
    id: str
    player: str
    points: int
    reason: str


class GameState(TypedDict):
    rules: dict[str, Any]
    seats: list[str]
    """Clockwise, with those who have left."""
    left: list[str]
    successors: dict[str, str]
    """Who took over from whom, so that what was typed for the one can be offered to the other."""
    order: list[str]
    """The rounds' ids in the order of dealing, which a change of rules leaves as it was."""
    rounds: dict[str, RoundState]
    adjustments: list[Adjustment]
    stated_totals: dict[str, int] | None
    """From a score book that has totals alone. They stand until every round is entered."""
    ended: bool
    given_up: bool
    deleted: bool
    played_on: str
    date_precision: DatePrecision
    place: str
    note: str


class Details(TypedDict, total=False):
    stated_totals: dict[str, int] | None
    played_on: str
    date_precision: DatePrecision
    place: str
    note: str


class Patch(Details, total=False):
    """Some fields of a game. Its rounds go one by one, and None is a round that is not there."""

    rules: dict[str, Any]
    seats: list[str]
    left: list[str]
    successors: dict[str, str]
    order: list[str]
    rounds: dict[str, RoundState | None]
    adjustments: list[Adjustment]
    ended: bool
    given_up: bool
    deleted: bool


class Dealing(NamedTuple):
    """Who deals a round and who plays it, in turn after the dealer."""

    dealer: str
    players: list[str]


def new_game(
    rules: Rules, seats: Sequence[str], first_dealer: str, played_on: str, laps: int | None = None
) -> GameState:
    """`laps` is given for a game that was played elsewhere, which is taken as it was."""
    if laps is None:
        require_prices(rules, len(seats))
    rounds: dict[str, RoundState] = {}
    for number, round_ in enumerate(in_laps(rules, laps or rules.laps(len(seats))), 1):
        rounds[free_round_id(round_.key, rounds)] = blank_round(
            number, None if rounds else first_dealer
        )
    return {
        "rules": definition_of(rules),
        "seats": list(seats),
        "left": [],
        "successors": {},
        "order": list(rounds),
        "rounds": rounds,
        "adjustments": [],
        "stated_totals": None,
        "ended": False,
        "given_up": False,
        "deleted": False,
        "played_on": played_on,
        "date_precision": "day",
        "place": "",
        "note": "",
    }


def in_laps(rules: Rules, laps: int) -> tuple[Round, ...]:
    """Every round that is to be dealt."""
    if len(rules.rounds) * laps > MAX_DEALS:
        raise Refused("too_many_deals")
    return rules.rounds * laps


def laps_of(game: GameState) -> int:
    return len(game["order"]) // len(game["rules"]["rounds"])


def blank_round(number: int, dealer: str | None = None) -> RoundState:
    return {"number": number, "dealer": dealer, "absent": [], "entry": None}


def free_round_id(key: str, taken: Collection[str]) -> str:
    """An id starts with the round's key, so it never comes to mean other counts."""
    ids = (key if turn == 1 else f"{key}-{turn}" for turn in count(1))
    return next(each for each in ids if each not in taken)


def rules_of(game: GameState) -> Rules:
    return rules_defined_by(game["rules"])


def deal_of(rules: Rules, number: int, players: Sequence[str]) -> Deal:
    """For players in turn after the dealer. The deck does not care whether the dealer plays."""
    return Deal(rules, number, len(players), len(players) - 1)


def present(game: GameState) -> list[str]:
    return [player for player in game["seats"] if player not in game["left"]]


def at_the_table(game: GameState, round_: RoundState) -> list[str]:
    """Those who can deal or play a round that is not entered."""
    gone = set(game["left"]).difference(round_.get("since_left", []))
    return [player for player in game["seats"] if player not in gone]


def heirs(game: GameState) -> dict[str, str]:
    """Who has taken over from whom. It ends when the old player sits down again."""
    seats = game["seats"]
    return {
        old: heir for old, heir in game["successors"].items() if old not in seats and heir in seats
    }


def circle(game: GameState) -> list[str]:
    """The seats in the direction of play."""
    return game["seats"][::-1] if game["rules"].get("counter_clockwise") else game["seats"]


def in_turn(seats: Sequence[str], dealer: str, players: Collection[str]) -> list[str]:
    """The players round the `circle`, from the seat after the dealer's."""
    first = seats.index(dealer) + 1
    return [seat for seat in (*seats[first:], *seats[:first]) if seat in players]


def dealings(game: GameState) -> Iterator[tuple[str, Dealing]]:
    """For each round's id, in the order of dealing."""
    rules, seats = game["rules"], circle(game)
    dealer = seats[-1]
    keeps_the_deal: dict[int, str | None] = {}
    for round_id in game["order"]:
        round_ = game["rounds"][round_id]
        entry, here = round_["entry"], at_the_table(game, round_)
        lap = (round_["number"] - 1) // len(rules["rounds"])
        named = round_["dealer"] or keeps_the_deal.get(lap)
        if named and (entry or named in here):
            dealer = named
        else:
            dealer = in_turn(seats, named or dealer, here)[0]
        # Whichever of the rounds on offer is chosen, it has the same dealer.
        keeps = rules.get("each_deals_all") or (rules.get("dealer_chooses") and not entry)
        keeps_the_deal[lap] = dealer if keeps else None
        if entry:
            yield round_id, Dealing(dealer, entry["players"])
            continue
        playing = set(here).difference(round_["absent"])
        if rules.get("dealer_sits_out") and len(here) >= FEWEST_FOR_DEALER_TO_SIT_OUT:
            playing.discard(dealer)
        yield round_id, Dealing(dealer, in_turn(seats, dealer, playing))


def cleared(game: GameState, round_: RoundState) -> RoundState:
    """An entered round without its entry, ready to be entered again for the same players."""
    assert round_["entry"] is not None
    played, dealer = round_["entry"]["players"], round_["dealer"]
    emptied = blank_round(round_["number"], dealer)
    if since_left := [each for each in game["left"] if each in played or each == dealer]:
        emptied["since_left"] = since_left
    # The rules may sit the dealer out, and then it must follow a change of dealer.
    resting = dealer if game["rules"].get("dealer_sits_out") else None
    absent = [each for each in at_the_table(game, emptied) if each not in (*played, resting)]
    return emptied | {"absent": absent}


def entered(game: GameState) -> list[str]:
    return [round_id for round_id in game["order"] if game["rounds"][round_id]["entry"]]


def is_finished(game: GameState) -> bool:
    is_whole = len(entered(game)) == len(game["order"])
    return is_whole or game["ended"] or game["stated_totals"] is not None


def is_empty(game: GameState) -> bool:
    return not entered(game) and game["stated_totals"] is None


def by_person(entry: RoundEntry | None) -> dict[tuple[str, str], int]:
    """What an entry says, whatever the order of the seats was."""
    if entry is None:
        return {}
    rows = entry["counts"] if "counts" in entry else {"": entry["points"]}
    return {
        (key, player): value
        for key, row in rows.items()
        for player, value in zip(entry["players"], row, strict=False)
    }


def patched(game: GameState, patch: Patch) -> GameState:
    rounds = {**game["rounds"], **patch.get("rounds", {})}
    kept = {round_id: round_ for round_id, round_ in rounds.items() if round_}
    return cast(GameState, {**game, **patch, "rounds": kept})


def difference(old: GameState, new: GameState) -> Patch:
    """The patch that makes `new` of `old`."""
    was: Mapping[str, object] = old
    patch = {name: value for name, value in new.items() if value != was[name]}
    if "rounds" in patch:
        patch["rounds"] = {
            round_id: new["rounds"].get(round_id)
            for round_id in old["rounds"] | new["rounds"]
            if old["rounds"].get(round_id) != new["rounds"].get(round_id)
        }
    return cast(Patch, patch)
