"""Takes a file into a group, or says what doing so would add."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import IO, NamedTuple

from flask_babel import gettext as _

from scorekeeper.base.database import new_id
from scorekeeper.base.names import name_key
from scorekeeper.exchange.book import Book, Choices, Fault, Grid, Reading, Slip, quoted
from scorekeeper.exchange.importing.matching import Duplicates, Marks, Twin, Update
from scorekeeper.exchange.importing.storing import Batch, Overtaken
from scorekeeper.exchange.json_format.cups import CupIntake
from scorekeeper.exchange.json_format.reader import read_json
from scorekeeper.exchange.old_games import Intake, OldGame
from scorekeeper.exchange.reader.sheets import read_sheets
from scorekeeper.games.actions import find_game, get_game
from scorekeeper.groups.tables import Player
from scorekeeper.house_rules.actions import MAX_HOUSE_RULES, house_rules_of
from scorekeeper.language import words
from scorekeeper.rules import Rules
from scorekeeper.web.background import Progress

MAX_WARNINGS = _MOST_OFFERS = 1_000
_TRIES = 3


class Shown(NamedTuple):
    """As little of a game as the preview needs, since it shows them all."""

    when: str
    rules: Rules
    players: Sequence[Player]
    totals: Sequence[int]
    remark: str
    doubts: Sequence[str] = ()


class Offer(NamedTuple):
    game_id: str
    here: Shown
    in_file: Shown


@dataclass
class Report:
    added: int = 0
    skipped: int = 0
    updated: int = 0
    undated: int = 0
    games: list[Shown] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    new_players: Sequence[Player] = ()
    house_rules: list[Rules] = field(default_factory=list)
    cups: list[str] = field(default_factory=list)
    warnings: list[Slip] = field(default_factory=list)
    more_warnings: int = 0

    @property
    def changes_anything(self) -> bool:
        return bool(self.added or self.updated or self.new_players or self.house_rules or self.cups)


def import_file(
    group_id: str,
    source: list[Grid] | IO[bytes],
    choices: Choices,
    import_id: str | None,
    file_name: str,
    progress: Progress = lambda _share: None,
) -> Report:
    """All of it is stored, or nothing. Without an id it is a trial."""
    grids = source if isinstance(source, list) else []
    house_rules = [each.rules for each in house_rules_of(group_id)]
    try:
        book = (
            read_sheets(source, choices, house_rules)
            if isinstance(source, list)
            else read_json(source)
        )
    except Fault as fault:
        fault.detail = _located(grids, fault.sheet, fault.detail)
        raise

    def attempt() -> Report:
        batch = Batch(group_id, import_id, file_name) if import_id else None
        return _Attempt(group_id, book, grids, choices, batch).run(progress)

    for _try in range(_TRIES - 1):
        with suppress(Overtaken):
            return attempt()
    return attempt()


def _located(grids: Sequence[Grid], sheet: int, detail: str) -> str:
    if len(grids) < 2:
        return detail
    return str(_("Sheet %(title)s: %(detail)s", title=quoted(grids[sheet].name), detail=detail))


@dataclass
class _Attempt:
    group_id: str
    book: Book
    grids: Sequence[Grid]
    choices: Choices
    batch: Batch | None

    def __post_init__(self) -> None:
        self._report, self._habits = Report(), set[str]()
        self._cups = CupIntake(self.group_id)
        self._intake = Intake(self.group_id, self.book.players)
        # Sorted, so that games begun at one moment keep their order, and indexes fill quickly.
        self._ids = sorted(new_id() for _game in range(self.book.size))

    def run(self, progress: Progress) -> Report:
        report, book, duplicates = self._report, self.book, Duplicates(self.group_id)
        for slip in book.slips:
            self._warn(slip, slip.sheet)
        doubtful: list[tuple[int, Reading, str, Marks]] = []
        for turn, written in enumerate(book.readings()):
            progress(turn / book.size)
            reading, marks = self._as_chosen(written), Marks.of_old(written.game)
            # As it is written, so that the same file is known again without the same choices.
            origin = written.game.former_id or marks.exact
            marks = marks if reading is written else Marks.of_old(reading.game)
            if twin := duplicates.take(origin, marks):
                self._meet(twin, reading)
            elif self.grids and duplicates.has_any_like(marks) and len(doubtful) < _MOST_OFFERS:
                doubtful.append((turn, reading, origin, marks))
            else:
                self._add(turn, reading, origin)
        for turn, reading, origin, marks in doubtful:
            if not ((twin := duplicates.take_corrected(marks)) and self._updates(twin, reading)):
                self._add(turn, reading, origin)

        # A file whose games are all here must not bring back what was renamed or deleted since.
        if report.added or not book.size:
            for player in book.players:
                name = self.choices.names.get(player.name, player.name)
                self._cups.players[player.id] = self._intake.player(player.id, name).id
            self._choose_house_rules()
            report.cups = self._cups.bring(book.cups)
        report.new_players = self._intake.new_players
        report.warnings.sort(key=lambda slip: (slip.sheet, slip.row))
        report.games.sort(key=lambda game: not game.doubts)
        if self.batch and report.changes_anything:
            self.batch.store(self._intake, report.house_rules, self._cups)
        return report

    def _as_chosen(self, reading: Reading) -> Reading:
        old, names, when = reading.game, self.choices.names, self.choices.date
        if names:
            people = {each: names.get(name, name) for each, name in old.people.items()}
            old = replace(old, people=people)
        if old.date_precision == "unknown" and when.precision != "unknown":
            dated = old.state | {"played_on": str(when.played_on), "date_precision": when.precision}
            old = replace(old, state=dated)
        return reading if old is reading.game else replace(reading, game=old)

    def _meet(self, twin: Twin, reading: Reading) -> None:
        self._cups.games[reading.game.former_id] = twin.game.id
        if twin.game.deleted and not reading.game.deleted:
            detail = _("This game is among the deleted games. Restore it there if you want it")
            self._warn(Slip(reading.row, detail), reading.sheet)
        self._report.skipped += not (twin.is_behind(reading.game) and self._updates(twin, reading))

    def _updates(self, twin: Twin, reading: Reading) -> bool:
        """Offers to, and does as the person has answered."""
        game, answers = get_game(twin.game.id, even_deleted=True), self.choices.update
        players, update = (
            self._intake.seated(reading.game),
            Update.of(game, reading.game, self._intake),
        )
        if update.state == game.state:
            return False
        here = _shown(OldGame(game.state, game.rules, {}), game.players)
        self._report.offers.append(Offer(game.id, here, _shown(reading.game, players)))
        answer = answers.get(game.id, answers.get(""))
        if not answer:
            detail = _("The group has another version of this game. Choose to update it instead")
            self._warn(Slip(reading.row, detail, asks="update"), reading.sheet)
        elif answer == "true":
            self._report.updated += 1
            for slip in reading.slips:
                self._warn(slip, reading.sheet)
            if self.batch:
                self.batch.updates.append(update)
        return answer == "true"

    def _add(self, turn: int, reading: Reading, origin: str) -> None:
        old, report = reading.game, self._report
        keeps_id = old.delivered is not None and not find_game(origin)
        game = self._intake.build(old, origin if keeps_id else self._ids[turn], turn)
        self._cups.games[old.former_id] = game.id
        report.added += 1
        report.undated += game.date_precision == "unknown"
        doubts = [slip.detail for slip in reading.slips if self._warn(slip, reading.sheet)]
        if self.batch:
            self.batch.add(game, old, origin, self._intake)
        elif not old.deleted:
            report.games.append(_shown(old, game.players, doubts))

    def _warn(self, slip: Slip, sheet: int) -> bool:
        """Whether it is news."""
        if slip.once and slip.detail in self._habits:
            return False
        if slip.once:
            self._habits.add(slip.detail)
        if len(self._report.warnings) < MAX_WARNINGS:
            detail = _located(self.grids, sheet, slip.detail)
            self._report.warnings.append(replace(slip, detail=detail, sheet=sheet))
        else:
            self._report.more_warnings += 1
        return True

    def _choose_house_rules(self) -> None:
        held = {each.name_key: each.rules for each in house_rules_of(self.group_id)}
        for rules in self.book.house_rules:
            name = rules.name or ""
            if name_key(name) not in held and len(held) < MAX_HOUSE_RULES:
                held[name_key(name)] = rules
                self._report.house_rules.append(rules)
            elif held.get(name_key(name)) != rules:
                detail = _(
                    "The house rules %(name)s are not added: the name is in use, or the group has "
                    "no room for more. Games played by them keep them",
                    name=quoted(name),
                )
                self._warn(Slip(1, detail), 0)


def _shown(old: OldGame, players: Sequence[Player], doubts: Sequence[str] = ()) -> Shown:
    state = old.state
    remarks = [_("Not finished")] * (not old.sheet.finished) + [state["place"], state["note"]]
    when = words.day(old.played_on, old.date_precision)
    return Shown(
        when, old.rules, players, old.sheet.totals, " · ".join(filter(None, remarks)), doubts
    )
