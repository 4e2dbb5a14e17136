"""House rules as the API takes them, and what a played round is worth going by its cards alone."""

from scorekeeper.rules import Rules
from scorekeeper.rules.cards import SUITS
from scorekeeper.rules.compose import CARDS, compose_round, counter_of

RANKS = "twos threes fours fives sixes sevens eights nines tens jacks queens kings aces".split()  # noqa: SIM905
CARD_KEYS = {card: key for key, card in CARDS.items()}


def round_of(name=None, *, trump=None, all_free=False, ace_low=False, **points):
    counters = [{"counts": counts, "points": each} for counts, each in points.items()]
    options = {"trump": trump, "all_free": all_free, "ace_low": ace_low}
    return {"name": name, "counters": counters, **options}


FANTAN = round_of(passes=1, cards_left=1)
DAVOSERJAZZ = {
    "name": "Davoserjazz",
    "rounds": [
        round_of(tricks=1),
        round_of(clubs=1),
        round_of(queens=5),
        round_of(club_king=15),
        round_of(first_trick=10, last_trick=10),
        FANTAN,
    ],
}
LONGEST = {
    "name": "W" * 40,
    "must_beat": True,
    "rounds": [
        round_of(
            "W" * 40,
            trump="diamonds",
            all_free=True,
            ace_low=True,
            **dict.fromkeys(["first_trick", "last_trick", "tricks", "diamond_queen"], -500),
            **dict.fromkeys(["diamonds", "hearts", "spades", "clubs"], -500),
        )
    ]
    * 19
    + [FANTAN],
}


def house_url(group):
    return f"/api/groups/{group.id}/house-rules"


def save(group, body):
    response = group.call("POST", house_url(group), body)
    assert response.status_code == 201, response.text
    return response.json


def random_house_rules(random, name):
    seven = random.choice([*SUITS, "any"])
    taken_out = random.sample(sorted(CARDS), 4)
    return {
        "name": name,
        "rounds": [_random_round(random, taken_out) for _ in range(random.randint(1, 6))],
        "opening_seven": seven,
        "fantan_starter": random.choice(["left_of_dealer", "holder"][: 1 + (seven != "any")]),
        "must_beat": random.random() < 0.5,
        "taken_out": taken_out,
    }


def _random_round(random, taken_out):
    def price():
        return random.choice([-500, 500, 0, *range(-9, 20)])

    if random.random() < 0.15:
        return round_of(passes=price(), cards_left=price())
    while True:
        suits = random.sample(SUITS, random.randint(0, 2))
        ranks = random.sample(range(2, 15), random.randint(0, 2))
        singles = {CARD_KEYS[suit, rank] for suit in suits for rank in ranks}
        singles.update(random.sample(sorted(CARDS), random.randint(0, 1)))
        tricks = random.sample(["tricks", "first_trick", "last_trick"], random.randint(0, 2))
        counted = [*suits, *(RANKS[rank - 2] for rank in ranks), *sorted(singles), *tricks]
        spoken_for = singles.union(taken_out)
        rank_is_left = all({CARD_KEYS[suit, rank] for suit in SUITS} - spoken_for for rank in ranks)
        if 1 <= len(counted) <= 8 and singles.isdisjoint(taken_out) and rank_is_left:
            break
    random.shuffle(counted)
    return round_of(
        trump=random.choice([None, *SUITS]),
        all_free=random.random() < 0.5,
        ace_low=random.random() < 0.2,
        **{counts: price() for counts in counted},
    )


def rules_of(body):
    def composed(counters, **options):
        return compose_round([counter_of(c["counts"], c["points"]) for c in counters], **options)

    rounds = tuple(composed(**each) for each in body["rounds"])
    taken_out = (
        {"taken_out": tuple(map(CARDS.get, body["taken_out"]))} if "taken_out" in body else {}
    )
    return Rules("femkamp", **body | {"rounds": rounds} | taken_out)


def points_by_the_cards(asked, played):
    """Walks through the play with the prices as they were asked for, and uses no count."""
    price = {counter["counts"]: counter["points"] for counter in asked["counters"]}
    players = len(played.hands)
    if "passes" in price:
        turns = [
            played.turns[(seat - played.starter) % players :: players] for seat in range(players)
        ]
        return [
            price["passes"] * own.count(None) + price["cards_left"] * len(set(hand) - set(own))
            for hand, own in zip(played.hands, turns, strict=True)
        ]
    taken = [[] for _ in range(players)]
    for number, trick in enumerate(played.tricks, 1):
        is_ = {
            "tricks": True,
            "first_trick": number == 1,
            "last_trick": number == len(played.tricks),
        }
        taken[trick.winner] += [price[name] for name in is_ if is_[name] and name in price]
        for card in trick.cards:
            narrowest_first = (CARD_KEYS[card], RANKS[card.rank - 2], card.suit)
            taken[trick.winner] += [price[name] for name in narrowest_first if name in price][:1]
    everything = sum(map(len, taken))
    return [0 if asked["all_free"] and len(own) == everything else sum(own) for own in taken]
