"""Puts a line of a game's log into words."""

from collections.abc import Callable, Iterator, Mapping
from datetime import date

from flask_babel import gettext as _
from flask_babel import ngettext

from scorekeeper.games.log import LogLine
from scorekeeper.groups.tables import Player
from scorekeeper.language import words
from scorekeeper.rules import Round
from scorekeeper.rules.state import GameState, RoundEntry, by_person, dealings, entered, rules_of

NameOf = Callable[[str], str]


def describe(line: LogLine, players: Mapping[str, Player]) -> list[str]:
    """A headline, then any details."""
    old, new = line.before, line.after

    def name(player_id: str) -> str:
        return players[player_id].name if player_id in players else "?"

    if old["seats"] != new["seats"] or old["rules"] != new["rules"]:
        return list(_table(old, new, name))
    said = [*_rounds(old, new, name), *_people(old, new, name), *_others(old, new)]
    return said or [_("Seats or rules changed")]


def _table(old: GameState, new: GameState, name: NameOf) -> Iterator[str]:
    came = [player for player in new["seats"] if player not in old["seats"]]
    if len(came) == 1 and [each for each in new["seats"] if each not in came] == old["seats"]:
        yield _("%(name)s joined", name=name(came[0]))
    else:
        yield _("Seats or rules changed")
    for gone, heir in new["successors"].items():
        if gone in old["seats"] and heir in came:
            yield _("%(new)s takes over the points of %(old)s.", new=name(heir), old=name(gone))
    yield ", ".join(map(name, new["seats"]))
    yield words.rules_name(rules_of(new))
    if (lost := len(entered(old)) - len(entered(new))) > 0:
        yield ngettext("One round was cleared", "%(num)s rounds were cleared", lost)


def _rounds(old: GameState, new: GameState, name: NameOf) -> Iterator[str]:
    dealt_before, has_named_dealer = dict(dealings(old)), False
    # The deal moves on from a round that was chosen, and nobody has named a dealer.
    is_chosen = old["order"] != new["order"]
    for round_id, dealing in dealings(new):
        was, now = old["rounds"].get(round_id), new["rounds"][round_id]
        if was is None:
            continue
        round_ = rules_of(new).round(now["number"])
        title = words.round_name(round_)
        is_redealt = dealing.dealer != dealt_before[round_id].dealer and not is_chosen
        if is_redealt and was != now and not has_named_dealer:
            has_named_dealer = True
            yield _("%(name)s deals %(round)s", name=name(dealing.dealer), round=title)
        elif by_person(was["entry"]) != by_person(now["entry"]) or (
            was["entry"] != now["entry"] and not has_named_dealer
        ):
            yield from _entry_change(was["entry"], now["entry"], round_, new["seats"], name)
        else:
            for player in (each for each in now["absent"] if each not in was["absent"]):
                yield _("%(name)s sits out %(round)s", name=name(player), round=title)
            for player in (each for each in was["absent"] if each not in now["absent"]):
                yield _("%(name)s plays %(round)s after all", name=name(player), round=title)


def _entry_change(
    old: RoundEntry | None, new: RoundEntry | None, round_: Round, seats: list[str], name: NameOf
) -> Iterator[str]:
    def in_words(entry: RoundEntry) -> str:
        values = by_person(entry)
        titles = {each.key: words.counter_name(round_, each) for each in round_.counters}
        parts = [
            f"{title}: "
            + ", ".join(
                f"{name(p)} {words.signed(values[key, p])}" for p in seats if (key, p) in values
            )
            for key, title in (titles if "counts" in entry else {"": _("points")}).items()
        ]
        return " · ".join([*parts, _("unchecked")] if entry.get("unchecked") else parts)

    title = words.round_name(round_)
    if new is None:
        yield _("%(round)s cleared", round=title)
    else:
        yield _("%(round)s corrected", round=title) if old else _("%(round)s saved", round=title)
        yield in_words(new)
    if old:
        yield _("Before: %(entry)s", entry=in_words(old))


def _people(old: GameState, new: GameState, name: NameOf) -> Iterator[str]:
    for player in new["seats"]:
        if player in new["left"] and player not in old["left"]:
            yield _("%(name)s has left", name=name(player))
        elif player in old["left"] and player not in new["left"]:
            yield _("%(name)s came back", name=name(player))
    for each in (*new["adjustments"], *old["adjustments"]):
        what = words.adjustment_text(name(each["player"]), each["points"], each["reason"])
        if each not in old["adjustments"]:
            yield what
        elif each not in new["adjustments"]:
            yield _("Taken back: %(adjustment)s", adjustment=what)


def _others(old: GameState, new: GameState) -> Iterator[str]:
    if (old["played_on"], old["date_precision"]) != (new["played_on"], new["date_precision"]):
        day = words.day(date.fromisoformat(new["played_on"]), new["date_precision"])
        yield _("Date set to %(date)s", date=day)
    if (old["note"], old["place"]) != (new["note"], new["place"]):
        yield _("Note or place changed")
    if old["stated_totals"] != new["stated_totals"]:
        yield _("Totals corrected")
    if old["deleted"] != new["deleted"]:
        yield _("Game deleted") if new["deleted"] else _("Game restored")
    if new["ended"] and not old["ended"]:
        yield _("Game ended early")
    elif new["given_up"] and not old["given_up"]:
        yield _("Game given up")
    elif (old["ended"], old["given_up"]) != (new["ended"], new["given_up"]):
        yield _("Game taken up again")
