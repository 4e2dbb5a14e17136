"""Working out everyone's passes, held up against Fan Tan that is dealt and played card by card."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from scorekeeper.rules import Deal, RulesError, check, places, play_round, points, preset

FOUR = Deal(preset(), 4, players=4, dealer=3)
HOLDER_STARTS = replace(FOUR, rules=preset("femkamp-classic"))
EXTRA_TURNS = replace(FOUR, rules=replace(preset(), fantan_extra_turn=True))
WAYS = [
    preset(),
    preset(fantan_starter="holder"),
    preset(opening_seven="any"),
    replace(preset(), dealer_leads=True, fantan_ace_high=True, opening_rank=11),
]


@pytest.fixture(scope="module")
def played_out():
    random = Random(25)
    return [
        play_round(Deal(rules, 4, players, random.randrange(players), step), random)
        for rules, players, step, _ in product(WAYS, range(2, 9), (1, -1), range(12))
    ]


def test_any_one_players_passes_give_everyones(played_out):
    for played in played_out:
        passes, deal = played.counts["passes"], played.deal
        starter = played.starter if deal.rules.fantan_starter == "holder" else None
        for seat in range(deal.players):
            known = [count if at == seat else None for at, count in enumerate(passes)]
            entry = check(deal, played.counts | {"passes": known}, starter)
            assert (entry.counts, entry.starter) == (played.counts, played.starter)
            assert not entry.unchecked


def test_if_nobody_counted_the_order_is_still_right(played_out):
    for played in played_out:
        deal = played.deal
        counts = played.counts | {"passes": [None] * deal.players}
        entry = check(deal, counts, played.starter, uncounted=True)
        assert (min(entry.counts["passes"]), entry.unchecked) == (0, True)
        counted = check(deal, played.counts, played.starter)
        assert places(points(deal, entry)) == places(points(deal, counted))


@pytest.mark.parametrize(
    ("deal", "passes", "cards_left", "starter", "code"),
    [
        # Ola has 3 cards left, and so 2 passes more than Kari.
        (FOUR, [None, None, 1, None], [0, 2, 3, 1], None, "turn_order"),
        # 46 cards were laid, so Kari cannot have had 47 turns.
        (FOUR, [34, None, None, None], [0, 2, 3, 1], None, "turn_order"),
        # Only the first of three holds 18 cards.
        (Deal(preset(), 4, 3, dealer=2), [1, None, None], [0, 18, 1], None, "turn_order"),
        # Whoever holds the seven lays it.
        (HOLDER_STARTS, [1, None, None, None], [0, 13, 1, 1], 1, "turn_order"),
        # Per's seven came before all Kari's turns, so 46 cards are too few for 46 of them.
        (HOLDER_STARTS, [33, None, None, None], [0, 2, 3, 1], 1, "turn_order"),
        (EXTRA_TURNS, [2, None, None, None], [0, 2, 3, 1], None, "turn_order"),
        (HOLDER_STARTS, [2, None, None, None], [0, 2, 3, 1], None, "invalid"),
        (FOUR, [None] * 4, [0, 2, 3, 1], None, "invalid"),
        (FOUR, [2, None, None, None], [0, None, 3, 1], None, "invalid"),
        (FOUR, [2, None, None, None], [0, 0, 3, 1], None, "impossible"),
        (FOUR, [-1, None, None, None], [0, 2, 3, 1], None, "impossible"),
    ],
)
def test_what_cannot_be_worked_out_is_refused_even_unchecked(
    deal, passes, cards_left, starter, code
):
    with pytest.raises(RulesError) as refused:
        check(deal, {"passes": passes, "cards_left": cards_left}, starter, unchecked=True)
    assert (refused.value.code, refused.value.can_save_unchecked) == (code, False)


def test_the_most_passes_that_a_game_can_have_are_accepted():
    entry = check(FOUR, {"passes": [33, None, None, None], "cards_left": [0, 2, 3, 1]})
    assert entry.counts["passes"] == (33, 34, 35, 33)


def test_two_who_remember_differently_are_refused_or_kept_unchecked():
    counts = {"passes": [2, 5, None, None], "cards_left": [0, 2, 3, 1]}
    with pytest.raises(RulesError, match="order of turns"):
        check(FOUR, counts)
    entry = check(FOUR, counts, unchecked=True)
    assert (entry.counts["passes"], entry.unchecked) == ((2, 5, 4, 2), True)
