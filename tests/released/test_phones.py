"""What each release stored on a phone, opened by today's app against that release's database."""

from playwright.sync_api import expect

from tests.released.test_released import FIRST, SECOND, Release
from tests.support import reference
from tests.support.server import Server


def upgraded_phone(new_phone, release, server):
    phone = new_phone(release.key, server.port).open("/healthz")
    stored = release.read("phone.json")
    phone.page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    return phone


def fetch(server, release, game_id):
    return server.call("GET", f"/api/games/{game_id}", key=release.key)[1]


def test_what_waited_on_a_phone_of_the_first_release_arrives(tmp_path, new_phone):
    release = Release(FIRST, tmp_path)
    live = release.answers["games"][0]
    with Server(release.data_dir) as server:
        phone = upgraded_phone(new_phone, release, server).open("/rules")
        phone.wait_until("Object.keys(localStorage).every((key) => !/kamp.1|waiting/.test(key))")
        assert fetch(server, release, live["id"])["totals"] == reference.TOTALS
        assert fetch(server, release, live["rematch_id"])["totals"] == [1, 2, 3, 7]
        phone.open(f"/games/{live['rematch_id']}?round=4").expect_passes([1, 0, 0, 2])


def test_a_phone_of_the_second_release_goes_on_where_it_was(tmp_path, new_phone):
    release = Release(SECOND, tmp_path)
    live, tallied = map(release.game_with_note, ("Uten dekning", "Midt i kabalen"))
    with Server(release.data_dir) as server:
        phone = upgraded_phone(new_phone, release, server)
        # As if this phone had kept that tally, and had gone on with no signal.
        passes = dict(zip(tallied["state"]["seats"], [3, 0, 1, 2], strict=True))
        draft = {"step": 0, "marked": None, "starter": None, "out": None}
        trail = [draft | {"counts": {"passes": each, "cards_left": {}}} for each in ({}, passes)]
        phone.page.evaluate(
            "([key, draft]) => localStorage.setItem(key, JSON.stringify(draft))",
            [
                f"5-kamp.2.draft.{tallied['id']}.fantan",
                {"group": release.group, "replaces": None, "trail": trail},
            ],
        )

        phone.open(tallied["url"]).expect_passes([3, 0, 1, 2])
        phone.expect_saved()
        assert fetch(server, release, live["id"])["totals"] == reference.TOTALS
        rematch = fetch(server, release, live["rematch_id"])
        assert rematch["totals"] == [7, 15, 3, 17]
        assert len(rematch["state"]["rounds"]["fantan"]["marks"]) == 3

        phone.open(rematch["url"]).expect_passes([1, 0, 0, 2])
        phone.open(release.game_with_note("Halvveis i kløver")["url"]).expect_round("Clubs")
        assert phone.sheet[1] == ["Clubs", "2", "5", "", ""]
        expect(phone.page.locator("dialog, .notices")).to_have_count(0)
