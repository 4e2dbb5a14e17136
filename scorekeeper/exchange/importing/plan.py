"""Takes a book into a group, or says what doing so would change."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from flask_babel import gettext as _

from scorekeeper.base.database import new_id
from scorekeeper.base.fairness import give_way
from scorekeeper.base.names import name_key
from scorekeeper.exchange.book import Book, Choices, FileGame, Notice, Question, quoted
from scorekeeper.exchange.importing import records, replacing
from scorekeeper.exchange.importing.matching import Content, StoredGame, StoredGames
from scorekeeper.exchange.importing.report import Card, Report, Versions
from scorekeeper.exchange.importing.storing import Batch, GroupChanged, Update
from scorekeeper.exchange.importing.versions import which_is_later
from scorekeeper.exchange.json_format.cups import CupIntake
from scorekeeper.exchange.old_games import Intake, OldGame
from scorekeeper.games.actions import find_game, get_game
from scorekeeper.games.tables import Game
from scorekeeper.house_rules.actions import MAX_HOUSE_RULES, house_rules_of
from scorekeeper.rules.state import GameState
from scorekeeper.stats.trips.actions import checked_trip, trips_of
from scorekeeper.stats.trips.tables import Trip
from scorekeeper.web.background import Progress

_TRIES = 3


def import_book(
    group_id: str,
    book: Book,
    choices: Choices,
    import_id: str | None,
    file_name: str,
    progress: Progress = lambda _share: None,
) -> Report:
    """All of it is stored, or nothing. Nothing is while a question is open, or without an id."""

    def attempt() -> Report:
        is_open = any(isinstance(each, Question) for each in book.findings)
        batch = None
        if import_id and not is_open:
            batch = Batch(group_id, import_id, file_name, choices.replaces)
        return _Attempt(group_id, book, choices, batch).run(file_name, progress)

    for _try in range(_TRIES - 1):
        with suppress(GroupChanged):
            return attempt()
    return attempt()


class _Incoming(NamedTuple):
    turn: int
    written: FileGame
    game: OldGame
    """With the names and the date that the person has given."""
    origin: str
    content: Content


class _Attempt:
    def __init__(self, group_id: str, book: Book, choices: Choices, batch: Batch | None) -> None:
        self.group_id, self.book, self.choices, self.batch = group_id, book, choices, batch
        self.report, self.cups = Report(), CupIntake(group_id)
        self.intake = Intake(group_id, book.players)
        self.replaced = {each.id for each in records.editions(group_id, choices.replaces)}
        self.stored = StoredGames(group_id, preferred=self.replaced)
        # Sorted, so that games begun at one moment keep their order, and indexes fill quickly.
        self.ids = sorted(new_id() for _game in range(book.size))
        self.updated_at: dict[str, list[int]] = defaultdict(list)
        for record in records.imports_of(group_id):
            for each in record.brought.get("changed", ()):
                self.updated_at[each["game"]].append(each["log_length"] + 1)
        self.totals_in_file: set[tuple[int, ...]] = set()
        self.renamed = self._renamed_since() if self.replaced else {}

    def _renamed_since(self) -> dict[str, str]:
        """Who the replaced import's names stand for now, by their keys."""
        in_file = (Content.of(each.game) for each in self.book.games() if not each.game.former_id)
        earlier = (each for each in self.stored.every if each.columns.import_id in self.replaced)
        names = {each.name_key: each.name for each in self.intake.known_players.values()}
        keys = replacing.names_here(in_file, earlier)
        return {written: names[here] for written, here in keys.items() if here in names}

    def _meant_by(self, name: str) -> str:
        return self.choices.names.get(name) or self.renamed.get(name_key(name), name)

    def run(self, file_name: str, progress: Progress) -> Report:
        report, unmatched = self.report, []
        for finding in self.book.findings:
            report.note(finding)
        for turn, written in enumerate(self.book.games()):
            give_way()
            progress(turn / self.book.size)
            incoming = self._as_chosen(turn, written)
            if stored := self.stored.take(incoming.origin, incoming.content):
                self._skip_or_update(stored, incoming)
            elif self.replaced:
                unmatched.append(incoming)
            else:
                self._add(incoming)
        self._replace_unmatched(unmatched)
        trips = self._bring_cups_rules_and_trips()
        report.new_players = [player.name for player in self.intake.new_players]
        report.warnings.sort(key=lambda each: (each.sheet, each.row))
        report.games.sort(key=lambda game: not game.doubts)
        if not self.batch:
            self._find_alike_imports(file_name)
        elif report.changes_anything and not report.questions:
            self.batch.store(self.intake, report.house_rules, self.cups, trips)
        return report

    def _as_chosen(self, turn: int, written: FileGame) -> _Incoming:
        old, when = written.game, self.choices.date
        content = Content.of(old)
        # As it is written, so that the same file is known again without the same choices.
        origin = old.former_id or content.digest
        if self.choices.names or self.renamed:
            old = replace(old, people={at: self._meant_by(name) for at, name in old.people.items()})
        if old.date_precision == "unknown" and when.precision != "unknown":
            dated = old.state | {"played_on": str(when.played_on), "date_precision": when.precision}
            old = replace(old, state=dated)
        if not old.deleted:
            self.report.names |= dict.fromkeys(old.names)
            self.report.years |= {old.played_on.year} if old.date_precision != "unknown" else set()
            self.totals_in_file.add(tuple(sorted(content.totals.values())))
        content = content if old is written.game else Content.of(old)
        return _Incoming(turn, written, old, origin, content)

    def _add(self, incoming: _Incoming) -> None:
        old, report = incoming.game, self.report
        keeps_id = old.delivered is not None and not find_game(incoming.origin)
        game_id = incoming.origin if keeps_id else self.ids[incoming.turn]
        game = self.intake.build(old, game_id, incoming.turn)
        self.cups.games[old.former_id] = game.id
        report.added += 1
        report.undated += game.date_precision == "unknown"
        doubts = [each.detail for each in incoming.written.notices if report.note(each)]
        if self.batch:
            self.batch.add(game, old, incoming.origin, self.intake)
        elif not old.deleted:
            report.games.append(Card.of(old, game.names, doubts))

    def _skip_or_update(self, stored: StoredGame, incoming: _Incoming) -> None:
        old, columns, written = incoming.game, stored.columns, incoming.written
        self.cups.games[old.former_id] = columns.id
        is_same_id = old.former_id and old.former_id in (columns.id, columns.origin)
        if columns.import_id in self.replaced and not is_same_id:
            self._replace(stored, incoming)
        elif columns.deleted and not old.deleted:
            detail = _("This game is among the deleted games. Restore it there if you want it")
            self.report.note(Notice(written.sheet, written.row, detail))
            self.report.skipped += 1
        elif is_same_id and old.changed_at != columns.changed_at:
            game = get_game(columns.id, even_deleted=True)
            imported_at = [*self.updated_at[game.id], *{columns.log_length} - {None}]
            later = which_is_later(game, old, self.intake, imported_at)
            detail = _("The group has another version of this game, and neither came of the other")
            doubt = detail if later == "unknown" else ""
            if later != "here" and self._may_update(game, incoming, doubt):
                self._update(game, incoming, self.intake.in_group(old.state, old), origin=None)
            else:
                self.report.skipped += 1
        else:
            self.report.skipped += 1

    def _replace(self, stored: StoredGame, incoming: _Incoming) -> None:
        old, game = incoming.game, get_game(stored.columns.id, even_deleted=True)
        self.cups.games[old.former_id] = game.id
        is_corrected = records.is_changed_since(game, stored.columns.log_length)
        if is_corrected and stored.columns.origin == incoming.origin:
            self.report.skipped += 1
            return
        state = self.intake.in_group(old.state, old)
        state = state if old.former_id else replacing.from_spreadsheet(game.state, state)
        if stored.columns.origin == incoming.origin and old.date_precision == "unknown":
            # The file never had a date, so any that is here was given with the earlier import.
            here = game.state
            state = state | {
                "played_on": here["played_on"],
                "date_precision": here["date_precision"],
            }
        detail = _("This game has been corrected here, and the file has changed it too")
        if state != game.state and self._may_update(game, incoming, detail if is_corrected else ""):
            self._update(game, incoming, state, incoming.origin)
        else:
            self.report.skipped += 1

    def _replace_unmatched(self, unmatched: Sequence[_Incoming]) -> None:
        gone = [
            each
            for each in self.stored.every
            if each.columns.import_id in self.replaced
            and not (each.is_taken or each.columns.deleted)
        ]
        pairs = replacing.paired([each.content for each in unmatched], gone)
        for at, incoming in enumerate(unmatched):
            if at in pairs:
                pairs[at].is_taken = True
                self._replace(pairs[at], incoming)
            else:
                self._add(incoming)
        for stored in (each for each in gone if not each.is_taken):
            game = get_game(stored.columns.id)
            is_corrected = records.is_changed_since(game, stored.columns.log_length)
            detail = _("This game has been corrected here, and the file no longer has it")
            if self._may_update(game, None, detail if is_corrected else ""):
                self.report.removed.append(_card(game))
                if self.batch:
                    deleted = game.state | {"deleted": True}
                    self.batch.updates.append(
                        Update(game.id, game.version, deleted, (), stored.columns.origin)
                    )

    def _may_update(self, game: Game, incoming: _Incoming | None, doubt: str) -> bool:
        """With no doubt it follows the file, unless the person has said not to."""
        answer = self.choices.update.get(game.id, self.choices.update.get(""))
        if answer or not doubt:
            return answer != "false"
        take = _("Use the file’s version") if incoming else _("Delete it")
        answers = {"true": take, "false": _("Keep the one that is here")}
        sheet, row = (incoming.written.sheet, incoming.written.row) if incoming else (0, 0)
        field = f"update-{game.id}"
        self.report.note(Question(sheet, row, doubt, field, answers))
        in_file = Card.of(incoming.game, incoming.game.names) if incoming else None
        self.report.versions[field] = Versions(_card(game), in_file)
        return False

    def _update(
        self, game: Game, incoming: _Incoming, state: GameState, origin: str | None
    ) -> None:
        old = incoming.game
        names = [player.name for player in self.intake.seated(old)]
        self.intake.ruleset(old.rules)
        doubts = [each.detail for each in incoming.written.notices if self.report.note(each)]
        self.report.updated.append(Versions(_card(game), Card.of(old, names, doubts)))
        if self.batch:
            self.batch.updates.append(
                Update(game.id, game.version, state, old.delivered or (), origin)
            )

    def _bring_cups_rules_and_trips(self) -> list[Trip]:
        """Returns the new trips."""
        book, report = self.book, self.report
        names = {each.id: self.choices.names.get(each.name, each.name) for each in book.players}
        # A file whose games are all here must not bring back a player who has been renamed since.
        wanted = names if report.added or not book.size else self.cups.entrants_wanted(book.cups)
        for file_id in wanted:
            self.cups.players[file_id] = self.intake.player(file_id, names[file_id]).id
        report.cups = self.cups.bring(book.cups)
        self._choose_house_rules()
        known = {_key_of(each) for each in trips_of(self.group_id)}
        checked = (checked_trip(self.group_id, **each.model_dump()) for each in book.trips)
        trips = {_key_of(each): each for each in checked if _key_of(each) not in known}
        report.trips = [each.name for each in trips.values()]
        return [*trips.values()]

    def _choose_house_rules(self) -> None:
        own = {each.name_key: each.rules for each in house_rules_of(self.group_id)}
        for rules in self.book.house_rules:
            name = rules.name or ""
            if name_key(name) not in own and len(own) < MAX_HOUSE_RULES:
                own[name_key(name)] = rules
                self.report.house_rules.append(rules)
            elif own.get(name_key(name)) != rules:
                detail = _(
                    "The house rules %(name)s are not added: the name is in use, or the group has "
                    "no room for more. Games played by them keep them",
                    name=quoted(name),
                )
                self.report.note(Notice(0, 1, detail))

    def _find_alike_imports(self, file_name: str) -> None:
        """Only ever an offer: those that have a game which this file lacks, but has the like of."""
        if self.replaced or not self.report.added:
            return
        lacked = [each for each in self.stored.every if not (each.is_taken or each.columns.deleted)]
        with_more = {each.columns.import_id for each in lacked}
        alike = {
            each.columns.import_id
            for each in self.stored.every
            if tuple(sorted(each.content.totals.values())) in self.totals_in_file
        }
        for record in records.standing_imports(self.group_id):
            ids = {each.id for each in records.editions(self.group_id, record.id)}
            if ids & with_more and (ids & alike or record.file_name == file_name):
                self.report.alike_imports.append(record)


def _card(game: Game) -> Card:
    return Card.of(OldGame(game.state, game.rules, {}), game.names)


def _key_of(trip: Trip) -> tuple[object, ...]:
    return name_key(trip.name), trip.first_day, trip.last_day
