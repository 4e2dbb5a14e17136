import pytest

from tests.support import reference
from tests.support.commands import give
from tests.support.cups import Cup


def roll(visitor, group):
    text = visitor.get(f"{group.url}/cups").text
    return text.partition("Roll of champions ")[2].partition(" Add champions")[0]


def add(keeper, group, typed):
    return keeper.get(f"{group.url}/cups").submit("Add to the roll", {"earlier": typed})


def test_earlier_champions_are_listed_once_and_newest_first(group, keeper):
    for _ in range(2):
        add(keeper, group, "2019: Bestefar\r\n\r\nPåsken 2021: Liv og Ola\n2020 Kari")
    assert roll(keeper, group) == "Påsken 2021 Liv og Ola 2020 Kari 2019 Bestefar"


def test_the_punctuation_after_a_year_is_no_part_of_the_name(group, keeper):
    between = [" - ", "-", " – ", " — ", ", ", "; ", "\t", ". ", " = ", ": - ", " : ", ") ", "  "]
    lines = [f"2017{each}Ola" for each in between]
    add(keeper, group, "\n".join([*lines, "- 2017: Ola", "• 2017 Ola", "3. 2017 - Ola,"]))
    assert roll(keeper, group) == "2017 Ola"


@pytest.mark.parametrize(
    ("line", "cup", "champion"),
    [
        ("2017 Anne-Lise", "2017", "Anne-Lise"),
        ("2017 Liv, Ola H.", "2017", "Liv, Ola H."),
        ("2017-18 - Ola", "2017-18", "Ola"),
        ("Påsken 2017 - Ola", "Påsken 2017", "Ola"),
        ("2017 på hytta\tOla", "2017 på hytta", "Ola"),
        ("2017 - påske: Ola", "2017 - påske", "Ola"),
    ],
)
def test_a_line_is_parted_where_a_reader_would_part_it(group, keeper, line, cup, champion):
    page = add(keeper, group, line)
    assert f"<bdi>{cup}</bdi></small> <b><bdi>{champion}</bdi>" in page.html


def test_a_line_that_is_unclear_adds_nothing_and_keeps_what_was_typed(group, keeper):
    unclear = ["Bestefar", "2018:", "2018 - ?", "Ola 2018", "Ola: 2018", "2018-12-24 Ola"]
    unclear += ["2018 - påske - Ola", "2018 Ola 2019 Liv", "2999: Kari", "12018: Kari"]
    for line in (*unclear, "2018: Kari\n" * 301):
        refused = add(keeper, group, f"2017: Per\n{line}")
        assert refused.status == 422, line
        assert refused.form("Add to the roll")[1]["earlier"] == f"2017: Per\n{line}"
    assert "Per" not in roll(keeper, group)


def test_a_closed_cup_is_on_the_roll_only_while_it_has_games(group, keeper, viewer):
    cup = Cup(group, reference.NAMES)
    [game] = cup.play_draw()
    cup.post("close")
    give(group, game, "delete")
    assert "Påsken" not in roll(keeper, group) + viewer.get(f"{group.url}/cups").text
    assert "no finished games Påsken 2027" in keeper.get(f"{group.url}/cups").text
    give(group, game, "restore")
    assert roll(keeper, group) == "Påsken 2027 Kari"
