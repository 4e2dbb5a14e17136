"""Reads simulated score books. `make books` reads 10,000, and prints any that is misread."""

import sys
from collections import Counter

from tests.support.family_books import FamilyBook
from tests.support.reading import read

MOST_ASKED = 0.1


def verdict(family_book):
    """A warning is no excuse: a book that raises no question must give just its games."""
    found = read(family_book.content())
    if found.questions:
        return "asked"
    games = [
        (None if game.date_precision == "unknown" else game.played_on, game.date_precision, totals)
        for game, totals in zip(found.games, found.totals, strict=True)
    ]
    expected = family_book.expected
    if "sorted" in family_book.habits:
        games, expected = (sorted(each, key=in_any_order) for each in (games, expected))
    return "right" if games == expected else "misread"


def in_any_order(game):
    return str(game[0]), sorted(game[2].items())


def verdicts(seeds):
    return {seed: verdict(FamilyBook(seed)) for seed in seeds}


if __name__ == "__main__":
    count, first = (int(each) for each in [*sys.argv[1:], 0][:2])
    found = verdicts(range(first, first + count))
    for seed in (seed for seed, each in found.items() if each == "misread"):
        print(f"Misread, seed {seed}:\n{FamilyBook(seed)}")
    counts = Counter(found.values())
    print(", ".join(f"{counts[each]} {each}" for each in ("right", "asked", "misread")))
    sys.exit(counts["misread"] > 0 or counts["asked"] > MOST_ASKED * count)
