"""The cookie in which a browser keeps the key of each group that it has joined."""

from datetime import date
from hashlib import sha256

from flask import Flask, Request, Response, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature, URLSafeTimedSerializer

from scorekeeper.web.responses import set_cookie

# Well within the 4 kB that a cookie holds.
MAX_GROUPS = 40
MAX_TABLES = 10
_MAX_LEFT = 20


class CookieSettings(SecureCookieSessionInterface):
    """Only the browser's clock decides when the cookie ends. The server's may be years off."""

    def get_cookie_name(self, app: Flask) -> str:
        """A cookie that we cannot read is another server's at this host, and is left to it."""
        usual = super().get_cookie_name(app)
        spare = f"{usual}-{sha256(str(app.secret_key).encode()).hexdigest()[:8]}"
        if spare in request.cookies:
            return spare
        if usual not in request.cookies:
            return usual
        is_ours, _content = self._serializer(app).loads_unsafe(request.cookies[usual])
        return usual if is_ours else spare

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        try:
            cookie = request.cookies.get(self.get_cookie_name(app), "")
            return self.session_class(self._serializer(app).loads(cookie))
        except BadSignature:
            return self.session_class()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.accessed:
            response.vary.add("Cookie")
        name = self.get_cookie_name(app)
        # A form on another site arrives without the cookie. Answering it with a new one
        # would replace the old, and the phone would lose its groups.
        if session.modified and (request.method == "GET" or name in request.cookies):
            set_cookie(response, name, self._serializer(app).dumps(dict(session)))

    def _serializer(self, app: Flask) -> URLSafeTimedSerializer:
        serializer = self.get_signing_serializer(app)
        assert serializer is not None
        return serializer


def remembered_keys() -> dict[str, str]:
    """Group id to key, the last joined last."""
    return dict(session.get("keys", ()))


def remember(group_id: str, key: str) -> None:
    session["keys"] = [*_keys_but(group_id), [group_id, key]][-MAX_GROUPS:]
    session["left"] = _left_but(group_id)
    session["joined"] = group_id
    keep_alive()


def forget(group_id: str) -> None:
    session["keys"] = _keys_but(group_id)
    session["left"] = [*_left_but(group_id), group_id][-_MAX_LEFT:]


def has_left(group_id: str) -> bool:
    return group_id in session.get("left", ())


def pop_just_joined() -> str | None:
    """The group whose link has been opened since this was last asked."""
    group_id: str | None = session.pop("joined", None)
    return group_id


def _keys_but(group_id: str) -> list[list[str]]:
    return [list(pair) for pair in remembered_keys().items() if pair[0] != group_id]


def _left_but(group_id: str) -> list[str]:
    return [each for each in session.get("left", ()) if each != group_id]


def table_keys() -> list[str]:
    """Those of cup tables. Earlier ones are kept, as their rounds may still wait on the phone."""
    return list(session.get("tables", ()))


def remember_table(key: str) -> None:
    session["tables"] = [*(each for each in table_keys() if each != key), key][-MAX_TABLES:]
    keep_alive()


def keep_alive() -> None:
    """Renews the cookie once a day. On every answer, a slow one could undo a later join."""
    today = date.today().toordinal()
    if session.get("used") != today:
        session["used"] = today


def browser_secret() -> str:
    """The same before and after a request whose answer, and so whose cookie, was lost."""
    return str(session.get("csrf_token", ""))


def request_id(*details: object) -> str | None:
    """The same for a second submit of a form that carries `once`, and for nobody else's."""
    once = request.form.get("once")
    return once and ascii((browser_secret(), once, details))
