import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.visitors import Program, Visitor


def test_a_chat_apps_browser_stays_at_the_link_and_offers_to_copy_it(app, group):
    messenger = {"User-Agent": "Mozilla/5.0 (iPhone) Mobile/15E148 [FBAN/MessengerForiOS]"}
    page = Visitor(app).get(f"/join/{group.viewer_key}", headers=messenger)
    assert page.path == f"/join/{group.viewer_key}"
    assert f"http://localhost{page.path}" in page.text
    assert "Welcome to Hytta!" in page.text
    assert page.visitor.get(group.url).status == 200


def test_one_who_has_a_group_can_start_another(viewer):
    front = viewer.get("/groups")
    assert "A name is missing" in front.submit("Start a group", {"name": " "}).text
    started = front.submit("Start a group", {"name": "<i>Hytta</i>"})
    assert "<i>Hytta</i>" in started.text
    assert "New game" in started.text


def test_a_link_gives_a_lasting_cookie_and_an_address_without_the_key(app, group):
    joined = app.test_client().get(f"/join/{group.keeper_key}")
    assert joined.location == group.url
    cookie = joined.headers["Set-Cookie"]
    assert ("HttpOnly" in cookie, "SameSite=Lax" in cookie, "Secure" in cookie) == (
        True,
        True,
        False,
    )
    expires = datetime.strptime(re.search("Expires=(.+?) GMT", cookie)[1], "%a, %d %b %Y %H:%M:%S")
    assert expires.replace(tzinfo=UTC) - datetime.now(UTC) > timedelta(days=399)
    assert (
        "Secure"
        in app.test_client().get(f"https://localhost/join/{group.keeper_key}").headers["Set-Cookie"]
    )


def test_the_cookie_is_renewed_by_use_on_a_later_day(group, keeper):
    keeper.get(group.url)
    assert "Set-Cookie" not in keeper.client.get(group.url).headers
    with keeper.client.session_transaction() as session:
        session["used"] -= 1
    assert "Set-Cookie" in keeper.client.get(group.url).headers


def test_a_form_from_another_site_cannot_replace_the_cookie(app):
    refused = app.test_client().post("/groups", data={"name": "Elsewhere"})
    assert (refused.status_code, "Set-Cookie" in refused.headers) == (400, False)


def test_a_pasted_link_is_found_in_a_whole_message(app, group):
    front = Visitor(app).get("/join")
    pasted = f"Bli med! http://192.168.1.5:5555/join/{group.viewer_key}. Hilsen Kari"
    assert front.submit("Join", {"link": pasted}).path == group.url
    refused = front.submit("Join", {"link": "http://x/join/123"})
    assert (refused.status, refused.form("Join")[1]["link"]) == (422, "http://x/join/123")


def test_a_viewer_link_never_demotes_a_keeper_and_a_keeper_link_promotes(group, keeper, viewer):
    assert "New game" in keeper.get(f"/join/{group.viewer_key}").text
    assert "New game" not in viewer.get(group.url).text
    assert "New game" in viewer.get(f"/join/{group.keeper_key}").text


def test_a_phone_remembers_its_groups_and_can_leave_one(app, group, viewer):
    other = Program(app, "Byen")
    viewer.get(f"/join/{other.keeper_key}")
    assert "Byen Hytta" in viewer.get("/").text
    viewer.get(f"{group.url}/leave").submit("Leave the group")
    assert viewer.get(group.url).status == 404
    assert viewer.get("/").path == other.url


@pytest.mark.parametrize(
    ("role", "welcome"),
    [
        ("viewer", "Welcome to Hytta! You can follow the games as they are played."),
        ("keeper", "Welcome to Hytta! You can start games and keep score."),
    ],
)
def test_whoever_opens_a_link_is_welcomed_once_with_what_they_can_do(app, group, role, welcome):
    key = getattr(group, f"{role}_key")
    guest = Visitor(app)
    assert welcome in guest.get(f"/join/{key}").text
    assert "Welcome" not in guest.get(f"/join/{key}").text
    assert welcome in Visitor(app).get("/join").submit("Join", {"link": key}).text


def test_a_phone_that_is_shut_out_is_asked_for_the_new_link_at_once(group, keeper, viewer):
    new_link = keeper.post(f"{group.url}/share/viewer/renew").text
    front = viewer.get("/")
    assert (front.status, "That link no longer works" in front.text) == (401, True)
    assert "Welcome to Hytta!" in front.submit("Join", {"link": new_link}).text


def test_a_phone_that_is_shut_out_can_leave_and_is_not_told_the_name(group, keeper, viewer):
    game = group.start()
    keeper.post(f"{group.url}/share/viewer/renew")
    assert "A group that has a new link" in viewer.get("/groups").text
    for path in (group.url, game["url"]):
        assert f'href="{group.url}/leave"' in viewer.get(path).html
    asked = viewer.get(f"{group.url}/leave")
    assert (asked.status, "Hytta" in asked.html) == (200, False)
    assert "Start the game" in asked.submit("Leave the group").text
    assert "/leave" not in viewer.get(group.url).html
