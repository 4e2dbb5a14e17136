"""Titles from the counts, such as who gets the most queens."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import cycle
from typing import Literal, NamedTuple, get_args

from scorekeeper.groups.people import Person
from scorekeeper.rules import Counter, Round
from scorekeeper.rules.cards import QUEEN
from scorekeeper.stats.history import History, cached
from scorekeeper.stats.periods import Period, results_in
from scorekeeper.stats.results import Result

Kind = Literal["queens", "grand", "clubs", "pass", "went_out", "passes", "trump"]
KINDS: tuple[Kind, ...] = get_args(Kind)

FEWEST_GAMES = 5
# So that a guest's five lucky games do not take every title from those with hundreds.
_SHARE_OF_THE_KEENEST = Fraction(1, 4)


@dataclass
class Contender:
    person: Person
    games: int = 0
    count: int = 0
    even_share: Fraction = Fraction(0)
    """What they would have had if everyone at their tables had had the same."""

    @property
    def of_even_share(self) -> Fraction:
        return self.count / self.even_share


class Title(NamedTuple):
    kind: Kind
    holders: list[Person]
    contenders: list[Contender]
    """Those with enough games, the holders first."""
    games_needed: int


@cached
def titles(history: History, period: Period) -> list[Title]:
    """Only those that someone holds."""
    games: dict[tuple[Kind, str], int] = defaultdict(int)
    counted: dict[tuple[Kind, str], int] = defaultdict(int)
    # What whole tables had, by their size. It is divided once, as fractions are slow.
    at_tables: dict[tuple[Kind, str], dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for result in results_in(history, period):
        seen = set()
        for kind, counts in _counts(result):
            for player_id, count in zip(result.players, counts, strict=True):
                seen.add((kind, player_id))
                counted[kind, player_id] += count
                at_tables[kind, player_id][len(counts)] += sum(counts)
        for key in seen:
            games[key] += 1

    players: dict[Kind, list[Contender]] = defaultdict(list)
    for (kind, player_id), by_size in at_tables.items():
        even_share = sum((Fraction(total, size) for size, total in by_size.items()), Fraction(0))
        person, key = history.people[player_id], (kind, player_id)
        if even_share:
            players[kind].append(Contender(person, games[key], counted[key], even_share))
    return [title for kind in KINDS if (title := _awarded(kind, players[kind]))]


def _awarded(kind: Kind, players: list[Contender]) -> Title | None:
    most_games = max((player.games for player in players), default=0)
    needed = max(FEWEST_GAMES, int(most_games * _SHARE_OF_THE_KEENEST))

    def claim(contender: Contender) -> Fraction:
        """How far from an even share. The title in pass is for the fewest tricks."""
        beyond = contender.of_even_share - 1
        return -beyond if kind == "pass" else beyond

    enough = (player for player in players if player.games >= needed)
    contenders = sorted(enough, key=lambda each: (-claim(each), each.person.name))
    holders = [each.person for each in contenders if 0 < claim(each) == claim(contenders[0])]
    if not 0 < len(holders) < len(contenders):
        return None
    return Title(kind, holders, contenders, needed)


def _counts(result: Result) -> Iterator[tuple[Kind, list[int]]]:
    """Not of unchecked rounds: where nobody counted, the passes are only the fewest possible."""
    for round_, played in zip(cycle(result.rules.rounds), result.rounds()):
        if played.unchecked or not played.counts:
            continue
        for counter, counts in zip(round_.counters, played.counts, strict=True):
            if counter.counts == "cards_left":
                yield "went_out", [int(count == 0) for count in counts]
            elif kind := _kind_of(round_, counter, result.rules.cost(counter.points) < 0):
                yield kind, counts


def _kind_of(round_: Round, counter: Counter, is_wanted: bool) -> Kind | None:
    match counter.counts:
        case "passes":
            return "passes"
        case "tricks" if is_wanted:
            return "trump" if round_.trump else "grand"
        case "tricks":
            return "pass"
        # Not in a round such as the finale, where one of the cards is counted on its own.
        case "cards" if round_.cards_of(counter) == counter.named_cards and not is_wanted:
            if (counter.suit, counter.rank) == (None, QUEEN):
                return "queens"
            if (counter.suit, counter.rank) == ("clubs", None):
                return "clubs"
    return None
