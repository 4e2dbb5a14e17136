"""Moves a phone from the server's numeric address to its name, which outlasts the router's choice.

A browser keeps a cookie and a storage for each address, and neither can be read from the other.
So the page at the old address hands the server a parcel, and a page at the name collects it.
Nothing is taken away from the old address, which goes on working if the name should fail.
"""

import hmac
import secrets
from dataclasses import dataclass
from hashlib import sha256
from threading import Lock
from typing import Annotated, Any

from flask import Blueprint, Response, abort, current_app, flash, jsonify, render_template, request
from flask.blueprints import BlueprintSetupState
from pydantic import Field

from scorekeeper.groups import actions as groups
from scorekeeper.groups import gate, keyring
from scorekeeper.web import home_name, language_choice
from scorekeeper.web.bodies import Body
from scorekeeper.web.responses import set_cookie

# A parcel is collected within a second, so few ever wait.
_MOST_PARCELS = 16
_MOST_PARCEL_BYTES = 3 * 10**6
_ROLES_BY_WORTH = (None, "viewer", "keeper")

blueprint = Blueprint("moving", __name__, url_prefix="/home-address")


class Belongings(Body):
    storage: dict[str, str]
    notices: Annotated[list[Annotated[str, Field(max_length=500)]], Field(max_length=3)]


class Claim(Body):
    ticket: str
    brought_before: list[str]
    """Marks of what an earlier move stored. What has been sent since must not come back."""


@dataclass(frozen=True)
class _Parcel:
    belongings: Belongings
    keys: dict[str, str]
    just_joined: str | None
    table_keys: list[str]
    language: str | None


class _Depot:
    """In memory only: if the server restarts in mid-move, the phone goes back and stays."""

    def __init__(self) -> None:
        # Not the secret key, which a second Pi with a copy of the memory card would have too.
        self.secret = secrets.token_bytes()
        self._parcels: dict[tuple[str | None, str], _Parcel] = {}
        self._lock = Lock()

    def put(self, parcel: _Parcel) -> str:
        ticket = secrets.token_hex(16)
        with self._lock:
            if len(self._parcels) >= _MOST_PARCELS:
                del self._parcels[next(iter(self._parcels))]
            self._parcels[request.remote_addr, ticket] = parcel
        return ticket

    def take(self, ticket: str) -> _Parcel | None:
        with self._lock:
            return self._parcels.pop((request.remote_addr, ticket), None)


@blueprint.record_once
def _open_depot(state: BlueprintSetupState) -> None:
    state.app.extensions["moving"] = _Depot()


@blueprint.url_value_preprocessor
def _allow_a_large_parcel(endpoint: str | None, _values: object) -> None:
    if endpoint == "moving.pack" and home_name.origin_to_move_to():
        request.max_content_length = _MOST_PARCEL_BYTES


@blueprint.app_template_global()
def move_on_offer() -> dict[str, str] | None:
    origin = home_name.origin_to_move_to()
    # An answer to a form cannot be asked for again, and an address with a key gets passed on.
    if not origin or request.method != "GET" or "key" in (request.view_args or ()):
        return None
    return {"origin": origin, "proof": _proof()}


@blueprint.get("/proof")
@gate.open_to_all
def prove() -> Response:
    """The page at the old address compares this with its own, as two Pis may have one name."""
    headers = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-store"}
    return Response(_proof(), mimetype="text/plain", headers=headers)


@blueprint.post("/parcels")
@gate.open_to_all
def pack() -> dict[str, str]:
    if not home_name.origin_to_move_to():
        abort(404)
    parcel = _Parcel(
        Belongings.of_request(),
        keyring.remembered_keys(),
        keyring.pop_just_joined(),
        keyring.table_keys(),
        request.cookies.get(language_choice.COOKIE),
    )
    return {"ticket": _depot().put(parcel)}


@blueprint.get("")
@gate.open_to_all
def arrive() -> str:
    return render_template("groups/arriving.html")


@blueprint.post("")
@gate.open_to_all
def collect() -> Response:
    claim = Claim.of_request()
    parcel = _depot().take(claim.ticket) or abort(404)
    belongings, brought_before = parcel.belongings, set(claim.brought_before)
    for group_id, key in parcel.keys.items():
        # The old address still has the key of a group that the phone has left at this one.
        if not keyring.has_left(group_id) or group_id == parcel.just_joined:
            _remember_the_better(group_id, key)
    for key in parcel.table_keys:
        keyring.remember_table(key)
    for notice in belongings.notices:
        flash(notice)
    stored = belongings.storage.items()
    answer: dict[str, Any] = {
        "storage": {key: text for key, text in stored if _mark(key, text) not in brought_before},
        "marks": [_mark(key, text) for key, text in stored],
    }
    response = jsonify(answer)
    if parcel.language and language_choice.COOKIE not in request.cookies:
        set_cookie(response, language_choice.COOKIE, parcel.language)
    return response


def _remember_the_better(group_id: str, key: str) -> None:
    """A keeper stays a keeper, and a renewed link never replaces one that works."""
    group, own = groups.find_group(group_id), keyring.remembered_keys().get(group_id)
    if group:
        keys = [own, key] if own else [key]
        best = max(keys, key=lambda each: _ROLES_BY_WORTH.index(groups.role_of(group, each)))
        keyring.remember(group_id, best)


def _proof() -> str:
    """Differs for each phone, so that another machine cannot fetch it and pass it on."""
    return hmac.new(_depot().secret, str(request.remote_addr).encode(), "sha256").hexdigest()


def _mark(key: str, text: str) -> str:
    return sha256(ascii((key, text)).encode()).hexdigest()[:16]


def _depot() -> _Depot:
    depot: _Depot = current_app.extensions["moving"]
    return depot
