"""Finds the name among the words beside a score in a note."""

import re
from collections.abc import Sequence

from scorekeeper.exchange.reader.labels import role_of

_FILLER = re.compile(
    "og|and|och|und|et|y|samt|men|but|mens|while|så|then|deretter|mot|vs|foran|fikk|fekk|fick|fik"
    "|hadde|har|med|vant|vann|tapte|endte|enda|landet|sluttet|tok|på|til|got|had|has|with|won|lost"
    "|scored|ended|finished|on|p|poeng|poäng|pts|pkt|point|points|prikker|plass"
)
# Words that may be part of a name without a capital letter.
_TITLE_OR_PARTICLE = re.compile(
    r"tante|onkel|\w*(mor|far)|mamma|pappa|lille|vesle|store|gamle|unge|fetter|kusine|nabo"
    r"|aunt|uncle|grand\w+|little|big|old|jr|sr|junior|senior|van|von|de|der|af"
)
_PUNCTUATION = ",.:!+·•\\>*_@~-– "
_END_OF_CLAUSE = re.compile(r"(?<=\w{3})\. | ?, | [-–] ")


def name_in(words: Sequence[str]) -> str:
    """Without the small words and signs around it, as in `+ og Sjur fikk`."""
    bare = [word.strip(_PUNCTUATION) for word in words]
    kept = [at for at, word in enumerate(bare) if word and not _FILLER.fullmatch(word)]
    if kept[1:] and bare[kept[0]] in ("Og", "And", "OG"):
        kept = kept[1:]
    if not kept:
        return ""
    text = " ".join(words[kept[0] : kept[-1] + 1]).replace(" ,", ",").lstrip(_PUNCTUATION)
    # The dot after an initial is part of the name.
    return text if re.search(r"\b\w\w?\.$", text) else text.rstrip(_PUNCTUATION)


def opening_and_name(text: str) -> tuple[str, str]:
    """Parts `hos mormor, Tuva`. In `Eskil, Tuva` the first may be a player, so that stays whole."""
    ends = [*_END_OF_CLAUSE.finditer(text)]
    if not ends:
        return "", text
    opening, name = text[: ends[-1].start()], text[ends[-1].end() :]
    may_be_names = "," in ends[-1][0] and (opening.istitle() or name.islower())
    return ("", text) if may_be_names else (opening, name_in(name.split()))


def is_plainly_a_name(text: str) -> bool:
    """False for `på hytta Tuva`, `Tuva og Eskil` or `Tuva, Eskil`."""
    words = text.split()
    if len(words) < 2:
        return True
    if re.search(r"[,?]| [-–] ", text) or role_of(words[0]) == "total":
        return False
    small = [word for word in words if word.islower() and word[1:].strip(".")]
    if text.islower():
        return len(words) < 3 and not any(map(_FILLER.fullmatch, small))
    return all(_TITLE_OR_PARTICLE.fullmatch(word.rstrip(".")) for word in small)
