"""The editor as a browser without JavaScript uses it."""

import html
import re
from html.parser import HTMLParser

import pytest

from tests.support import reference
from tests.support.house_rules import DAVOSERJAZZ, house_url, round_of, save
from tests.support.visitors import Program, Visitor

SAVE = "Save the house rules"
POINTS = "rounds-0-counters-0-points"


@pytest.fixture
def editor(keeper, group):
    return keeper.get(f"{group.url}/rules/new?from=femkamp")


def stored(group):
    return group.call("GET", house_url(group)).json["house_rules"]


def fields(page):
    return page.form(SAVE)[1]


def errors(page):
    found = re.findall(r'<p class="error" id="(.+?)-error" role="alert">(.+?)</p>', page.html)
    return {field: html.unescape(message) for field, message in found}


def chosen_rules(page, button="Start the game"):
    return page.form(button)[1]["rules"]


@pytest.mark.parametrize("preset", ["femkamp", "femkamp-classic", "sjukamp", "trex", "barbu"])
def test_a_preset_saved_untouched_is_that_preset(keeper, group, preset):
    keeper.get(f"{group.url}/rules/new?from={preset}").submit(SAVE, {"name": "A"})
    save(group, {"name": "B", "preset": preset})
    by_editor, by_api = ({**each, "id": 0, "url": 0, "name": 0} for each in stored(group))
    assert by_editor == by_api


def test_rounds_are_moved_dropped_repeated_renamed_and_priced(editor, group):
    page = editor.submit("Move Grand up").submit("Move Pass down").submit("Drop the round")
    page = page.submit("Repeat the round").submit("Add Finale")
    page.submit(
        SAVE, {"name": "Hytta", "rounds-1-name": " Dobbel ", "rounds-1-counters-0-points": "−2"}
    )
    rounds = stored(group)[0]["rounds"]
    assert [each["key"] for each in rounds] == [
        "pass",
        "grand",
        "queens",
        "grand",
        "fantan",
        "finale",
    ]
    assert (rounds[1]["name"], rounds[1]["counters"][0]["points"]) == ("Dobbel", -2)


def test_what_is_typed_moves_with_its_round_even_if_it_is_wrong(editor):
    moved = fields(editor.submit("Move Pass down", {POINTS: "many", "rounds-0-all_free": "y"}))
    assert (moved["rounds-1-counters-0-points"], moved["rounds-1-all_free"]) == ("many", "y")


def test_the_editor_asks_what_a_shared_card_is_worth(editor, group):
    page = editor.submit(
        "Add something that scores", {"name": "A", "rounds-0-counters-0-counts": "clubs"}
    )
    page = page.submit(SAVE, {"rounds-0-counters-1-counts": "queens"})
    assert "The queen of clubs belongs to both a suit and a rank" in page.text
    assert (list(errors(page)), stored(group)) == (["rounds-0-shared-0-points"], [])
    page.submit(SAVE, {"rounds-0-shared-0-points": "9"})
    counters = {each["key"]: each["points"] for each in stored(group)[0]["rounds"][0]["counters"]}
    assert counters == {"club_queen": 9, "other_clubs": 1, "other_queens": 1}


def test_a_shared_card_that_may_be_taken_out_keeps_the_price_it_was_asked_for(editor, group):
    lines = {"rounds-0-counters-0-counts": "diamonds", "rounds-0-counters-1-counts": "twos"}
    page = editor.submit(SAVE, {"name": "A", "rounds-0-counters-1-points": "2", **lines})
    page.submit(SAVE, {"rounds-0-shared-0-points": "9"})
    game = group.start(list("ABC"), rules={"house_rules": stored(group)[0]["id"]})
    counts = {"diamond_two": [0, 0, 0], "other_diamonds": [12, 0, 0], "other_twos": [0, 3, 0]}
    assert group.enter(game, 1, counts)["totals"] == [12, 6, 0]


def test_too_many_shared_cards_are_explained_before_their_prices_are_asked_for(editor):
    lines = enumerate(["clubs", "hearts", "queens", "kings", "aces"])
    page = editor.submit(SAVE, {f"rounds-0-counters-{at}-counts": each for at, each in lines})
    assert page.text.count("1 to 8 things. Each card that a suit and a rank share is one") == 1
    assert "What is it worth?" not in page.text


def test_one_card_cannot_be_free_for_whoever_takes_it(editor, group):
    single = {"name": "A", "rounds-0-counters-0-counts": "club_king", "rounds-0-all_free": "y"}
    page = editor.submit(SAVE, single)
    assert "would always score 0" in errors(page)["rounds-0-all_free"]
    page.submit(SAVE, {"rounds-0-all_to_others": "y"})
    assert stored(group)[0]["rounds"][0]["all_to_others"]


def test_added_rounds_are_priced_for_the_total_that_wins(editor, group):
    page = editor.submit("Add Queens", {"name": "A", "wins": "highest"})
    page = page.submit("Add Fan Tan by place").submit("Add Free points")
    page.submit(SAVE, {"rounds-6-counters-0-places-3": "−1", "rounds-7-counters-0-total": "-30"})
    assert [each["counters"] for each in stored(group)[0]["rounds"][5:]] == [
        [{"key": "queens", "counts": "queens", "points": -4}],
        [{"key": "place", "counts": "place", "points": [20, 10, 5, -1]}],
        [{"key": "free", "counts": "free", "total": -30}],
    ]


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        (POINTS, "501", "from -500 to 500"),
        (POINTS, "-501", "from -500 to 500"),
        (POINTS, "1.5", "Must be a whole number"),
        (POINTS, "9" * 5000, "Must be a whole number"),
        (POINTS, "", "Fill in a number"),
        ("rounds-0-counters-0-counts", "heart_two", "The 2 of hearts may be taken out"),
        ("rounds-0-counters-0-counts", "", "Choose what to count"),
        ("rounds-0-name", "x" * 41, "at most 40 characters"),
        ("taken_out-1", "", "Name 4 cards"),
        ("taken_out-2", "diamond_two", "The 2 of diamonds is in the list twice"),
        ("name", " ", "A name is missing"),
        ("name", "5-kamp", "The built-in rules have this name"),
        ("note", "x" * 201, "at most 200 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_gets_a_message_beside_its_field_and_the_edit_is_kept(
    editor, group, field, typed, message
):
    sent = {"name": "Hytta", "rounds-2-counters-0-points": "7", field: typed}
    page = editor.submit(SAVE, sent)
    assert (page.status, list(errors(page)), stored(group)) == (422, [field], [])
    assert message in errors(page)[field]
    assert sent.items() <= fields(page).items()


@pytest.mark.parametrize(
    ("place", "typed", "message"),
    [
        (0, "2,5 1,5", "Must be a whole number"),
        (4, "2,5", "Must be a whole number"),
        (1, "1 000", "Must be a whole number"),
        (2, "", "Fill in a number, also if it is 0"),
        (4, "501", "Must be a whole number from -500 to 500"),
    ],
)
def test_each_place_takes_one_whole_number(keeper, group, place, typed, message):
    field = f"rounds-4-counters-0-places-{place}"
    page = keeper.get(f"{group.url}/rules/new?from=trex").submit(SAVE, {field: typed})
    assert (errors(page), fields(page)[field], stored(group)) == ({field: message}, typed, [])


class Folds(HTMLParser):
    """Counts the errors on a page that are in view, and those inside something folded."""

    def __init__(self, page):
        super().__init__()
        self.open, self.seen, self.hidden = [], 0, 0
        self.feed(page.html)

    def handle_starttag(self, tag, pairs):
        if tag == "details":
            self.open.append("open" in dict(pairs))
        elif dict(pairs).get("role") == "alert" and "hidden" not in dict(pairs):
            if all(self.open):
                self.seen += 1
            else:
                self.hidden += 1

    def handle_endtag(self, tag):
        if tag == "details":
            self.open.pop()


@pytest.mark.parametrize(
    "wrong",
    [
        {POINTS: "501"},
        {"rounds-0-counters-0-counts": "heart_two"},
        {"rounds-1-counters-1-counts": "heart_ace"},
        {"rounds-1-counters-0-counts": "aces"},
        {"rounds-3-all_free": "y"},
        {"rounds-5-note": "x" * 201},
        {f"rounds-6-counters-0-places-{place}": "" for place in range(4)},
        {"fantan_starter": "holder"},
        {"taken_out-0": ""},
    ],
    ids=lambda wrong: next(iter(wrong)),
)
def test_no_refusal_is_folded_away(keeper, group, wrong):
    page = keeper.get(f"{group.url}/rules/new?from=barbu").submit(SAVE, wrong)
    folds = Folds(page)
    assert (page.status, folds.seen, folds.hidden) == (422, 1, 0)
    assert "seven" not in " ".join(errors(page).values())


def test_every_fault_is_shown_at_once(editor):
    page = editor.submit(
        SAVE, {POINTS: "501", "taken_out-3": "", "rounds-1-counters-0-points": "x"}
    )
    assert set(errors(page)) == {"name", POINTS, "taken_out-3", "rounds-1-counters-0-points"}


def test_a_game_needs_one_to_twenty_rounds(keeper, group):
    saved = save(group, {"name": "Short", "rounds": [round_of(tricks=1)]})
    page = keeper.get(f"{saved['url']}/edit").submit("Drop the round").submit(SAVE)
    assert (page.status, fields(page)["name"]) == (422, "Short")
    assert "A game has 1 to 20 rounds" in page.text
    saved = save(group, {"name": "Long", "rounds": [round_of(tricks=1)] * 20})
    page = keeper.get(f"{saved['url']}/edit").submit("Repeat the round")
    assert "There is room for 20 rounds" in page.text
    assert "rounds-20-name" not in fields(page)


def test_nothing_sent_in_any_field_crashes_the_editor_or_is_stored(editor, group):
    action, sent = editor.submit("Drop the round", {"name": "A"}).form(SAVE)
    of_first_rounds = [name for name in sent if not re.match(r"rounds-[13]|csrf|rev|.*open$", name)]
    odd = [{name: "\0"} for name in of_first_rounds]
    odd += [{"do": button} for button in ("", "up-9", "up--1", "add-x", "uncount-0-4", "drop-²")]
    odd += [{"rounds-²-name": "x"}, {f"rounds-{'9' * 5000}-name": "x"}, {"rounds-7-name": "x"}]
    odd += [{"rounds-0-counters-0-counts": name} for name in ("passes", "cards_left")]
    for change in odd:
        assert editor.visitor.client.post(action, data=sent | change).status_code in (400, 422)
    assert stored(group) == []


def test_editing_or_deleting_never_changes_a_started_game(keeper, group):
    saved = save(group, DAVOSERJAZZ)
    game = group.play(group.start(rules={"house_rules": saved["id"]}), reference.ROUNDS[:3])
    keeper.get(f"{saved['url']}/edit").submit("Move Queens up").submit(SAVE, {POINTS: "100"})
    assert (stored(group)[0]["rounds"][1]["key"], group.fetch(game)) == ("queens", game)
    keeper.get(f"{saved['url']}/delete").submit("Delete the house rules")
    assert (stored(group), group.fetch(game)) == ([], game)
    revived = keeper.get(f"{group.url}/rules/new?from={game['rules_id']}")
    revived.submit(SAVE, {"name": "Davoserjazz"})
    assert stored(group)[0]["rounds"] == saved["rounds"]


def test_an_edit_never_overwrites_another_phones_unseen(keeper, group):
    url = save(group, DAVOSERJAZZ)["url"]
    mine, theirs = keeper.get(f"{url}/edit"), keeper.get(f"{url}/edit")
    theirs.submit(SAVE, {"name": "Theirs"})
    warned = mine.submit(SAVE, {"name": "Mine"})
    assert (warned.status, stored(group)[0]["name"]) == (409, "Theirs")
    warned.submit(SAVE)
    assert [each["name"] for each in stored(group)] == ["Mine"]


def test_an_edit_of_rules_deleted_meanwhile_can_be_saved_as_new(keeper, group):
    url = save(group, DAVOSERJAZZ)["url"]
    mine = keeper.get(f"{url}/edit")
    keeper.post(f"{url}/delete")
    mine.submit(SAVE, {POINTS: "3"}).submit(SAVE)
    assert stored(group)[0]["rounds"][0]["counters"][0]["points"] == 3


def test_a_new_game_offers_the_house_rules_as_they_are_now(keeper, group):
    saved = save(group, DAVOSERJAZZ)
    group.start(rules={"house_rules": saved["id"]})
    keeper.get(f"{saved['url']}/edit").submit("Drop the round").submit(SAVE)
    form = keeper.get(f"{group.url}/new")
    assert chosen_rules(form) == saved["id"]
    assert chosen_rules(keeper.get(f"{group.url}/new?rules=sjukamp")) == "sjukamp"
    game = form.submit("Start the game", {"players-0": "Kari", "players-1": "Per"})
    assert len(group.call("GET", f"/api{game.path}").json["rounds"]) == 5


def test_a_viewer_reads_house_rules_and_only_a_keeper_changes_them(app, group, viewer):
    url = save(group, DAVOSERJAZZ)["url"]
    assert "Davoserjazz" in viewer.get(f"{group.url}/rules").text
    assert "Change these house rules" not in viewer.get(url).text
    other = Program(app)
    outsider = Visitor(app, other.keeper_key)
    for path in (f"{group.url}/rules/new", f"{url}/edit", f"{url}/delete"):
        assert (viewer.get(path).status, viewer.post(path).status) == (403, 403)
    for page in ("", "/sheet", "/edit", "/delete"):
        assert outsider.get(url.replace(group.id, other.id) + page).status == 404
    outsider.post(url.replace(group.id, other.id) + "/delete")
    assert group.call("GET", url).status_code == 200
    assert len(stored(group)) == 1


def test_the_rules_of_an_earlier_game_still_start_one_after_an_edit(keeper, group):
    saved = save(group, DAVOSERJAZZ)
    first = group.start(rules={"house_rules": saved["id"]})
    keeper.get(f"{saved['url']}/edit").submit("Drop the round").submit(SAVE)
    assert len(group.start(rules_id=first["rules_id"])["rounds"]) == 6
    assert len(group.start(rules={"house_rules": saved["id"]})["rounds"]) == 5
