"""Plays legal rounds card by card, choosing at random. For tests and demo data."""

from dataclasses import dataclass
from random import Random

from scorekeeper.rules.cards import DECK, SEVEN, Card
from scorekeeper.rules.checks import expected_starter
from scorekeeper.rules.deal import Deal, deals
from scorekeeper.rules.model import Counter, Rules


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
    """Fan Tan's turns, clockwise from the starter. None is a pass."""
    starter: int | None = None


def play_game(
    rules: Rules, players: int, random: Random, first_dealer: int = 0
) -> list[PlayedRound]:
    return [play_round(deal, random) for deal in deals(rules, players, first_dealer)]


def play_round(deal: Deal, random: Random) -> PlayedRound:
    taken_out = deal.taken_out
    deck = [card for card in DECK if card not in taken_out]
    random.shuffle(deck)
    hands = tuple(
        tuple(deck[(seat - deal.leader) % deal.players :: deal.players])
        for seat in range(deal.players)
    )
    play = _play_fantan if deal.round.is_fantan else _play_tricks
    return play(deal, hands, random)


def _play_tricks(deal: Deal, dealt: tuple[tuple[Card, ...], ...], random: Random) -> PlayedRound:
    hands = [list(hand) for hand in dealt]
    tricks: list[Trick] = []
    leader = deal.leader
    while hands[leader]:
        cards: list[Card] = []
        for step in range(deal.players):
            hand = hands[(leader + step) % deal.players]
            cards.append(random.choice(_playable(deal, hand, cards)))
            hand.remove(cards[-1])
        strengths = [_strength(deal, card, led=cards[0]) for card in cards]
        winner = (leader + strengths.index(max(strengths))) % deal.players
        tricks.append(Trick(leader, tuple(cards), winner))
        leader = winner
    counts = {counter.key: _count(deal, counter, tricks) for counter in deal.round.counters}
    return PlayedRound(deal, dealt, counts, tricks=tuple(tricks))


def _strength(deal: Deal, card: Card, led: Card) -> tuple[bool, bool, int]:
    rank = card.ace_low_rank if deal.round.ace_low else card.rank
    return card.suit == deal.round.trump, card.suit == led.suit, rank


def _playable(deal: Deal, hand: list[Card], on_table: list[Card]) -> list[Card]:
    if not on_table:
        return hand
    led = on_table[0]
    following = [card for card in hand if card.suit == led.suit]
    if following and deal.rules.must_beat:
        before = _strength(deal, on_table[-1], led)
        return [card for card in following if _strength(deal, card, led) > before] or following
    return following or hand


def _count(deal: Deal, counter: Counter, tricks: list[Trick]) -> tuple[int, ...]:
    cards = deal.round.cards_of(counter)
    counted = {"first_trick": tricks[:1], "last_trick": tricks[-1:]}.get(counter.counts, tricks)
    counts = [0] * deal.players
    for trick in counted:
        counts[trick.winner] += len(cards.intersection(trick.cards)) if cards else 1
    return tuple(counts)


def _play_fantan(deal: Deal, dealt: tuple[tuple[Card, ...], ...], random: Random) -> PlayedRound:
    hands = [list(hand) for hand in dealt]
    sevens = {card for card in DECK if card.rank == SEVEN}
    open_cards = {card for card in sevens if deal.rules.opening_seven in (card.suit, "any")}
    starter = expected_starter(deal)
    if starter is None:
        starter = next(seat for seat, hand in enumerate(hands) if open_cards.intersection(hand))

    passes = [0] * deal.players
    turns: list[Card | None] = []
    while all(hands):
        seat = (starter + len(turns)) % deal.players
        playable = [card for card in hands[seat] if card in open_cards]
        laid = random.choice(playable) if playable else None
        turns.append(laid)
        if laid:
            hands[seat].remove(laid)
            open_cards |= sevens | _NEIGHBOURS[laid]
        else:
            passes[seat] += 1
    counts = {"passes": tuple(passes), "cards_left": tuple(len(hand) for hand in hands)}
    return PlayedRound(deal, dealt, counts, turns=tuple(turns), starter=starter)


_NEIGHBOURS = {
    card: {
        other
        for other in DECK
        if other.suit == card.suit and abs(other.ace_low_rank - card.ace_low_rank) == 1
    }
    for card in DECK
}
