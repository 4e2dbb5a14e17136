"""What a long history costs: the pages and saves that must not notice it, and the standings."""

from datetime import date, timedelta
from functools import partial
from itertools import cycle
from statistics import median

import psutil

from bench.harness import Client, bare_server, demo_group, medians, report, served
from tests.support import reference

MEGABYTE = 2**20


class Table:
    """A demo group on a server of its own, with a game that is older than all the others."""

    def __init__(self, server, games):
        self.server, self.group = server, demo_group(server, games - 1)
        self.oldest = self.group.play(self.group.start(played_on="1950-01-01"), reference.ROUNDS)
        self.in_play = self.group.start()
        self.trip = self.group.call("POST", f"/api/groups/{self.group.id}/trips", self._last_days())
        self.connect()
        # Each changes who won, so that no rating after it can be kept.
        self.grands = cycle(([0, 0, 13, 0], [6, 3, 2, 2]))
        self.passes = cycle(([3, 4, 5, 1], [4, 3, 5, 1]))
        self.revisions = {"oldest": 1, "in play": 0}

    def connect(self):
        self.client = Client(self.server, self.group.keeper_key)

    def view(self, page):
        return self.client.time("GET", f"{self.group.url}/{page}")

    def history(self):
        return self.view("games")

    def standings(self):
        return self.view("standings")

    def ratings(self):
        return self.view("ratings")

    def year(self):
        return self.view(f"standings?year={date.today().year - 1}")

    def trip_page(self):
        return self.client.time("GET", self.trip["url"])

    def year_by_api(self):
        return self.client.time("GET", f"/api/groups/{self.group.id}/stats?{self._last_year()}")

    def trip_by_api(self):
        return self.client.time("GET", f"/api/trips/{self.trip['id']}")

    def first_place(self):
        return self.view("tonight")

    def game_page(self):
        return self.client.time("GET", self.in_play["url"])

    def save(self):
        return self._put(self.in_play, "in play", 1, next(self.passes))

    def last_save(self):
        game = self.group.play(self.group.start(), reference.ROUNDS[:4])
        path = f"/api/games/{game['id']}/rounds/5"
        return self.client.time("PUT", path, {"counts": reference.ROUNDS[4]})

    def after_new_game(self):
        self.last_save()
        return self.standings()

    def after_correction(self):
        self._put(self.oldest, "oldest", 5, next(self.grands))
        return self.ratings()

    def after_restart(self):
        """The very first page of the new process, so its templates are compiled on the clock."""
        self.server.kill()
        self.server.start()
        self.connect()
        return self.standings()

    def memory_after_every_page(self):
        players = self.group.call("GET", f"/api/groups/{self.group.id}/stats")["players"]
        for page in (
            "games",
            "records",
            "titles",
            *(f"players/{player['id']}" for player in players),
        ):
            self.view(page)
        return psutil.Process(self.server.process.pid).memory_info().rss / MEGABYTE

    def _last_days(self):
        """A trip as long as a year, so that it holds as many games."""
        today = date.today()
        return {"name": "Jorda rundt", "from": str(today - timedelta(days=365)), "to": str(today)}

    def _last_year(self):
        year = date.today().year - 1
        return f"from={year}-01-01&to={year}-12-31"

    def _put(self, game, name, number, tricks):
        body = {"counts": {"tricks": tricks}, "replaces": self.revisions[name]}
        self.revisions[name] += 1
        return self.client.time("PUT", f"/api/games/{game['id']}/rounds/{number}", body)


def run():
    with bare_server() as bare, served() as one, served() as two, served() as three:
        short, middling, long = Table(one, 100), Table(two, 1000), Table(three, 10_000)
        yardstick = Client(bare)

        def bare_page():
            return median(yardstick.time("GET", "/page") for _ in range(5))

        for what, measure, turns in (
            ("history page", Table.history, 100),
            ("game page", Table.game_page, 100),
            ("save", Table.save, 100),
            ("save that ends a game", Table.last_save, 30),
        ):
            few, many = medians(*_on(measure, short, long), turns=turns, warm_up=3)
            report(f"{what}, 10,000 games against 100", many / few, 1.5)

        insert, save = medians(
            lambda: median(yardstick.time("POST", "/insert") for _ in range(5)),
            long.last_save,
            turns=30,
        )
        report("save that ends a game, 10,000 games", save / insert, 3, "inserts")

        for when, measure, turns, at_most in (
            ("standings after a new game", Table.after_new_game, 21, 25),
            ("ratings after correcting the oldest game", Table.after_correction, 15, 120),
            ("standings after a restart", Table.after_restart, 7, 120),
        ):
            page, some, many = medians(
                bare_page, *_on(measure, middling, long), turns=turns, warm_up=1
            )
            report(f"{when}, 1,000 games", some / page, at_most, "pages")
            report("  and 10,000 games against 1,000", many / some, 10)

        page, some, many = medians(
            lambda: yardstick.time("GET", "/page"), *_on(Table.standings, middling, long)
        )
        report("standings again, 1,000 games", some / page, 5, "pages")
        report("standings again, 10,000 games", many / page, 5, "pages")
        _report_periods(long, yardstick)
        long.after_correction()
        report("memory after every page, 10,000 games", long.memory_after_every_page(), 150, "MB")


def _report_periods(table, yardstick):
    """Each against a year's standings, both when asked again and when a game has just ended."""
    periods = {
        "a trip's page": table.trip_page,
        "a trip by the API": table.trip_by_api,
        "from and to by the API": table.year_by_api,
        "the group's first place": table.first_place,
    }

    def after_a_game(view):
        table.last_save()
        return view()

    page, _year, *again = medians(
        lambda: yardstick.time("GET", "/page"), table.year, *periods.values(), turns=100
    )
    year, *fresh = medians(
        *(partial(after_a_game, view) for view in (table.year, *periods.values())),
        turns=11,
        warm_up=1,
    )
    for name, when_again, when_fresh in zip(periods, again, fresh, strict=True):
        report(f"{name} again, 10,000 games", when_again / page, 5, "pages")
        report("  and after a new game, against a year's standings", when_fresh / year, 1.25)


def _on(measure, *tables):
    return [lambda table=table: measure(table) for table in tables]
