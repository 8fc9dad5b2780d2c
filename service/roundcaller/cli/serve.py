"""`roundcaller serve`: listens, says how to pair, and closes cleanly."""

import asyncio
import errno
import signal
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from typer import echo

from roundcaller.cli.printing import plain
from roundcaller.files import VERSION
from roundcaller.host import tokens
from roundcaller.host.routes import listening
from roundcaller.host.service import Service
from roundcaller.host.store import Store
from roundcaller.host.user_packs import UserPacks


class CannotListen(Exception):
    """The message is one line, with the cure."""


async def run(store: Store, host: str, port: int, data: Path) -> None:
    with store.db:  # SQLite opens a read-only file without complaint, and every command would then be refused.
        store.db.execute("DELETE FROM settings WHERE false")
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
        for ending in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(ending, stop.set)
    with suppress(OSError):
        (data / "packs").mkdir(exist_ok=True)
    packs = UserPacks(data)
    async with AsyncExitStack() as stack:
        try:
            port = await stack.enter_async_context(listening(Service(store, packs), host, port))
        except (OSError, UnicodeError) as fault:
            if getattr(fault, "errno", None) == errno.EADDRINUSE:
                raise CannotListen(f"Port {port} is already in use. Stop what uses it, or give --port.") from None
            raise CannotListen(f"Cannot listen on {host}, port {port} ({fault}). Check --host and --port.") from None
        address = tokens.address(host, port)
        store.set_setting("address", address)
        echo(plain(f"Roundcaller {VERSION} is running at {address} with its data in {data}. Ctrl-C stops it."))
        for problem in packs.problems:
            echo(plain(f"Left out {problem}"), err=True)
        if store.setting("paired"):
            program = f"{sys.executable} -m roundcaller" if sys.argv[0].endswith("__main__.py") else sys.argv[0]
            echo(plain(f'For another pairing link: {program} pair --data "{data}"'))
        else:
            echo("Open this link to set up Foundry, or to try a practice fight. Keep it from your players.")
            echo(tokens.new_link(store, tokens.DEFAULT_TABLE))
        await stop.wait()
