"""Simulated games, written down in the ways that families keep a score book."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from itertools import accumulate, zip_longest
from random import Random
from statistics import fmean

from scorekeeper.rules import PRESETS, Entry, play_game
from scorekeeper.rules.scoring import points
from tests.support import files

NAMES = ["Aslaug", "Bjørn", "Dag", "Mai", "Per Olav", "Bestemor", "Jon K.", "Øystein", "August"]
HEADER_WORDS = [
    "Beste",
    "KL",
    "Maks",
    "Min",
    "Lavest",
    "Sum",
    "Total",
    "Nr",
    "ID",
    "Plass",
    "Vinner",
    "Taper",
    "Giver",
    "Tid",
    "Poeng",
    "Snitt",
    "Diff",
    "Spill",
    "Runde",
    "Sted",
    "Notat",
    "År",
    "Dato",
    "Navn",
    "Straff",
    "Grand",
    "Dame",
    "Seier",
    "Antall",
    "Type",
]
# The titles of a figure that stands beside the players, and how it is worked out.
HELPERS = [
    (["Totalt", "Sum", "Kontroll", "Alle", ""], sum),
    (["Lavest", "Beste", "Vinnersum", "Min", "Gullpoeng"], min),
    (["Maks", "Høyest", "Verste", "Bunnen"], max),
    (["Snitt", "Pr. hode"], lambda totals: f"{fmean(totals):.1f}".replace(".", ",")),
    (["Diff", "Sprik"], lambda totals: max(totals) - min(totals)),
    (["Antall", "Rundt bordet"], len),
]
HABITS = [
    "running",
    "counts",
    "unsigned",
    "added",
    "star",
    "sums",
    "first_only",
    "gaps",
    "helper",
    "figures",
    "title",
    "side",
    "sorted",
    "beside",
    "stray",
    "typed",
    "undated",
]
ROUND_NAMES = [
    "Pass Kløver Damer Kabal Grand Trumf Finale",
    "PASS CLUBS QUEENS FAN_TAN GRAND TRUMP FINALE",
    "Ikke_stikk Ikke_kløver Ikke_damer Sjuer Stikk Trumf Finale",
    "Nulla Svarten Fruene Stigen Storeslem Spar Rubbel",
]
KEYS = ["pass", "clubs", "queens", "fantan", "grand", "trump", "finale"]
MONTHS = "januar februar mars april mai juni juli august september oktober november desember"
DATE_FORMS = [
    ("day", lambda day: f"{day:%d.%m.%Y}"),
    ("day", lambda day: f"{day.day}.{day.month}.{day:%y}"),
    ("day", str),
    ("day", lambda day: f"{day.day}. {MONTHS.split()[day.month - 1]} {day.year}"),
    ("month", lambda day: f"{MONTHS.split()[day.month - 1]} {day.year}"),
    ("christmas", lambda day: f"Jul {day.year}"),
    ("year", lambda day: f"Påsken {day.year}"),
    ("year", lambda day: str(day.year)),
    ("unknown", lambda _day: ""),
]


@dataclass
class Game:
    day: date
    names: list[str]
    rounds: list[list[int]]
    preset: str

    @property
    def totals(self):
        return [sum(each) for each in zip(*self.rounds, strict=True)]


@cache
def played(preset, players, seed):
    rounds = play_game(PRESETS[preset], players, Random(seed))
    return [list(points(each.deal, Entry(each.counts))) for each in rounds]


class FamilyBook:
    def __init__(self, seed):
        self.random = random = Random(seed)
        self.shape = random.choice(SHAPES)
        self.has_rounds = self.shape in WITH_ROUNDS
        self.preset = random.choice(["femkamp"] * 4 + [*PRESETS] * self.has_rounds)
        self.keys = [each.key for each in PRESETS[self.preset].rounds]
        self.precision, self.written = random.choice(DATE_FORMS)
        self.habits = {habit for habit in HABITS if random.random() < 0.25}
        self.family = random.sample(NAMES, random.choice([3, 4, 4, 4, 5, 6]))
        if random.random() < 0.3:
            self.family[random.randrange(len(self.family))] = random.choice(HEADER_WORDS)
        self.games = [*self.played_games()]
        self.helpers = [*self.chosen_helpers()]
        self.zero, self.absent = (
            random.choice(["0", "0", "-", ""]),
            random.choice(["", "x", "NA", "borte"]),
        )
        titles = ["Dato", "Når", "Kveld", "", *["Date"] * (self.precision != "christmas")]
        self.date_title = random.choice(titles)
        self.sum_title = random.choice(["Sum", "Totalt", "I alt", "Stilling", ""])
        # In an English book, Jul is July.
        spellings = [
            each for each in ROUND_NAMES if self.precision != "christmas" or "CLUBS" not in each
        ]
        named = dict(zip(KEYS, random.choice(spellings).split(), strict=True))
        numbered = random.choice([None, None, None, "{}", "Runde {}"])
        self.labels = [
            numbered.format(at) if numbered else named[key].replace("_", " ")
            for at, key in enumerate(self.keys, 1)
        ]
        self.sheets = self.shape(self)

    def played_games(self):
        random, day = self.random, date(self.random.randint(2001, 2010), 3, 14)
        is_mixed = "typed" in self.habits and self.shape is games_down
        for _game in range(random.choice([1, 2, 3, 4, 6, 12])):
            day += timedelta(days=random.choice([0, 3, 400]))
            away = random.choice(self.family + [None] * 9) if self.family[3:] else None
            names = [name for name in self.family if name != away]
            preset = random.choice(["femkamp", "sjukamp"]) if is_mixed else self.preset
            yield Game(day, names, played(preset, len(names), random.randrange(150)), preset)

    def chosen_helpers(self):
        """Beside a single game, only its title could tell such a figure from a player."""
        count = self.random.choice([1, 1, 2, 3]) * ("beside" in self.habits)
        for titles, function in self.random.sample(HELPERS, count):
            title = self.random.choice(titles) if self.games[1:] else titles[0]
            if title not in self.family:
                yield title, function

    @property
    def helper_titles(self):
        return [title for title, _function in self.helpers]

    def helper_cells(self, game):
        return [str(function(game.totals)) for _title, function in self.helpers]

    def __str__(self):
        return "\n\n".join(files.text(rows).decode() for rows in self.sheets)

    @property
    def expected(self):
        """Each game's day, how much of it is known, and its totals."""

        def when(day):
            if not day:
                return None, "unknown"
            return {
                "day": (day, "day"),
                "month": (day.replace(day=1), "month"),
                "christmas": (date(day.year, 12, 1), "month"),
                "year": (date(day.year, 1, 1), "year"),
            }.get(self.precision, (None, "unknown"))

        return [
            (*when(each.day), dict(zip(each.names, each.totals, strict=True)))
            for each in self.games
        ]

    def content(self):
        rows = self.sheets[0]
        if self.shape in NOTES:
            return files.text(rows, " ")
        if "title" in self.habits:
            rows = [["Hytteboka"], ["Ført av tante, med blyant"], [], *rows]
        if self.sheets[1:] or self.random.random() < 0.03:
            return files.workbook(rows, *self.sheets[1:])
        delimiter, encoding = (
            self.random.choice(";\t|"),
            self.random.choice(["utf-8", "cp1252", "utf-16"]),
        )
        return files.text(rows, delimiter, encoding)

    def maybe(self, habit, *cells):
        return [*cells] * (habit in self.habits)

    def round_cells(self, game):
        """By round, and then by seat."""
        if "running" in self.habits:
            so_far = accumulate(game.rounds, lambda a, b: [*map(sum, zip(a, b, strict=True))])
            return [[*map(str, row)] for row in so_far]
        return [
            [self.cell(key, each) for each in row]
            for key, row in zip(self.keys, game.rounds, strict=True)
        ]

    def cell(self, key, value):
        if key == "queens" and "counts" in self.habits and self.preset != "femkamp-classic":
            value //= 4
        if key == "fantan" and "added" in self.habits and value > 2:
            return f"{value - 2}+2"
        return str(abs(value) if "unsigned" in self.habits else value) if value else self.zero

    def total_cells(self, game):
        return [
            f"{each}{'*' * ('star' in self.habits and each == min(game.totals))}"
            for each in game.totals
        ]

    def by_family(self, game, cells):
        return [
            dict(zip(game.names, cells, strict=True)).get(name, self.absent) for name in self.family
        ]

    def dated(self, game, is_first=True):
        is_written = is_first or "first_only" not in self.habits
        written = self.written(game.day) if game.day else "?"
        return [written * is_written] * (self.precision != "unknown")

    @property
    def date_header(self):
        return [self.date_title] * (self.precision != "unknown")

    def figures(self):
        """The label and each player's sum, average and wins."""
        own = [
            [
                (dict(zip(each.names, each.totals, strict=True))[name], min(each.totals))
                for each in self.games
                if name in each.names
            ]
            or [(0, 1)]
            for name in self.family
        ]
        sums = [sum(total for total, _best in each) for each in own]
        return [
            [self.sum_title, *map(str, sums)],
            [
                self.random.choice(["Snitt", "Pr. kveld"]),
                *(
                    f"{total / len(each):.1f}".replace(".", ",")
                    for total, each in zip(sums, own, strict=True)
                ),
            ],
            [
                self.random.choice(["Seire", "Gull"]),
                *(str(sum(a == b for a, b in each)) for each in own),
            ],
        ] * bool(self.games[1:])

    def wins(self):
        winners = [
            name
            for each in self.games
            for name, total in zip(each.names, each.totals, strict=True)
            if total == min(each.totals)
        ]
        return [[name, str(winners.count(name))] for name in self.family]


def players_down(book):
    rows = [
        [
            *book.date_header,
            *book.maybe("helper", "Spill"),
            "Spiller",
            *book.labels,
            *book.maybe("sums", book.sum_title or "Sum"),
            *book.maybe("side", "Plass"),
        ]
    ]
    for number, game in enumerate(book.games, 1):
        cells = zip(
            game.names,
            zip(*book.round_cells(game), strict=True),
            book.total_cells(game),
            game.totals,
            strict=True,
        )
        for seat, (name, own, total, value) in enumerate(cells):
            place = str(1 + sum(other < value for other in game.totals))
            rows.append(
                [
                    *book.dated(game, seat == 0),
                    *book.maybe("helper", str(number)),
                    name,
                    *own,
                    *book.maybe("sums", total),
                    *book.maybe("side", place),
                ]
            )
        check = [""] * (len(book.date_header) + ("helper" in book.habits)) + ["Kontroll"]
        rows += book.maybe("figures", [*check, *map(added_up, book.round_cells(game))])
        rows += book.maybe("gaps", [])
    return [rows]


def rounds_down(book):
    rows = [[*book.date_header, "Runde", *book.family, *book.maybe("helper", "Kontroll")]]
    for game in book.games:
        for at, (label, cells) in enumerate(zip(book.labels, book.round_cells(game), strict=True)):
            rows.append(
                [
                    *book.dated(game, at == 0),
                    label,
                    *book.by_family(game, cells),
                    *book.maybe("helper", added_up(cells)),
                ]
            )
        rows += book.maybe(
            "sums",
            [
                *book.dated(game, False),
                book.sum_title,
                *book.by_family(game, book.total_cells(game)),
            ],
        )
        rows += book.maybe("gaps", [])
    return [rows]


def paper_sheets(book):
    """One for each game, with its date in the corner or in a title, and turned either way."""
    is_turned, has_title = book.random.random() < 0.3, book.random.random() < 0.4
    for game in book.games:
        rows = [["" if has_title else book.written(game.day), *game.names]]
        rows += (
            [label, *cells]
            for label, cells in zip(book.labels, book.round_cells(game), strict=True)
        )
        rows += book.maybe("sums", [book.sum_title or "Sum", *book.total_cells(game)])
        rows = [*map(list, zip(*rows, strict=True))] if is_turned else rows
        yield [[f"Spilt {book.written(game.day)}", *[""] * (len(rows[0]) - 1)]] * has_title + rows


def paper_stacked(book):
    return [[row for rows in paper_sheets(book) for row in rows + book.maybe("gaps", [])]]


def paper_side_by_side(book):
    return [beside(*paper_sheets(book))]


def paper_in_a_workbook(book):
    return [*paper_sheets(book)] if book.random.random() < 0.2 else paper_stacked(book)


def row_for_each_score(book):
    is_sorted, rows = "sorted" in book.habits, []
    for number, game in enumerate(book.games, 1):
        for label, cells in zip(book.labels, book.round_cells(game), strict=True):
            rows += (
                [*book.dated(game), *[str(number)] * is_sorted, label, name, cell or "0"]
                for name, cell in zip(game.names, cells, strict=True)
            )
    is_english = book.random.random() < 0.5 and book.precision != "christmas"
    header = (
        ["game", "deal", "player", "score"] if is_english else ["Spill", "Runde", "Navn", "Poeng"]
    )
    rows = sorted(rows, key=lambda row: row[-2]) if is_sorted else rows
    return [[[*book.date_header, *header[not is_sorted :]], *rows]]


def games_down(book):
    random = book.random
    lead = [*book.maybe("helper", random.choice(["Kamp", "Nr", "Spill"])), *book.date_header]
    lead, kinds = lead or ["Spill"], book.maybe("typed", random.choice(["Type", "Regler", "Hva"]))
    rows = [
        [*lead, *kinds, *book.family, *book.helper_titles, *book.maybe("counts", "Vant", "Vær")]
    ]
    if "undated" in book.habits and book.precision != "unknown":
        random.choice(book.games).day = None
    for number, game in enumerate(book.games, 1):
        winner = game.names[game.totals.index(min(game.totals))]
        rows.append(
            [
                *([*book.maybe("helper", str(number)), *book.dated(game)] or [str(number)]),
                *book.maybe("typed", "7-kamp" if game.preset == "sjukamp" else "5-kamp"),
                *book.by_family(game, book.total_cells(game)),
                *book.helper_cells(game),
                *book.maybe("counts", winner, "Sol"),
            ]
        )
    if "stray" in book.habits and lead == book.date_header:
        rows.insert(2, [rows[1][0], *[""] * len(kinds), "7"])
    at = random.randrange(len(lead))
    for label, *cells in book.maybe("figures", *book.figures()):
        rows.append([label * (column == at) for column in range(len(lead + kinds))] + cells)
    return [beside(rows, *book.maybe("side", [["Navn", "Seire"], *book.wins()]))]


def games_across(book):
    book.helpers = book.helpers * ("figures" not in book.habits)
    columns = [["Navn", *book.family, *book.helper_titles]]
    for number, game in enumerate(book.games, 1):
        columns.append(
            [
                book.written(game.day) or f"Spill {number}",
                *book.by_family(game, book.total_cells(game)),
                *book.helper_cells(game),
            ]
        )
    return [[*map(list, zip(*columns, *book.maybe("figures", *book.figures()), strict=True))]]


def row_for_each_total(book):
    rows = [[*book.date_header, "Spill", "Navn", "Poeng"]]
    for number, game in enumerate(book.games, 1):
        pairs = enumerate(zip(game.names, book.total_cells(game), strict=True))
        rows += ([*book.dated(game, seat == 0), str(number), *pair] for seat, pair in pairs)
        rows += book.maybe("gaps", [])
    if "sorted" in book.habits and not book.habits & {"first_only", "gaps"}:
        rows[1:] = sorted(rows[1:], key=lambda row: row[-2])
    return [rows]


def name_and_score_pairs(book):
    rows = [
        book.date_header + [f"{word} {at}" for at in range(1, 7) for word in ("Spiller", "Poeng")]
    ]
    for game in book.games:
        pairs = sorted(
            zip(game.names, book.total_cells(game), strict=True), key=lambda pair: pair[1]
        )
        rows.append(book.dated(game) + [cell for pair in pairs for cell in pair])
    return [rows]


def note_heading(book, game, number):
    form = book.random.choice(["{}", "{}", "5-kamp {}", "Hytta, {}", "Lørdag {}:"])
    is_plain = book.has_rounds or book.precision == "unknown"
    return [
        *([each if is_plain else form.format(each)] for each in book.dated(game)),
        *book.maybe("helper", [f"Spill {number}"]),
    ]


def notes_of_totals(book):
    forms = ["{1} {2}", "{1}: {2}", "{0}. {1} {2}", "- {1} {2} poeng", "{1} = {2}", "{1} fikk {2}"]
    form, rows = book.random.choice(forms), []
    for number, game in enumerate(book.games, 1):
        pairs = enumerate(zip(game.names, game.totals, strict=True), 1)
        rows += note_heading(book, game, number)
        rows += ([form.format(at, *pair)] for at, pair in pairs)
        rows += [*book.maybe("stray", ["For en kveld!"]), []]
    return [rows]


def notes_on_one_line(book):
    random, rows = book.random, []
    gap = random.choice([", ", " ", " / ", "/", "; ", " - ", " | "])
    last_gap = random.choice([gap, gap, " og ", " & ", ", og "])
    form = random.choice(["{} {}", "{} {}", "{}: {}", "{}={}", "{} {} p"])
    after_date = random.choice([":", "", ",", " -", "\n"])
    for game in book.games:
        *others, last = map(form.format, game.names, game.totals)
        scores = gap.join(others) + last_gap + last + "." * ("star" in book.habits)
        rows.append([*(day + after_date for day in book.dated(game)), scores])
    return [rows]


def notes_by_round(book):
    """Each round is a heading over its scores, or stands before them."""
    rows, book.zero, is_one_line = [], "0", "side" in book.habits
    for number, game in enumerate(book.games, 1):
        rows += note_heading(book, game, number)
        for label, cells in zip(book.labels, book.round_cells(game), strict=True):
            scores = [*map("{} {}".format, game.names, cells)]
            label = f"Runde {label}" if label.isdigit() else label
            rows += [[f"{label}:", ", ".join(scores)]] if is_one_line else [[label], *zip(scores)]
            rows += book.maybe("gaps", [])
    return [rows]


def notes_in_columns(book):
    rows, book.zero, gap = [], book.zero or "0", book.random.choice([" ", "  ", "  ", ", "])
    for game in book.games:
        # No reader can tell `Runde Per Olav` from a corner above Per and Olav.
        is_corner = game.names[0] in ("Runde", "Spill", "Dato", "Navn")
        rows += [book.dated(game), [("  " if is_corner else gap).join(game.names)]]
        labelled = zip(book.labels, book.round_cells(game), strict=True)
        rows += ([f"{label}." if label.isdigit() else label, *cells] for label, cells in labelled)
        rows += [*book.maybe("sums", ["Sum", *map(str, game.totals)]), []]
    return [rows]


def notes_of_rounds(book):
    rows, book.zero = [], book.zero or "0"
    for game in book.games:
        cells = zip(game.names, zip(*book.round_cells(game), strict=True), game.totals, strict=True)
        rows += [
            book.dated(game),
            *([name, *own, *book.maybe("sums", "=", str(total))] for name, own, total in cells),
            [],
        ]
    return [rows]


def added_up(cells):
    return str(sum(int(term) for cell in cells for term in cell.split("+") if term.strip("-")))


def beside(*tables):
    widths = [max(map(len, rows)) + 1 for rows in tables]
    return [
        [
            cell
            for row, width in zip(rows, widths, strict=True)
            for cell in (row + [""] * width)[:width]
        ]
        for rows in zip_longest(*tables, fillvalue=[])
    ]


WITH_ROUNDS = [
    players_down,
    rounds_down,
    paper_stacked,
    paper_side_by_side,
    paper_in_a_workbook,
    row_for_each_score,
    notes_of_rounds,
    notes_by_round,
    notes_in_columns,
]
NOTES = [notes_of_totals, notes_on_one_line, notes_of_rounds, notes_by_round, notes_in_columns]
SHAPES = [
    *WITH_ROUNDS,
    games_down,
    games_down,
    games_down,
    games_across,
    row_for_each_total,
    name_and_score_pairs,
    notes_of_totals,
    notes_on_one_line,
]
