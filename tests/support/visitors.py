"""Users of the app in this process: a program with a key, and a browser without JavaScript."""

import html
import re
from html.parser import HTMLParser
from urllib.parse import urljoin

from tests.support import reference


class Program:
    """A new group, used through the API with its keeper key."""

    def __init__(self, app, name="Hytta"):
        self.client = app.test_client(use_cookies=False)
        group = self.client.post("/api/groups", json={"name": name}).json
        self.id, self.url = group["id"], group["url"]
        self.keeper_key, self.viewer_key = group["keeper_key"], group["viewer_key"]

    def call(self, method, path, body=None, key=None, headers=None, **options):
        headers = {"Authorization": f"Bearer {key or self.keeper_key}", **(headers or {})}
        return self.client.open(path, method=method, json=body, headers=headers, **options)

    def post_game(self, players=reference.NAMES, **fields):
        return self.call("POST", f"/api/groups/{self.id}/games", {"players": players, **fields})

    def put(self, game, number, counts, **fields):
        path = f"/api/games/{game['id']}/rounds/{number}"
        return self.call("PUT", path, {"counts": counts, **fields})

    def start(self, players=reference.NAMES, **fields):
        return _accepted(self.post_game(players, **fields))

    def enter(self, game, number, counts, **fields):
        return _accepted(self.put(game, number, counts, **fields))

    def play(self, game, rounds=reference.ROUNDS):
        for number, counts in enumerate(rounds, 1):
            game = self.enter(game, number, counts)
        return game

    def fetch(self, game):
        return _accepted(self.call("GET", f"/api/games/{game['id']}"))

    def games(self):
        return _accepted(self.call("GET", f"/api/groups/{self.id}/games"))["games"]


def _accepted(response):
    assert response.status_code < 300, response.text
    return response.json


class Visitor:
    """Follows redirects, and submits the forms that a page really has, CSRF token and all."""

    def __init__(self, app, key=None, language="en"):
        self.client = app.test_client()
        self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
        if key:
            self.client.get(f"/join/{key}")
            # As one who has read the welcome.
            with self.client.session_transaction() as session:
                session.pop("_flashes", None)

    def get(self, path, **options):
        return Page(self, self.client.get(path, follow_redirects=True, **options))

    def post(self, path, fields=None):
        token = re.search(r'data-csrf="(.+?)"', self.get("/groups").html)[1]
        data = {"csrf_token": token, **(fields or {})}
        return Page(self, self.client.post(path, data=data, follow_redirects=True))


class Page:
    def __init__(self, visitor, response):
        self.visitor, self.response = visitor, response
        self.status, self.path, self.html = (
            response.status_code,
            response.request.path,
            response.text,
        )

    @property
    def text(self):
        """What is written on the page, with single spaces."""
        visible = re.sub(r"(?s)<script.*?</script>|<[^>]+>", " ", self.html)
        return " ".join(html.unescape(visible).split())

    def forms(self, button=None):
        """The address and fields that each button would send, or each with this text or label."""
        parser = _Forms()
        parser.feed(self.html)
        return [
            (
                urljoin(self.path, action),
                fields | ({each["name"]: each.get("value", "")} if "name" in each else {}),
            )
            for action, fields, buttons in parser.found
            for each in buttons
            if button is None or button in (each["text"].strip(), each.get("aria-label"))
        ]

    def form(self, button):
        assert self.forms(button), f"no form has a button {button!r}"
        return self.forms(button)[0]

    def submit(self, button, fields=None):
        action, filled_in = self.form(button)
        response = self.visitor.client.post(
            action, data=filled_in | (fields or {}), follow_redirects=True
        )
        return Page(self.visitor, response)


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self.fields, self.buttons = [], {}, []
        self.select = self.button = self.textarea = None

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        name, value = attributes.get("name"), attributes.get("value") or ""
        if tag == "form":
            self.fields, self.buttons = {}, []
            self.found.append((attributes.get("action", ""), self.fields, self.buttons))
        elif tag == "input" and name:
            if attributes.get("type") not in ("radio", "checkbox") or "checked" in attributes:
                self.fields[name] = value
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select:
            if self.select not in self.fields or "selected" in attributes:
                self.fields[self.select] = value
        elif tag == "textarea":
            self.textarea, self.fields[name] = name, ""
        elif tag == "button":
            self.button = attributes | {"text": ""}
            self.buttons.append(self.button)

    def handle_data(self, data):
        if self.button:
            self.button["text"] += data
        elif self.textarea:
            self.fields[self.textarea] += data.removeprefix("\r\n")

    def handle_endtag(self, tag):
        if tag == "form":
            self.fields, self.buttons = {}, []
        elif tag in ("select", "button", "textarea"):
            setattr(self, tag, None)
