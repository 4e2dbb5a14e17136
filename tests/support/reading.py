"""Reads a score book with no server and no database."""

import io
from typing import NamedTuple

from flask import Flask
from flask_babel import Babel

from scorekeeper.exchange.book import Choices, LeftOut, Notice, Question
from scorekeeper.exchange.reader.files import grids_in
from scorekeeper.exchange.reader.score_book import read_score_book
from tests.support import files

_APP = Flask(__name__)
Babel(_APP)


class Read(NamedTuple):
    games: list
    questions: list
    warnings: list
    """Each is a row and what is said of it."""
    left_out: list

    @property
    def totals(self):
        return [dict(zip(game.names, game.sheet.totals, strict=True)) for game in self.games]

    @property
    def dates(self):
        """As much of each as is known."""
        lengths = {"day": 10, "month": 7, "year": 4, "unknown": 0}
        return [str(game.played_on)[: lengths[game.date_precision]] for game in self.games]

    @property
    def results(self):
        """As `files.results` gives them."""
        return [
            (
                str(game.played_on),
                game.names,
                [row.points and list(row.points) for row in game.sheet.rows],
                list(game.sheet.totals),
            )
            for game in self.games
        ]


def read(content, **choices):
    """Takes bytes, text or rows."""
    content = files.text(content) if isinstance(content, list) else content
    content = content.encode() if isinstance(content, str) else content
    with _APP.test_request_context():
        book = read_score_book(grids_in(io.BytesIO(content)), Choices(**choices)).book
        games = [*book.games()]
    found = [*book.findings, *(notice for each in games for notice in each.notices)]
    return Read(
        [each.game for each in games],
        [each for each in found if isinstance(each, Question)],
        sorted((each.row, each.detail) for each in found if isinstance(each, Notice)),
        [*dict.fromkeys(each.detail for each in found if isinstance(each, LeftOut))],
    )


def read_plainly(content, **choices):
    """It must raise no question."""
    found = read(content, **choices)
    assert found.questions == []
    return found
