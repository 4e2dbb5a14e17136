"""A group with one of everything, so that any route of the app can be called in earnest."""

import re
from io import BytesIO
from uuid import uuid4

from sqlalchemy import select

from scorekeeper.base.database import db
from tests.support import reference
from tests.support.house_rules import DAVOSERJAZZ, save
from tests.support.visitors import Page, Program, Visitor

OLD_BOOK = b"Dato,Kari,Per,Ola,Liv\n2025-12-24,5,19,10,12\n"


class Furnished(Program):
    def __init__(self, app, name="Hytta"):
        super().__init__(app, name)
        self.app, self.keeper = app, Visitor(app, self.keeper_key)
        self.finished = self.play(self.start())
        self.game = self.play(self.start(), reference.ROUNDS[:4])
        self.others = self.start(["Åse", "Bjørn"])["players"]
        house = save(self, DAVOSERJAZZ)
        self.call(
            "POST", f"/api/groups/{self.id}/import", data={"file": (BytesIO(OLD_BOOK), "a.csv")}
        )
        self.preview = self.upload(OLD_BOOK.replace(b"2025", b"2024"))
        self.cup = self.call(
            "POST", f"/api/groups/{self.id}/cups", {"name": "Påsken", "players": reference.NAMES}
        ).json
        drawn = self.call("POST", f"/api/cups/{self.cup['id']}/draws").json
        [self.table], [link] = drawn["games"], drawn["table_links"].values()
        self.table_key, self.read_only_key = link[-32:], self.share(self.finished)
        self.share(self.cup)
        easter = {"name": "Påsken", "from": "2027-03-20", "to": "2027-03-29"}
        self.trip = self.call("POST", f"/api/groups/{self.id}/trips", easter).json
        log, imports = (
            self.keeper.get(path).html
            for path in (f"{self.game['url']}/log", f"{self.url}/exchange")
        )
        # What belongs to the group, under the names that routes use.
        self.owned = {
            "player_id": self.game["players"][0]["id"],
            "cup_id": self.cup["id"],
            "trip_id": self.trip["id"],
            "house_id": house["id"],
            "choice": house["id"],
            "ruleset_id": self.game["rules_id"],
            "change_id": int(re.search(r"/log/(\d+)/undo", log)[1]),
            "import_id": re.search(r"/imports/([\w-]+)/undo", imports)[1],
        }

    def share(self, shown):
        return re.search(r"/see/(\w+)", self.keeper.post(f"{shown['url']}/link").html)[1]

    def upload(self, content):
        token = re.search(r'data-csrf="(.+?)"', self.keeper.get(self.url).html)[1]
        sent = {"csrf_token": token, "file": (BytesIO(content), "b.csv")}
        return Page(self.keeper, self.keeper.client.post(f"{self.url}/exchange", data=sent))

    def query(self, rule):
        """What a route cannot be read without."""
        return {"into": self.others[0]["id"]} if rule.endpoint == "players.merge" else None

    def path(self, rule, **instead):
        """Fails for a route with a parameter that is not known here."""
        plain = {"number": 1, "players": 4, "kind": "json", "role": "viewer", "new_id": uuid4()}
        plain |= {"day": self.finished["played_on"]}
        plain |= {"round_id": "grand", "adjustment_id": uuid4()}
        plain |= {"key": self.viewer_key, "release": "old", "name": "web/base.css"}
        guests = {"cups.sit_down": self.table_key, "read_only.show": self.read_only_key}
        plain["key"] = guests.get(rule.endpoint, plain["key"])
        known = {"group_id": self.id, "game_id": self.game["id"], **plain, **self.owned, **instead}
        if "choice" in rule.arguments and "group_id" not in rule.arguments:
            known["choice"] = instead.get("choice", "sjukamp")
        return re.sub(r"<(?:[^<>]*:)?(\w+)>", lambda found: str(known[found[1]]), rule.rule)


def routes(app):
    return [
        (rule, method)
        for rule in app.url_map.iter_rules()
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"})
    ]


def everything_stored(app):
    with app.app_context():
        tables = db.metadata.sorted_tables
        return {
            table.name: db.session.execute(select(table).order_by(*table.primary_key)).all()
            for table in tables
        }
