import pytest

from scorekeeper.rules import Deal, RulesError, check, preset
from scorekeeper.rules.fantan import work_out_cards_left

PASS = Deal(preset(), 1, players=4)
FANTAN = Deal(preset(), 4, players=4, dealer=3)
HOLDER_STARTS = Deal(preset("femkamp-classic"), 4, players=4, dealer=1)


def fantan(passes=(2, 3, 4, 2), cards_left=(0, 2, 3, 1)):
    return {"passes": passes, "cards_left": cards_left}


def refusal(deal, counts, starter=None, **options):
    with pytest.raises(RulesError) as refused:
        check(deal, counts, starter, **options)
    return refused.value.code


def test_a_wrong_total_passes_only_unchecked():
    assert refusal(PASS, {"tricks": [3, 4, 5, 0]}) == "wrong_total"
    assert check(PASS, {"tricks": [3, 4, 5, 0]}, unchecked=True).unchecked


def test_counts_that_add_up_are_never_marked_unchecked():
    assert not check(PASS, {"tricks": [3, 4, 5, 1]}, unchecked=True).unchecked


@pytest.mark.parametrize(
    ("deal", "counts"),
    [
        (PASS, {"tricks": [14, 0, 0, 0]}),
        (PASS, {"tricks": [-1, 13, 1, 0]}),
        (FANTAN, fantan(cards_left=(1, 2, 3, 1))),
        (FANTAN, fantan(cards_left=(0, 0, 3, 1))),
        (FANTAN, fantan(cards_left=(0, 14, 3, 1))),
        (FANTAN, fantan(passes=(2, 53, 4, 2))),
    ],
)
def test_the_impossible_is_refused_even_unchecked(deal, counts):
    assert refusal(deal, counts, unchecked=True) == "impossible"


@pytest.mark.parametrize(
    "counts",
    [{}, {"tricks": [13]}, {"tricks": "3451"}, {"tricks": [3, 4, 5, 1], "clubs": [0] * 4}]
    + [{"tricks": [3, 4, 5, one]} for one in (True, 1.0, "1", None)],
)
def test_counts_are_a_whole_number_for_each_seat(counts):
    assert refusal(PASS, counts, unchecked=True) == "invalid"


def test_only_fan_tan_has_a_starter_and_it_is_a_seat():
    assert refusal(PASS, {"tricks": [3, 4, 5, 1]}, starter=0) == "invalid"
    assert refusal(FANTAN, fantan(), starter=4) == "invalid"


def test_the_passes_determine_the_cards_left():
    assert work_out_cards_left(FANTAN, (2, 3, 4, 2), starter=0, out=0) == (0, 2, 3, 1)


def test_the_seat_left_of_the_dealer_starts_unless_another_is_named():
    ola_started = fantan(cards_left=(0, 2, 2, 1), passes=(2, 3, 4, 3))
    assert check(FANTAN, fantan()).starter == 0
    assert refusal(FANTAN, ola_started) == "turn_order"
    assert check(FANTAN, ola_started, starter=2).starter == 2


def test_where_the_holder_starts_any_seat_that_fits_will_do():
    assert check(HOLDER_STARTS, fantan()).starter == 0
    assert refusal(HOLDER_STARTS, fantan(), starter=2) == "turn_order"
    assert check(HOLDER_STARTS, fantan(passes=(2, 9, 4, 2)), unchecked=True).starter is None


def test_nobody_ends_with_more_cards_than_they_were_dealt():
    three = Deal(preset(), 4, players=3, dealer=2)
    assert three.hands == (18, 17, 17)
    assert refusal(three, fantan(passes=(0, 18, 1), cards_left=(0, 18, 1))) == "turn_order"
