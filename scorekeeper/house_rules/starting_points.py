"""Relatives of 5-kamp, as house rules to start from. Their notes are in the author's language."""

from collections.abc import Sequence
from dataclasses import replace

from flask_babel import gettext as _

from scorekeeper.rules import Round, Rules, preset
from scorekeeper.rules.cards import JACK
from scorekeeper.rules.compose import compose_round, counter_of, with_keys


def relatives() -> dict[str, Rules]:
    in_laps = replace(
        preset(opening_seven="any"),
        wins="highest",
        dealer_leads=True,
        dealer_chooses=True,
        each_deals_all=True,
        fantan_ace_high=True,
    )
    not_hearts = _("Lead a heart only if you have nothing else.")
    trex = replace(
        in_laps,
        name="Trex",
        note=_("Whoever gets the 7 of hearts in the very first deal counts as the first dealer."),
        counter_clockwise=True,
        opening_rank=JACK,
        rounds=(
            _round(heart_king=-75),
            _round(queens=-25),
            _round(diamonds=-10),
            _round(tricks=-15),
            replace(_round(place=(200, 150, 100, 50)), name="Trex"),
        ),
    )
    barbu = replace(
        in_laps,
        name="Barbu",
        note=_("If you double, enter what it comes to as a penalty or bonus."),
        opening_rank="chosen",
        rounds=(
            _round(tricks=-2),
            replace(_round(heart_ace=-6, hearts=-2), note=not_hearts),
            _round(queens=-6),
            replace(_round(heart_king=-20), note=not_hearts),
            _round(second_last_trick=-10, last_trick=-20),
            replace(
                _round(tricks=5),
                trump="chosen",
                note=_("When you play trumps, beat those in the trick if you can."),
            ),
            replace(_round(place=(45, 20, 5, -5)), name="Domino"),
        ),
    )
    return {"trex": with_keys(trex), "barbu": with_keys(barbu)}


def _round(**points: int | Sequence[int]) -> Round:
    return compose_round(counter_of(*pair) for pair in points.items())
