import re
from datetime import date, datetime, timedelta
from itertools import count
from uuid import uuid4

import pytest
from sqlalchemy import delete, event, select

from scorekeeper.base.database import db
from scorekeeper.games.cup_tables import Cup as StoredCup
from scorekeeper.games.tables import Game
from tests.support import reference
from tests.support.commands import deliver, give
from tests.support.cups import TWELVE, Cup, names_in, settle
from tests.support.server import next_event
from tests.support.visitors import Program, Visitor


def names_on(board):
    """At the tables, and not in the standings beside them."""
    return re.findall("<bdi>(.*?)</bdi>", board.html.partition('class="league"')[0])


def test_tables_stand_still_side_by_side_until_their_players_move_on(group, viewer):
    def board():
        return viewer.get(f"{group.url}/board/score")

    one, two = group.start(), group.start(["Åse", "Bjørn"])
    both = [*names_in(one), *names_in(two)]
    for game, tricks in ((two, [20, 6]), (one, [3, 4, 5, 1])):
        group.enter(game, 1, {"tricks": tricks})
        assert names_on(board()) == both
    group.play(one)
    settle(group, two, [20, 6])
    assert names_on(board()) == both
    assert re.search("Kari wins!.*Tonight, after 2 games", board().text)
    group.start(["Kari", "Åse"])
    assert names_on(board()) == ["Kari", "Åse"]


def test_a_cup_that_is_drawn_ahead_shows_the_draw_in_play(group, viewer):
    cup = Cup(group, reference.NAMES)
    [first], [second], _third = (cup.draw() for _ in range(3))
    assert "Påsken 2027 Draw 1" in viewer.get(f"{group.url}/board").text
    settle(group, first, [13, 0, 0, 0])
    board = viewer.get(f"{group.url}/board")
    assert "Påsken 2027 Draw 2" in board.text
    assert f"Cup points 1 {names_in(first)[0]} 1 game · 1 win 3" in board.text
    assert names_on(board) == names_in(second)


def totals_on(viewer, group):
    html = viewer.get(f"{group.url}/board/score").html
    return [int(each.replace("−", "-")) for each in re.findall(r"<b>(−?\d+)</b>", html)]


def let_time_pass(app, group, minutes):
    with app.app_context():
        for game in db.session.scalars(select(Game).filter_by(group_id=group.id)):
            game.created_at -= timedelta(minutes=minutes)
            game.played_at -= timedelta(minutes=minutes)
        db.session.commit()


def arrive_late(group, like, rounds, began):
    """From a phone that had no signal, with the same players as the game `like`."""
    late = {"id": str(uuid4())}
    state = like["state"] | {"played_on": str(began.date())}
    deliver(group, late, {"kind": "start", "game": state, "clock": began.isoformat()})
    group.play(late, reference.ROUNDS[:rounds])


@pytest.mark.parametrize("hours_ago", [1, 30])
@pytest.mark.parametrize("rounds", [2, 5])
def test_a_game_that_arrives_late_leaves_the_live_one_and_its_result(
    app, group, viewer, rounds, hours_ago
):
    live, began = group.start(), datetime.now() - timedelta(hours=hours_ago)
    arrive_late(group, live, rounds, began)
    assert totals_on(viewer, group) == [0, 0, 0, 0]
    let_time_pass(app, group, minutes=5)
    settle(group, live, [13, 0, 0, 0])
    arrive_late(group, live, rounds, began)
    assert totals_on(viewer, group) == [-13, 0, 0, 0]


def test_yesterdays_game_of_other_people_does_not_crowd_the_board(group, viewer):
    group.play(group.start(), reference.ROUNDS[:1])
    yesterday = str(date.today() - timedelta(days=1))
    group.play(group.start(TWELVE[:4], played_on=yesterday))
    assert totals_on(viewer, group) == [3, 4, 5, 1]


def test_the_late_end_of_an_earlier_game_leaves_the_live_one(app, group, viewer):
    earlier = group.start()
    let_time_pass(app, group, minutes=50)
    group.enter(group.start(), 1, {"tricks": [13, 0, 0, 0]})
    for number, counts in enumerate(reference.ROUNDS, 1):
        group.enter(earlier, number, counts)
        assert totals_on(viewer, group) == [13, 0, 0, 0]


def test_the_board_moves_on_from_a_game_that_is_left_lying(app, group, viewer):
    first = group.play(group.start(), reference.ROUNDS[:1])
    let_time_pass(app, group, minutes=5)
    second = group.start()
    let_time_pass(app, group, minutes=20)
    group.play(second)
    assert totals_on(viewer, group) == [5, 19, 10, 12]
    group.enter(group.start(), 1, {"tricks": [13, 0, 0, 0]})
    let_time_pass(app, group, minutes=40)
    group.enter(first, 2, reference.ROUNDS[1])
    assert totals_on(viewer, group) == [5, 9, 5, 7]


def test_someone_who_has_left_is_marked_also_on_the_result(group, viewer):
    game = group.play(group.start(), reference.ROUNDS[:1])
    for kind, fields in (("leave", {"player": game["players"][3]["id"]}), ("end", {})):
        give(group, game, kind, **fields)
        text = viewer.get(f"{group.url}/board").text
        assert re.search("in the lead 3 Kari 4 Per 5 Ola 1 Liv has left", text)


def test_a_cup_may_be_deleted_between_any_two_of_the_boards_reads(own_app):
    group = Program(own_app)
    viewer = Visitor(own_app, group.viewer_key)
    with own_app.app_context():
        engine = db.engine

    for moment in count(1):
        cup, reads = Cup(group, reference.NAMES), count(1)
        cup.play_draw()

        def delete_at_the_moment(*_, reads=reads, moment=moment):
            if next(reads) == moment:
                with engine.begin() as connection:
                    connection.execute(delete(StoredCup))

        event.listen(engine, "before_cursor_execute", delete_at_the_moment)
        board = viewer.get(f"{group.url}/board/score")
        event.remove(engine, "before_cursor_execute", delete_at_the_moment)
        assert (board.status, "Kari wins!" in board.text) == (200, True), moment
        if "id" in cup.fetch():
            break
    assert moment > 5


def test_the_board_hears_of_a_renamed_group_and_shows_the_new_name(group, keeper, viewer):
    with group.call("GET", f"/api/groups/{group.id}/events") as stream:
        assert next_event(stream.response) == {}
        keeper.get(f"{group.url}/settings").submit("Save", {"name": "Fjellet"})
        assert next_event(stream.response) == {}
    assert 'id="group-name">Fjellet<' in viewer.get(f"{group.url}/board/score").html
