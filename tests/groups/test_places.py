import re


def links_in(page, start, end):
    """Each link's words and address, in that part of the page."""
    part = page.html.partition(start)[2].partition(end)[0]
    return {words: url for url, words in re.findall(r'href="(.+?)".+?<span>([^<]+)', part)}


def test_the_bottom_bar_has_three_places_and_marks_the_present_one(group, viewer):
    page = viewer.get(f"{group.url}/more")
    assert links_in(page, '<nav class="places"', "</nav>") == {
        "Games": group.url,
        "Standings": f"{group.url}/standings",
        "More": f"{group.url}/more",
    }
    assert re.findall(r'href="([^"]+)" aria-current', page.html) == [f"{group.url}/more"]
    assert 'aria-label="Back"' not in page.html


def test_back_leads_to_the_place_that_a_page_belongs_to(group, keeper):
    assert f'href="{group.url}/more" aria-label="Back"' in keeper.get(f"{group.url}/settings").html


def test_more_offers_each_only_what_they_can_open(group, keeper, viewer):
    offered = {}
    for role, visitor in (("keeper", keeper), ("viewer", viewer)):
        offered[role] = links_in(visitor.get(f"{group.url}/more"), "<main>", "</main>")
        pages = [url for url in offered[role].values() if url.startswith("/")]
        assert {visitor.get(url).status for url in pages} == {200}
    assert offered["keeper"].keys() - offered["viewer"].keys() == {"Import and export", "Settings"}
    assert offered["viewer"].keys() - offered["keeper"].keys() == {"Export", "Leave the group"}
