"""Giving a game commands as a phone does, through a `Program` or a `RemoteGroup`."""

from uuid import uuid4


def deliver(group, game, *commands, people=(), **options):
    """What the route answers, also if it is a refusal."""
    waiting = [{"id": str(uuid4()), "command": command} for command in commands]
    body = {"game": game["id"], "commands": waiting, "people": list(people)}
    return group.call("POST", f"/api/groups/{group.id}/commands", body, **options)


def give(group, game, kind, people=(), **fields):
    """The game after one command, which must be accepted."""
    answer = deliver(group, game, {"kind": kind, **fields}, people=people)
    changed = getattr(answer, "json", answer)
    assert "state" in changed, changed
    return changed


def describe(group, game, **details):
    return give(group, game, "describe", details=details)


def reseat(group, game, names, **fields):
    """Seats those names, in that order. Once a round is saved, they must be the same people."""
    people = [{"id": f"seat-{seat}", "name": name} for seat, name in enumerate(names)]
    return give(group, game, "rearrange", people, seats=[each["id"] for each in people], **fields)


def player_ids(game):
    return [player["id"] for player in game["players"]]


def entering(game, round_id, counts, **fields):
    """The command for counts by seat, from someone who sees the game as it is given."""
    entry = {"players": player_ids(game), "counts": counts, "starter": None, "unchecked": False}
    seen = game["state"]["rounds"][round_id]["entry"]
    return {"kind": "enter", "round": round_id, "entry": entry | fields, "replaces": seen}


def take_over(group, game, seat, name):
    people = [{"id": "heir", "name": name}]
    return give(group, game, "rearrange", people, takeovers={player_ids(game)[seat]: "heir"})
