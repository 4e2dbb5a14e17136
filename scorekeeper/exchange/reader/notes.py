"""Cuts free text into cells: notes on a phone, and our own "Share as text".

A line with scores becomes: its date or label, any remark, and then each name with its numbers.
Any other line is one cell, unless it has a name for each number in the line below.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple
from unicodedata import normalize

from scorekeeper.exchange.reader.cells import DASH, LEFT, is_number, kind_of, score_in
from scorekeeper.exchange.reader.dates import date_in, says_unknown
from scorekeeper.exchange.reader.labels import NAME_OF_RULES, role_of, round_key_of
from scorekeeper.exchange.reader.note_names import name_in, opening_and_name

LABEL_COLUMN, REMARK_COLUMN = 0, 1

_MAX_LENGTH = 600
_POINTS = rf"[\[]?[-−–]?\d{{1,4}}[\]]?\*?|{LEFT}"
_RANKED = re.compile(rf"[1-8][.)] +([^a-zæøå\d].*?|\d+):? +({_POINTS})(?: p| poeng| points)?")
_PLACE = re.compile(r"(?<!\S)[1-8][.)] ?(?:plass:? )?(?=[^\W\d]\D*\d)")
_BULLET = re.compile(r"^[-–•*·] +(?=[^\W\d])")
_PAIR = re.compile(rf"(\D*[^\W\d]\D*?(?: ?\d+)?|\d+):? +({_POINTS})")
_NUMBERING = re.compile(r"([^\W\d]+)\.? ?(?:nr\.? ?|#)?(\d+)\b(?![./-]\d)[.:]?")
_CLOCK = re.compile(r"(?i)\bkl(?:\.|okka|okken)? ?\d\d?[.:]\d\d\b|(?<![\w.:])\d\d?:\d\d\b(?!:)")
_TERMS = re.compile(r"\d+( ?)\+\1\d+(?:\1[-+−]\1\d+){2,}")
_SEPARATORS = re.compile(r"[;|&=:→]|(?<![nN])/|/(?![aA]\b)|(?<=\d)\.(?!\d)")
_COMMA = re.compile(r",(?!\d)|(?<!\d),")
_HYPHEN_AFTER_NAME = re.compile(r"(?<=[^\W\d])[-–](?=\d)")
_BETWEEN_NAMES = re.compile(r" *[,;/|&] *| og | and ")
_IN_BRACKETS = re.compile(r"\(([^()]*[^\W\d][^()]*)\)")
_SCORE_AFTER_NAME = re.compile(r"[^\W\d] (?:[-−–] ?)?\d")
_ORDINAL_HEADING = re.compile(r"\d\d?[.)](?: ([^\W\d]+))?:?")
_MINUS_IN_WORDS = re.compile(r"(?i)\bminus (?=\d)")
_DASH_BEFORE_NUMBER = re.compile(r"(?<=[^\W\d] )[-−–] (?=\d)")


class _Player(NamedTuple):
    name: str
    scores: Sequence[str]


def note_rows(lines: Iterable[str]) -> Iterator[list[str]]:
    texts = [normalize("NFC", line.strip()) for line in lines]
    numbering = _numbering_words(texts)
    rows = (
        # The line under our own title says who won, and a name may hold a number.
        [text] if " · " in above and text.endswith("!") else _cells(text, numbering)
        for above, text in pairwise(["", *texts])
    )
    return _with_headers(rows)


def _numbering_words(texts: Sequence[str]) -> set[str]:
    """Such as Spill, where `Spill 1` is followed by `Spill 2`. Elsewhere it could be a name."""
    numbers: dict[str, list[int]] = {}
    for text in texts:
        found = _NUMBERING.match(text[:40])
        if found and role_of(found[1]) in ("game", "round", "number"):
            numbers.setdefault(found[1].lower(), []).append(int(found[2]))
    return {
        word
        for word, each in numbers.items()
        if (each[0] == 1 or len(each) > 2) and all(b in (1, a + 1) for a, b in pairwise(each))
    }


def _cells(line: str, numbering: set[str]) -> list[str]:
    text = _BULLET.sub("", " ".join(line.split()))
    if len(text) > _MAX_LENGTH or not text:
        return [text]
    if says_unknown(text):
        return [text]
    ordinal = _ORDINAL_HEADING.fullmatch(text)
    if ordinal and (not ordinal[1] or role_of(ordinal[1]) in ("game", "round")):
        return [text]
    ranked = _RANKED.fullmatch(text)
    if ranked and ranked[1].strip("-–− ") and not re.search(r"\d +\S", ranked[1]):
        return ["Sum", "", *ranked.groups()]
    lead, rest = _lead_and_rest(text, numbering)
    remarks, rest = _IN_BRACKETS.findall(rest), _IN_BRACKETS.sub("", rest)
    rest = _with_minus_signs(rest)
    players, trailing = _exact_pairs(rest) or _players(rest)
    if players[1:]:
        opening, name = opening_and_name(players[0].name)
        remarks, players = [opening, *remarks], [players[0]._replace(name=name), *players[1:]]
    scores = [score for each in players for score in each.scores]
    is_prose = trailing and len(players) == 1 and not players[0].name.istitle()
    is_a_players = len(scores) == 1 and players[0].name
    if not (is_a_players or any(kind_of(each) == "number" for each in scores)) or is_prose:
        return [line]
    if lead and len(players) == 1 and not players[0].name and len(scores) == 1:
        return [line]
    remark = " ".join(filter(None, [*remarks, trailing]))
    return [lead, remark, *(cell for each in players for cell in (each.name, *each.scores))]


def _lead_and_rest(text: str, numbering: set[str]) -> tuple[str, str]:
    """Takes out what is said of the whole line: its date, time, rules, number or label."""
    lead, text = _split_at_date(text)
    leads = [lead, *NAME_OF_RULES.findall(text)]
    text = _CLOCK.sub("", NAME_OF_RULES.sub("", text)).strip(" ,;:·")
    text = _BULLET.sub("", text)
    if (numbered := _NUMBERING.match(text)) and numbered[1].lower() in numbering:
        leads, text = [*leads, numbered[0].rstrip(":")], text[numbered.end() :]
    elif counted := re.match(r"(\d{1,3})[.):] (?=[-−–+\d]+ +\S|\D+\d+\D+\d|\D+\d+ +\d)", text):
        is_ranking = re.search(r"\d\W* 2[.)] ", text)
        leads, text = (leads, text) if is_ranking else ([*leads, counted[1]], text[counted.end() :])
    label, _colon, rest = text.partition(": ")
    is_before_names = re.match(r" *(\d[.)] )?[^\W\d]", rest) and re.search(r"\d", rest)
    is_label = round_key_of(label) or "(" in label or not re.search(r"\d", label)
    if (is_before_names and is_label and not score_in(rest.split()[0])) or says_unknown(label):
        leads, text = [*leads, label], rest
    return " ".join(filter(None, leads)), text


def _split_at_date(text: str) -> tuple[str, str]:
    """Someone called Mai or Jul may stand beside a score, so a date must be unmistakable."""
    until_year = re.match(r"\D*(\d\d?\D+){0,2}\d{4}\b(?![-./]\d)", text)
    found = date_in(until_year[0] if until_year else text.partition(": ")[0]) or date_in(text)
    if not found:
        return "", text
    before, written, after = text[: found.start], text[found.start : found.end], text[found.end :]
    is_first = not re.search(r"\d", before)
    if re.match(r"\d+\. \d+( |$)", written):
        # The number of a round, and then its points.
        return "", text
    if before and re.match(r"\d+/[^\W\d]", written):
        # One player's score, and then a player called August.
        return "", text
    # In `24.12 21 6 7`, 21 is a score.
    if (short := re.fullmatch(r"(.*\S) (\d\d)", written)) and re.match(r" +[-−–]?\d", after):
        written, after = short[1], f" {short[2]}{after}"
    is_whole = re.search(r"\d{4}|\d[./-]\d+[./-]\d", written)
    is_dotted = re.match(r"\d+[./]", written) or (not before and written[0].isdigit())
    if is_first and (is_whole or is_dotted or found.style == "feast"):
        return before + written, after.lstrip(".")
    if is_whole:
        return written, before.rstrip("( ") + after.lstrip(")")
    return "", text


def _exact_pairs(text: str) -> tuple[list[_Player], str] | None:
    """As "Share as text" writes a round, where a name may hold a number or any word."""
    pairs = [_PAIR.fullmatch(each) for each in text.strip().split(", ")]
    found = [_Player(each[1], [each[2]]) for each in pairs if each]
    if len(found) < max(len(pairs), 2) or all(is_number(each.name) for each in found):
        return None
    is_plain = all(name_in(each.name.split()) == each.name for each in found)
    return (found, "") if is_plain else None


def _players(text: str) -> tuple[list[_Player], str]:
    """Also gives the words that follow the last number."""
    if _PLACE.match(text.lstrip()):
        text = _PLACE.sub(" ", text)
    text = _HYPHEN_AFTER_NAME.sub(" ", _SEPARATORS.sub(" ", _TERMS.sub(_apart, text)))
    runs = [(is_score, [*run]) for is_score, run in groupby(_tokens(text), _is_score)]
    names = [name_in(run) for is_score, run in runs if not is_score]
    scores = [run for is_score, run in runs if is_score]
    # In `Damer - - 16` each dash is someone's 0.
    if len(scores) != 1 or [*map(score_in, scores[0])].count(DASH) < 2:
        scores = [*map(_scores, scores)]
    if runs and runs[0][0]:
        names = [*filter(None, names)]
        is_score_first = len(names) == len(scores) and all(len(each) == 1 for each in scores)
        names = names if is_score_first else ["", *names]
    return [*map(_Player, names, scores)], " ".join(names[len(scores) :])


def _tokens(text: str) -> Iterator[str]:
    """A comma stays only between words, where it shows that they are not one name."""
    parts = [each.split() for each in _COMMA.split(text) if each.strip()]
    for part, following in pairwise([*parts, []]):
        yield from part
        if following and not _is_score(part[-1]) and not _is_score(following[0]):
            yield ","


def _is_score(token: str) -> bool:
    return bool(score_in(token)) or (kind_of(token) == "number" and not token[0].isalpha())


def _scores(tokens: Sequence[str]) -> list[str]:
    """Beside a single number, dashes and brackets are only punctuation."""
    numbers = [each for each in tokens if kind_of(each) == "number"]
    if len(numbers) == 1 and len(tokens) < 4:
        return [numbers[0].strip("()")]
    return [each for each in tokens if numbers and each.strip("*!★⭐🏆👑🥇")] or [tokens[0]]


def _with_minus_signs(text: str) -> str:
    """A dash that most of the line's scores lack is a minus, and no punctuation."""
    text = _MINUS_IN_WORDS.sub("-", text)
    is_rare = 2 * len(_DASH_BEFORE_NUMBER.findall(text)) < len(_SCORE_AFTER_NAME.findall(text))
    return _DASH_BEFORE_NUMBER.sub("-", text) if is_rare else text


def _apart(terms: re.Match[str]) -> str:
    """A player's rounds, written as a sum."""
    return re.sub(r"[-+−]", r" \g<0>", terms[0].replace(" ", ""))


def _with_headers(rows: Iterable[list[str]]) -> Iterator[list[str]]:
    """Empty lines and rules of dashes may stand between the names and their numbers."""
    waiting: list[list[str]] = []
    for cells in rows:
        if len(cells) == 1 and not re.search(r"\w", cells[0]) and not says_unknown(cells[0]):
            waiting.append([""])
            continue
        if waiting and len(waiting[0]) == 1 and len(cells) > 4 and all(map(_is_score, cells[3:])):
            waiting[0] = _header(waiting[0][0], len(cells) - 3) or waiting[0]
        yield from waiting
        waiting = [cells]
    yield from waiting


def _header(line: str, columns: int) -> list[str] | None:
    """None unless the line comes apart into just that many."""
    lead, text = _split_at_date(line)
    text = text.strip(" :")
    with_initials = re.findall(r"\S+(?: \w\.(?!\S))?", text)
    for parts in (_BETWEEN_NAMES.split(text), re.split(r"\s{2,}|\t", text), with_initials):
        if len(parts) == columns:
            return [lead, "", "", *parts]
        if len(parts) == columns + 1 and role_of(parts[0]) in ("round", "player", "date", "game"):
            return [lead, "", *parts]
    return None
