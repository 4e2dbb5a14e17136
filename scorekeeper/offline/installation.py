"""What a phone keeps, to open with no network: the shell, the files that it uses, and a worker."""

import json
from collections.abc import Sequence
from typing import Any

from flask_babel import gettext as _

from scorekeeper.web import assets

FELT = "#17533b"
WORKER_START = "self.kit = "
_WORKER = "offline/worker.js"


def kept_files() -> list[str]:
    """All of them: the few that only the server's pages use are not worth telling apart."""
    return [name for name in (*assets.files(), *assets.CATALOGUES) if name != _WORKER]


def worker_script(edition: str, urls: Sequence[str]) -> bytes:
    """The first address is the shell's. A browser installs the worker anew if a byte differs."""
    kit = json.dumps(
        {"release": f"{assets.release()} {edition}", "files": urls}, separators=(",", ":")
    )
    return f"{WORKER_START}{kit};\n".encode() + assets.content_of(_WORKER)


def manifest(start_url: str) -> dict[str, Any]:
    return {
        "name": "5-kamp",
        "description": _("Keeps score of 5-kamp and 7-kamp"),
        "start_url": start_url,
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "icons": [
            {
                "src": assets.asset(f"offline/{size}.png"),
                "sizes": f"{size}x{size}",
                "purpose": purpose,
            }
            for size in (192, 512)
            for purpose in ("any", "maskable")
        ],
    }
