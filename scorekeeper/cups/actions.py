"""Starting, renaming, closing and deleting cups."""

from collections.abc import Sequence

from flask_babel import gettext as _
from sqlalchemy import func, select

from scorekeeper.base import signals
from scorekeeper.base.database import db, new_id, writing
from scorekeeper.base.names import clean_name
from scorekeeper.base.refusals import Conflict, Missing, Refusal
from scorekeeper.cups.progress import Progress
from scorekeeper.games.changes import notify_watchers
from scorekeeper.games.cup_tables import Cup
from scorekeeper.groups import guests
from scorekeeper.groups.players import Named, find_or_add, players_by_id, require_distinct
from scorekeeper.groups.tables import TABLE_ROLES, Group
from scorekeeper.house_rules.rulesets import use_rules
from scorekeeper.rules import Rules
from scorekeeper.rules.model import MIN_PLAYERS

MAX_CUPS = 300
MAX_ENTRANTS = 200


def group_of_cup(cup_id: str) -> Group | None:
    return db.session.scalar(select(Group).join(Cup).where(Cup.id == cup_id.lower()))


def get_cup(cup_id: str) -> Cup:
    """Always as the database has it now."""
    if (cup := db.session.get(Cup, cup_id.lower(), populate_existing=True)) is None:
        raise Missing(_("There is no such cup"))
    return cup


def find_own_cup(group_id: str, cup_id: str) -> Cup | None:
    return db.session.scalar(select(Cup).filter_by(group_id=group_id, id=cup_id.lower()))


def cups_of(group_id: str) -> list[Progress]:
    """Newest first."""
    query = select(Cup).filter_by(group_id=group_id).order_by(Cup.created_at.desc(), Cup.name)
    players = players_by_id(group_id)
    return [Progress(cup, players) for cup in db.session.scalars(query)]


def start_cup(
    group_id: str, name: str, players: Sequence[Named], rules: Rules, cup_id: str | None = None
) -> tuple[Cup, bool]:
    """Returns the cup, and whether it is new: a second try with the same id finds the first.

    Call it while `writing`.
    """
    name = clean_name(name)
    if cup_id and (found := db.session.get(Cup, cup_id)):
        if found.group_id != group_id:
            raise Conflict(_("Another group has a cup with this id"))
        return found, False
    ruleset = use_rules(group_id, rules)
    cup = Cup(id=cup_id or new_id(), group_id=group_id, name=name, ruleset=ruleset, entrants=[])
    require_turnout(len(players))
    enter(cup, players)
    add_cups(group_id, [cup])
    return cup, True


def add_cups(group_id: str, cups: Sequence[Cup]) -> None:
    """Call it while `writing`."""
    stored = db.session.execute(select(func.count()).where(Cup.group_id == group_id)).scalar_one()
    if stored + len(cups) > MAX_CUPS:
        raise Refusal(_("A group holds at most %(most)s cups", most=MAX_CUPS))
    db.session.add_all(cups)


def require_turnout(players: int) -> None:
    if players < MIN_PLAYERS:
        raise _wrong_turnout()


def _wrong_turnout() -> Refusal:
    detail = _("A cup has %(least)s to %(most)s players", least=MIN_PLAYERS, most=MAX_ENTRANTS)
    return Refusal(detail, field="players")


def require_open(cup: Cup) -> None:
    if cup.closed:
        raise Conflict(_("The cup is closed"))


def enter(cup: Cup, wanted: Sequence[Named]) -> list[str]:
    """The ids of those players, who may be new to the cup or the group. Call it while `writing`."""
    if len(wanted) > MAX_ENTRANTS:
        raise _wrong_turnout()
    entered = [player.id for player in Progress(cup).entrants]
    players = find_or_add(cup.group_id, wanted)
    require_distinct([player.name for player in players])
    ids = [player.id for player in players]
    cup.entrants = list(dict.fromkeys([*entered, *ids]))
    if len(cup.entrants) > MAX_ENTRANTS:
        raise _wrong_turnout()
    return ids


def rename_cup(cup_id: str, name: str) -> None:
    name = clean_name(name)
    with writing():
        cup = get_cup(cup_id)
        if cup.name != name:
            cup.name = name
            tell_watchers(cup)


def close_cup(cup_id: str) -> None:
    """Its tables' keys can then only read, so that only a keeper can change who won."""
    with writing():
        cup = get_cup(cup_id)
        if cup.closed:
            return
        progress = Progress(cup)
        _require_all_over(progress)
        if not progress.has_results:
            raise Conflict(_("No game is finished, so there is no champion yet"))
        cup.closed = True
        guests.change_role(cup.group_id, "table", "closed_table", progress.game_ids)
        tell_watchers(cup)


def _require_all_over(progress: Progress) -> None:
    for draw in progress.draws:
        for table in draw.tables:
            if not table.game.is_over:
                detail = _(
                    "Table %(table)s in draw %(draw)s is not finished. "
                    "Finish or give up that game, or take back the draw",
                    table=table.number,
                    draw=draw.number,
                )
                raise Conflict(detail, table.game_id)


def reopen_cup(cup_id: str) -> None:
    with writing():
        cup = get_cup(cup_id)
        # A cup from before the app has no rules to go on with.
        if not cup.closed or cup.stated_champion:
            return
        cup.closed = False
        game_ids = Progress(cup).game_ids
        guests.change_role(cup.group_id, "closed_table", "table", game_ids)
        # A cup that was imported as closed has no keys yet.
        guests.issue(cup.group_id, "table", game_ids)
        tell_watchers(cup)


def delete_cup(group_id: str, cup_id: str) -> None:
    """Its games stay in the history."""
    with writing():
        cup = find_own_cup(group_id, cup_id)
        if cup is None:
            return
        progress = Progress(cup)
        for role in TABLE_ROLES:
            guests.withdraw(group_id, role, progress.game_ids)
        guests.withdraw(group_id, "cup", [cup.id])
        tell_watchers(cup)
        db.session.delete(cup)


def tell_watchers(cup: Cup) -> None:
    """Boards look again, the streams of withdrawn keys end, and phones get their game anew."""
    for draw in Progress(cup).draws:
        for game in draw.games:
            notify_watchers(game)
    group = db.session.get_one(Group, cup.group_id)
    signals.send_on_commit(signals.keys_changed, group, group.id)
