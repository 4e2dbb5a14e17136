"""Ratings, by openskill's Plackett-Luce model over the places in every game."""

from collections.abc import Sequence

from scorekeeper.stats.results import Result

START = 1000
PROVISIONAL_GAMES = 10

Skill = tuple[float, float]
"""The model's mu and sigma."""
Skills = tuple[Skill, ...]
"""One for each seat, as they stood after a game."""

_UNKNOWN: Skill = (25, 25 / 3)
# Three times openskill's beta, as the cards decide much of any one game.
_LUCK = 25 / 2


def rating_of(skill: Skill) -> int:
    """The best guess. openskill's cautious `ordinal` would reward merely playing often."""
    return round(skill[0] * START / _UNKNOWN[0])


def rate(
    results: Sequence[Result], earlier: Sequence[Result], earlier_skills: Sequence[Skills]
) -> list[Skills]:
    """The skills after each result. Only games from the first one that differs are replayed."""
    from openskill.models import PlackettLuce

    latest: dict[str, Skill] = {}
    rated: list[Skills] = []
    for result, before, skills in zip(results, earlier, earlier_skills, strict=False):
        if result.players != before.players or result.places != before.places:
            break
        latest.update(zip(result.players, skills, strict=True))
        rated.append(skills)

    model = PlackettLuce(beta=_LUCK)
    current = {player: model.rating(*skill) for player, skill in latest.items()}
    for result in results[len(rated) :]:
        teams = [[current.get(player) or model.rating(*_UNKNOWN)] for player in result.players]
        after = [team[0] for team in model.rate(teams, ranks=list(result.places))]
        current.update(zip(result.players, after, strict=True))
        rated.append(tuple((rating.mu, rating.sigma) for rating in after))
    return rated
