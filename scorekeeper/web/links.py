"""The links that let people in, at an address that works from a phone."""

from dataclasses import dataclass
from io import StringIO
from urllib.parse import urlsplit

import click
import segno
from flask import current_app, request
from markupsafe import Markup

from scorekeeper.web import network

# By number, since a theme changes the sixteen colours that have names.
_WHITE, _BLACK = 231, 16


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def reaches_other_phones(self) -> bool:
        return not network.is_this_machine_only(urlsplit(self.url).hostname or "")

    def qr_code(self, title: str) -> Markup:
        # Dark on white in both themes: not every camera reads an inverted code.
        svg = segno.make(self.url).svg_inline(
            omitsize=True, light="#fff", title=title, svgclass="qr"
        )
        return Markup(svg)

    def qr_code_for_a_terminal(self) -> str:
        """The blocks are the code's light parts, so they are white on black in every theme."""
        text = StringIO()
        segno.make(self.url).terminal(text, compact=True, border=2)
        lines = text.getvalue().splitlines()
        return "\n".join(click.style(line, fg=_WHITE, bg=_BLACK) for line in lines)


def join_link(key: str) -> Link:
    return link_to(f"/join/{key}")


def link_to(path: str) -> Link:
    return Link(_base_url() + path)


def _base_url() -> str:
    if public := current_app.config["PUBLIC_URL"]:
        return str(public)
    opened_as = urlsplit(request.root_url)
    host = opened_as.hostname or ""
    # Behind a proxy, our own address is no way in.
    if current_app.config["PROXIES"]:
        return request.root_url.rstrip("/")
    if host == current_app.config.get("HOME_NAME"):
        # Not every phone can reach the name. They all reach the address that it led to.
        host = request.environ["SERVER_NAME"]
        if not network.is_this_machine_only(host):
            return network.base_url(host, opened_as.port or 80)
    elif not network.is_this_machine_only(host):
        return request.root_url.rstrip("/")
    listening_on = current_app.config.get("LISTENING_ON", network.ALL_INTERFACES)
    return network.base_url(listening_on, opened_as.port or 80) + request.script_root
