"""Seeded properties. The cards are judged here anew, without the counters that score them."""

import pytest

from scorekeeper.rules import Card, RulesError, check, points
from scorekeeper.rules.presets import options_of
from tests.support.simulated import off_by_one, played_rounds


@pytest.fixture(scope="module")
def rounds():
    return played_rounds(games_each=4, seed=1)


def points_from_the_cards(played, seat):
    options, players = options_of(played.deal.rules), played.deal.players
    if played.deal.round.key == "fantan":
        own_turns = played.turns[(seat - played.starter) % players :: players]
        return own_turns.count(None) + len(set(played.hands[seat]) - set(played.turns))
    won = [trick for trick in played.tricks if trick.winner == seat]
    cards = [card for trick in won for card in trick.cards]
    clubs = sum(card.suit == "clubs" for card in cards)
    queens = sum(card.rank == 12 for card in cards)
    return {
        "pass": len(won),
        "clubs": 0 if clubs == 13 and options["all_clubs_free"] else clubs,
        "queens": queens * options["queen_points"],
        "grand": -len(won),
        "trump": -len(won),
        "finale": clubs + 4 * queens + 3 * (Card("clubs", 12) in cards),
    }[played.deal.round.key]


def test_every_game_is_accepted_and_scored_as_its_cards_say(rounds):
    for played in rounds:
        entry = check(played.deal, played.counts, played.starter)
        assert check(played.deal, played.counts) == entry
        assert not entry.unchecked
        expected = [points_from_the_cards(played, seat) for seat in range(played.deal.players)]
        assert list(points(played.deal, entry)) == expected


def test_every_count_that_is_off_by_one_is_caught(rounds):
    for played in rounds:
        for miscount in off_by_one(played.counts):
            with pytest.raises(RulesError):
                check(played.deal, miscount, played.starter)


def test_tricks_are_played_by_the_rules(rounds):
    for played in (each for each in rounds if each.tricks):
        deal, hands = played.deal, [set(hand) for hand in played.hands]
        leader = deal.leader
        for trick in played.tricks:
            seats = [(leader + step) % deal.players for step in range(deal.players)]
            assert_legal_trick(deal, trick, [hands[seat] for seat in seats], seats)
            leader = trick.winner
        assert not any(hands)


def assert_legal_trick(deal, trick, hands, seats):
    def height(card):
        return 1 if card.rank == 14 and deal.round.ace_low else card.rank

    led = trick.cards[0].suit
    for before, card, hand in zip((None, *trick.cards), trick.cards, hands, strict=False):
        could_follow = [own for own in hand if own.suit == led]
        assert card in (could_follow or hand)
        if deal.rules.must_beat and before and before.suit == led:
            assert card in ([c for c in could_follow if height(c) > height(before)] or hand)
        hand.remove(card)
    trumps = [card for card in trick.cards if deal.round.key == "trump" and card.suit == "spades"]
    best = max(trumps or [card for card in trick.cards if card.suit == led], key=height)
    assert trick.winner == seats[trick.cards.index(best)]


def test_fan_tan_is_played_by_the_rules(rounds):
    for played in (each for each in rounds if each.turns):
        hands, table = [set(hand) for hand in played.hands], set()
        assert sum(map(len, hands)) == 52
        for turn, card in enumerate(played.turns):
            assert all(hands)
            hand = hands[(played.starter + turn) % len(hands)]
            layable = {own for own in hand if can_lay(own, table, played.deal.rules)}
            assert card in (layable or {None})
            hand.discard(card)
            table |= {(card.suit, card.rank % 13 or 13)} if card else set()
        assert not all(hands)
        assert played.turns[0] or played.deal.rules.fantan_starter == "left_of_dealer"


def can_lay(card, table, rules):
    rank = card.rank % 13 or 13
    if rank == 7:
        return bool(table) or rules.opening_seven in (card.suit, "any")
    return (card.suit, rank - 1 if rank > 7 else rank + 1) in table
