"""A group's house rules: the list, the editor, and deleting them."""

from dataclasses import replace

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.base.refusals import Conflict, Missing, Refusal
from scorekeeper.groups import gate
from scorekeeper.house_rules import actions as house_rules
from scorekeeper.house_rules.draft import Draft, addable, ask_for_shared_cards, draft_of, press
from scorekeeper.house_rules.forms import HouseRulesForm
from scorekeeper.house_rules.rulesets import find_ruleset
from scorekeeper.house_rules.starting_points import relatives
from scorekeeper.house_rules.tables import HouseRules
from scorekeeper.rules import PRESETS, Rules
from scorekeeper.rules.validation import MAX_COUNTERS, MAX_NOTE_LENGTH, MAX_POINTS

blueprint = Blueprint("house_rules", __name__, url_prefix="/groups/<group_id>/rules")


@blueprint.get("")
def index(group_id: str) -> str:
    saved = house_rules.house_rules_of(group_id)
    return render_template("house_rules/index.html", saved=saved, presets=PRESETS)


@blueprint.route("/new", methods=["GET", "POST"])
@gate.keepers_only
def create(group_id: str) -> ResponseReturnValue:
    if request.method == "POST":
        return _submitted(group_id, None)
    if "from" not in request.args:
        return render_template("house_rules/begin.html", presets=PRESETS, relatives=relatives())
    source = request.args["from"]
    start = relatives().get(source) or replace(_starting_point(group_id, source), name=None)
    return _editor(_form(draft_of(start)), None)


@blueprint.route("/<house_id>/edit", methods=["GET", "POST"])
@gate.keepers_only
def edit(group_id: str, house_id: str) -> ResponseReturnValue:
    if request.method != "POST":
        saved = house_rules.get_house_rules(group_id, house_id)
        return _editor(_form(draft_of(saved.rules) | {"revision": saved.revision}), saved)
    if found := house_rules.find_house_rules(group_id, house_id):
        return _submitted(group_id, found)
    form = _form(HouseRulesForm(request.form).data)
    form.form_errors.append(
        _("These house rules have been deleted. Save to keep yours as new ones")
    )
    return _editor(form, None), Missing.status


@blueprint.route("/<house_id>/delete", methods=["GET", "POST"])
@gate.keepers_only
def delete(group_id: str, house_id: str) -> ResponseReturnValue:
    if request.method != "POST":
        saved = house_rules.get_house_rules(group_id, house_id)
        return render_template("house_rules/delete.html", saved=saved)
    name = house_rules.delete_house_rules(group_id, house_id)
    flash(_("“%(name)s” is deleted", name=name) if name else _("These house rules are deleted"))
    return redirect(url_for(".index", group_id=group_id), 303)


def _starting_point(group_id: str, source: str) -> Rules:
    """A preset, other house rules, or the copy that a game was played under."""
    if source.isascii() and source.isalnum() and source not in PRESETS:
        return find_ruleset(group_id, source).rules
    return house_rules.named_rules(group_id, source)


def _submitted(group_id: str, saved: HouseRules | None) -> ResponseReturnValue:
    draft = HouseRulesForm(request.form).data
    button = request.form.get("do", "save")
    try:
        focus = None if button in ("save", "refresh") else press(draft, button)
    except Refusal as refusal:
        form = _form(draft)
        form.show(refusal)
        return _editor(form, saved), refusal.status
    form = _form(draft)
    return _save(group_id, form, saved) if button == "save" else _editor(form, saved, focus)


def _save(group_id: str, form: HouseRulesForm, saved: HouseRules | None) -> ResponseReturnValue:
    rules = form.finished()
    if rules is None:
        return _editor(form, saved, refused=True), Refusal.status
    try:
        if saved:
            house_rules.edit_house_rules(
                group_id, saved.id, rules, replaces=form.revision.data or ""
            )
        else:
            saved, _is_new = house_rules.create_house_rules(group_id, rules)
    except Refusal as refusal:
        form.show(refusal)
        if saved and isinstance(refusal, Conflict):
            form.form_errors.append(_("Save once more to replace their version with yours"))
            form.revision.data = str(house_rules.get_house_rules(group_id, saved.id).revision)
        return _editor(form, saved, refused=True), refusal.status
    return redirect(url_for("rulebook.of_group", group_id=group_id, choice=saved.id), 303)


def _form(draft: Draft) -> HouseRulesForm:
    ask_for_shared_cards(draft)
    return HouseRulesForm(data=draft)


def _editor(
    form: HouseRulesForm, saved: HouseRules | None, focus: str | None = None, refused: bool = False
) -> str:
    return render_template(
        "house_rules/editor.html",
        form=form,
        saved=saved,
        focus=focus,
        refused=refused,
        addable=addable(form.wins.data),
        max_counters=MAX_COUNTERS,
        max_points=MAX_POINTS,
        max_note=MAX_NOTE_LENGTH,
    )
