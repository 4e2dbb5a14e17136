from tests.support import reference


def test_a_card_marks_the_winner_and_whoever_has_left(group, viewer):
    game = group.play(group.start(), reference.ROUNDS[:4])
    group.call("DELETE", f"/api/games/{game['id']}/players/{game['players'][1]['id']}")
    assert "Kari 11 Per left 22 Ola 12 Liv 14" in viewer.get(group.url).text
    group.enter(game, 5, {"tricks": [10, None, 4, 3]})
    assert "Kari 1 won Per left 22 Ola 8 Liv 11" in viewer.get(group.url).text
