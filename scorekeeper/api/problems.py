"""Errors as `application/problem+json` (RFC 9457)."""

from http import HTTPStatus
from typing import Any

from flask import Response, jsonify
from flask_wtf.csrf import generate_csrf

from scorekeeper.store.games import find_game
from scorekeeper.store.refusals import Conflict, Deleted, Refusal
from scorekeeper.web.errors import StaleToken
from scorekeeper.web.game_json import game_json


def problem(refusal: Refusal) -> Response:
    body: dict[str, Any] = {
        "type": "about:blank",
        "title": HTTPStatus(refusal.status).phrase,
        "status": refusal.status,
        "code": refusal.code,
        "detail": refusal.detail,
    }
    if field := refusal.field:
        body["field"] = field
        if refusal.code == "invalid" and field not in refusal.detail:
            body["detail"] = f"{field}: {refusal.detail}"
    if isinstance(refusal, Conflict) and refusal.game_id and (game := find_game(refusal.game_id)):
        body["game"] = game_json(game)
    if isinstance(refusal, Deleted):
        body["deleted"] = True
    if isinstance(refusal, StaleToken):
        # Only our own pages can read the answer, and they try again with this.
        body["csrf_token"] = generate_csrf()
    response = jsonify(body)
    response.mimetype = "application/problem+json"
    return response
