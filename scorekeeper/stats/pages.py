"""The table, and the pages behind it."""

from datetime import date

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.base.refusals import Conflict, Missing, Refusal
from scorekeeper.games import actions as games
from scorekeeper.groups.players import Named, get_player
from scorekeeper.stats import figures, records, stretches, talk, words
from scorekeeper.stats.duels import duel
from scorekeeper.stats.evenings import evening_of, evening_on
from scorekeeper.stats.facts import fresh_fact
from scorekeeper.stats.history import history_of
from scorekeeper.stats.periods import Period
from scorekeeper.stats.standings import ORDERS, standings
from scorekeeper.stats.table import table_for
from scorekeeper.stats.titles import FEWEST_GAMES, titles
from scorekeeper.stats.tonight import changeover, is_tonight, next_first_dealer, tonights_latest
from scorekeeper.stats.trips.actions import trips_of
from scorekeeper.stats.trips.offers import recent_offer

blueprint = Blueprint("standings", __name__)
for each in (figures.decimal, figures.hundredths, figures.percent):
    blueprint.add_app_template_filter(each)
blueprint.record_once(
    lambda state: state.app.jinja_env.globals.update(wording=words, talk=talk, stretches=stretches)
)
blueprint.add_app_template_global(changeover)
blueprint.add_app_template_global(evening_of)
blueprint.add_app_template_global(tonights_latest)
blueprint.add_app_template_global(fresh_fact)
blueprint.add_app_template_global(recent_offer)


@blueprint.get("/groups/<group_id>/standings")
def show(group_id: str) -> str:
    stretch = stretches.year_or_all_time(group_id, request.args.get("year"))
    return render_template("stats/standings.html", stretch=stretch)


@blueprint.get("/groups/<group_id>/evenings/<day>")
def show_evening(group_id: str, day: str) -> str:
    evening = evening_on(group_id, played_evening(group_id, day))
    stretch = stretches.of_evening(group_id, evening.day)
    return render_template("stats/evening.html", stretch=stretch, evening=evening)


def played_evening(group_id: str, day: str) -> date:
    """`day` is as in the evening's address."""
    try:
        asked = date.fromisoformat(day)
    except ValueError:
        raise Missing(_("Must be a date, such as 2026-12-24")) from None
    if not table_for(history_of(group_id), Period(asked, asked)).games:
        raise Missing(_("No game was finished that evening"))
    return asked


@blueprint.get("/groups/<group_id>/ratings")
def show_ratings(group_id: str) -> str:
    stretch = stretches.year_or_all_time(group_id, request.args.get("year"))
    order = request.args.get("order", "rating")
    if order not in ORDERS:
        raise Refusal(_("not known. Use one of: %(names)s", names=", ".join(ORDERS)), field="order")
    found = standings(stretch.history, stretch.period, rated_until=stretch.period.last_day)
    return render_template("stats/ratings.html", stretch=stretch, standings=found, order=order)


@blueprint.get("/groups/<group_id>/titles")
def show_titles(group_id: str) -> str:
    if trip_id := request.args.get("trip"):
        trip = next((trip for trip in trips_of(group_id) if trip.id == trip_id), None)
        if trip is None:
            raise Missing(_("There is no such trip"))
        stretch = stretches.of_trip(trip)
    else:
        stretch = stretches.year_or_all_time(group_id, request.args.get("year"))
    return render_template(
        "stats/titles.html",
        stretch=stretch,
        titles=titles(stretch.history, stretch.period),
        fewest_games=FEWEST_GAMES,
    )


@blueprint.get("/groups/<group_id>/duel")
def show_duel(group_id: str) -> str:
    asked = request.args.getlist("player")
    if len(asked) > 2:
        raise Refusal(_("Choose two players"), field="player")
    # By way of the players, since an address may hold the id of one who is merged since.
    chosen = list(dict.fromkeys(get_player(group_id, player_id).id for player_id in asked))
    ever = stretches.all_time(group_id)
    is_pair = len(ever.history.people.keys() & chosen) == 2
    return render_template(
        "stats/duel.html",
        people=sorted((line.person for line in ever.table.lines), key=lambda each: each.name),
        chosen=chosen,
        duel=duel(ever.history, *chosen) if is_pair else None,
    )


@blueprint.get("/groups/<group_id>/records")
def show_records(group_id: str) -> str:
    history = history_of(group_id)
    played = records.results_by_scoring(history)
    asked = request.args.get("scoring")
    scoring = next((each for each in played if not asked or each.key == asked), None)
    if asked and scoring is None:
        raise Missing(_("No finished game has that scoring"))
    return render_template(
        "stats/records.html",
        history=history,
        played=played,
        scoring=scoring,
        records=records.records(history, scoring) if scoring else {},
        feats=records.feats(history),
    )


@blueprint.get("/games/<game_id>/story")
def story(game_id: str) -> str:
    """A fragment that the phone adds under the result."""
    return render_template("stats/story.html", game=games.get_game(game_id)).strip()


@blueprint.get("/groups/<group_id>/tonight")
def show_tonight(group_id: str) -> str:
    """A fragment that the phone adds to the group's first place."""
    return render_template("stats/home.html").strip()


@blueprint.post("/games/<game_id>/changeover")
def change_over(game_id: str) -> ResponseReturnValue:
    """Starts the game that was suggested. It is the rematch, so watchers follow on to it."""
    last, wanted = games.get_game(game_id), request.form.getlist("players")
    game, _is_new = games.start_game(
        last.group_id,
        [Named("", player_id) for player_id in wanted],
        last.rules,
        first_dealer=next_first_dealer(last),
        # The page may have been left open since an earlier evening.
        played_on=last.played_on if is_tonight(evening_of(last)) else None,
        game_id=last.rematch_id,
    )
    if set(game.player_ids) != set(wanted):
        raise Conflict(_("Another phone has started the next game with other players"), game.id)
    return redirect(url_for("game.show", game_id=game.id), 303)
