"""The one gate. A route with `group_id` or `game_id` in its path needs that group's key.

Anything but reading needs the keeper key, and from a browser also a CSRF token.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import Flask, current_app, g, request
from flask_babel import gettext as _
from flask_wtf.csrf import CSRFProtect

from scorekeeper.store import groups
from scorekeeper.store.refusals import Missing, Refusal
from scorekeeper.store.tables import Group
from scorekeeper.web import keyring, limits

View = TypeVar("View", bound=Callable[..., Any])

csrf = CSRFProtect()
_keeper_needed: dict[Callable[..., Any], bool] = {}


class NoKey(Refusal):
    status = 401

    def __init__(self, detail: str) -> None:
        super().__init__(detail, code="unauthorized")


class NotKeeper(Refusal):
    status = 403

    def __init__(self) -> None:
        super().__init__(_("This link is for watching. Ask for the keeper link"), code="forbidden")


@dataclass(frozen=True)
class Access:
    group: Group
    key: str
    is_keeper: bool


def init_app(app: Flask) -> None:
    app.session_interface = keyring.CookieSettings()
    csrf.init_app(app)
    app.before_request(_gate)


def keepers_only(view: View) -> View:
    """For a page that a viewer must not even read."""
    _keeper_needed[view] = True
    return view


def viewers_too(view: View) -> View:
    """For a write that changes nothing of the group's."""
    _keeper_needed[view] = False
    return view


def without_cookie(view: View) -> View:
    """For a write that neither reads nor sets the cookie, and so needs no CSRF token."""
    csrf.exempt(view)
    return view


def current() -> Access:
    """What the gate let through."""
    access: Access = g.access
    return access


def joined_groups() -> list[Access]:
    """Every group that this request holds a valid key for."""
    keys = _offered_keys()
    return [
        Access(group, group.keeper_key if keeps else group.viewer_key, keeps)
        for group in (groups.groups_opened_by(keys) if keys else ())
        for keeps in [group.keeper_key in keys]
    ]


def wrong_key(key: str) -> NoKey:
    limits.count_wrong_key(key)
    return NoKey(_("That link no longer works. Ask someone in the group for the new one"))


def no_key() -> NoKey:
    if offered := _offered_keys():
        return wrong_key(offered[-1])
    return NoKey(_("You need the group’s link to see this"))


def _gate() -> None:
    if request.endpoint is None:
        return
    writes = request.method not in ("GET", "HEAD", "OPTIONS")
    path = request.view_args or {}
    if "group_id" in path or "game_id" in path:
        g.access = _admit(path)
        view = current_app.view_functions[request.endpoint]
        if _keeper_needed.get(view, writes) and not g.access.is_keeper:
            raise NotKeeper
    # No other site can make a browser send a bearer key, so such a request needs no token.
    if writes and not ("access" in g and _bearer_key()):
        csrf.protect(apply_exemptions=True)
    if writes and "access" in g and g.access.is_keeper:
        limits.allow_write(g.access.group.id)


def _admit(path: dict[str, str]) -> Access:
    group = (
        groups.group_of_game(path["game_id"])
        if "game_id" in path
        else groups.find_group(path["group_id"])
    )
    bearer = _bearer_key()
    key = group and (bearer or keyring.remembered_keys().get(group.id))
    if group and key and (role := groups.role_of(group, key)):
        if not bearer:
            keyring.keep_alive()
        return Access(group, key, role == "keeper")
    was_renewed = key and not bearer
    if was_renewed or not joined_groups():
        raise no_key()
    raise Missing(_("This is not in any of your groups. Check the address, or ask for a link"))


def _bearer_key() -> str | None:
    # Other schemes are left alone: a proxy in front may ask for a password of its own.
    authorization = request.authorization
    return authorization.token if authorization and authorization.type == "bearer" else None


def _offered_keys() -> list[str]:
    bearer = _bearer_key()
    return [bearer] if bearer else list(keyring.remembered_keys().values())
