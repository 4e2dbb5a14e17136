"""The copy of a PostgreSQL database that is taken before an upgrade."""

import os
import shlex
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL

from scorekeeper.base.backup import reason
from scorekeeper.config import StartupError, give_to_folders_owner


def dump_before_upgrade(url: URL, folder: Path, revision: str) -> None:
    target = folder / f"scorekeeper-before-upgrade-{revision}.dump"
    # Other users can read a command's arguments, so the password goes in its environment.
    password = url.password or url.query.get("password")
    address = URL.create(
        "postgresql", url.username, None, url.host, url.port, url.database, url.query
    )
    address = address.difference_update_query(["password"])
    command = ["pg_dump", "--format=custom", f"--dbname={address}"]
    environment = os.environ | ({"PGPASSWORD": str(password)} if password else {})
    try:
        with TemporaryDirectory(dir=folder) as drafts:
            draft = Path(drafts, target.name)
            draft.touch(mode=0o600)
            dumping = [*command, "--no-password", f"--file={draft}"]
            subprocess.run(dumping, env=environment, check=True, capture_output=True, text=True)
            draft.replace(target)
    except (OSError, subprocess.CalledProcessError) as error:
        why = " ".join(getattr(error, "stderr", "").split()) or f"pg_dump: {reason(error)}"
        raise StartupError(
            f"The database needs an upgrade, and no copy of it could be made first ({why}). "
            f"Make one with: {shlex.join([*command, f'--file={target.name}'])} "
            "Then run: scorekeeper upgrade --no-copy"
        ) from error
    give_to_folders_owner(target)
