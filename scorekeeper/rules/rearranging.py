"""Other seats, dealers or rules for a game in play. static/rules/rearranging.js does the same."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from scorekeeper.rules.begun import begun_rounds, keeping_dealers
from scorekeeper.rules.commands import Rearrange, SetDealer
from scorekeeper.rules.entries import Try, fitted, require_seats, require_table
from scorekeeper.rules.errors import Refused, RulesError, TooFewPrices, WouldClear
from scorekeeper.rules.ids import with_ids
from scorekeeper.rules.marks import with_marks
from scorekeeper.rules.model import Round, Rules
from scorekeeper.rules.reworking import reworked
from scorekeeper.rules.state import (
    GameState,
    RoundState,
    at_the_table,
    blank_round,
    by_person,
    circle,
    cleared,
    dealings,
    entered,
    free_round_id,
    heirs,
    in_laps,
    in_turn,
    is_empty,
    laps_of,
    patched,
    present,
    rules_of,
)


def set_dealer(game: GameState, command: SetDealer) -> GameState:
    """The dealer decides Fan Tan's starter and who holds an extra card, so it is checked anew."""
    changed = _redealt(game, command["round"], command["dealer"])
    rules, unchecked = rules_of(changed), command.get("unchecked", False)
    for round_id in entered(game):
        round_ = changed["rounds"][round_id]
        if round_ != game["rounds"][round_id]:
            round_ = _rechecked(changed, rules, round_, unchecked, own_order=False)
            changed = patched(changed, {"rounds": {round_id: round_}})
    return changed


def rearrange(game: GameState, command: Rearrange) -> GameState:
    for old, new in command.get("takeovers", {}).items():
        game = _taken_over(game, old, new)
    begun = begun_rounds(game, command.get("begun", []))
    game = keeping_dealers(game, _reseated(game, command.get("seats", game["seats"])), begun)
    if "first_dealer" in command:
        game = _redealt(game, game["order"][0], command["first_dealer"])
    changed = patched(game, {"rules": command.get("rules", game["rules"])})
    changed = keeping_dealers(game, under_rules(game, changed, begun), begun)

    rules, unchecked = rules_of(changed), command.get("unchecked", False)
    lost: dict[str, RulesError | None] = {}
    rounds = dict(changed["rounds"])
    for round_id in entered(game):
        if (round_ := rounds.get(round_id)) is None:
            lost[round_id] = None
            continue
        try:
            rounds[round_id] = _rechecked(changed, rules, round_, unchecked, own_order=True)
        except RulesError as error:
            lost[round_id], rounds[round_id] = error, cleared(changed, round_)
    changed = changed | {"rounds": rounds}
    agreed = with_ids(command.get("clears", {}), command.get("takeovers", {}))
    if any(
        by_person(agreed.get(each)) != by_person(game["rounds"][each]["entry"]) for each in lost
    ):
        raise WouldClear(lost)
    return patched(changed, {"ended": game["ended"] and bool(entered(changed))})


def require_prices_kept(old: GameState, new: GameState) -> None:
    """A game that was stored with too few prices plays on, but may not come to lack more."""
    before = [(each.counters[0].by_place, places) for each, places in _short_of_prices(old)]
    for round_, places in _short_of_prices(new):
        prices = round_.counters[0].by_place
        if not any(given == prices and had >= places for given, had in before):
            raise TooFewPrices(round_, places)


def _short_of_prices(game: GameState) -> Iterator[tuple[Round, int]]:
    rules = rules_of(game)
    at_table = rules.playing(len(present(game)))
    for each in game["rounds"].values():
        round_ = rules.round(each["number"])
        places = max(at_table, len(each["entry"]["players"]) if each["entry"] else 0)
        if 0 < len(round_.counters[0].by_place) < places:
            yield round_, places


def _rechecked(
    game: GameState, rules: Rules, round_: RoundState, unchecked: bool, *, own_order: bool
) -> RoundState:
    """With `own_order`, a round that fits only as the table sat when it was played stays so."""
    entry = round_["entry"]
    if not (entry and round_["dealer"] and "counts" in entry):
        return round_
    entry = reworked(game, round_["number"], entry, round_["dealer"])
    players = in_turn(circle(game), round_["dealer"], entry["players"])
    tries: list[Try] = [(players, entry["starter"])]
    if own_order:
        tries.append((entry["players"], entry["starter"]))
    if rules.fantan_starter == "left_of_dealer" and "worked_out" not in entry:
        # Who started was often just taken from the dealer, who may be the thing that was wrong.
        tries.append((players, None))
    return round_ | {
        "entry": fitted(rules, round_["number"], entry, tries, unchecked or entry["unchecked"])
    }


def _redealt(game: GameState, first: str, dealer: str) -> GameState:
    """That player deals the `first` round, and the deal goes on from there."""
    if first not in game["rounds"] or dealer not in game["seats"]:
        raise Refused("table_changed")
    if dealer not in _could_deal(game, game["rounds"][first]):
        raise Refused("has_left")
    rules, order = rules_of(game), game["order"]
    game = patched(game, {"rounds": {first: game["rounds"][first] | {"dealer": dealer}}})
    for before, round_id in pairwise(order[order.index(first) :]):
        round_, follows = game["rounds"][round_id], None
        if round_["entry"]:
            follows = game["rounds"][before]["dealer"] or dict(dealings(game))[before].dealer
            laps = {rules.lap_of(each["number"]) for each in (round_, game["rounds"][before])}
            if not rules.each_deals_all or len(laps) > 1:
                were_there = [*round_["entry"]["players"], round_["dealer"] or ""]
                follows = in_turn(circle(game), follows, were_there)[0]
        game = patched(game, {"rounds": {round_id: round_ | {"dealer": follows}}})
    return game


def _could_deal(game: GameState, round_: RoundState) -> list[str | None]:
    """Someone who has left can only have dealt a round that they were there for."""
    if round_["entry"]:
        return [*present(game), *round_["entry"]["players"], round_["dealer"]]
    return [*at_the_table(game, round_)]


def _taken_over(game: GameState, old: str, new: str) -> GameState:
    game = patched(game, {"successors": heirs(game)})
    if game["successors"].get(old) == new:
        return game
    if old not in game["seats"] or new in game["seats"]:
        raise Refused("table_changed")
    game = with_ids(game, {old: new})
    return patched(game, {"successors": heirs(game) | {old: new}})


def _reseated(game: GameState, seats: list[str]) -> GameState:
    require_seats(seats)
    if set(seats) != set(game["seats"]) and not is_empty(game):
        raise Refused("has_rounds")
    game = patched(
        game,
        {
            "seats": seats,
            "left": [player for player in game["left"] if player in seats],
            "adjustments": [each for each in game["adjustments"] if each["player"] in seats],
            "rounds": {
                round_id: _with_only(seats, round_) for round_id, round_ in game["rounds"].items()
            },
        },
    )
    require_table(present(game), seats)
    return patched(game, {"successors": heirs(game)})


def _with_only(seats: list[str], round_: RoundState) -> RoundState:
    """The round with no mention of anyone who has lost their seat."""
    kept = blank_round(round_["number"], round_["dealer"] if round_["dealer"] in seats else None)
    kept["absent"] = [player for player in round_["absent"] if player in seats]
    kept["entry"] = round_["entry"]
    if since_left := [player for player in round_.get("since_left", []) if player in seats]:
        kept["since_left"] = since_left
    return with_marks(kept, [mark for mark in round_.get("marks", []) if mark["player"] in seats])


def under_rules(old: GameState, new: GameState, begun: Sequence[str]) -> GameState:
    """Moves each round to its place in the new rules. Those dealt already stay first."""
    rules = rules_of(new)
    laps_stand = rules.each_deals_all and rules_of(old).each_deals_all and not is_empty(old)
    to_deal = in_laps(rules, laps_of(old) if laps_stand else rules.laps(len(present(new))))
    if old["rules"] == new["rules"] and len(to_deal) == len(old["order"]):
        return new
    numbers = _matches(old, to_deal)
    if len(numbers) == len(old["order"]) == len(to_deal) and all(
        old["rounds"][round_id]["number"] == number for round_id, number in numbers.items()
    ):
        return new
    coming = [each for each in old["order"] if not old["rounds"][each]["entry"]]
    in_play = [each for each in coming[:1] if each in begun and each in numbers]
    coming = coming[len(in_play) :]
    rounds = {
        round_id: old["rounds"][round_id] | {"number": numbers[round_id]}
        for round_id in (*entered(old), *in_play)
        if round_id in numbers
    }
    played, ids = list(rounds), {number: round_id for round_id, number in numbers.items()}
    # What was said of the coming deals holds for whichever rounds now come. Marks do not.
    said = (old["rounds"][each] for each in coming)
    for number, round_ in enumerate(to_deal, 1):
        if ids.get(number) not in played:
            # No id of a round that is gone, or what waits for that round would land in this one.
            round_id = ids.get(number) or free_round_id(round_.key, {*rounds, *old["rounds"]})
            marks = old["rounds"][round_id].get("marks", []) if round_id in numbers else []
            deal = next(said, blank_round(number)) | {"number": number}
            rounds[round_id] = with_marks(deal, marks)
    new = new | {"order": list(rounds), "rounds": rounds}
    if laps_stand:
        return new
    for was, now in zip(coming[:1], new["order"][len(played) :], strict=False):
        dealer = dict(dealings(old))[was].dealer
        if dict(dealings(new))[now].dealer != dealer:
            new = patched(new, {"rounds": {now: rounds[now] | {"dealer": dealer}}})
    return new


def _matches(old: GameState, to_deal: Sequence[Round]) -> dict[str, int]:
    """Each round's new number: the entered choose first, and the most alike. Keys must agree."""
    was = rules_of(old).round
    free: dict[str, dict[int, Round]] = defaultdict(dict)
    for number, round_ in enumerate(to_deal, 1):
        free[round_.key][number] = round_
    likenesses: list[Callable[[Round, Round, bool], bool]] = [
        lambda one, other, same_place: same_place and one == other,
        lambda one, other, _same_place: one == other,
        lambda one, other, _same_place: one.name == other.name,
        lambda one, other, _same_place: _may_be_renamed(one, other),
    ]
    numbers: dict[str, int] = {}
    for choosers in (entered(old), old["order"]):
        for alike in likenesses:
            for round_id in (each for each in choosers if each not in numbers):
                at = old["rounds"][round_id]["number"]
                one, offered = was(at), free[was(at).key]
                if found := next((n for n in offered if alike(one, offered[n], n == at)), None):
                    numbers[round_id] = found
                    del offered[found]
    return numbers


def _may_be_renamed(one: Round, other: Round) -> bool:
    """Two names are two rounds, and in free points only the name says what was played."""
    return one.kind != "free" and None in (one.name, other.name)
