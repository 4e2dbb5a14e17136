import re

import pytest

from scorekeeper.web import network
from tests.support.visitors import Program, Visitor


def links_on(page):
    return re.findall(r'<p class="link">(.+?)</p>', page.html)


def test_a_keeper_is_asked_one_thing_and_each_answer_gives_one_code(group, keeper):
    asked = keeper.get(f"{group.url}/share")
    assert ("follow or keep score?" in asked.text, links_on(asked)) == (True, [])
    answers = dict(re.findall(r'href="([^"]+/share/\w+)".+?<span>([\w ]+) <small', asked.html))
    assert {label: links_on(keeper.get(url))[0][-32:] for url, label in answers.items()} == {
        "Follow": group.viewer_key,
        "Keep score": group.keeper_key,
    }
    assert [keeper.get(url).html.count('class="qr"') for url in answers] == [1, 1]


def test_each_code_says_what_its_link_allows(group, keeper):
    assert "can watch, but change nothing" in keeper.get(f"{group.url}/share/viewer").html
    assert "can change and delete everything" in keeper.get(f"{group.url}/share/keeper").html


def test_a_viewer_is_asked_nothing_and_can_only_invite_others_to_follow(group, viewer):
    page = viewer.get(f"{group.url}/share")
    assert ([link[-32:] for link in links_on(page)], page.forms()) == ([group.viewer_key], [])
    assert viewer.get(f"{group.url}/share/keeper").status == 403


@pytest.mark.parametrize("role", ["keeper", "viewer"])
def test_renewing_a_link_shuts_out_the_other_phones_that_used_it(app, group, keeper, role):
    others = {each: Visitor(app, getattr(group, f"{each}_key")) for each in ("keeper", "viewer")}
    renewed = keeper.get(f"{group.url}/share/{role}").submit("Make a new link")
    assert (renewed.status, renewed.path) == (200, f"{group.url}/share/{role}")
    assert getattr(group, f"{role}_key") not in renewed.html
    assert {each: phone.get(group.url).status for each, phone in others.items()} == {
        "keeper": 200,
        "viewer": 200,
        role: 401,
    }


def test_links_opened_as_localhost_carry_the_address_on_the_home_network(own_app):
    app, group = own_app, Program(own_app)
    keeper, path = Visitor(app, group.keeper_key), f"{group.url}/share/viewer"
    app.config["LISTENING_ON"] = "192.168.1.5"
    page = keeper.get(f"http://localhost:5555{path}")
    assert links_on(page) == [f"http://192.168.1.5:5555/join/{group.viewer_key}"]
    app.config["LISTENING_ON"] = "127.0.0.1"
    assert "works on this computer only" in keeper.get(path).text
    app.config["PUBLIC_URL"] = "https://kort.example"
    assert links_on(keeper.get(path))[0].startswith("https://kort.example/join/")


def test_the_home_network_is_preferred_to_containers_and_tunnels():
    others = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("virbr0", "192.168.122.1"),
        ("eth1", "169.254.3.3"),
    ]
    assert network.likeliest_address([*others, ("wlan0", "10.0.0.7")]) == "10.0.0.7"
    assert (
        network.likeliest_address([("eth0", "10.0.0.7"), ("wlan0", "192.168.1.5")]) == "192.168.1.5"
    )
    assert network.likeliest_address(others[:1]) is None
