"""The reference game of docs/rules.md: Kari deals first, and wins with 5."""

NAMES = ["Kari", "Per", "Ola", "Liv"]
ROUNDS = [
    {"tricks": [3, 4, 5, 1]},
    {"clubs": [2, 5, 0, 6]},
    {"queens": [1, 2, 0, 1]},
    {"passes": [2, 3, 4, 2], "cards_left": [0, 2, 3, 1]},
    {"tricks": [6, 3, 2, 2]},
]
POINTS = [[3, 4, 5, 1], [2, 5, 0, 6], [4, 8, 0, 4], [2, 5, 7, 3], [-6, -3, -2, -2]]
TOTALS = [5, 19, 10, 12]
