"""A group's cups: the roll of champions, and starting or deleting one."""

from uuid import NAMESPACE_OID, uuid5

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.base.database import new_id, writing
from scorekeeper.base.refusals import Refusal
from scorekeeper.cups import actions as cups
from scorekeeper.cups import draws
from scorekeeper.cups.forms import EarlierForm, NewCupForm
from scorekeeper.cups.pages import to_cup
from scorekeeper.cups.progress import Progress
from scorekeeper.cups.roll import add_earlier_champions
from scorekeeper.groups import gate, keyring
from scorekeeper.house_rules.choice import RulesChoiceForm
from scorekeeper.house_rules.rulesets import last_rules
from scorekeeper.web.fields import posted, show_refusal

blueprint = Blueprint("group_cups", __name__, url_prefix="/groups/<group_id>/cups")


@blueprint.route("", methods=["GET", "POST"])
def index(group_id: str) -> ResponseReturnValue:
    form = EarlierForm(posted())
    if request.method == "POST":
        try:
            add_earlier_champions(group_id, form.earlier.data or "")
            return _to_index(group_id)
        except Refusal as refusal:
            show_refusal(form, refusal)
    page = render_template("cups/index.html", cups=cups.cups_of(group_id), form=form)
    return page, 422 if form.errors else 200


@blueprint.route("/new", methods=["GET", "POST"])
@gate.keepers_only
def start(group_id: str) -> ResponseReturnValue:
    form, choice = NewCupForm(posted()), RulesChoiceForm(group_id, last_rules(group_id), posted())
    form.offer(group_id)
    if request.method == "POST" and (rules := choice.chosen()):
        # Not the clock, which differs when the same form is sent again.
        typed = form.name.data, form.chosen, choice.data
        cup_id = str(uuid5(NAMESPACE_OID, keyring.request_id(group_id, typed) or new_id()))
        try:
            # Together, so that a first draw that is refused leaves no cup behind.
            with writing():
                name = form.name.data or ""
                cup, _is_new = cups.start_cup(group_id, name, form.chosen, rules, cup_id)
                draws.draw(cup, "1", None, form.when)
            return to_cup(cup.id)
        except Refusal as refusal:
            form.show(refusal)
    page = render_template("cups/new.html", form=form, choice=choice)
    return page, 422 if request.method == "POST" else 200


@blueprint.get("/<cup_id>/news")
def news(group_id: str, cup_id: str) -> str:
    """What an open cup page refreshes itself from. Unlike that page, it outlasts the cup."""
    if cup := cups.find_own_cup(group_id, cup_id):
        return render_template("cups/show.html", progress=Progress(cup))
    return render_template("cups/deleted.html")


@blueprint.route("/<cup_id>/delete", methods=["GET", "POST"])
@gate.keepers_only
def delete(group_id: str, cup_id: str) -> ResponseReturnValue:
    if request.method == "POST":
        cups.delete_cup(group_id, cup_id)
        flash(_("The cup is deleted. Any games in it are kept"))
    elif cup := cups.find_own_cup(group_id, cup_id):
        return render_template("cups/delete.html", progress=Progress(cup))
    return _to_index(group_id)


def _to_index(group_id: str) -> ResponseReturnValue:
    return redirect(url_for(".index", group_id=group_id), 303)
