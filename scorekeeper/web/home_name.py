"""NAME.local, to which macOS, Windows and Raspberry Pi OS answer on a home network."""

import re
import socket
import subprocess
import sys
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import current_app, request

_LABEL = re.compile(r"[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?")


def of_this_machine() -> str | None:
    name = socket.gethostname()
    if sys.platform == "darwin":
        # There the host name may be one that the router has handed out.
        asked = ["/usr/sbin/scutil", "--get", "LocalHostName"]
        name = subprocess.run(asked, capture_output=True, text=True, check=False).stdout
    label = name.strip().lower().partition(".")[0]
    return f"{label}.local" if _LABEL.fullmatch(label) and label != "localhost" else None


def origin_to_move_to() -> str | None:
    """The name's, if this request came straight to a numeric address on a home network."""
    settings, asked = current_app.config, urlsplit(request.host_url)
    if not settings.get("HOME_NAME") or settings["PROXIES"] or settings["PUBLIC_URL"]:
        return None
    try:
        address = ip_address(asked.hostname or "")
    except ValueError:
        return None
    if not address.is_private or address.is_loopback or address.is_unspecified:
        return None
    return f"http://{settings['HOME_NAME']}:{asked.port or 80}"
