"""Plays legal rounds card by card, choosing at random. For tests and demo data."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from operator import attrgetter
from random import Random

from scorekeeper.rules.cards import ACE, DECK, KING, RANKS, SUITS, Card
from scorekeeper.rules.deal import Deal, deals
from scorekeeper.rules.model import ONE_TRICK, Counter, Rules


@dataclass(frozen=True)
class Trick:
    leader: int
    cards: tuple[Card, ...]
    winner: int


@dataclass(frozen=True)
class PlayedRound:
    deal: Deal
    hands: tuple[tuple[Card, ...], ...]
    counts: dict[str, tuple[int, ...]]
    tricks: tuple[Trick, ...] = ()
    turns: tuple[Card | None, ...] = ()
    """Fan Tan's turns, from the first. None is a pass."""
    starter: int | None = None
    trump: str | None = None


def play_game(
    rules: Rules, players: int, random: Random, first_dealer: int = 0
) -> list[PlayedRound]:
    game = deals(rules, players, first_dealer, rules.laps(players))
    return [play_round(deal, random) for deal in game]


def play_round(deal: Deal, random: Random) -> PlayedRound:
    taken_out = deal.taken_out
    deck = [card for card in DECK if card not in taken_out]
    random.shuffle(deck)
    hands = tuple(
        tuple(deck[deal.turns_between(deal.after(deal.dealer), seat) :: deal.players])
        for seat in range(deal.players)
    )
    if deal.round.kind == "free":
        return PlayedRound(deal, hands, {"free": _any_points(deal, random)})
    play = _play_fantan if deal.round.is_any_fantan else _play_tricks
    return play(deal, hands, random)


def _any_points(deal: Deal, random: Random) -> tuple[int, ...]:
    """Only the table knows how such a round is played, so the total is just cut up."""
    total = deal.round.counters[0].total
    if total is None:
        return tuple(random.randint(0, 20) for _ in range(deal.players))
    cuts = sorted(random.randint(*sorted((0, total))) for _ in range(deal.players - 1))
    ends = [0, *(cuts if total > 0 else reversed(cuts)), total]
    return tuple(end - start for start, end in pairwise(ends))


def _play_tricks(deal: Deal, dealt: tuple[tuple[Card, ...], ...], random: Random) -> PlayedRound:
    hands = [list(hand) for hand in dealt]
    tricks: list[Trick] = []
    leader = deal.leader
    trump = random.choice(SUITS) if deal.round.trump == "chosen" else deal.round.trump
    while hands[leader]:
        cards: list[Card] = []
        for step in range(deal.players):
            hand = hands[deal.after(leader, step)]
            cards.append(random.choice(_playable(deal, trump, hand, cards)))
            hand.remove(cards[-1])
        strengths = [_strength(deal, trump, card, led=cards[0]) for card in cards]
        winner = deal.after(leader, strengths.index(max(strengths)))
        tricks.append(Trick(leader, tuple(cards), winner))
        leader = winner
    counts = {counter.key: _count(deal, counter, tricks) for counter in deal.round.counters}
    return PlayedRound(deal, dealt, counts, tricks=tuple(tricks), trump=trump)


def _strength(deal: Deal, trump: str | None, card: Card, led: Card) -> tuple[bool, bool, int]:
    rank = card.ace_low_rank if deal.round.ace_low else card.rank
    return card.suit == trump, card.suit == led.suit, rank


def _playable(deal: Deal, trump: str | None, hand: list[Card], on_table: list[Card]) -> list[Card]:
    if not on_table:
        return hand
    led = on_table[0]
    following = [card for card in hand if card.suit == led.suit]
    if following and deal.rules.must_beat:
        before = _strength(deal, trump, on_table[-1], led)
        higher = [card for card in following if _strength(deal, trump, card, led) > before]
        return higher or following
    return following or hand


def _count(deal: Deal, counter: Counter, tricks: list[Trick]) -> tuple[int, ...]:
    cards = deal.round.cards_of(counter)
    counted = [tricks[ONE_TRICK[counter.counts]]] if counter.counts in ONE_TRICK else tricks
    counts = [0] * deal.players
    for trick in counted:
        counts[trick.winner] += len(cards.intersection(trick.cards)) if cards else 1
    return tuple(counts)


def _play_fantan(deal: Deal, dealt: tuple[tuple[Card, ...], ...], random: Random) -> PlayedRound:
    rules, hands = deal.rules, [list(hand) for hand in dealt]
    rank = random.choice(RANKS) if rules.opening_rank == "chosen" else rules.opening_rank
    openers = {Card(suit, rank) for suit in SUITS}
    open_cards = {rules.opening_card} if rules.opening_card else set(openers)
    seat = starter = deal.leader
    if rules.fantan_starter == "holder":
        seat = starter = next(at for at, hand in enumerate(hands) if rules.opening_card in hand)

    passes, places = [0] * deal.players, [0] * deal.players
    turns: list[Card | None] = []
    while all(hands) if deal.round.is_fantan else any(hands):
        playable = [card for card in hands[seat] if card in open_cards]
        laid = random.choice(playable) if playable else None
        if hands[seat]:
            turns.append(laid)
        if laid:
            hands[seat].remove(laid)
            open_cards |= openers | _neighbours(laid, rules.fantan_ace_high)
            places[seat] = hands.count([])
        else:
            passes[seat] += 1
        if not (laid and rules.fantan_extra_turn and laid.rank in (KING, ACE)):
            seat = deal.after(seat)
    if not deal.round.is_fantan:
        return PlayedRound(deal, dealt, {"place": tuple(places)}, turns=tuple(turns))
    counts = {"passes": tuple(passes), "cards_left": tuple(len(hand) for hand in hands)}
    return PlayedRound(deal, dealt, counts, turns=tuple(turns), starter=starter)


@cache
def _neighbours(card: Card, ace_high: bool) -> frozenset[Card]:
    height = attrgetter("rank" if ace_high else "ace_low_rank")
    in_suit = (other for other in DECK if other.suit == card.suit)
    return frozenset(other for other in in_suit if abs(height(other) - height(card)) == 1)
