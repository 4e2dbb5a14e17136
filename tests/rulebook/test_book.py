import re
from random import Random

import pytest

from scorekeeper.rules import PRESETS, deals, play_round
from tests.support.house_rules import (
    DAVOSERJAZZ,
    FANTAN,
    random_house_rules,
    round_of,
    rules_of,
    save,
)
from tests.support.visitors import Visitor


@pytest.fixture
def stranger(app):
    return Visitor(app)


def test_the_presets_pages_need_no_group_in_either_language(app):
    for language, question in (("en", "Must I play higher?"), ("nb", "Må jeg stikke over?")):
        stranger = Visitor(app, language=language)
        links = re.findall(r'href="(/rules/[\w-]+)"', stranger.get("/rules").html)
        assert links == [f"/rules/{key}" for key in PRESETS]
        for link in links:
            assert question in stranger.get(link).text
            assert stranger.get(f"{link}/sheet").status == 200


def test_the_book_gives_the_deal_for_each_number_of_players(stranger):
    rows = [  # Players, the ranks taken out, cards each, cards in Fan Tan.
        "2 – 26 26",
        "3 2 17 17–18",
        "4 – 13 13",
        "5 2 2 10 10–11",
        "6 2 2 2 3 8 8–9",
        "7 2 2 2 7 7–8",
        "8 2 2 2 3 6 6–7",
    ]
    assert " ".join(rows) in stranger.get("/rules/femkamp").text


@pytest.mark.parametrize(
    ("preset", "answer"),
    [
        ("femkamp", "Must I play higher? No."),
        ("femkamp-classic", "Must I play higher? Yes."),
        ("femkamp", "Are there trumps? No."),
        ("sjukamp", "Are there trumps? Yes: spades in “Trump”."),
        ("femkamp", "but the first card must be the 7 of hearts"),
        ("sjukamp", "Which seven opens? Whoever holds the 7 of diamonds starts"),
        ("sjukamp", "Count the queen of clubs once only"),
        ("femkamp", "Finale: 8 points for the queen of clubs"),
    ],
)
def test_the_answers_follow_the_rules(stranger, preset, answer):
    assert answer in stranger.get(f"/rules/{preset}").text


def test_house_rules_get_a_book_of_their_own(viewer, group):
    text = viewer.get(save(group, DAVOSERJAZZ)["url"]).text
    assert "4. King of clubs Avoid the king of clubs" in text
    assert "the king of clubs (15) 15" in text
    without_fantan = save(group, {"name": "<b>", "rounds": [round_of("<i>", hearts=2)]})
    page = viewer.get(without_fantan["url"])
    assert "Fan Tan" not in page.text + viewer.get(f"{without_fantan['url']}/sheet?players=3").text
    assert "1. <i> Avoid hearts" in page.text


def test_the_book_of_a_relative_follows_all_its_rules(viewer, group):
    text = viewer.get(save(group, {"name": "Trex", "preset": "trex"})["url"]).text
    for said in (
        "The most points wins.",
        "The dealer leads, and the others add a card each, counter-clockwise.",
        "One player deals every round once",
        "Queens Avoid queens.",
        "200, 150, 100 and 50 points, in the order of going out",
        "Jacks open. The dealer has the first turn.",
        "A row runs up to the ace and down to the two.",
        "Whoever gets the 7 of hearts",
    ):
        assert said in text


@pytest.mark.parametrize("language", ["en", "nb"])
def test_the_book_opens_on_a_minute_of_reading_aloud(app, language):
    """At an easy 150 words a minute."""
    for preset in PRESETS:
        page = Visitor(app, language=language).get(f"/rules/{preset}")
        page.html, rest = page.html.partition('id="short"')[2].split("</section>", 1)
        assert 60 < len(re.findall(r"\w\S*", page.text)) <= 150, preset
        assert 'id="round-1"' in rest


def test_no_book_contradicts_its_own_rules(stranger, viewer, group):
    barbu = viewer.get(save(group, {"name": "Barbu", "preset": "barbu"})["url"]).text
    assert "Must I play higher? Not unless the rules above say so." in barbu
    trex = viewer.get(save(group, {"name": "Trex", "preset": "trex"})["url"]).text
    for untrue in ("seven", "leads any card", "wins!", "1. ", "Fan Tan"):
        assert untrue not in barbu + trex
    assert "Ace is high." not in stranger.get("/rules/femkamp-classic").text
    game = group.start(rules={"preset": "sjukamp", "opening_seven": "clubs"})
    assert "7 of diamonds" not in viewer.get(f"{game['url']}/rules").text


def test_a_place_with_no_points_is_not_shown_as_scoring_0(viewer, group):
    url = save(group, {"name": "Barbu", "preset": "barbu"})["url"]
    for page in ("", "/sheet"):
        assert "points for the first 4 only" in viewer.get(f"{url}{page}?players=5").text
        assert "points for the first" not in viewer.get(url + page).text
    assert "went out as number 5" not in viewer.get(f"{url}?players=5").text


def test_a_games_book_and_sheet_know_that_the_dealer_sits_out(viewer, group):
    game = group.start(list("ABCDE"), rules={"dealer_sits_out": True, "absent_score": "zero"})
    book, sheet = (viewer.get(f"{game['url']}/rules{page}").text for page in ("", "/sheet"))
    for text in (book, sheet):
        assert "The dealer sits out when you are four or more. Whoever sits out gets 0" in text
    for said in (
        "4 players get 13 cards each",
        "4 2 17 17–18 5 – 13 13",
        "Kari: deals, and sits out 0",
    ):
        assert said in book
    assert "13 tricks" in sheet
    assert (sheet.count("Deals, sits out"), "Player 5" in sheet) == (5, True)
    assert "take out" not in sheet


def test_the_trick_for_counting_passes_is_taught_only_where_it_holds(viewer, group):
    for name, body, is_taught in [
        ("Usual", {}, True),
        ("Extra turns", {"fantan_extra_turn": True}, False),
        ("Free passes", {"rounds": [round_of(passes=0, cards_left=1)]}, False),
        ("By place", {"preset": "trex"}, False),
    ]:
        url = save(group, {"name": name, **body})["url"]
        for page in (url, f"{url}/sheet"):
            assert ("cards laid plus passes" in viewer.get(page).text) == is_taught, name


def test_the_trick_for_counting_passes_is_true():
    random = Random(5)
    for _ in range(200):
        body = random_house_rules(random, "A") | {"rounds": [FANTAN], "fantan_extra_turn": False}
        [deal] = deals(rules_of(body), random.randint(2, 8))
        played = play_round(deal, random)
        passes, left = played.counts["passes"], played.counts["cards_left"]
        seats = [deal.after(played.starter, turn) for turn in range(deal.players)]
        sums = [deal.hands[seat] - left[seat] + passes[seat] for seat in seats]
        up_to_out = seats.index(left.index(0)) + 1
        assert sums == [sums[0]] * up_to_out + [sums[0] - 1] * (deal.players - up_to_out)


def test_the_examples_are_for_any_number_of_players(stranger):
    text = stranger.get("/rules/femkamp?players=6").text
    assert "8 in all with 6 players" in text
    assert "Kari Per Ola Liv Nils Eva Pass" in text


def test_the_paper_sheet_counts_one_card_in_the_singular(viewer, group):
    url = save(group, {"name": "A", "rounds": [round_of(twos=3)]})["url"]
    assert "1 two × 3" in viewer.get(f"{url}/sheet?players=7").text


def test_the_worked_example_hands_out_what_the_deck_holds(stranger):
    sheet = stranger.get("/rules/sjukamp").text.partition("added up")[2].replace("−", "-")
    for name, total in {"Pass": 13, "Queens": 16, "Trump": -13, "Finale": 32}.items():
        assert sum(map(int, re.search(rf"{name}((?: -?\d+){{4}})", sheet)[1].split())) == total


def test_a_rounds_page_follows_its_games_own_rules_and_table(viewer, group):
    game = group.start(list("ABCDE"), rules={"queen_points": 7, "opening_seven": "spades"})
    queens = viewer.get(f"{game['url']}/rounds/3/rules")
    assert "Queens 4 in all with 5 players 7" in queens.text
    assert "Everyone gets 10 cards" in queens.text
    assert "the 7 of spades" in viewer.get(f"{game['url']}/rounds/4/rules").text


def test_any_house_rules_have_all_their_pages(keeper, group):
    random = Random(8)
    for number in range(0, 7, 2):
        saved = save(group, random_house_rules(random, str(number)))
        game = group.start(list("ABCDEFGH"[: 2 + number % 7]), rules={"house_rules": saved["id"]})
        pages = [saved["url"] + page for page in ("", "/sheet?players=8", "/edit")]
        pages += [game["url"] + page for page in ("", "/rules", "/rounds/1/rules")]
        assert [keeper.get(page).status for page in pages] == [200] * len(pages)
        keeper.get(f"{saved['url']}/edit").submit("Save the house rules")
        assert saved in group.call("GET", f"/api{group.url}/house-rules").json["house_rules"]


def test_what_does_not_exist_is_not_found(keeper, group):
    game = group.start()
    for path in (
        "/rules/bridge",
        "/rules/femkamp?players=9",
        "/rules/femkamp/sheet?players=9",
        "/rules/femkamp/sheet?players=%00",
        f"{group.url}/rules/%00",
        f"{group.url}/rules/new?from=%00",
        f"{group.url}/new?rules=%00",
        f"{game['url']}/rounds/6/rules",
    ):
        assert keeper.get(path).status == 404
