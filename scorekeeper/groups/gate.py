"""The one gate. A route needs the key of the group that its path names, or is `open_to_all`.

Anything but reading needs the keeper key, and from a browser also a CSRF token.
A cup table's key stands in for it, but only on the routes that score that table's game.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import Flask, current_app, g, request
from flask_babel import gettext as _
from flask_wtf.csrf import CSRFProtect

from scorekeeper.base.database import GROUP
from scorekeeper.base.refusals import Missing, Refusal
from scorekeeper.groups import actions as groups
from scorekeeper.groups import guests, keyring
from scorekeeper.groups.tables import Group
from scorekeeper.web import limits, long_jobs

View = TypeVar("View", bound=Callable[..., Any])

csrf = CSRFProtect()
_for_keepers: set[Callable[..., Any]] = set()
_open: set[Callable[..., Any]] = set()
_any_group: set[Callable[..., Any]] = set()


class NoKey(Refusal):
    status, needs_link = 401, True

    def __init__(self, detail: str) -> None:
        super().__init__(detail, code="unauthorized")


class GroupDeleted(NoKey):
    needs_link = False

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.more["group_deleted"] = True


class NotKeeper(Refusal):
    status, needs_link = 403, True

    def __init__(self) -> None:
        super().__init__(_("This link is for watching. Ask for the keeper link"), code="forbidden")


@dataclass(frozen=True)
class Access:
    group: Group
    key: str
    is_keeper: bool
    only_game: str | None = None
    """Set for a table's key."""


def init_app(app: Flask, **owners: Callable[[str], Group | None]) -> None:
    """`owners` finds the group from a parameter of the path, by that parameter's name."""
    app.session_interface = keyring.CookieSettings()
    csrf.init_app(app)
    app.before_request(lambda: _gate(owners))
    open_to_all(app.view_functions["static"])


def open_to_all(view: View) -> View:
    _open.add(view)
    return view


def for_any_group(view: View) -> View:
    """For a route whose path names no group, so that it asks `joined_groups` itself."""
    _any_group.add(view)
    return open_to_all(view)


def needs_key(view: Callable[..., Any]) -> bool:
    return view not in _open or view in _any_group


def keepers_only(view: View) -> View:
    """For a page that a viewer must not even read."""
    _for_keepers.add(view)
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


def _gate(owners: Mapping[str, Callable[[str], Group | None]]) -> None:
    if request.endpoint is None:
        return
    writes = request.method not in ("GET", "HEAD", "OPTIONS")
    path, view = request.view_args or {}, current_app.view_functions[request.endpoint]
    if view not in _open:
        group = next((find(path[name]) for name, find in owners.items() if name in path), None)
        g.access = _admit_to_table(group, path) or _admit(group)
        if (writes or view in _for_keepers) and not g.access.is_keeper:
            raise NotKeeper
        request.environ[GROUP] = g.access.group.id
    long_jobs.receive_large_body()
    # No other site can make a browser send a bearer key, so such a request needs no token.
    if writes and not ("access" in g and _bearer_key()):
        csrf.protect(apply_exemptions=True)
    if writes and "access" in g and g.access.is_keeper:
        limits.allow_write(g.access.group.id)


def _admit_to_table(group: Group | None, path: Mapping[str, str]) -> Access | None:
    if group is None or request.endpoint not in guests.AT_A_TABLE:
        return None
    bearer = _bearer_key()
    if groups.role_of(group, bearer or keyring.remembered_keys().get(group.id, "")) == "keeper":
        return None
    for table in guests.find_tables([bearer] if bearer else keyring.table_keys()):
        # A phone's commands name their game in the body.
        body = None if "game_id" in path else request.get_json(silent=True)
        game_id = body.get("game") if isinstance(body, dict) else path.get("game_id")
        if (table.group_id, table.subject) == (group.id, game_id):
            return Access(
                group, table.key, is_keeper=table.role == "table", only_game=table.subject
            )
    return None


def _admit(group: Group | None) -> Access:
    bearer = _bearer_key()
    key = group and (bearer or keyring.remembered_keys().get(group.id))
    if group and key and not bearer and groups.was_renewed_by(group, keyring.browser_secret(), key):
        keyring.remember(group.id, key := group.keeper_key)
    if group and key and (role := groups.role_of(group, key)):
        if not bearer:
            keyring.keep_alive()
        return Access(group, key, role == "keeper")
    if group and key and not bearer:
        # So that the error page can offer to leave it.
        g.shut_out_of = group.id
    if group and group.deleted_at and key in (group.keeper_key, group.viewer_key):
        raise GroupDeleted(_("%(group)s is deleted", group=group.name))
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
