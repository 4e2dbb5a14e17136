"""A cup's standings as static/sharing/picture.js paints them."""

from typing import Any

from flask_babel import gettext as _

from scorekeeper.cups.progress import Progress
from scorekeeper.language import words
from scorekeeper.stats import figures

_ON_THE_PODIUM = 3


def cup_picture(progress: Progress) -> dict[str, Any]:
    lines = [line for line in progress.standings if line.games]
    names = words.listed(progress.leaders)
    if progress.cup.closed:
        title = _("%(names)s won the cup", names=names)
    else:
        title = _("%(names)s in the lead", names=names)
    return {
        "title": title,
        "subtitle": progress.cup.name,
        "podium": [
            {
                "place": line.place,
                "name": line.person.name,
                "colour": line.person.colour,
                "score": figures.points(line.points),
            }
            for line in lines[:_ON_THE_PODIUM]
        ],
        "head": ["", _("Games"), _("Wins"), _("Cup points")],
        "rows": [
            [
                f"{line.place}. {line.person.name}",
                str(line.games),
                str(line.wins),
                figures.points(line.points),
            ]
            for line in lines
        ],
        "notes": [],
    }
