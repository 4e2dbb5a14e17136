"""Puts records, feats and a player's strengths into words."""

from flask_babel import gettext as _
from flask_babel import ngettext

from scorekeeper.games.tables import Game
from scorekeeper.language import briefing, words
from scorekeeper.rules import Rules
from scorekeeper.stats import records
from scorekeeper.stats.careers import Strength
from scorekeeper.stats.evenings import Evening
from scorekeeper.stats.feats import Feat
from scorekeeper.stats.figures import decimal, percent, rounded
from scorekeeper.stats.history import History, history_of
from scorekeeper.stats.luck import BEYOND_LUCK, Luck
from scorekeeper.stats.records import Broken, Kind
from scorekeeper.stats.scoring import Scoring
from scorekeeper.stats.tonight import is_tonight


def broken_records(game: Game) -> list[str]:
    """For the result screen: the records that the game broke, then each first-time feat."""
    history = history_of(game.group_id)
    return [
        *map(_broken, records.broken_by(history, game.id)),
        *(
            _("A first for %(name)s: %(feat)s.", name=person.name, feat=feat_name(feat))
            for person, feat in records.first_feats(history, game.id)
        ),
    ]


def evening_name(evening: Evening) -> str:
    games = evening.games_in_table
    if is_tonight(evening):
        return _("Tonight, after %(games)s games", games=games)
    return _("The evening’s %(games)s games", games=games)


def luck_text(luck: Luck) -> str:
    if not luck.is_ahead:
        return _("No more wins than luck alone would give.")
    if luck.likelihood < BEYOND_LUCK:
        return _("More than luck: it alone gives this many wins less than 1 time in 100.")
    return _(
        "It may well be luck, which alone gives this many wins %(share)s of the time.",
        share=percent(luck.likelihood),
    )


def record_name(kind: Kind) -> str:
    return {
        "best_total": _("Best total"),
        "worst_total": _("Worst total"),
        "widest_win": _("Widest win"),
        "comeback": _("Greatest comeback"),
    }[kind]


def record_hint(kind: Kind, rules: Rules | None) -> str:
    extremes = [_("The fewest points in a game"), _("The most points in a game")]
    if rules and rules.wins == "highest":
        extremes.reverse()
    return {
        "best_total": extremes[0],
        "worst_total": extremes[1],
        "widest_win": _("Points clear of second place"),
        "comeback": _("Points behind the leader, and still won"),
    }[kind]


def feat_name(feat: Feat) -> str:
    counter = feat.counter
    if counter.counts == "passes":
        return _("a Fan Tan without a pass")
    if counter.counts == "tricks":
        return _("every trick") if feat.wanted else _("every trick, when none was wanted")
    if counter.rank:
        return _("all four %(things)s", things=words.things(counter))
    return _("all the %(things)s", things=words.things(counter))


def scoring_name(history: History, scoring: Scoring) -> str:
    """Names every set of rules that was played with this scoring."""
    names = dict.fromkeys(map(_priced_name, records.rules_by_scoring(history)[scoring]))
    return f"{' / '.join(names)} · {players_text(scoring.players)}"


def players_text(players: int) -> str:
    return ngettext("%(num)s player", "%(num)s players", players)


def strength_text(strength: Strength) -> str:
    things = words.counter_name(strength.round, strength.counter)
    if words.is_one_of_a_kind(strength.counter):
        return _(
            "Takes %(thing)s in %(own)s of the deals, the others in %(others)s",
            thing=things,
            own=percent(strength.own / strength.deals),
            others=percent(strength.others / strength.deals),
        )
    if strength.round.kind == "place":
        place = decimal(strength.own / strength.deals)
        return _("Goes out as number %(place)s on average", place=place)
    more = rounded(strength.more, 1)
    if not more:
        return _("As many %(things)s as the others", things=things)
    said = {"amount": decimal(abs(strength.more)), "things": things}
    if strength.round.kind != "tricks":
        if more > 0:
            return _("Has %(amount)s more %(things)s than the others", **said)
        return _("Has %(amount)s fewer %(things)s than the others", **said)
    if more > 0:
        return _("Takes %(amount)s more %(things)s than the others", **said)
    return _("Takes %(amount)s fewer %(things)s than the others", **said)


def _priced_name(rules: Rules) -> str:
    """With the options that change the score, and no others."""
    options = ", ".join(briefing.changed_prices(rules))
    return f"{words.rules_name(rules)} ({options})" if options else words.rules_name(rules)


def _broken(broken: Broken) -> str:
    new, old = broken.by[0], broken.old
    names, points = (
        words.listed(mark.person.name for mark in broken.by),
        words.points_text(new.value),
    )
    said = {"names": names, "points": points, "players": new.result.scoring.players}
    news = {
        "best_total": _("Best total yet with %(players)s players: %(names)s, %(points)s.", **said),
        "worst_total": _(
            "Worst total yet with %(players)s players: %(names)s, %(points)s.", **said
        ),
        "widest_win": _(
            "Widest win yet with %(players)s players: %(names)s, by %(points)s.", **said
        ),
        "comeback": _(
            "Greatest comeback yet with %(players)s players: %(names)s, from %(points)s behind.",
            **said,
        ),
    }[new.kind]
    before = _(
        "The record was %(value)s (%(name)s).", value=words.signed(old.value), name=old.person.name
    )
    return f"{news} {before}"
