"""A group's own page, its settings, and leaving it."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.store import deletion, groups, listing
from scorekeeper.store.names import name_key
from scorekeeper.store.refusals import Refusal
from scorekeeper.store.tables import Game
from scorekeeper.web import access, keyring
from scorekeeper.web.forms.fields import add_error, posted, show_refusal
from scorekeeper.web.forms.groups import GroupNameForm

blueprint = Blueprint("group", __name__, url_prefix="/groups/<group_id>")


@blueprint.get("")
def show(group_id: str) -> str:
    return render_template(
        "group/show.html",
        unfinished=listing.unfinished_games(group_id),
        latest=listing.page_of_games(group_id, Game.finished.is_(True), size=3).games,
    )


@blueprint.route("/settings", methods=["GET", "POST"])
@access.keepers_only
def settings(group_id: str) -> ResponseReturnValue:
    group = access.current().group
    form = GroupNameForm(posted(), name=group.name)
    if request.method == "POST":
        try:
            groups.rename_group(group, form.name.data or "")
            return redirect(url_for(".show", group_id=group_id), 303)
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render_template("group/settings.html", form=form), 422 if form.errors else 200


@blueprint.get("/deleted")
@access.keepers_only
def deleted_games(group_id: str) -> str:
    page = listing.page_of_games(group_id, deleted=True, after=request.args.get("after"))
    return render_template("group/deleted.html", page=page)


@blueprint.route("/leave", methods=["GET", "POST"])
@access.viewers_too
def leave(group_id: str) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("group/leave.html")
    keyring.forget(group_id)
    flash(_("This phone has left %(group)s", group=access.current().group.name))
    return redirect(url_for("home.my_groups"), 303)


@blueprint.route("/delete", methods=["GET", "POST"])
@access.keepers_only
def delete(group_id: str) -> ResponseReturnValue:
    group = access.current().group
    form = GroupNameForm(posted())
    form.name.label.text = _("Type the group’s name to confirm")
    if request.method == "POST":
        if name_key(" ".join((form.name.data or "").split())) == name_key(group.name):
            deletion.delete_group(group)
            keyring.forget(group_id)
            flash(_("%(group)s is deleted", group=group.name))
            return redirect(url_for("home.my_groups"), 303)
        add_error(form.name, _("That is not the group’s name"))
    return render_template("group/delete.html", form=form), 422 if form.errors else 200
