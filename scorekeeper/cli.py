"""The `scorekeeper` command."""

import sys
from contextlib import ExitStack
from pathlib import Path
from random import Random

import click
from flask import Flask

from scorekeeper import config, server
from scorekeeper.app import create_app
from scorekeeper.base import backup as copies
from scorekeeper.base.database import db
from scorekeeper.base.file_guard import guarding
from scorekeeper.games.actions import MAX_GAMES
from scorekeeper.games.demo import create_demo_group
from scorekeeper.groups import actions as groups
from scorekeeper.groups.tables import Group
from scorekeeper.offline.pocket import write_pocket_edition
from scorekeeper.web import home_name, network
from scorekeeper.web.links import Link

_data_dir = click.option(
    "--data-dir",
    type=click.Path(path_type=Path),
    help="Where the database is kept.  [default: your user data folder]",
)
_port = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=config.DEFAULT_PORT,
    show_default=True,
    help="The port that the app is served on.",
)


@click.group()
def commands() -> None:
    """Keeps score of 5-kamp and 7-kamp. Without a command, it serves."""


@commands.command()
@click.option("--host", default=network.ALL_INTERFACES, help="[default: all interfaces]")
@_port
@_data_dir
def serve(host: str, port: int, data_dir: Path | None) -> None:
    """Serve the app, and print its address."""
    settings = config.load(data_dir)
    with server.listen(host, port) as listener, ExitStack() as while_serving:
        if file := copies.sqlite_file(settings["SQLALCHEMY_DATABASE_URI"]):
            while_serving.enter_context(copies.sole_use(file))
        app = create_app(
            settings | {"LISTENING_ON": host, "HOME_NAME": home_name.of_this_machine()}
        )
        address = _address(app, listener.getsockname()[1], host)
        with app.app_context():
            if file:
                while_serving.enter_context(guarding(app, db.engine, file))
            home = groups.home_group()
        click.echo(f"Scorekeeper is running at {address}")
        # Anything but a terminal may be a log, which must not hold a key.
        if sys.stdout.isatty():
            link = f"{address}/join/{home.keeper_key}"
            click.echo(f"\nScan this with a phone, or open {link}\n")
            click.echo(Link(link).qr_code_for_a_terminal())
            click.echo("\nCtrl-C stops the server.")
        else:
            click.echo("Run `scorekeeper links` to see the links that let people in.")
        server.serve(app, listener)


@commands.command()
@_port
@_data_dir
def links(port: int, data_dir: Path | None) -> None:
    """Print each group's links."""
    app = create_app(config.load(data_dir))
    address = _address(app, port)
    with app.app_context():
        if not groups.all_groups():
            # The server may be making it at this moment, and both get the same one.
            groups.home_group()
            click.echo(f"This is a new group, in {app.config['DATA_DIR']}.", err=True)
        for group in groups.all_groups():
            _print_links(group, address)


@commands.command()
@click.option("--games", type=click.IntRange(0, MAX_GAMES), default=40, show_default=True)
@_port
@_data_dir
def demo(games: int, port: int, data_dir: Path | None) -> None:
    """Add a group with simulated games, and print its keeper link."""
    app = create_app(config.load(data_dir))
    with app.app_context():
        group = create_demo_group(games, Random())
    click.echo(f"{_address(app, port)}/join/{group.keeper_key}")


@commands.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_data_dir
def backup(file: Path, data_dir: Path | None) -> None:
    """Copy the database to FILE, also while it is being served."""
    copies.back_up(_database_file(data_dir), file)
    click.echo(f"The database is copied to {file}.")


@commands.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_data_dir
def restore(file: Path, data_dir: Path | None) -> None:
    """Put the backup FILE in the database's place. Stop the server first."""
    replaced = copies.restore(file, _database_file(data_dir))
    click.echo(f"The database is restored from {file}.")
    if replaced:
        click.echo(f"The one that it replaced is kept as {replaced}.")


@commands.command()
@click.option("--no-copy", is_flag=True, help="For PostgreSQL, when you have made a copy yourself.")
@_data_dir
def upgrade(no_copy: bool, data_dir: Path | None) -> None:
    """Upgrade the database without serving it."""
    create_app(config.load(data_dir) | ({"DUMP_DIR": None} if no_copy else {}))
    click.echo("The database is up to date.")


@commands.command()
@click.argument("group_id", required=False)
@_port
@_data_dir
def undelete(group_id: str | None, port: int, data_dir: Path | None) -> None:
    """Restore a deleted group. Without GROUP_ID, list those that can be."""
    app = create_app(config.load(data_dir))
    with app.app_context():
        if group_id is None:
            lines = [
                f"{group.id}  deleted {group.deleted_at:%Y-%m-%d}  {group.name}"
                for group in groups.deleted_groups()
            ]
            click.echo("\n".join(lines) or "No group has been deleted in the last 30 days.")
        elif group := groups.restore_group(group_id):
            _print_links(group, _address(app, port))
        else:
            sys.exit(f"No group {group_id} has been deleted in the last 30 days.")


@commands.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def pocket(folder: Path) -> None:
    """Write the edition that needs no server, as static files."""
    write_pocket_edition(folder)
    click.echo(f"The pocket edition is in {folder}. Put it on any HTTPS host.")


def _print_links(group: Group, address: str) -> None:
    click.echo(group.name)
    click.echo(f"  keeper: {address}/join/{group.keeper_key}")
    click.echo(f"  viewer: {address}/join/{group.viewer_key}")


def _database_file(data_dir: Path | None) -> Path:
    return copies.database_file(config.locate(data_dir)["SQLALCHEMY_DATABASE_URI"])


def _address(app: Flask, port: int, host: str = network.ALL_INTERFACES) -> str:
    return str(app.config["PUBLIC_URL"] or network.base_url(host, port))


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "serve")
    try:
        commands(arguments, prog_name="scorekeeper")
    except config.StartupError as error:
        sys.exit(str(error))
