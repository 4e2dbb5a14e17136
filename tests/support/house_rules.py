"""House rules as the API takes them, and what a played round is worth going by its cards alone."""

from scorekeeper.rules import Rules
from scorekeeper.rules.cards import SUITS
from scorekeeper.rules.compose import CARDS, compose_round, counter_of, with_keys
from scorekeeper.rules.model import ONE_TRICK

RANKS = "twos threes fours fives sixes sevens eights nines tens jacks queens kings aces".split()  # noqa: SIM905
CARD_KEYS = {card: key for key, card in CARDS.items()}


ROUND_OPTIONS = {
    "trump": None,
    "all_free": False,
    "all_to_others": False,
    "ace_low": False,
    "note": None,
}
FLAGS = (
    "must_beat",
    "counter_clockwise",
    "dealer_leads",
    "dealer_chooses",
    "each_deals_all",
    "fantan_ace_high",
    "fantan_extra_turn",
)


def round_of(name=None, **given):
    """Options, and the points for each thing that counts. For `free`, the total."""
    counters = [
        {"counts": counts, "total" if counts == "free" else "points": each}
        for counts, each in given.items()
        if counts not in ROUND_OPTIONS
    ]
    options = {option: given.get(option, usual) for option, usual in ROUND_OPTIONS.items()}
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
    rank = random.choice([7, 7, 7, "chosen", random.randint(2, 14)])
    is_one_card = seven != "any" and rank != "chosen"
    return {
        "name": name,
        "rounds": [_random_round(random, taken_out) for _ in range(random.randint(1, 6))],
        "opening_seven": seven,
        "fantan_starter": random.choice(["left_of_dealer", "holder"][: 1 + is_one_card]),
        "opening_rank": rank,
        "wins": random.choice(["lowest", "highest"]),
        "note": random.choice([None, "<b>Taperen</b> tar oppvasken, 100%(s)"]),
        **{flag: random.random() < 0.3 for flag in FLAGS},
        "taken_out": taken_out,
    }


def _random_round(random, taken_out):
    def price():
        return random.choice([-500, 500, 0, *range(-9, 20)])

    if random.random() < 0.35:
        return random.choice(
            [
                round_of(passes=price(), cards_left=price()),
                round_of(passes=price(), cards_left=price(), note="Ingen <i>nåde</i>"),
                round_of(place=[*(price() for _ in range(random.randint(1, 8))), *[0] * 7][:8]),
                round_of(free=random.choice([None, price()])),
            ]
        )
    while True:
        suits = random.sample(SUITS, random.randint(0, 2))
        ranks = random.sample(range(2, 15), random.randint(0, 2))
        singles = {CARD_KEYS[suit, rank] for suit in suits for rank in ranks}
        singles.update(random.sample(sorted(CARDS.keys() - taken_out), random.randint(0, 1)))
        tricks = random.sample(["tricks", *ONE_TRICK], random.randint(0, 2))
        counted = [*suits, *(RANKS[rank - 2] for rank in ranks), *sorted(singles), *tricks]
        spoken_for = singles.union(taken_out)
        rank_is_left = all({CARD_KEYS[suit, rank] for suit in SUITS} - spoken_for for rank in ranks)
        if 1 <= len(counted) <= 8 and rank_is_left:
            break
    random.shuffle(counted)
    to_others = random.random() < 0.25
    can_be_free = len(counted) > 1 or counted[0] not in (*CARDS, *ONE_TRICK)
    return round_of(
        trump=random.choice([None, "chosen", *SUITS]),
        all_free=to_others or (can_be_free and random.random() < 0.4),
        all_to_others=to_others,
        ace_low=random.random() < 0.2,
        **{counts: price() for counts in counted},
    )


def rules_of(body):
    def composed(counters, **options):
        return compose_round([counter_of(**each) for each in counters], **options)

    rounds = tuple(composed(**each) for each in body["rounds"])
    taken_out = (
        {"taken_out": tuple(map(CARDS.get, body["taken_out"]))} if "taken_out" in body else {}
    )
    return with_keys(Rules("femkamp", **body | {"rounds": rounds} | taken_out))


def points_by_the_cards(body, played):
    """Walks through the play with the prices as they were asked for, and uses no count."""
    asked = body["rounds"][(played.deal.number - 1) % len(body["rounds"])]
    price = {counter["counts"]: counter.get("points") for counter in asked["counters"]}
    players = len(played.hands)
    if "free" in price:
        return list(played.counts["free"])
    if "place" in price:
        last_turns = [max(map(played.turns.index, hand)) for hand in played.hands]
        return [price["place"][sorted(last_turns).index(turn)] for turn in last_turns]
    if "passes" in price:
        points = [price["cards_left"] * len(set(hand) - set(played.turns)) for hand in played.hands]
        seat, step = played.starter, -1 if body.get("counter_clockwise") else 1
        for card in played.turns:
            assert card is None or card in played.hands[seat]
            points[seat] += price["passes"] * (card is None)
            if not (card and card.rank > 12 and body.get("fantan_extra_turn")):
                seat = (seat + step) % players
        return points
    taken = [[] for _ in range(players)]
    for number, trick in enumerate(played.tricks, 1):
        is_ = {
            "tricks": True,
            "first_trick": number == 1,
            "second_last_trick": number == len(played.tricks) - 1,
            "last_trick": number == len(played.tricks),
        }
        taken[trick.winner] += [price[name] for name in is_ if is_[name] and name in price]
        for card in trick.cards:
            narrowest_first = (CARD_KEYS[card], RANKS[card.rank - 2], card.suit)
            taken[trick.winner] += [price[name] for name in narrowest_first if name in price][:1]
    if asked["all_free"] and sum(map(bool, taken)) == 1:
        return [0 if own else asked["all_to_others"] * sum(map(sum, taken)) for own in taken]
    return list(map(sum, taken))
