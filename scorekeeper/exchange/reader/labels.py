"""What a word above or beside some numbers hints at. It may just as well be someone's name."""

import re
from collections.abc import Sequence
from functools import lru_cache

from scorekeeper.base.names import name_key
from scorekeeper.exchange.reader.cells import kind_of
from scorekeeper.language import words
from scorekeeper.rules import Rules

ENDED_EARLY = re.compile("ended early|før tiden")
NAME_OF_RULES = re.compile(r"(?i)\b(?:[57]|fem|sju|syv)[-–\N{NON-BREAKING HYPHEN} ]?kamp\b")


def _by_spelling(**spellings: str) -> dict[str, str]:
    return {each: meaning for meaning, text in spellings.items() for each in text.split()}


_MEASURES = _by_spelling(
    sum="kontroll kontrollsum sjekk check sammenlagt stilling akkumulert",
    lowest="lavest laveste lav minst minste min minimum beste best vinnersum vinnerpoeng "
    "vinnerscore lowest low winningscore rekord",
    highest="høyest høyeste høy maks max maksimum maximum størst verste verst dårligst dårligste "
    "tapersum taperpoeng taperscore highest high worst",
    mean="snitt gjennomsnitt gjsnitt middel average avg mean",
    median="median",
    difference="diff differanse margin forskjell spredning avstand difference spread range gap",
    count="antall ant antallspill antallspillere count games",
    place="plass plassering rank position",
    wins="seire seiere seier wins antallseire vunnet won tap losses",
)
_ROLES = dict.fromkeys(_MEASURES, "figure") | _by_spelling(
    date="dato date spilt played playedon spilledato dateplayed når when",
    year="år year årstall sesong season",
    month="måned month mnd",
    game="spill game spillnr spillnummer gameno gamenumber gameid parti omgang kamp kampnr match",
    number="nr no id # nummer number rad row",
    round="runde round rundenr del deal hand giv",
    player="spiller player navn name spillere players spelar namn deltaker playername spillernavn",
    total="sum total totalt totals totalsum poeng points score poengsum resultat result "
    "sluttsum totalscore totalpoeng ialt tilsammen",
    adjustment="justering adjustment straff penalty",
    rules="regler rules",
    type="type variant spilltype runder antallrunder rounds",
    definition="regeldefinisjon rulesdefinition",
    note="notat notater note notes kommentar kommentarer comment comments merknad merknader "
    "remark remarks",
    place="sted place hvor where location",
    figure="vinner winner taper loser ukedag weekday uke week tid time kl klokka klokken giver "
    "dealer varighet duration minutter minutes bord table side page temp temperatur grader alder "
    "innsats premie kr",
)
# People are called these, or have them as initials.
_ALSO_NAMES = frozenset("beste best maks max min kl id nr no lav mean".split())  # noqa: SIM905
_ROUNDS = _by_spelling(
    **{"pass": "pass normal ikkestikk ingenstikk notricks"},
    clubs="kløver kløvere klover kloever clubs",
    queens="damer dame damene queens",
    fantan="kabal kabalen fantan sevens sjuer syver",
    grand="grand grang stikk",
    trump="trumf trump trumps",
    finale="finale final",
)


def folded(text: str) -> str:
    """Without case, spaces or punctuation: `Fan-Tan:` is `fantan`."""
    return re.sub(r"[\s\ufeff\u200b.:_*–\N{NON-BREAKING HYPHEN}-]", "", name_key(text))


def _bare(label: str) -> str:
    """Without a remark in brackets."""
    return label[:100].partition("(")[0]


@lru_cache(maxsize=8192)
def role_of(label: str) -> str | None:
    is_total = re.match(r"(?i)(sum|totalt?|poeng|points|score)\b", label)
    return _ROLES.get(folded(_bare(label)), "total" if is_total else None)


@lru_cache(maxsize=8192)
def measure_of(label: str) -> str | None:
    """By any of its words, as in `Laveste sum` or `Plass Kari`."""
    parts = [folded(each) for each in (_bare(label), *_bare(label).split())]
    named = next(filter(None, map(_MEASURES.get, parts)), None)
    return named or ("sum" if "total" in map(_ROLES.get, parts) else None)


def is_called_a_figure(label: str) -> bool:
    """Such as `Sum`, `Snitt 2023` or `Seire`."""
    first = label.partition(" ")[0]
    return role_of(label) in ("total", "figure") or (
        folded(first) in _MEASURES and folded(first) not in _ALSO_NAMES
    )


def is_also_a_name(label: str) -> bool:
    return folded(label) in _ALSO_NAMES


@lru_cache(maxsize=8192)
def round_key_of(label: str) -> str | None:
    """The name may have one more word, or a number before it and a reminder after, as on paper."""
    parts = re.findall(r"[^\W\d]+", name_key(_bare(label)))
    if role_of(label) or (len(parts) > 2 and not label[0].isdigit()):
        return None
    return next(filter(None, map(_ROUNDS.get, ["".join(parts[:2]), *parts])), None)


@lru_cache(maxsize=8192)
def numbered_as(label: str) -> str | None:
    """`game` for `Spill 3`, `round` for `3. runde`, and `number` for `3` or `R3`."""
    found = re.fullmatch(r"(\D*?)[ #]*\d+\.?(?: (\w+))?:?", label[:40])
    if not found:
        return None
    word = found[2] or found[1]
    if role_of(word) in ("game", "round", "number"):
        return role_of(word)
    return "number" if len(word) < 2 else None


def is_name(title: str) -> bool:
    """Whether nothing speaks against it."""
    is_other = role_of(title) or round_key_of(title) or numbered_as(title)
    return bool(title) and not is_other and kind_of(title) != "date"


def starts_as_our_export(header: Sequence[str]) -> bool:
    return [*map(role_of, header[:3])] == ["date", "game", "player"]


def round_headers(rules: Rules) -> list[str]:
    """One for each round. A name that repeats, or that means another column, gets a number."""
    headers: dict[str, str] = {}
    for round_ in rules.rounds:
        name = header = words.round_name(round_)
        number = 1
        while name_key(header) in headers or role_of(header):
            number += 1
            header = f"{number}. {name}"
        headers[name_key(header)] = header
    return [*headers.values()]
