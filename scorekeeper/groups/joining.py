"""Getting in: joining by a link, starting a group, and this phone's groups."""

import re

from flask import Blueprint, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.base.refusals import Refusal
from scorekeeper.groups import actions as groups
from scorekeeper.groups import gate, keyring
from scorekeeper.groups.forms import GroupNameForm, JoinForm
from scorekeeper.groups.tables import Group
from scorekeeper.web import limits
from scorekeeper.web.fields import add_error, show_refusal

_CHAT_APPS = re.compile(r"FBAN|FBAV|FB_IAB|Instagram|Snapchat")

blueprint = Blueprint("joining", __name__)
blueprint.add_app_template_global(JoinForm, "blank_join_form")


@blueprint.get("/")
@gate.open_to_all
def index() -> ResponseReturnValue:
    group_ids = [access.group.id for access in gate.joined_groups()] + _shut_out_of()
    if len(group_ids) == 1:
        return redirect(url_for("group_home.show", group_id=group_ids[0]))
    return my_groups()


@blueprint.get("/groups")
@gate.open_to_all
def my_groups() -> str:
    if gate.joined_groups() or _shut_out_of():
        return _list_of_groups(GroupNameForm())
    if current_app.config["NEW_GROUPS"]:
        return render_template("groups/first_page.html")
    return render_template("groups/join.html", is_first_page=True)


@blueprint.post("/groups")
@gate.open_to_all
def create_group() -> ResponseReturnValue:
    form = GroupNameForm(request.form)
    limits.allow_new_group()
    try:
        group = groups.create_group(
            form.name.data or "", request_id=keyring.request_id(form.name.data)
        )
    except Refusal as refusal:
        show_refusal(form, refusal)
        return _list_of_groups(form), refusal.status
    keyring.remember(group.id, group.keeper_key)
    return _to_group(group)


@blueprint.get("/join/<key>")
@gate.open_to_all
def join(key: str) -> ResponseReturnValue:
    group = groups.group_opened_by(key)
    if group is None:
        raise gate.wrong_key(key)
    _let_in(group, key)
    # A chat app's browser has cookies of its own, and "Open in Safari" takes the present address.
    if _CHAT_APPS.search(request.user_agent.string):
        page = render_template("groups/in_chat_app.html", group=group)
        return page, {"Cache-Control": "no-store"}
    return _to_group(group)


@blueprint.get("/join")
@gate.open_to_all
def ask_for_link() -> str:
    return render_template("groups/join.html")


@blueprint.post("/join")
@gate.open_to_all
def join_by_pasting() -> ResponseReturnValue:
    form = JoinForm(request.form)
    if group := groups.group_opened_by(form.key):
        _let_in(group, form.key)
        return _to_group(group)
    limits.count_wrong_key(form.key)
    add_error(form.link, _("That link does not work. Paste all of it, or ask for a new one."))
    return render_template("groups/join.html", join_form=form), 422


def _let_in(group: Group, key: str) -> None:
    """Remembers the key, and welcomes whoever it is new to."""
    old_key = keyring.remembered_keys().get(group.id, "")
    # A keeper who scans the viewer code on the board stays a keeper.
    if key == old_key or groups.role_of(group, old_key) == "keeper":
        keyring.remember(group.id, old_key)
        return
    keyring.remember(group.id, key)
    if groups.role_of(group, key) == "keeper":
        flash(_("Welcome to %(group)s! You can start games and keep score.", group=group.name))
    else:
        flash(
            _(
                "Welcome to %(group)s! You can follow the games as they are played.",
                group=group.name,
            )
        )


def _to_group(group: Group) -> ResponseReturnValue:
    return redirect(url_for("group_home.show", group_id=group.id), 303)


def _list_of_groups(name_form: GroupNameForm) -> str:
    return render_template(
        "groups/index.html",
        joined=gate.joined_groups(),
        shut_out_of=_shut_out_of(),
        name_form=name_form,
    )


def _shut_out_of() -> list[str]:
    """The ids of this phone's groups whose link has been renewed since it joined."""
    return [
        group_id
        for group_id, key in keyring.remembered_keys().items()
        if (group := groups.find_group(group_id))
        and not group.deleted_at
        and not groups.role_of(group, key)
    ]
