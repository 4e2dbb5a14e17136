import pytest

from tests.support.visitors import Visitor


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("nb-NO", "nb"),
        ("nn", "nb"),
        ("no", "nb"),
        ("sv,nb;q=0.8,en;q=0.5", "nb"),
        ("en-US,nb;q=0.5", "en"),
        ("de", "en"),
        ("nb;q=0", "en"),
    ],
)
def test_the_browser_chooses_the_language(app, accepted, language):
    assert f'<html lang="{language}">' in Visitor(app, language=accepted).get("/").html


def test_the_switch_outlasts_the_page_and_keeps_the_address(group, keeper):
    game = group.start()
    switched = keeper.get(f"{game['url']}?round=2&lang=nb")
    assert switched.response.request.full_path == f"{game['url']}?round=2"
    assert "Nytt spill" in keeper.get(group.url).text


def test_error_pages_are_translated(app, group):
    visitor = Visitor(app, language="nb")
    assert "Det er ingenting på denne adressen" in visitor.get("/ingenting").text
    assert "Du trenger lenken til gjengen" in visitor.get(group.url).text
