"""What a chat shows of a link before anyone opens it."""

from typing import NamedTuple

from flask_babel import gettext as _

from scorekeeper.cups.progress import Progress
from scorekeeper.games.tables import Game
from scorekeeper.language import words
from scorekeeper.stats import figures, talk
from scorekeeper.stats.stretches import Stretch

_MOST_NAMED = 8


class Preview(NamedTuple):
    title: str
    description: str


def of_game(game: Game) -> Preview:
    sheet, title = game.sheet, words.rules_name(game.rules)
    if game.finished:
        title = f"{words.who_won(game.names, sheet.places)} · {title}"
    totals = (f"{game.names[seat]} {words.signed(sheet.totals[seat])}" for seat in sheet.ranking)
    return Preview(title, " · ".join(totals))


def of_stretch(stretch: Stretch) -> Preview:
    lines = stretch.table.lines[:_MOST_NAMED]
    return Preview(
        f"{talk.who_leads(stretch)} · {talk.dated_name(stretch)}",
        " · ".join(f"{line.person.name} {talk.wins_text(line.wins)}" for line in lines),
    )


def of_cup(progress: Progress) -> Preview:
    title = progress.cup.name
    if champions := progress.champions:
        title = _("%(cup)s: won by %(names)s", cup=title, names=words.listed(champions))
    lines = progress.standings[:_MOST_NAMED]
    scores = " · ".join(f"{at.person.name} {figures.points(at.points)}" for at in lines)
    return Preview(title, _("Cup points: %(scores)s", scores=scores) if lines else "")
