"""The command line."""

import gc
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import StrEnum
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from platformdirs import user_data_path

from roundcaller.cli import printing
from roundcaller.cli.check_pack import check_file
from roundcaller.cli.log import Format, find_fight, print_fight, print_fights
from roundcaller.files import VERSION
from roundcaller.host import autostart
from roundcaller.packs import PackError, shipped_book
from roundcaller.schema import suggest
from roundcaller.storage import backup, tokens, unpacking
from roundcaller.storage.database import FILE, DataError, open_database, open_existing, reading, sole_service
from roundcaller.storage.store import Store, explain
from roundcaller.storage.tables import list_tables

# Locals can hold a token, so no traceback shows them.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

_DEFAULT_DATA = user_data_path("roundcaller", appauthor=False)
Data = Annotated[
    Path,
    typer.Option(metavar="DIR", envvar="ROUNDCALLER_DATA", help="The folder for fights, pairings and your own packs."),
]
TableName = Annotated[str, typer.Option("--table", metavar="NAME", help="One group. Tables see nothing of each other.")]


def _fail(message: str) -> NoReturn:
    typer.echo(printing.plain(message), err=True)
    raise typer.Exit(1)


@contextmanager
def _explaining_faults(data: Path) -> Iterator[None]:
    try:
        yield
    except DataError as fault:
        _fail(str(fault))
    except sqlite3.Error as fault:
        _fail(f"Cannot use {data / FILE}. {explain(fault)}")


def _require_table(store: Store, table: str, data: Path) -> None:
    if table not in (known := store.table_names()) and not store.fights(table):
        others = f"Its tables are: {', '.join(known)}." if known else "It has none."
        _fail(f"{data} has no table '{table}'. {others} Check --table and --data.")


@app.callback(invoke_without_command=True)
def main(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    """Automatic initiative and house rules for Foundry VTT."""
    # By default the collector would run a hundred times while the service starts, or reads one large roster.
    gc.set_threshold(50_000)
    if isinstance(sys.stdout, TextIOWrapper):  # On Windows a redirected stream cannot spell every name.
        sys.stdout.reconfigure(errors="replace")
    if version:
        typer.echo(VERSION)
        raise typer.Exit


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = tokens.DEFAULT_PORT,
    data: Data = _DEFAULT_DATA,
) -> None:
    """Run the service until Ctrl-C."""
    # aiohttp is slow to import, and only the commands that serve need it.
    from roundcaller.cli.serve import CannotListen, say_how_to_pair, serve

    try:
        with _explaining_faults(data):
            serve(host, port, data, partial(say_how_to_pair, data))
    except CannotListen as fault:
        _fail(str(fault))
    except KeyboardInterrupt:
        pass


@app.command("open")
def open_page(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, envvar="ROUNDCALLER_PORT", help="Without it, the port that was last served."),
    ] = None,
    data: Data = _DEFAULT_DATA,
    browser: Annotated[bool, typer.Option(hidden=True)] = True,
    console: Annotated[bool, typer.Option(hidden=True)] = True,
) -> None:
    """Open the service's page, signed in. If the service is not running, run it."""
    from roundcaller.cli.opening import open_or_serve

    if not open_or_serve(port, data.absolute(), browser=browser, console=console):
        raise typer.Exit(1)


class Switch(StrEnum):
    on = "on"
    off = "off"


@app.command("autostart")
def switch_autostart(
    switch: Annotated[Switch, typer.Argument(case_sensitive=False)], data: Data = _DEFAULT_DATA
) -> None:
    """Start the service whenever you log in, or stop doing so."""
    with _explaining_faults(data):
        autostart.switch(data, on=switch is Switch.on)
    typer.echo(f"Roundcaller will {'' if switch is Switch.on else 'not '}start when you log in.")


@app.command()
def tables(data: Data = _DEFAULT_DATA) -> None:
    """List the tables."""
    with _explaining_faults(data), reading(data) as db:
        rows = [[one.name, str(one.links), str(one.fights)] for one in list_tables(Store(db))]
    if rows:
        printing.print_table(["Table", "Links", "Fights"], rows, fold=False)
    else:
        typer.echo("There are no tables yet. `roundcaller pair` makes one.")


@app.command("backup")
def write_backup(file: Path, data: Data = _DEFAULT_DATA) -> None:
    """Save every table's fights and links, your packs and your sheet maps in one file. The service may be running."""
    with _explaining_faults(data):
        backup.write(data, file)
    typer.echo(printing.plain(f"Saved {file}."))


@app.command()
def restore(file: Path, data: Data = _DEFAULT_DATA) -> None:
    """Put a backup, zipped or not, in the data folder, keeping what it replaces. The service must not be running."""
    with _explaining_faults(data), sole_service(data), backup.scratch(data) as folder:
        unpacking.unpack(file, folder / "unpacked")
        typer.echo(printing.plain(backup.put_in_place(folder / "unpacked", data)))


@app.command()
def pair(
    table: TableName = tokens.DEFAULT_TABLE,
    data: Data = _DEFAULT_DATA,
    revoke: Annotated[bool, typer.Option("--revoke", help="Make the table's earlier links stop working.")] = False,
) -> None:
    """Print a new pairing link."""
    try:
        table = tokens.table_name(table)
    except ValueError as fault:
        _fail(str(fault))
    with _explaining_faults(data), closing(open_existing(data) if revoke else open_database(data)) as db:
        store = Store(db)
        if revoke:
            _require_table(store, table, data)
        is_new = table not in store.table_names()
        link = tokens.new_link(store, table, revoke=revoke)
        store.set_setting("paired", "yes")
    if revoke:
        typer.echo(printing.plain(f"Every earlier link to the table '{table}' in {data} is revoked."))
    elif is_new:
        typer.echo(printing.plain(f"The table '{table}' is new in {data}."))
    typer.echo("Open this link, or paste it into Roundcaller's settings in Foundry. Keep it from your players.")
    typer.echo(link)


@app.command()
def demo(preset: Annotated[str | None, typer.Option(metavar="P", help="Without it, both house rules.")] = None) -> None:
    """Play a few rounds against a throwaway service, and print them."""
    from roundcaller.cli.demo import play, throwaway_service

    presets = shipped_book().presets
    if preset is not None and (preset := preset.strip().lower()) not in presets:
        _fail(f"Unknown preset '{preset}'. {suggest(preset, presets)}")
    with throwaway_service() as link:
        for name in [preset] if preset else ["pahvelorn", "talislanta"]:
            play(link, name)


@app.command()
def check_pack(file: Path) -> None:
    """Check a pack of house rules, or a sheet map. Exits with 1 if something is wrong."""
    try:
        lines = check_file(file)
    except PackError as fault:
        _fail(str(fault))
    for line in lines:
        typer.echo(printing.plain(line))


@app.command()
def log(
    fight: Annotated[str | None, typer.Argument(help="A fight's id, or 'last'. Without it, list the fights.")] = None,
    format: Annotated[Format, typer.Option(case_sensitive=False, help="How to print it.")] = Format.text,
    table: TableName = tokens.DEFAULT_TABLE,
    data: Data = _DEFAULT_DATA,
) -> None:
    """List a table's fights, or print one round by round."""
    table = table.strip()
    with _explaining_faults(data), reading(data) as db:
        store = Store(db)
        _require_table(store, table, data)
        fights = store.fights(table)
        if fight is None:
            print_fights(fights, format)
        elif found := find_fight(fights, fight):
            print_fight(store, table, found, format)
        else:
            _fail(f"The table '{table}' has no fight '{fight}'. `roundcaller log` lists them.")
