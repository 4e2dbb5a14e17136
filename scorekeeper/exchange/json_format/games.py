"""Checks a game from a JSON file, and each earlier state that its log could bring back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask_babel import gettext as _

from scorekeeper.base.refusals import Refusal
from scorekeeper.exchange.json_format.shapes import (
    PLAIN_FIELDS,
    ChangeShape,
    CountsShape,
    GameShape,
    PatchShape,
    PlainShape,
    PointsShape,
    StateShape,
    bad_value,
)
from scorekeeper.exchange.old_games import OldChange, OldGame, stand_in_id
from scorekeeper.games.texts import tidied
from scorekeeper.groups.players import UUID_PATTERN, clean_table
from scorekeeper.house_rules.definition import checked_rules
from scorekeeper.language import words
from scorekeeper.language.reasons import explain_counts
from scorekeeper.rules import Deal, Rules, RulesError, check
from scorekeeper.rules.by_seat import RoundBySeat, from_seats
from scorekeeper.rules.codec import definition_of
from scorekeeper.rules.entries import MAX_SEATS, require_sound, require_sound_but_for_counts
from scorekeeper.rules.marks import without_marks
from scorekeeper.rules.state import GameState, Patch, difference, patched, rules_of

Warn = Callable[[str], None]


@dataclass(frozen=True)
class Register:
    """The file's players and rules, by the ids that it gives them."""

    names: Mapping[str, str]
    rules: Mapping[str, Rules]

    def game(self, value: object, warn: Warn) -> OldGame:
        game: GameShape | StateShape
        if isinstance(value, dict) and "state" in value:
            game = StateShape.of(value, "games")
            states = self._states_by_id(game)
        else:
            game = GameShape.of(value, "games")
            states = self._states_by_seat(game, warn)
        present = later = next(states)
        log = []
        # It goes back only as far as each line leads to a game that could be.
        with suppress(Refusal):
            for line, earlier in zip(reversed(game.log), states, strict=True):
                log.append(
                    OldChange(
                        line.at,
                        difference(later, earlier),
                        difference(earlier, later),
                        line.is_undo,
                    )
                )
                later = earlier
        if len(log) < len(game.log):
            warn(_("The oldest lines of its log do not fit the game, and are left out"))
        # An export knows when a game began, and a phone's file does not.
        delivered = None
        if isinstance(game, StateShape) and UUID_PATTERN.fullmatch(game.id):
            delivered = game.delivered if game.created_at else game.delivered or []
        old = OldGame(
            present,
            rules_of(present),
            self._people,
            game.id,
            game.created_at,
            game.changed_at,
            log[::-1],
            [each.revision for each in game.rounds],
            delivered,
            game.version if isinstance(game, StateShape) else None,
        )
        if isinstance(game, GameShape) and list(old.sheet.totals) != game.totals:
            warn(_("Its totals are not what its rounds add up to. The rounds count"))
        return old

    @cached_property
    def _people(self) -> dict[str, str]:
        return {_safe(each): name for each, name in self.names.items()}

    def _states_by_id(self, game: StateShape) -> Iterator[GameState]:
        """The present one, then the one before each line of the log."""
        yield (state := self._sound(game.state))
        for line in reversed(game.log):
            before, after = (
                PatchShape.of({"patch": each}).patch for each in (line.before, line.after)
            )
            # Passes that were marked are no part of the log.
            state = without_marks(state)
            if without_marks(patched(state, after)) != state:
                raise bad_value("log")
            yield (state := self._sound(patched(state, before), before))

    def _sound(self, state: GameState, changed: Patch | None = None) -> GameState:
        """`changed` is all that sets it apart from a state that is known to be sound."""
        if changed is None or "rules" in changed:
            state = state | {"rules": self._checked_definition(state["rules"])}
        if changed is None or "seats" in changed:
            self._require_table(state["seats"])
        # Most lines of a log only enter a round, and the state before them has no new counts.
        has_same_counts = (
            changed is not None
            and changed.keys() == {"rounds"}
            and not any(each and each["entry"] for each in changed["rounds"].values())
        )
        try:
            (require_sound_but_for_counts if has_same_counts else require_sound)(state)
        except RulesError as error:
            raise bad_value("state") from error
        return state if has_same_counts else tidied(state)

    def _checked_definition(self, definition: dict[str, Any]) -> dict[str, Any]:
        if definition in self._definitions:
            return self._definitions[self._definitions.index(definition)]
        return definition_of(checked_rules(definition))

    @cached_property
    def _definitions(self) -> list[dict[str, Any]]:
        return [*map(definition_of, self.rules.values())]

    def _states_by_seat(self, game: GameShape, warn: Warn) -> Iterator[GameState]:
        fields = {name: getattr(game, name) for name in PLAIN_FIELDS}
        fields |= {
            "played_on": game.played_on.isoformat(),
            "dealers": [each.dealer for each in game.rounds],
        }
        fields |= {f"round:{number}": each.entry for number, each in enumerate(game.rounds, 1)}
        checked: dict[str, RoundBySeat] = {}
        yield self._state(fields, checked, warn)
        for line in reversed(game.log):
            _step_back(fields, line)
            is_of_rounds = checked.keys() >= line.before.keys()
            checked = {
                name: each
                for name, each in checked.items()
                if is_of_rounds and name not in line.before
            }
            yield self._state(fields, checked, lambda _warning: None)

    def _state(
        self, fields: dict[str, Any], checked: dict[str, RoundBySeat], warn: Warn
    ) -> GameState:
        """Rounds that are in `checked` are not checked again."""
        seats, dealers, stated = (
            [*map(_safe, fields["seats"])],
            fields["dealers"],
            fields["stated_totals"],
        )
        if not checked:
            self._require_table(seats)
        if (rules := self.rules.get(fields["rules"])) is None:
            raise bad_value("rules")
        if not isinstance(dealers, list) or len(dealers) != len(rules.rounds):
            raise bad_value("rounds")
        if stated is not None and len(stated) != len(seats):
            raise bad_value("stated_totals")
        names = [f"round:{number}" for number in range(1, len(dealers) + 1)]
        for number, (name, dealer) in enumerate(zip(names, dealers, strict=True), 1):
            if name not in checked:
                try:
                    deal = Deal(rules, number, len(seats), dealer)
                except RulesError as error:
                    raise bad_value("rounds", "dealer") from error
                checked[name] = {
                    "dealer": dealer,
                    "entry": self._entry(fields.get(name), deal, seats, warn),
                }
        state = from_seats(
            rules, seats, [checked[name] for name in names], fields["played_on"], stated
        )
        return tidied(
            state
            | {
                "note": fields["note"],
                "place": fields["place"],
                "given_up": fields["given_up"],
                "deleted": fields["deleted"],
            }
        )

    def _entry(
        self, written: object, deal: Deal, seats: Sequence[str], warn: Warn
    ) -> dict[str, Any] | None:
        """Marked unchecked if it fails a check, whatever the file says."""
        path = ("rounds", str(deal.number - 1), "entry")
        if written is None:
            return None
        if isinstance(written, dict) and "points" in written:
            if len(PointsShape.of(written, *path).points) != deal.players:
                raise bad_value(*path, "points")
            return written
        given = CountsShape.of(written, *path)
        try:
            entry = check(deal, given.counts, given.starter, unchecked=True)
        except RulesError as error:
            why = explain_counts(error, deal, [self._people[seat] for seat in seats])
            raise Refusal(f"{words.round_name(deal.round)}: {why}") from error
        if entry.unchecked and not given.unchecked:
            warn(
                _(
                    "The counts in %(round)s do not add up, so it is marked as unchecked",
                    round=words.round_name(deal.round),
                )
            )
        return vars(given if given.unchecked else entry)

    def _require_table(self, seats: Sequence[str]) -> None:
        if not all(seat in self._people for seat in seats):
            raise bad_value("seats")
        clean_table([self._people[seat] for seat in seats], most=MAX_SEATS)


def _safe(file_id: str) -> str:
    """A player's id, such that no other text in a game is like it."""
    return file_id if UUID_PATTERN.fullmatch(file_id) else stand_in_id(file_id)


def _step_back(fields: dict[str, Any], line: ChangeShape) -> None:
    """Turns the game just after the change into the game just before it."""
    if not line.after or line.before.keys() != line.after.keys():
        raise bad_value("log")
    if any(value != fields.get(name) for name, value in line.after.items()):
        raise bad_value("log")
    fields |= line.before
    if not line.before.keys().isdisjoint(PLAIN_FIELDS):
        PlainShape.of({name: fields[name] for name in PLAIN_FIELDS})
