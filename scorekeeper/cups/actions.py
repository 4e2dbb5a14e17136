"""Starting, closing and deleting cups, and the roll of champions."""

import re
from collections.abc import Sequence
from datetime import date, datetime

from flask_babel import gettext as _
from sqlalchemy import func, select

from scorekeeper.base import signals
from scorekeeper.base.database import db, new_id, writing
from scorekeeper.base.names import clean_name
from scorekeeper.base.refusals import Conflict, Missing, Refusal
from scorekeeper.cups.progress import Progress
from scorekeeper.games.changes import announce
from scorekeeper.games.cup_tables import Cup
from scorekeeper.games.texts import YEARS
from scorekeeper.groups import guests
from scorekeeper.groups.players import Named, find_or_add, players_by_id, require_distinct
from scorekeeper.groups.tables import TABLE_ROLES, Group, Player
from scorekeeper.house_rules.rulesets import use_rules
from scorekeeper.rules import Rules
from scorekeeper.rules.model import MIN_PLAYERS

MAX_CUPS = 300
MAX_ENTRANTS = 200

_EARLIER = re.compile(r"([^:]*?(?<!\d)(\d{4})(?!\d)[^:]*):(.+)|((\d{4}))\s+(.+)")


def group_of_cup(cup_id: str) -> Group | None:
    return db.session.scalar(select(Group).join(Cup).where(Cup.id == cup_id.lower()))


def get_cup(cup_id: str) -> Cup:
    """Always as the database has it now."""
    if (cup := db.session.get(Cup, cup_id.lower(), populate_existing=True)) is None:
        raise Missing(_("There is no such cup"))
    return cup


def cups_of(group_id: str) -> list[Progress]:
    """Newest first."""
    query = select(Cup).filter_by(group_id=group_id).order_by(Cup.created_at.desc(), Cup.name)
    players = players_by_id(group_id)
    return [Progress(cup, players) for cup in db.session.scalars(query)]


def start_cup(
    group_id: str, name: str, players: Sequence[Named], rules: Rules, cup_id: str | None = None
) -> tuple[Cup, bool]:
    """Returns the cup, and whether it is new: a second try with the same id finds the first."""
    name = clean_name(name)
    with writing():
        if cup_id and (found := db.session.get(Cup, cup_id)):
            if found.group_id != group_id:
                raise Conflict(_("Another group has a cup with this id"))
            return found, False
        ruleset = use_rules(group_id, rules)
        cup = Cup(id=cup_id or new_id(), group_id=group_id, name=name, ruleset=ruleset, entrants=[])
        enter(cup, players)
        add_cups(group_id, [cup])
    return cup, True


def add_cups(group_id: str, cups: Sequence[Cup]) -> None:
    """Call it while `writing`."""
    held = db.session.execute(select(func.count()).where(Cup.group_id == group_id)).scalar_one()
    if held + len(cups) > MAX_CUPS:
        raise Refusal(_("A group holds at most %(most)s cups", most=MAX_CUPS))
    db.session.add_all(cups)


def enter(cup: Cup, wanted: Sequence[Named]) -> list[Player]:
    """Those who are present, of whom any may be new. Call it while `writing`."""
    wrong_size = Refusal(
        _("A cup has %(least)s to %(most)s players", least=MIN_PLAYERS, most=MAX_ENTRANTS),
        field="players",
    )
    if not MIN_PLAYERS <= len(wanted) <= MAX_ENTRANTS:
        raise wrong_size
    players = find_or_add(cup.group_id, wanted)
    require_distinct([player.name for player in players])
    cup.entrants = list(dict.fromkeys(each.id for each in (*Progress(cup).entrants, *players)))
    if len(cup.entrants) > MAX_ENTRANTS:
        raise wrong_size
    return players


def rename_cup(cup_id: str, name: str) -> None:
    with writing():
        cup = get_cup(cup_id)
        cup.name = clean_name(name)
        _tell_watchers(cup)


def close_cup(cup_id: str) -> None:
    """Its tables' keys can then only read, so that only a keeper can change who won."""
    with writing():
        progress = Progress(cup := get_cup(cup_id))
        if cup.closed:
            return
        for draw in progress.draws:
            for table in (table for table in draw.tables if not table.game.is_over):
                detail = _(
                    "Table %(table)s in draw %(draw)s is not finished. "
                    "Finish or give up that game, or take back the draw",
                    table=table.number,
                    draw=draw.number,
                )
                raise Conflict(detail, table.game_id)
        if not any(line.games for line in progress.standings):
            raise Conflict(_("No game is finished, so there is no champion yet"))
        cup.closed = True
        guests.change_role(cup.group_id, "table", "closed_table", progress.game_ids)
        _tell_watchers(cup)


def reopen_cup(cup_id: str) -> None:
    with writing():
        cup = get_cup(cup_id)
        cup.closed = cup.stated_champion is not None
        game_ids = Progress(cup).game_ids
        guests.change_role(cup.group_id, "closed_table", "table", game_ids)
        # A cup that was imported as closed has no keys yet.
        guests.issue(cup.group_id, "table", game_ids)
        _tell_watchers(cup)


def delete_cup(group_id: str, cup_id: str) -> None:
    """Its games stay in the history."""
    with writing():
        if cup := db.session.scalar(select(Cup).filter_by(group_id=group_id, id=cup_id)):
            for role in TABLE_ROLES:
                guests.withdraw(group_id, role, Progress(cup).game_ids)
            guests.withdraw(group_id, "cup", [cup.id])
            _tell_watchers(cup)
            db.session.delete(cup)


def add_earlier_champions(group_id: str, typed: str) -> None:
    """From lines such as "2019: Bestefar". One that the roll has already is skipped."""
    lines = list(filter(None, map(str.strip, typed.splitlines()))) or [""]
    # One too many is enough to be refused.
    cups = [_earlier_cup(group_id, line) for line in lines[: MAX_CUPS + 1]]
    with writing():
        new = {(cup.name, cup.stated_champion): cup for cup in cups}
        for held in cups_of(group_id):
            new.pop((held.cup.name, held.cup.stated_champion), None)
        add_cups(group_id, cups if len(cups) > MAX_CUPS else list(new.values()))


def _earlier_cup(group_id: str, line: str) -> Cup:
    found = _EARLIER.fullmatch(line[:200])
    name, year, champion = filter(None, found.groups()) if found else ("", "0", "")
    if not YEARS[0] <= int(year) <= date.today().year:
        detail = _(
            "“%(line)s” is not a year that has been and a name, such as 2019: Bestefar",
            line=line[:60],
        )
        raise Refusal(detail, field="earlier")
    return Cup(
        id=new_id(),
        group_id=group_id,
        name=clean_name(name, "earlier"),
        entrants=[],
        created_at=datetime(int(year), 1, 1),
        closed=True,
        stated_champion=clean_name(champion, "earlier"),
    )


def _tell_watchers(cup: Cup) -> None:
    """Boards look again, the streams of withdrawn keys end, and phones get their game anew."""
    for draw in Progress(cup).draws:
        for game in draw.games:
            announce(game)
    signals.send_on_commit(
        signals.keys_changed, db.session.get_one(Group, cup.group_id), cup.group_id
    )
