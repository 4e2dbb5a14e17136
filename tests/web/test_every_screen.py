"""Holds the screens to the same demands, on a small phone, in Norwegian, with eight long names.

`make test` takes a page of each sort. `make screens` follows every link.
"""

import os

import pytest

from tests.support import audit
from tests.support.screens import FAMILY, LONGEST_NAMES, furnish, open_folds, server_pages

UPRIGHT, SIDEWAYS = {"width": 320, "height": 568}, {"width": 667, "height": 331}


@pytest.fixture
def small_phone(new_phone):
    return new_phone(locale="nb-NO", size=(320, 568))


def assert_no_faults(faults):
    lines = [f"{screen}: {fault}" for screen, found in faults.items() for fault in found]
    assert not lines, "\n".join(lines)


def test_a_page_of_each_sort_passes_the_audit(small_phone, group):
    page, faults = small_phone.page, {}
    furnish(group, FAMILY)

    def check(path, status=200):
        assert page.goto(path).status == status, path
        faults[path] = audit.all_faults(page, any_status=True) + audit.broken_words(page)

    check("/")
    check(group.url, 401)
    small_phone.join(group.keeper_key)
    for path in ("more", "share/keeper", "standings", "games"):
        check(f"{group.url}/{path}")
    assert_no_faults(faults)


@pytest.mark.skipif("EVERY_SCREEN" not in os.environ, reason="run by `make screens`")
@pytest.mark.parametrize(
    ("role", "names"),
    [("stranger", FAMILY), ("viewer", FAMILY), ("keeper", FAMILY), ("keeper", LONGEST_NAMES)],
    ids=["stranger", "viewer", "keeper", "longest-names"],
)
def test_every_page_that_a_link_leads_to_passes_the_audit(small_phone, group, role, names):
    starts, faults = furnish(group, names), {}
    if role == "stranger":
        starts = ["/"]
    else:
        small_phone.join(getattr(group, f"{role}_key"))
    if role == "viewer":
        starts = [path for path in starts if not path.endswith("/link")]
    page = small_phone.page
    for path in server_pages(page, starts):
        open_folds(page)
        faults[path] = audit.all_faults(page)
        if names is FAMILY:
            faults[path] += audit.broken_words(page)
        page.set_viewport_size(SIDEWAYS)
        faults[f"{path}, on its side"] = audit.layout_faults(page)
        page.set_viewport_size(UPRIGHT)
    assert len(faults) > (6 if role == "stranger" else 30)
    assert_no_faults(faults)


def test_the_audit_notices_a_broken_page_and_refuses_one_that_is_not_there(phone, group):
    page = phone.open(f"{group.url}/more").page
    page.evaluate(
        """() => {
          const [first, second, third, fourth] = document.querySelectorAll(".menu-list a");
          first.style.cssText = "min-height: 0; height: 20px; padding: 0";
          second.style.marginTop = "-15px";
          third.style.color = "#eee";
          fourth.querySelector("span").style.maxWidth = "1em";
          document.querySelector("h1").style.width = "900px";
        }"""
    )
    found = " ".join(audit.faults_in_both_themes(page) + audit.broken_words(page))
    expected = ("sideways", "under 44", "overlaps", "contrast", "Board is broken")
    assert [fault for fault in expected if fault not in found] == []
    with pytest.raises(AssertionError, match="404"):
        audit.faults_in_both_themes(phone.open("/nowhere").page)
