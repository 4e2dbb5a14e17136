"""What the rules' things are called, in the reader's language.

static/language/words.js is its JavaScript copy.
"""

from collections.abc import Iterable, Sequence
from datetime import date

from babel.lists import format_list
from flask_babel import format_date, ngettext
from flask_babel import gettext as _

from scorekeeper.base.languages import current_language
from scorekeeper.rules.cards import ACE, JACK, KING, QUEEN, Card, Suit
from scorekeeper.rules.model import ONE_TRICK, Counter, Round, Rules
from scorekeeper.rules.state import DatePrecision


def signed(number: int) -> str:
    """With a true minus sign, which is as wide as a digit and is read aloud as one."""
    return str(number).replace("-", "−")


def listed(words: Iterable[str]) -> str:
    language = current_language()
    return format_list(list(words), locale="en_GB" if language == "en" else language)


def day(value: date, precision: DatePrecision = "day") -> str:
    """No more of the date than is known."""
    if precision == "unknown":
        return _("Date unknown")
    whole = "d. MMMM y" if current_language() == "nb" else "d MMMM y"
    return str(format_date(value, {"day": whole, "month": "MMMM y", "year": "y"}[precision]))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def bare(thing: str) -> str:
    """Without its article, for a heading or a list. The Norwegian words have none."""
    return thing.removeprefix("the ")


def preset_name(key: str) -> str:
    return {
        "femkamp": _("5-kamp"),
        "femkamp-classic": _("Classic 5-kamp"),
        "femkamp-grand-first": _("5-kamp, grand before Fan Tan"),
        "femkamp-fantan-third": _("5-kamp, Fan Tan third"),
        "sjukamp": _("7-kamp"),
    }[key]


def rules_name(rules: Rules) -> str:
    return rules.name or preset_name(rules.preset)


def round_name(round_: Round) -> str:
    if round_.name:
        return round_.name
    built_in = {
        "pass": _("Pass"),
        "clubs": _("Clubs"),
        "queens": _("Queens"),
        "fantan": _("Fan Tan"),
        "grand": _("Grand"),
        "trump": _("Trump"),
        "finale": _("Finale"),
        "place": _("Fan Tan"),
        "free": _("Free points"),
        "first_trick_and_last_trick": _("First and last"),
        "last_trick_and_second_last_trick": _("Last two"),
    }
    return built_in.get(round_.key) or _name_from_counters(round_)


def suit_name(suit: Suit) -> str:
    return _suit_words(suit)[1]


def rank_name(rank: int) -> str:
    return _rank_words(rank)[1]


def rank_letter(rank: int) -> str:
    # The same letters are printed on Norwegian and English cards.
    return {JACK: "J", QUEEN: "Q", KING: "K", ACE: "A"}.get(rank, str(rank))


def card_name(card: Card) -> str:
    rank = _rank_words(card.rank)[0] if card.rank >= JACK else str(card.rank)
    return _("the %(rank)s of %(suit)s", rank=rank, suit=suit_name(card.suit))


def card_sign(card: Card) -> str:
    """As in "♥7". U+FE0E keeps a phone from drawing the suit as an emoji."""
    suit = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}[card.suit]
    return f"{suit}\ufe0e{rank_letter(card.rank)}"


def thing(counter: Counter) -> str:
    """One of what the counter counts: "trick", "queen", "the queen of clubs"."""
    return _counter_words(counter)[0]


def things(counter: Counter) -> str:
    return _counter_words(counter)[1]


def counter_name(round_: Round, counter: Counter) -> str:
    """What the counter adds up: "clubs", or "other clubs" where some are counted elsewhere."""
    if round_.cards_of(counter) != counter.named_cards:
        return _("other %(things)s", things=things(counter))
    return things(counter)


def is_one_of_a_kind(counter: Counter) -> bool:
    return counter.counts in ONE_TRICK or len(counter.named_cards) == 1


def points_text(points: int) -> str:
    return ngettext("%(points)s point", "%(points)s points", abs(points), points=signed(points))


def adjustment_text(name: str, points: int, reason: str) -> str:
    amount = f"+{points}" if points > 0 else signed(points)
    return f"{name} {amount}: {reason}" if reason else f"{name} {amount}"


def who_won(names: Sequence[str], places: Sequence[int | None]) -> str:
    winners = [name for name, place in zip(names, places, strict=True) if place == 1]
    if len(winners) == 1:
        return _("%(names)s wins!", names=winners[0])
    return _("%(names)s share the win!", names=listed(winners))


def _name_from_counters(round_: Round) -> str:
    wide = [counter for counter in round_.counters if not round_.is_named_twice(counter)]
    if not wide:
        return _("A round of your own")
    if len(wide) > 2:
        return _("Mixed")
    return capitalised(listed(bare(things(counter)) for counter in wide))


def _counter_words(counter: Counter) -> tuple[str, str]:
    if counter.suit and counter.rank:
        return (card_name(Card(counter.suit, counter.rank)),) * 2
    if counter.suit:
        return _suit_words(counter.suit)
    if counter.rank:
        return _rank_words(counter.rank)
    return {
        "tricks": (_("trick"), _("tricks")),
        "first_trick": (_("the first trick"),) * 2,
        "second_last_trick": (_("the second-last trick"),) * 2,
        "last_trick": (_("the last trick"),) * 2,
        "passes": (_("pass"), _("passes")),
        "cards_left": (_("card left"), _("cards left")),
        "place": (_("the order of going out"),) * 2,
        "free": (_("points"),) * 2,
    }[counter.counts]


def _suit_words(suit: Suit) -> tuple[str, str]:
    return {
        "clubs": (_("club"), _("clubs")),
        "diamonds": (_("diamond"), _("diamonds")),
        "hearts": (_("heart"), _("hearts")),
        "spades": (_("spade"), _("spades")),
    }[suit]


def _rank_words(rank: int) -> tuple[str, str]:
    return {
        2: (_("two"), _("twos")),
        3: (_("three"), _("threes")),
        4: (_("four"), _("fours")),
        5: (_("five"), _("fives")),
        6: (_("six"), _("sixes")),
        7: (_("seven"), _("sevens")),
        8: (_("eight"), _("eights")),
        9: (_("nine"), _("nines")),
        10: (_("ten"), _("tens")),
        JACK: (_("jack"), _("jacks")),
        QUEEN: (_("queen"), _("queens")),
        KING: (_("king"), _("kings")),
        ACE: (_("ace"), _("aces")),
    }[rank]
