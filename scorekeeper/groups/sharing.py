"""Inviting others: one question, and then the link and QR code that fit the answer."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.groups import actions as groups
from scorekeeper.groups import gate, keyring
from scorekeeper.web.links import join_link

blueprint = Blueprint("share", __name__, url_prefix="/groups/<group_id>/share")


@blueprint.get("")
def show(group_id: str) -> ResponseReturnValue:
    if gate.current().is_keeper:
        return render_template("groups/invite.html")
    # A viewer has only one link to give, and so nothing to be asked.
    return redirect(url_for(".to_follow", group_id=group_id))


@blueprint.get("/viewer")
def to_follow(group_id: str) -> ResponseReturnValue:
    return _code_page("viewer", gate.current().group.viewer_key)


@blueprint.get("/keeper")
@gate.keepers_only
def to_keep_score(group_id: str) -> ResponseReturnValue:
    return _code_page("keeper", gate.current().group.keeper_key)


@blueprint.post("/<any(keeper, viewer):role>/renew")
def renew(group_id: str, role: groups.Role) -> ResponseReturnValue:
    group = gate.current().group
    groups.renew_key(
        group, role, replaces=request.form.get("replaces"), by=keyring.browser_secret()
    )
    keyring.remember(group_id, group.keeper_key)
    flash(_("The link is new, and the old one no longer works."))
    page = ".to_keep_score" if role == "keeper" else ".to_follow"
    return redirect(url_for(page, group_id=group_id), 303)


def _code_page(role: groups.Role, key: str) -> ResponseReturnValue:
    mark = groups.key_mark(gate.current().group, role)
    page = render_template("groups/code.html", role=role, link=join_link(key), key_mark=mark)
    return page, {"Cache-Control": "no-store"}
