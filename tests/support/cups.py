"""A cup, run through the API by a `Program` or a `RemoteGroup`."""

TWELVE = [
    *("Bestemor", "Bestefar", "Tante Anne", "Tante Berit", "Kristian", "Kristine"),
    *("Marianne", "Marius", "Kari", "Per", "Ola", "Liv"),
]


def names_in(game):
    return [player["name"] for player in game["players"]]


def settle(group, game, grand):
    """Finishes a game on its last round alone, so that most tricks wins."""
    group.enter(game, 5, {"tricks": grand})
    group.call("POST", f"/api/games/{game['id']}/end")


class Cup:
    def __init__(self, group, players=TWELVE, name="Påsken 2027", **fields):
        self.group = group
        made = self._call("POST", f"groups/{group.id}/cups", name=name, players=players, **fields)
        self.id, self.url = made["id"], made["url"]

    def _call(self, method, path, **body):
        answer = self.group.call(method, f"/api/{path}", body or None)
        return getattr(answer, "json", answer)

    def post(self, path, **body):
        return self._call("POST", f"cups/{self.id}/{path}", **body)

    def draw(self, **body):
        return self.post("draws", **body)["games"]

    def play_draw(self, **body):
        """At every table the names finish in alphabetical order."""
        games = self.draw(**body)
        for game in games:
            names = names_in(game)
            tricks = {2: [20, 6], 3: [9, 5, 3], 4: [7, 3, 2, 1], 5: [4, 3, 2, 1, 0]}[len(names)]
            settle(self.group, game, [tricks[sorted(names).index(name)] for name in names])
        return games

    def fetch(self):
        return self._call("GET", f"cups/{self.id}")

    def standings(self):
        lines = self.fetch()["standings"]
        return [(each["place"], each["name"], each["points"], each["wins"]) for each in lines]
