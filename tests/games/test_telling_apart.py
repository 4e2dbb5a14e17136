from scorekeeper.groups.people import at_one_table
from scorekeeper.groups.tables import Player
from tests.support.screens import FAMILY


def test_players_at_one_table_never_share_a_colour(group):
    for table in (FAMILY, ["Åse", "Bjørn", "Nils"]):
        group.start(table)
    colours = [player["colour"] for player in group.start([FAMILY[0], "Nils"])["players"]]
    assert len(set(colours)) == 2


def test_a_badge_that_is_taken_gives_way_to_the_first_two_letters():
    players = [Player(name=name, colour=0) for name in ("Kari", "Kristine", "Kristian")]
    assert [each.initial for each in at_one_table(players)] == ["Ka", "Kn", "Kr"]
