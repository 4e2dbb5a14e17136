"""The book's examples: rounds that are really dealt and played, the same on every visit."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from flask_babel import gettext as _

from scorekeeper.language import words
from scorekeeper.rules import Deal, PlayedRound, Round, Rules, check, deals, play_round, points
from scorekeeper.rules.cards import Card
from scorekeeper.rules.model import Counter
from scorekeeper.rules.play import Trick
from scorekeeper.rules.scoring import has_all_free, stand_in

NAMES = ("Kari", "Per", "Ola", "Liv", "Nils", "Eva", "Jon", "Siv")


@dataclass(frozen=True)
class Example:
    played: PlayedRound
    points: tuple[int, ...]
    names: Sequence[str]
    """Of those who play it."""
    sits_out: str | None = None

    @classmethod
    def of(cls, deal: Deal, names: Sequence[str] = NAMES, sits_out: str | None = None) -> "Example":
        played = play_round(deal, Random(deal.number))
        scored = points(deal, check(deal, played.counts, played.starter))
        return cls(played, scored, names[: deal.players], sits_out)

    @property
    def deal(self) -> Deal:
        return self.played.deal

    @property
    def has_prices(self) -> bool:
        return not 0 < len(self.deal.round.counters[0].by_place) < self.deal.players

    def points_of(self, name: str) -> int:
        if name == self.sits_out:
            return stand_in(self.deal.rules, self.points)
        return self.points[self.names.index(name)]

    @property
    def trick(self) -> Trick:
        """The most telling: one that a trump wins, or that the highest card does not."""

        def lesson(trick: Trick) -> tuple[bool, bool, bool]:
            led, best = trick.cards[0], self._best(trick)
            outranked = any(card.rank > best.rank for card in trick.cards)
            return best.suit != led.suit, best != led, outranked

        return max(self.played.tricks, key=lesson)

    @property
    def trick_caption(self) -> str:
        trick = self.trick
        facts = {
            "leader": self.names[trick.leader],
            "suit": words.suit_name(trick.cards[0].suit),
            "winner": self.names[trick.winner],
        }
        if self._best(trick).suit != trick.cards[0].suit:
            return _(
                "%(leader)s leads %(suit)s. %(winner)s has none, and wins with a trump.", **facts
            )
        return _(
            "%(leader)s leads %(suit)s. %(winner)s wins with the best card of that suit.", **facts
        )

    def working(self, name: str) -> str:
        """As in "2 queens (2 × 4)"."""
        if name == self.sits_out:
            return _("deals, and sits out")
        deal, counts, seat = self.deal, self.played.counts, self.names.index(name)
        if deal.round.kind == "place":
            return _("went out as number %(place)s", place=counts["place"][seat])
        if has_all_free(deal, counts, seat):
            return _("took them all")
        taken = [(counter, counts[counter.key][seat]) for counter in deal.round.counters]
        parts = [_priced(deal.round, counter, count) for counter, count in taken if count]
        if deal.round.is_fantan and not counts["cards_left"][seat]:
            parts.append(_("went out"))
        return ", ".join(parts) or _("nothing")

    def _best(self, trick: Trick) -> Card:
        return trick.cards[self.deal.turns_between(trick.leader, trick.winner)]


def one_lap(rules: Rules, players: int) -> list[Example]:
    """Each round once, for that many at the table."""
    examples = []
    playing = rules.playing(players)
    for deal in deals(rules, players):
        in_turn = [NAMES[deal.after(deal.dealer, turn)] for turn in range(1, playing + 1)]
        sits_out = NAMES[deal.dealer] if playing < players else None
        examples.append(
            Example.of(Deal(rules, deal.number, playing, playing - 1), in_turn, sits_out)
        )
    return examples


def things_of(round_: Round, counter: Counter, count: int | None) -> str:
    return words.thing(counter) if count == 1 else words.counter_name(round_, counter)


def _priced(round_: Round, counter: Counter, count: int) -> str:
    each = words.signed(counter.points)
    if words.is_one_of_a_kind(counter):
        return f"{words.thing(counter)} ({each})"
    things = things_of(round_, counter, count)
    return f"{count} {things}" if counter.points == 1 else f"{count} {things} ({count} × {each})"
