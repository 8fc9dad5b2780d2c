"""The processes that are measured, and the one client that talks to them all."""

import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import orjson

from roundcaller.storage import tokens
from roundcaller.storage.database import open_database
from roundcaller.storage.store import Store
from tests.service.wire import PATIENCE, hello
from tests.support.process import Service


class Line:
    """A websocket whose every answer must begin with `good`."""

    def __init__(self, socket, good):
        self.socket, self.good = socket, good

    async def ask(self, frame):
        """Seconds from sending it to having the whole answer."""
        text = orjson.dumps(frame).decode()
        began = time.perf_counter()
        await self.socket.send_str(text)
        while (answer := await self.socket.receive_str()) == '{"type":"loading"}':
            pass
        took = time.perf_counter() - began
        assert answer.startswith(self.good), answer[:500]
        return took

    async def play(self, frames):
        return [(frame["type"], await self.ask(frame)) for frame in frames]


class Rig:
    """All that it starts is on loopback, and ends with `stack`."""

    def __init__(self, stack, session, folder, *, forked):
        self.stack, self.session, self.folder, self.forked = stack, session, folder, forked
        argv = [sys.executable, Path(__file__).with_name("floor.py"), folder / "floor.db"]
        floor = stack.enter_context(subprocess.Popen(argv, stdout=subprocess.PIPE))
        stack.callback(floor.kill)
        self.floor_port = int(floor.stdout.readline())

    def service(self, name):
        service = Service(self.folder / name, forked=self.forked)
        self.stack.callback(service.kill)
        return service

    async def floor(self):
        return Line(await self._connect(self.floor_port), "{")

    async def enter(self, service, token=None):
        socket = await self._connect(service.port)
        await Line(socket, '{"type":"welcome"').ask(hello(token or service.token))
        return Line(socket, '{"type":"result"')

    async def _connect(self, port):
        socket = await self.session.ws_connect(f"ws://127.0.0.1:{port}/ws", max_msg_size=0)
        self.stack.push_async_callback(socket.close)
        return socket


def new_tables(service, count):
    """Their tokens."""
    with closing(open_database(service.data)) as db:
        return [tokens.new_link(Store(db), f"table-{number}").rpartition("#")[2] for number in range(count)]


def megabytes(service, *, peak=False):
    """Resident memory. Only Linux tells its peak."""
    status = Path(f"/proc/{service.process.pid}/status")
    if status.exists():
        kibibytes = status.read_text().partition("VmHWM:" if peak else "VmRSS:")[2].split()[0]
    else:
        kibibytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(service.process.pid)], timeout=PATIENCE)
    return int(kibibytes) * 1024 / 1e6
