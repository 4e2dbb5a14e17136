"""A group's page More, its settings, and leaving or deleting it."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.base.names import name_key
from scorekeeper.base.refusals import Refusal
from scorekeeper.groups import actions as groups
from scorekeeper.groups import gate, keyring
from scorekeeper.groups.forms import GroupNameForm
from scorekeeper.web.fields import add_error, posted, show_refusal

blueprint = Blueprint("group", __name__, url_prefix="/groups/<group_id>")


@blueprint.get("/more")
def more(group_id: str) -> str:
    return render_template("groups/more.html")


@blueprint.route("/settings", methods=["GET", "POST"])
@gate.keepers_only
def settings(group_id: str) -> ResponseReturnValue:
    group = gate.current().group
    form = GroupNameForm(posted(), name=group.name)
    if request.method == "POST":
        try:
            groups.rename_group(group, form.name.data or "")
            return redirect(url_for(".more", group_id=group_id), 303)
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render_template("groups/settings.html", form=form), 422 if form.errors else 200


@blueprint.get("/leave")
@gate.open_to_all
def leave(group_id: str) -> str:
    """Also for a phone whose link has been renewed, which is no longer told the group's name."""
    joined = {access.group.id: access.group for access in gate.joined_groups()}
    return render_template("groups/leave.html", group_id=group_id, group=joined.get(group_id))


@blueprint.post("/leave")
@gate.open_to_all
def forget(group_id: str) -> ResponseReturnValue:
    """It touches only the cookie, and must also work when the key is gone from it."""
    keyring.forget(group_id)
    flash(_("You have left the group."))
    return redirect(url_for("joining.my_groups"), 303)


@blueprint.route("/delete", methods=["GET", "POST"])
@gate.keepers_only
def delete(group_id: str) -> ResponseReturnValue:
    group = gate.current().group
    form = GroupNameForm(posted())
    form.name.label.text = _("Type the group’s name to confirm")
    if request.method == "POST":
        if name_key(" ".join((form.name.data or "").split())) == name_key(group.name):
            groups.delete_group(group)
            flash(_("%(group)s is deleted", group=group.name))
            return redirect(url_for("joining.my_groups"), 303)
        add_error(form.name, _("That is not the group’s name"))
    return render_template("groups/delete.html", form=form), 422 if form.errors else 200
