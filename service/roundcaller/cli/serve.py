"""`roundcaller serve`: listens, says how to pair, and closes cleanly."""

import asyncio
import errno
import gc
import os
import re
import shlex
import signal
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, ExitStack, closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

from typer import echo

from roundcaller.cli.printing import plain
from roundcaller.files import VERSION
from roundcaller.host.service import Service, log
from roundcaller.host.user_packs import UserPacks
from roundcaller.storage import key_file, tokens
from roundcaller.storage.database import FILE, DataError, open_database, sole_service
from roundcaller.storage.guard import DatabaseLost, FileGuard
from roundcaller.storage.store import Store
from roundcaller.web import event_loop
from roundcaller.web.manage_routes import Control
from roundcaller.web.managing import SignIn
from roundcaller.web.routes import listening


class CannotListen(Exception):
    """The message is one line, with the cure."""


def serve(host: str, port: int | None, data: Path, announce: Callable[[Store], None]) -> None:
    """Runs until it is told to stop. Raises DataError, sqlite3.Error or CannotListen if it cannot start or go on.

    With no `port` it takes the one last served, which the pairing links name. `announce` is called once it listens.
    """
    with sole_service(data):
        control = Control(data, SignIn(host))
        port = _serve_once(host, port, control, announce)
        while control.unpacked:
            control.finish_restoring()
            _serve_once(host, port, control, lambda store: None)


def _serve_once(host: str, port: int | None, control: Control, announce: Callable[[Store], None]) -> int | None:
    """Returns the port that it served, after it has closed the database."""
    data, control.stop = control.data, asyncio.Event()
    with ExitStack() as closed_last, closing(open_database(data)) as db:
        with db:  # SQLite opens a read-only file without complaint, and every command would then be refused.
            db.execute("DELETE FROM settings WHERE false")
        file = closed_last.enter_context((data / FILE).open("rb", buffering=0))
        guard = FileGuard(db, data / FILE, file, control.stop.set)
        with suppress(KeyboardInterrupt, DatabaseLost):
            port = event_loop.run(_run(Store(db, guard), host, port, control, announce))
            guard.check()
        if guard.lost:
            raise DataError(guard.rescue())
    return port


async def _run(store: Store, host: str, port: int | None, control: Control, announce: Callable[[Store], None]) -> int:
    with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
        for ending in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(ending, control.stop.set)
    with suppress(OSError):
        (control.data / "packs").mkdir(exist_ok=True)
    packs = UserPacks(control.data)
    if port is None:
        port = urlsplit(store.setting("address") or "").port or tokens.DEFAULT_PORT
    # What is loaded by now lasts for good, and each pass of the collector over it would hold up every table.
    gc.freeze()
    async with AsyncExitStack() as stack:
        try:
            port = await stack.enter_async_context(listening(Service(store, packs), host, port, control))
        except (OSError, UnicodeError) as fault:
            if getattr(fault, "errno", None) == errno.EADDRINUSE:
                raise CannotListen(
                    f"Port {port} is already in use, perhaps by another Roundcaller."
                    " Quit the program that uses it, or give --port."
                ) from None
            raise CannotListen(f"Cannot listen on {host}, port {port} ({fault}). Check --host and --port.") from None
        address = tokens.address(host, port)
        store.claim()
        store.set_setting("address", address)
        stack.enter_context(key_file.published(control.data, key_file.KeyFile(address, control.sign_in.key)))
        echo(plain(f"Roundcaller {VERSION} is running at {address} with its data in {control.data}. Ctrl-C stops it."))
        for problem in packs.problems:
            log.warning(plain(f"Left out {problem}"))
        announce(store)
        await control.stop.wait()
    if control.is_deaf:
        raise CannotListen(f"Stopped: the system closed port {port}. No fight is lost.")
    return port


def say_how_to_pair(data: Path, store: Store) -> None:
    if store.setting("paired"):
        program = [sys.executable, "-m", "roundcaller"] if sys.argv[0].endswith("__main__.py") else sys.argv[:1]
        pair = command_line([*program, "pair", "--data", str(data.absolute())])
        echo(plain(f"For another pairing link: {pair}"))
    else:
        echo("Open this link to set up Foundry, or to try a practice fight. Keep it from your players.")
        echo(tokens.new_link(store, tokens.DEFAULT_TABLE))


def command_line(words: list[str], *, windows: bool = os.name == "nt") -> str:
    """Returns a command that can be pasted into a shell, whatever is in its paths."""
    if not windows:
        return shlex.join(words)
    line = " ".join(word if re.fullmatch(r"[\w\\/:.-]+", word) else f'"{word}"' for word in words)
    return f"{line} (in PowerShell, put & first)" if line.startswith('"') else line
