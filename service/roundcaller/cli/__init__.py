"""The command line."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from platformdirs import user_data_path

from roundcaller.cli import printing
from roundcaller.cli.log import Format, find_fight, print_fight, print_fights
from roundcaller.files import VERSION
from roundcaller.host import tokens
from roundcaller.host.database import FILE, DataError, open_database, open_existing
from roundcaller.host.store import Store, explain
from roundcaller.host.user_packs import misnamed, toml_files
from roundcaller.packs import differences, load_book, shipped_book
from roundcaller.schema import suggest

# Locals can hold a token, so no traceback shows them.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

_DEFAULT_DATA = user_data_path("roundcaller", appauthor=False)
Data = Annotated[Path, typer.Option(metavar="DIR", help="The folder for fights, pairings and your own packs.")]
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
    # aiohttp is slow to import, and only this command needs it.
    from roundcaller.cli.serve import CannotListen, serve

    try:
        with _explaining_faults(data):
            serve(host, port, data)
    except CannotListen as fault:
        _fail(str(fault))
    except KeyboardInterrupt:
        pass


@app.command()
def pair(
    table: TableName = tokens.DEFAULT_TABLE,
    data: Data = _DEFAULT_DATA,
    revoke: Annotated[bool, typer.Option("--revoke", help="Make the table's earlier links stop working.")] = False,
) -> None:
    """Print a new pairing link."""
    if not (table.strip() and len(table) <= 200 and table.isprintable()):
        _fail("A table's name is 1 to 200 printable characters.")
    table = table.strip()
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
    """Check a pack of house rules. Exits with 1 if something is wrong."""
    # In the service, a pack may build on those that come before it in the folder.
    earlier = [path for path in toml_files(file.parent) if path < file] if file.resolve().parent.name == "packs" else []
    before, known = load_book(earlier)
    book, problems = load_book([*earlier, file])
    if problems != known:
        _fail(problems[-1])
    if file.suffix.lower() != ".toml":
        _fail(misnamed(file))
    typer.echo(printing.plain(f"{file.name} is a good pack."))
    for line in differences(before, book) or ["It changes nothing."]:
        typer.echo(line)


@app.command()
def log(
    fight: Annotated[str | None, typer.Argument(help="A fight's id, or 'last'. Without it, list the fights.")] = None,
    format: Annotated[Format, typer.Option(case_sensitive=False, help="How to print it.")] = Format.text,
    table: TableName = tokens.DEFAULT_TABLE,
    data: Data = _DEFAULT_DATA,
) -> None:
    """List a table's fights, or print one round by round."""
    table = table.strip()
    with _explaining_faults(data), closing(open_existing(data)) as db:
        store = Store(db)
        _require_table(store, table, data)
        fights = store.fights(table)
        if fight is None:
            print_fights(fights, format)
        elif found := find_fight(fights, fight):
            print_fight(store, table, found, format)
        else:
            _fail(f"The table '{table}' has no fight '{fight}'. `roundcaller log` lists them.")
