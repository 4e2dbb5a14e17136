"""Players as they are shown side by side, as static/games/sync/people.js has them on the phone."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeeper.groups.tables import COLOURS, Player


class Person(NamedTuple):
    """A player, apart from any database session."""

    id: str
    name: str
    initial: str
    colour: int
    short_name: str = ""


def among(players: Iterable[Player]) -> dict[str, Person]:
    """By id, for more people than a table holds. Each keeps their own colour."""
    by_name = sorted(set(players), key=lambda player: player.name.lower())
    names = [player.name for player in by_name]
    badges: set[str] = set()
    people = {}
    for at, player in enumerate(by_name):
        # No name is more like another than its neighbours in the alphabet.
        badge = _badge(player.name, names[max(at - 1, 0) : at] + names[at + 1 : at + 2])
        badge = badge[0] + player.name[1:2] if badge in badges else badge
        badges.add(badge)
        people[player.id] = Person(player.id, player.name, badge, player.colour, player.short_name)
    return people


def at_one_table(players: Sequence[Player]) -> list[Person]:
    """No two get the same badge, or colour while any is spare. The first to have one keeps it."""
    names, own = [player.name for player in players], [player.colour for player in players]
    spare = (colour for colour in range(COLOURS) if colour not in own)
    people: list[Person] = []
    for seat, player in enumerate(players):
        best = _badge(player.name, names[:seat] + names[seat + 1 :])
        taken = {person.initial for person in people}
        free = (each for each in (best, best[0] + player.name[1:2].strip()) if each not in taken)
        badge = next(free, f"{best[0]}{seat + 1}")
        people.append(
            Person(
                player.id,
                player.name,
                badge,
                next(spare, player.colour) if player.colour in own[:seat] else player.colour,
                player.short_name,
            )
        )
    return people


def _badge(name: str, others: Sequence[str]) -> str:
    """The initial and, if another has it too, the letter where the names part."""
    shared = max(
        size
        for size in range(len(name) + 1)
        for other in (*others, "")
        if other.lower().startswith(name[:size].lower())
    )
    return name[0].upper()[0] + (name[shared:].strip()[:1] if shared else "")
