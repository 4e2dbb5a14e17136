import pytest

from tests.support.score_book import ScoreBook


@pytest.fixture
def book(app, group):
    return ScoreBook(app, group.id)


@pytest.fixture
def stats(group):
    """The statistics route's answer, with the players by name."""

    def ask(query=""):
        answer = group.call("GET", f"/api/groups/{group.id}/stats?{query}").json
        return answer | {"players": {player["name"]: player for player in answer["players"]}}

    return ask
