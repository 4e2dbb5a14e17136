"""A group's players. A name is enough to become one."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from flask_babel import gettext as _
from sqlalchemy import select

from scorekeeper.base.database import db, new_id, now
from scorekeeper.base.names import clean_name, name_key
from scorekeeper.base.refusals import Missing, Refusal
from scorekeeper.groups.tables import COLOURS, Player
from scorekeeper.rules.model import MAX_PLAYERS, MIN_PLAYERS

MAX_PLAYERS_IN_GROUP = 2_000
_MOST_FORMER_IDS = 100
UUID_PATTERN = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Named(NamedTuple):
    """A player as a phone or a program knows them. A known id wins over the name."""

    name: str
    id: str | None = None


def get_player(group_id: str, player_id: str) -> Player:
    """The id of a merged player means the one that they were merged into."""
    player = by_any_id(players_by_id(group_id).values()).get(player_id)
    if player is None:
        raise Missing(_("The group has no such player"))
    return player


def players_by_id(group_id: str) -> dict[str, Player]:
    """Always as the database has them now."""
    query = select(Player).where(Player.group_id == group_id)
    players = db.session.scalars(query.execution_options(populate_existing=True))
    return {player.id: player for player in players}


def by_any_id(players: Iterable[Player]) -> dict[str, Player]:
    return {each: player for player in players for each in (player.id, *player.former_ids)}


def present_ids(players: Iterable[Player]) -> dict[str, str]:
    """For each former id, the one that has taken its place."""
    return {former: player.id for player in players for former in player.former_ids}


def clean_table(typed: Sequence[str], most: int = MAX_PLAYERS) -> list[str]:
    """The names of one game's players, or a refusal whose field is the name at fault."""
    _require_table_size(len(typed), most)
    names = [clean_name(text, field=f"players.{seat}") for seat, text in enumerate(typed)]
    require_distinct(names)
    return names


def require_distinct(names: Sequence[str]) -> None:
    keys = [*map(name_key, names)]
    for seat, key in enumerate(keys):
        if key in keys[:seat]:
            first = names[keys.index(key)]
            detail = _(
                "%(name)s is listed twice. Add an initial if they are two people", name=first
            )
            raise Refusal(detail, field=f"players.{seat}")


def require_room_for_players(players: int) -> None:
    """`players` is how many the group would hold."""
    if players > MAX_PLAYERS_IN_GROUP:
        detail = _("A group holds at most %(most)s players", most=MAX_PLAYERS_IN_GROUP)
        raise Refusal(detail, field="players")


def rarest_colour(used: Counter[int]) -> int:
    return min(range(COLOURS), key=used.__getitem__)


def seat_players(group_id: str, wanted: Sequence[str | Named]) -> list[Player]:
    """The players of one game. Call it while `writing`."""
    _require_table_size(len(wanted))
    players = find_or_add(
        group_id, [Named(each) if isinstance(each, str) else each for each in wanted]
    )
    require_distinct([player.name for player in players])
    return players


def find_or_add(group_id: str, wanted: Sequence[Named], field: str = "players.{}") -> list[Player]:
    """An id that a phone made up is the player's from then on. Call it while `writing`."""
    by_name = {player.name_key: player for player in players_by_id(group_id).values()}
    by_id, found, seated_at = by_any_id(by_name.values()), [], now()
    for index, (typed, player_id) in enumerate(wanted):
        if (player := by_id.get(player_id or "")) is None:
            name, is_usable = (
                clean_name(typed, field.format(index)),
                UUID_PATTERN.fullmatch(player_id or ""),
            )
            if (player := by_name.get(name_key(name))) is None:
                is_free = is_usable and not db.session.get(Player, player_id)
                player = by_name[name_key(name)] = _add(
                    group_id, player_id if is_free else None, name, by_name.values()
                )
            if player_id and is_usable and player_id != player.id:
                player.former_ids = [*player.former_ids[:_MOST_FORMER_IDS], player_id]
            by_id[player_id or player.id] = player
        player.seated_at = seated_at
        found.append(player)
    return found


def add_namesake(group_id: str, player_id: str) -> Player:
    """Another with that player's name, and a number after it. Call it while `writing`."""
    others = players_by_id(group_id)
    taken, stem = {other.name_key for other in others.values()}, others[player_id].name[:34]
    name = next(each for number in count(2) if name_key(each := f"{stem} {number}") not in taken)
    return _add(group_id, None, name, others.values())


def _add(group_id: str, player_id: str | None, name: str, others: Iterable[Player]) -> Player:
    used = Counter(other.colour for other in others)
    require_room_for_players(used.total() + 1)
    player = Player(
        id=player_id or new_id(),
        group_id=group_id,
        name=name,
        name_key=name_key(name),
        colour=rarest_colour(used),
        former_ids=[],
    )
    db.session.add(player)
    return player


def _require_table_size(players: int, most: int = MAX_PLAYERS) -> None:
    if not MIN_PLAYERS <= players <= most:
        detail = _("A game has %(least)s to %(most)s players", least=MIN_PLAYERS, most=MAX_PLAYERS)
        raise Refusal(detail, field="players")
