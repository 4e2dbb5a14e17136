from tests.support import reference
from tests.support.commands import give


def seats(*names):
    return {f"players-{row}": name for row, name in enumerate([*names, *[""] * (8 - len(names))])}


def names_of(game):
    return [player["name"] for player in game["players"]]


def test_one_screen_sets_players_rules_and_date(group, keeper):
    chosen = {
        "rules": "sjukamp",
        "queen_points": "5",
        "played_on": "2026-12-24",
    }
    page = keeper.get(f"{group.url}/new").submit(
        "Start the game", seats("Kari", "", "Per", "Ola") | chosen
    )
    [game] = group.games()
    assert (page.path, names_of(game), game["played_on"]) == (
        game["url"],
        ["Kari", "Per", "Ola"],
        "2026-12-24",
    )
    assert (
        game["rounds"][0]["dealer"],
        game["rules"]["preset"],
        game["rules"]["queen_points"],
    ) == (0, "sjukamp", 5)
    assert "Kari deals · Per leads. Take out the 2" in page.text


def test_the_rules_default_to_the_groups_last(group, keeper):
    last = group.start(
        rules={"preset": "femkamp-classic", "all_clubs_free": True, "opening_seven": "clubs"}
    )
    keeper.get(f"{group.url}/new").submit("Start the game", seats("Kari", "Per"))
    assert group.games()[0]["id"] != last["id"]
    assert group.games()[0]["rules"] == last["rules"]


def test_a_refused_form_says_why_and_keeps_what_was_typed(group, keeper):
    form = keeper.get(f"{group.url}/new")
    for typed, reason in (
        (seats("Åse", "åse "), "Åse is listed twice"),
        (seats("Kari"), "A game has 2 to 8 players"),
        (seats("Kari", "x" * 41), "at most 40 characters"),
        (
            seats("Kari", "Per") | {"rules": "sjukamp", "opening_seven": "any"},
            "holder can only start",
        ),
    ):
        refused = form.submit("Start the game", typed)
        assert (refused.status, reason in refused.text) == (422, True)
        assert typed.items() <= refused.form("Start the game")[1].items()
    for unknown in ({"rules": "poker"}, {"queen_points": "21"}):
        assert form.submit("Start the game", seats("A", "B") | unknown).status == 422
    assert group.games() == []


def test_a_double_submit_or_the_back_button_makes_no_second_game(group, keeper):
    form = keeper.get(f"{group.url}/new")
    for _ in range(2):
        form.submit("Start the game", seats("Kari", "Pre"))
    keeper.get(form.path).submit("Start the game", seats("Kari", "Per"))
    [game] = group.games()
    assert names_of(game) == ["Kari", "Per"]
    assert "Pre" not in keeper.get(f"{group.url}/new").text


def test_a_form_sent_again_after_play_has_begun_starts_another_game(group, keeper):
    form = keeper.get(f"{group.url}/new")
    form.submit("Start the game", seats(*reference.NAMES))
    played = group.enter(group.games()[0], 1, reference.ROUNDS[0])
    form.submit("Start the game", seats("Åse", "Per"))
    assert (names_of(group.games()[0]), group.games()[1]) == (["Åse", "Per"], played)


def test_a_deleted_rematch_gives_way_to_a_new_one(group):
    game = group.play(group.start())
    rematch = group.start(id=game["rematch_id"])
    assert group.fetch(game)["rematch_started"]
    give(group, rematch, "delete")
    after = group.fetch(game)
    assert (after["rematch_started"], after["rematch_id"] == rematch["id"]) == (False, False)


def test_the_groups_page_offers_an_unfinished_game_first_and_history_skips_the_empty(group, keeper):
    group.start(["Aldri", "Spilt"])
    group.play(group.start())
    unfinished = group.play(group.start(["Åse", "Bjørn", "Ola", "Liv"]), reference.ROUNDS[:2])
    page = keeper.get(group.url)
    assert page.html.index(unfinished["url"]) < page.html.index("New game")
    assert "Round 3 of 5" in page.text
    assert "Round 1 of 5 Aldri 0 Spilt 0" in page.text
    history = keeper.get(f"{group.url}/games").html
    assert [game["url"] in history for game in group.games()] == [True, True, False]
