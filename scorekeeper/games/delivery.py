"""Takes in the commands that have waited on a phone: all of them or none, and each only once."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC
from typing import Annotated, Any, Literal, NotRequired, cast
from uuid import UUID

from flask_babel import gettext as _
from pydantic import AwareDatetime, Field, NaiveDatetime
from typing_extensions import TypedDict

from scorekeeper.base.database import db, writing
from scorekeeper.base.fairness import give_way
from scorekeeper.base.refusals import Conflict, Missing, Refusal
from scorekeeper.games import table_link
from scorekeeper.games.actions import add_game, find_own_game
from scorekeeper.games.changes import Step, players_of, step_after, store_steps
from scorekeeper.games.reasons import reason_in_words
from scorekeeper.games.tables import Game
from scorekeeper.games.texts import tidied
from scorekeeper.groups.players import Named, add_namesake, by_any_id, find_or_add, require_distinct
from scorekeeper.house_rules.definition import checked_rules
from scorekeeper.rules import RulesError
from scorekeeper.rules.apply import apply
from scorekeeper.rules.codec import definition_of
from scorekeeper.rules.commands import Command
from scorekeeper.rules.entries import require_sound
from scorekeeper.rules.errors import Reason, Refused
from scorekeeper.rules.ids import with_ids
from scorekeeper.rules.state import GameState, by_person, entered, rules_of
from scorekeeper.web.bodies import Body

MAX_COMMANDS = 100
_REMEMBERED_COMMANDS = 1_000
Id = Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]


class Start(TypedDict):
    kind: Literal["start"]
    game: GameState
    clock: NotRequired[NaiveDatetime]
    """What the phone's own clock said."""


class Waiting(Body):
    id: Id
    command: Annotated[Start | Command, Field(discriminator="kind")]


class NamedPlayer(Body):
    id: Id
    name: str


class Delivery(Body):
    game: UUID
    commands: Annotated[list[Waiting], Field(min_length=1, max_length=MAX_COMMANDS)]
    people: Annotated[list[NamedPlayer], Field(default_factory=list, max_length=MAX_COMMANDS)]
    """Those whom the commands name. One whose id is unknown is found by name, or added."""
    started_at: AwareDatetime | None = None
    """Of the game that they were made for. After a restore, another may have got its id."""


def deliver(group_id: str, delivery: Delivery, *, scoring_only: bool = False) -> Game:
    """A refusal's `more` says which command it was. `scoring_only` is for a table's key."""
    game_id = str(delivery.game)
    with writing():
        with _blamed_on(delivery.commands[0]):
            game = find_own_game(group_id, game_id)
        if game and delivery.started_at not in (None, game.created_at.replace(tzinfo=UTC)):
            raise _another_game(game_id, "started_anew")
        new = [each for each in delivery.commands if not (game and each.id in game.delivered)]
        people = delivery.people
        if scoring_only:
            people = [each for each in people if game and each.id in by_any_id(game.players)]
        # Nothing is written until all is worked out, so that other groups wait for one write only.
        with db.session.no_autoflush:
            with _blamed_on(delivery.commands[0]):
                ids = _true_ids(group_id, game, people, new)
            start, steps = _worked_out(group_id, game_id, game, new, ids, scoring_only)
        if game is None:
            assert start is not None
            with _blamed_on(new[0]):
                game = add_game(group_id, game_id, start["game"])
            game.clock = start.get("clock")
        store_steps(game, steps)
        game.delivered = [*game.delivered, *(each.id for each in new)][-_REMEMBERED_COMMANDS:]
    return game


@contextmanager
def _blamed_on(waiting: Waiting) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.more["command"] = waiting.id
        raise


def _worked_out(
    group_id: str,
    game_id: str,
    game: Game | None,
    new: Sequence[Waiting],
    ids: Mapping[str, str],
    scoring_only: bool,
) -> tuple[Start | None, list[Step]]:
    """The command that starts the game, if it is new, and the game after each of the others."""
    commands = [with_ids(each.command, ids) for each in new]
    start, state, steps = None, game.state if game else None, []
    for at, sent in enumerate(commands):
        give_way()
        with _blamed_on(new[at]):
            if scoring_only:
                table_link.require_allowed(sent["kind"])
            command = _with_checked_rules(sent)
            if command["kind"] == "start":
                _require_sound_start(group_id, command)
                if game:
                    _require_same_game(game, command["game"], commands[at + 1 :])
                elif not start:
                    start, state = command, tidied(command["game"])
                elif command["game"] != start["game"]:
                    raise _another_game(game_id)
                continue
            if state is None:
                raise Missing(_("The server does not have this game"))
            steps.append(step_after(group_id, game_id, state, command))
            if scoring_only:
                table_link.require_only_scored(command["kind"], state, steps[-1].state)
            state = steps[-1].state
    return start, steps


def _true_ids(
    group_id: str, game: Game | None, people: Sequence[NamedPlayer], new: Sequence[Waiting]
) -> dict[str, str]:
    ids = {}
    if new and not (game and {person.id for person in people} <= set(game.player_ids)):
        found = find_or_add(group_id, [Named(person.name, person.id) for person in people])
        pairs = zip(people, found, strict=True)
        ids = {asked.id: player.id for asked, player in pairs if asked.id != player.id}
    for each in new:
        if each.command["kind"] == "start":
            ids |= _kept_apart(group_id, each.command["game"]["seats"], ids)
    return ids


def _kept_apart(group_id: str, seats: Sequence[str], ids: Mapping[str, str]) -> dict[str, str]:
    """Two at one table are two people, also if a new name or a merge has since made them one."""
    apart, taken = {}, {seat for seat in seats if seat not in ids}
    for seat in (seat for seat in seats if seat in ids):
        if ids[seat] in taken:
            # The one whose name it takes may be new too.
            db.session.flush()
            apart[seat] = add_namesake(group_id, ids[seat]).id
        taken.add(ids[seat])
    return apart


def _with_checked_rules(command: Start | Command) -> Start | Command:
    """`apply` trusts the rules, wherever a command holds any."""
    checked: dict[str, Any] = dict(command)
    for holder in (checked, checked.get("game"), checked.get("before")):
        if isinstance(holder, dict) and "rules" in holder:
            holder["rules"] = definition_of(checked_rules(holder["rules"]))
    return cast(Start | Command, checked)


def _require_sound_start(group_id: str, start: Start) -> None:
    try:
        require_sound(start["game"])
    except RulesError as error:
        is_large = isinstance(error, Refused) and error.reason == "too_many_points"
        reason: Reason = "too_many_points" if is_large else "unsound"
        raise Refusal(reason_in_words(reason), field="game") from error
    require_distinct([player.name for player in players_of(group_id, start["game"])])


def _require_same_game(theirs: Game, started: GameState, later: Sequence[Start | Command]) -> None:
    """Two phones started a game under one id, as a rematch does. It is one game, or it is two."""
    has_same_rules = rules_of(theirs.state) == rules_of(started)
    if has_same_rules and not (theirs.is_over or entered(started)):
        return
    mine = started
    for command in map(_with_checked_rules, later):
        give_way()
        with suppress(RulesError):
            mine = mine if command["kind"] == "start" else apply(mine, command)
    saved = {
        round_id: by_person(each["entry"]) for round_id, each in theirs.state["rounds"].items()
    }
    agreed = [by_person(mine["rounds"][each]["entry"]) == saved.get(each) for each in entered(mine)]
    if agreed and all(agreed) and not theirs.deleted:
        return
    raise _another_game(theirs.id)


def _another_game(game_id: str, flag: str = "taken") -> Conflict:
    conflict = Conflict(_("Another game has been played under this id"), game_id)
    conflict.more[flag] = True
    return conflict
