"""A game as one value, with people and rounds by id"""

import json
from collections import Counter, defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Json = dict[str, Any]
_GAMES_AT_ONCE = 500
_NEW_COLUMNS: dict[str, Any] = {
    "state_but_rules": sa.Text(),
    "delivered": sa.JSON(),
    "revisions": sa.JSON(),
    "played_at": sa.DateTime(),
    "date_precision": sa.Text(),
}
_INDEXED = ["group_id", "finished", "given_up", "deleted"]
_INDEX = "ix_games_group_id_finished_given_up_deleted_"


def upgrade() -> None:
    op.add_column("groups", sa.Column("renewed_by", sa.String(), nullable=True))
    op.add_column(
        "groups", sa.Column("is_named", sa.Boolean(), server_default=sa.true(), nullable=False)
    )
    op.add_column(
        "players", sa.Column("short_name", sa.String(), server_default="", nullable=False)
    )
    op.add_column(
        "players", sa.Column("former_ids", sa.JSON(), server_default="[]", nullable=False)
    )
    op.add_column("games", sa.Column("tally", sa.JSON(none_as_null=True), nullable=True))
    for name, kind in _NEW_COLUMNS.items():
        op.add_column("games", sa.Column(name, kind))
    _convert_games()
    with op.batch_alter_table("games") as games:
        games.drop_index(f"{_INDEX}changed_at")
        games.create_index(f"{_INDEX}played_at", [*_INDEXED, "played_at"])
        for name in _NEW_COLUMNS:
            games.alter_column(name, nullable=False)
        for name in ("rounds", "stated_totals", "note", "place"):
            games.drop_column(name)


def _convert_games() -> None:
    connection, schema = op.get_bind(), sa.MetaData()
    schema.reflect(connection)
    games, seats, changes, rulesets = (
        schema.tables[name] for name in ("games", "seats", "changes", "rulesets")
    )
    rules = {row.id: json.loads(row.definition) for row in connection.execute(sa.select(rulesets))}
    ids = connection.scalars(sa.select(games.c.id)).all()
    for start in range(0, len(ids), _GAMES_AT_ONCE):
        some, seated, logs = (
            ids[start : start + _GAMES_AT_ONCE],
            defaultdict(list),
            defaultdict(list),
        )
        for seat in connection.execute(
            sa.select(seats).where(seats.c.game_id.in_(some)).order_by(seats.c.position)
        ):
            seated[seat.game_id].append(seat.player_id)
        for line in connection.execute(
            sa.select(changes).where(changes.c.game_id.in_(some)).order_by(changes.c.id.desc())
        ):
            logs[line.game_id].append(line)
        new_games, new_lines = [], []
        for game in connection.execute(sa.select(games).where(games.c.id.in_(some))).all():
            flat = _flat(game, seated[game.id])
            state = _state(flat, rules)
            new_games.append(_columns(game, state))
            for line in logs[game.id]:
                flat |= line.before
                later, state = state, _state(flat, rules)
                new_lines.append(
                    {"key": line.id, "before": _patch(later, state), "after": _patch(state, later)}
                )
        for table, rows in ((games, new_games), (changes, new_lines)):
            if rows:
                connection.execute(sa.update(table).where(table.c.id == sa.bindparam("key")), rows)


def _flat(game: Any, seats: list[str]) -> Json:
    """The game as its log named things: by seat, and each round by its number."""
    return {
        "seats": seats,
        "rules": game.ruleset_id,
        "dealers": [each["dealer"] for each in game.rounds],
        "played_on": game.played_on.isoformat(),
        **{
            name: getattr(game, name)
            for name in ("stated_totals", "note", "place", "given_up", "deleted")
        },
        **{f"round:{number}": each["entry"] for number, each in enumerate(game.rounds, 1)},
    }


def _columns(game: Any, state: Json) -> Json:
    return {
        "key": game.id,
        "state_but_rules": json.dumps({name: state[name] for name in state if name != "rules"}),
        "delivered": [],
        "revisions": {
            round_id: each["revision"]
            for round_id, each in zip(state["order"], game.rounds, strict=True)
        },
        # A finished game may have been corrected since, which did not put it back on the table.
        "played_at": game.created_at if game.finished else game.changed_at,
        "date_precision": "day",
    }


def _state(flat: Json, rules: Json) -> Json:
    seats, dealers, rounds = flat["seats"], flat["dealers"], Json()
    seen = Counter[str]()
    for index, round_ in enumerate(rules[flat["rules"]]["rounds"]):
        key, dealer, entry = round_["key"], dealers[index], flat.get(f"round:{index + 1}")
        seen[key] += 1
        follows = index > 0 and dealer == (dealers[index - 1] + 1) % len(seats)
        rounds[key if seen[key] == 1 else f"{key}-{seen[key]}"] = {
            "number": index + 1,
            "dealer": None if follows and not entry else seats[dealer],
            "absent": [],
            "entry": entry and _entry(entry, seats, dealer),
        }
    stated = flat["stated_totals"]
    return {
        **{
            name: flat[name]
            for name in ("seats", "played_on", "note", "place", "given_up", "deleted")
        },
        "rules": rules[flat["rules"]],
        "left": [],
        "successors": {},
        "order": list(rounds),
        "rounds": rounds,
        "adjustments": [],
        "stated_totals": stated and dict(zip(seats, stated, strict=True)),
        "ended": False,
        "date_precision": "day",
    }


def _entry(entry: Json, seats: list[str], dealer: int) -> Json:
    def in_turn(by_seat: list[Any]) -> list[Any]:
        return by_seat[dealer + 1 :] + by_seat[: dealer + 1]

    if "counts" not in entry:
        return {"players": in_turn(seats), "points": in_turn(entry["points"])}
    return {
        "players": in_turn(seats),
        "counts": {key: in_turn(row) for key, row in entry["counts"].items()},
        "starter": None if entry["starter"] is None else seats[entry["starter"]],
        "unchecked": entry["unchecked"],
    }


def _patch(old: Json, new: Json) -> Json:
    patch = {name: value for name, value in new.items() if value != old[name]}
    if "rounds" in patch:
        was, now = old["rounds"], new["rounds"]
        patch["rounds"] = {
            each: now.get(each) for each in was | now if was.get(each) != now.get(each)
        }
    return patch
