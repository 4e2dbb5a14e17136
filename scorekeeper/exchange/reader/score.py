"""How well a reading's games fit the deck."""

from typing import NamedTuple

from scorekeeper.exchange.book import Finding, Question
from scorekeeper.exchange.reader.games import SheetGame
from scorekeeper.exchange.reader.labels import is_called_a_figure
from scorekeeper.exchange.reader.reading import LoneLine, Reading


class Fit(NamedTuple):
    proven_scores: int
    """Scores in rounds that add up as the deck says. Chance hardly gives any."""
    fits: int
    """Rounds, and lines of totals, that a game can give."""
    misfits: int
    """Those that no game can, and whatever could not be read."""
    surprise: float
    """How unusual the totals that fit are."""

    @property
    def is_mostly_right(self) -> bool:
        return self.fits > self.misfits


def _is_unread(finding: Finding) -> bool:
    """A doubt about how a name is spelt says nothing against the layout."""
    return isinstance(finding, Question) and not finding.field.startswith("name-")


def score(reading: Reading) -> Fit:
    proven_scores = fits = misfits = 0
    for game in (each for each in reading.results if isinstance(each, SheetGame)):
        rounds = [each.fits for each in game.points.rounds if each]
        right, wrong = rounds.count(True), rounds.count(False)
        proven_scores += (right - wrong) * len(game.points.names) if right - wrong > 1 else 0
        fits, misfits = fits + right, misfits + wrong
    lone = [each for each in reading.results if isinstance(each, LoneLine)]
    lone = [each for each in lone if any(each.line.numbers.values()) and not each.is_among_rounds]
    plain = [each for each in lone if not is_called_a_figure(each.line.label)]
    # Lines called Sum may be the games themselves, where there is nothing else.
    if plain or fits:
        lone = plain
    games = [each for each in lone if each.deck.gives(each.line.numbers)]
    unread = sum(_is_unread(each) for each in reading.findings)
    return Fit(
        proven_scores,
        fits + len(games),
        misfits + len(lone) - len(games) + unread,
        sum(each.deck.surprise(each.line.numbers.values()) for each in games),
    )
