"""Which points the deck can give. That tells rounds from games, and counts from points."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from flask_babel import force_locale
from flask_babel import gettext as _

from scorekeeper.base.languages import LANGUAGES
from scorekeeper.base.names import name_key
from scorekeeper.exchange.reader.labels import role_of, round_headers, round_key_of
from scorekeeper.language import words
from scorekeeper.rules import Deal, Round, Rules, deals
from scorekeeper.rules.model import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rules.scoring import span

# In simulated play Fan Tan hands out about 4 points for each but the winner, give or take 5.
_FANTAN_FOR_EACH, _FANTAN_SPREAD = 4, 5


@dataclass(frozen=True)
class Bounds:
    """One round at one size of table."""

    round: Round
    possible: Collection[int]
    """For one player."""
    sums: range
    """For all together. A plain round of tricks has only one."""

    @classmethod
    def of(cls, deal: Deal) -> "Bounds":
        round_, possible = deal.round, {0}
        if round_.kind in ("place", "free") or round_.all_to_others or deal.rules.each_deals_all:
            own = span(deal)
            return cls(round_, own, range(own[0] * deal.players, own[-1] * deal.players + 1))
        for counter in round_.counters:
            counts = range(deal.most(counter) + 1)
            possible = {so_far + counter.points * count for so_far in possible for count in counts}
        ends = [sum(each.points * (deal.total(each) or 0) for each in round_.counters)]
        if round_.is_fantan:
            # All but one are left with a card. The upper end is well above any in simulated play.
            ends = [each.points * (8 * deal.players + 16) for each in round_.counters]
            ends.append(round_.counters[-1].points * (deal.players - 1))
        return cls(round_, frozenset(possible), range(min(ends), max(ends) + 1))

    def fits(self, points: Sequence[int]) -> bool:
        is_free = self.round.all_free and not any(points)
        is_possible = all(each in self.possible for each in points)
        return is_possible and (is_free or sum(points) in self.sums)


class Deck:
    """Remembers its answers, since a book asks the same of the same rules thousands of times."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.bounds = cache(lambda players: [*map(Bounds.of, deals(rules, players))])
        self.totals = cache(self._totals)
        self.rounds_called = lru_cache(maxsize=256)(self._rounds_called)

    def gives(self, totals: Mapping[str, int]) -> bool:
        """Whether a game can end so."""
        if not MIN_PLAYERS <= len(totals) <= MAX_PLAYERS:
            return False
        own, together = self.totals(len(totals))
        return sum(totals.values()) in together and all(each in own for each in totals.values())

    def is_more_than_a_round(self, numbers: Collection[int]) -> bool:
        """Whether they have at least a whole game's points, and cannot be its first round."""
        if not MIN_PLAYERS <= len(numbers) <= MAX_PLAYERS:
            return False
        is_enough = sum(numbers) >= self.totals(len(numbers))[1][0]
        return is_enough and not self.bounds(len(numbers))[0].fits([*numbers])

    def surprise(self, totals: Collection[int]) -> float:
        """How far their sum is from the usual, in standard deviations squared."""
        others = len(totals) - 1
        usual = self.totals(len(totals))[1][0] + (_FANTAN_FOR_EACH - 1) * others
        return ((sum(totals) - usual) / _FANTAN_SPREAD) ** 2

    def doubt_about(self, totals: Mapping[str, int]) -> str:
        """Empty for totals that a game can give."""
        (own, together), given = self.totals(len(totals)), sum(totals.values())
        if given < together[0]:
            message = _("The totals add up to %(sum)s, but the deck gives at least %(least)s")
            return str(message % {"sum": words.signed(given), "least": words.signed(together[0])})
        for name, total in totals.items():
            if total not in own:
                message = _("%(name)s has %(total)s. No game gives such totals")
                return str(message % {"name": name, "total": words.signed(total)})
        if given > together[-1]:
            message = _("The totals add up to %(sum)s. No game of %(rules)s gives so much")
            return str(message % {"sum": given, "rules": words.rules_name(self.rules)})
        return ""

    def _totals(self, players: int) -> list[range]:
        """What one player's total can be, and what all the totals can add up to."""
        every = self.bounds(players)
        possible = [each.possible for each in every]
        sums = [[each.sums[0], each.sums[-1], *[0] * each.round.all_free] for each in every]
        return [range(sum(map(min, of)), sum(map(max, of)) + 1) for of in (possible, sums)]

    def _rounds_called(self, label: str) -> list[int]:
        """The indexes that a label may mean: by our own name, or else by another spelling."""
        rounds = self.rules.rounds
        for language in LANGUAGES:
            with force_locale(language):
                for names in (round_headers(self.rules), map(words.round_name, rounds)):
                    own = [at for at, name in enumerate(names) if name_key(name) == name_key(label)]
                    if own and role_of(label) != "total":
                        return own
        return [at for at, each in enumerate(rounds) if each.key == round_key_of(label)]


deck_of = lru_cache(maxsize=64)(Deck)
