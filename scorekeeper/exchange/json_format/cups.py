"""Cups in a group's JSON file. Their keys stay behind, like the group's own."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import Field
from sqlalchemy import delete, select

from scorekeeper.base.database import db, new_id
from scorekeeper.base.names import clean_name
from scorekeeper.cups.actions import MAX_ENTRANTS, add_cups, cups_of
from scorekeeper.exchange.json_format.shapes import Id, Moment, Shape, bad_value, moment_text
from scorekeeper.exchange.tables import Brought
from scorekeeper.games.actions import MAX_GAMES
from scorekeeper.games.cup_tables import Cup, CupTable
from scorekeeper.groups import guests
from scorekeeper.house_rules.rulesets import ruleset_for, use_rules
from scorekeeper.house_rules.tables import Ruleset
from scorekeeper.rules import Rules

Number = Annotated[int, Field(ge=1, lt=10**6)]


class TableShape(Shape):
    game: Id
    draw: Number
    number: Number
    is_final: bool


class CupShape(Shape):
    name: str
    rules: Id | None
    entrants: Annotated[list[Id], Field(max_length=MAX_ENTRANTS)]
    created_at: Moment
    closed: bool
    stated_champion: str | None
    tables: Annotated[list[TableShape], Field(max_length=MAX_GAMES)]


class OldCup(NamedTuple):
    shape: CupShape
    rules: Rules | None


def cups_json(group_id: str) -> Iterator[dict[str, Any]]:
    for progress in reversed(cups_of(group_id)):
        cup = progress.cup
        yield {
            "name": cup.name,
            "rules": cup.ruleset_id,
            "entrants": [player.id for player in progress.entrants],
            "created_at": moment_text(cup.created_at),
            "closed": cup.closed,
            "stated_champion": cup.stated_champion,
            "tables": [
                {"game": at.game_id, "draw": at.draw, "number": at.number, "is_final": at.is_final}
                for at in progress.tables
            ],
        }


def read_cup(value: object, names: Mapping[str, str], rules: Mapping[str, Rules]) -> OldCup:
    """`names` and `rules` are the file's, by its ids."""
    cup = CupShape.of(value, "cups")
    cup.name = clean_name(cup.name)
    if cup.stated_champion is not None:
        cup.stated_champion, cup.closed = clean_name(cup.stated_champion), True
    elif cup.rules not in rules:
        raise bad_value("cups", "rules")
    if set(cup.entrants) - names.keys():
        raise bad_value("cups", "entrants")
    return OldCup(cup, rules.get(cup.rules or ""))


class CupIntake:
    """Fits a file's cups to a group. One that the group has gets the tables that it lacks."""

    def __init__(self, group_id: str) -> None:
        self.group_id = group_id
        self.players: dict[str, str] = {}
        self.games: dict[str | None, str] = {}
        """Both give the group's id for each of the file's, as the importer finds them."""
        self._cups: Sequence[OldCup] = ()

    def entrants_wanted(self, cups: Sequence[OldCup]) -> list[str]:
        """The file's ids for those of the cups that are new."""
        stored = self._stored()
        new = (cup.shape for cup in cups if _identity(cup.shape) not in stored)
        return [entrant for shape in new for entrant in shape.entrants]

    def bring(self, cups: Sequence[OldCup]) -> list[str]:
        """Returns the names of those that are new."""
        self._cups, stored = cups, self._stored()
        return [cup.shape.name for cup in cups if _identity(cup.shape) not in stored]

    def store(self) -> Brought:
        """Call it while `writing`, after the games are in."""
        stored, brought = self._stored(), Brought(cups=[], cup_games=[], entrants={})
        tables = select(CupTable.game_id).join(Cup).filter_by(group_id=self.group_id)
        in_a_cup = set(db.session.scalars(tables))
        for shape, rules in self._cups:
            if (cup := stored.get(_identity(shape))) is None:
                cup = stored[_identity(shape)] = Cup(
                    id=new_id(),
                    group_id=self.group_id,
                    ruleset=rules and self._ruleset(rules),
                    **shape.model_dump(exclude={"rules", "tables"}) | {"entrants": []},
                )
                add_cups(self.group_id, [cup])
                brought["cups"].append(cup.id)
            entrants = dict.fromkeys(filter(None, map(self.players.get, shape.entrants)))
            joining = [each for each in entrants if each not in cup.entrants]
            cup.entrants = [*cup.entrants, *joining]
            if joining and cup.id not in brought["cups"]:
                brought["entrants"][cup.id] = joining
            found = {self.games[at.game]: at for at in shape.tables if at.game in self.games}
            added = found.keys() - in_a_cup
            in_a_cup |= added
            brought["cup_games"] += added
            db.session.flush()
            db.session.add_all(
                CupTable(game_id=each, cup_id=cup.id, **found[each].model_dump(exclude={"game"}))
                for each in added
            )
            if not cup.closed:
                guests.issue(self.group_id, "table", added)
        return brought

    def _stored(self) -> dict[object, Cup]:
        stored = db.session.scalars(select(Cup).filter_by(group_id=self.group_id))
        return {_identity(cup): cup for cup in stored}

    def _ruleset(self, rules: Rules) -> Ruleset:
        """Without making old rules the last used."""
        stored = db.session.get(Ruleset, ruleset_for(self.group_id, rules).id)
        return stored or use_rules(self.group_id, rules)


def take_back_cups(group_id: str, brought: Brought, kept: Collection[str]) -> None:
    """A cup stays if it has a game that is `kept`, or one that has been played here since."""
    games = [each for each in brought.get("cup_games", ()) if each not in kept]
    guests.withdraw(group_id, "table", games)
    db.session.execute(delete(CupTable).where(CupTable.game_id.in_(games)))
    has_games = select(CupTable).where(CupTable.cup_id == Cup.id).exists()
    db.session.execute(delete(Cup).where(Cup.id.in_(brought.get("cups", ())), ~has_games))
    for cup_id, joined in brought.get("entrants", {}).items():
        if cup := db.session.get(Cup, cup_id):
            cup.entrants = [each for each in cup.entrants if each not in joined]


def _identity(cup: Cup | CupShape) -> object:
    """The moment that a cup began outlasts a new name. One that was typed in has only a year."""
    return cup.created_at, cup.stated_champion and (cup.name, cup.stated_champion)
