"""The game itself, in plain Python. The names below are public; see docs/rules.md."""

from scorekeeper.rules.cards import Card
from scorekeeper.rules.checks import Entry, check
from scorekeeper.rules.deal import Deal, deals
from scorekeeper.rules.errors import RulesError
from scorekeeper.rules.model import Counter, Round, Rules
from scorekeeper.rules.play import PlayedRound, play_game, play_round
from scorekeeper.rules.presets import PRESETS, preset
from scorekeeper.rules.scoring import places, points, totals

__all__ = [
    "PRESETS",
    "Card",
    "Counter",
    "Deal",
    "Entry",
    "PlayedRound",
    "Round",
    "Rules",
    "RulesError",
    "check",
    "deals",
    "places",
    "play_game",
    "play_round",
    "points",
    "preset",
    "totals",
]
