"""Games played card by card under every preset, and the slips that people make in counting."""

from itertools import product
from random import Random

from scorekeeper.rules import PRESETS, play_game, preset


def random_options(random):
    seven = random.choice(["hearts", "clubs", "diamonds", "spades", "any"])
    starters = ["left_of_dealer"] if seven == "any" else ["left_of_dealer", "holder"]
    return {
        "queen_points": random.randint(1, 20),
        "all_clubs_free": random.random() < 0.5,
        "opening_seven": seven,
        "fantan_starter": random.choice(starters),
    }


def played_rounds(games_each, seed):
    """Every preset at every table size: first as it is, then with random options."""
    random = Random(seed)
    return [
        played
        for key, players, turn in product(PRESETS, range(2, 9), range(games_each))
        for played in play_game(
            preset(key, **(random_options(random) if turn else {})),
            players,
            random,
            first_dealer=random.randrange(players),
        )
    ]


def off_by_one(counts):
    for key, row in counts.items():
        for seat, step in product(range(len(row)), (-1, 1)):
            yield {**counts, key: [count + step * (at == seat) for at, count in enumerate(row)]}
