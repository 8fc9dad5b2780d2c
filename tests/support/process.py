"""The real service in a process of its own, on loopback, with its own data folder."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from secrets import token_hex

from typer.testing import CliRunner

from roundcaller.cli import app
from roundcaller.storage import key_file, tokens
from roundcaller.storage.database import open_database
from roundcaller.storage.store import Store
from tests.support.forked import Forked

COMMAND = [sys.executable, "-m", "roundcaller"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_free(port):
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False


def run(*args, **options):
    return subprocess.run([*COMMAND, *map(str, args)], capture_output=True, text=True, timeout=60, **options)


def at_home(home):
    """An environment in which the user's own folders are all under `home`."""
    ours = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return ours | {"HOME": str(home)}


class Service:
    def __init__(self, data, *, forked=False):
        """A `forked` one starts much sooner, where the system can fork."""
        self.data = data
        self.forked = forked and os.name == "posix"
        self.port = free_port()
        self.output = data.with_name(f"{data.name}.log")
        self.home = data.with_name(f"{data.name}-home")
        self.start()
        self.link = self.output.read_text().split()[-1]
        self.token = self.link.rpartition("#")[2]

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        if os.name == "nt" and not is_free(self.port):  # Now and then, Wine keeps a killed program's sockets open.
            self.port = free_port()
        args, env = ["serve", "--data", str(self.data), "--port", str(self.port)], at_home(self.home)
        with self.output.open("w") as output:
            if self.forked:
                self.process = Forked(args, self.output, env)
            else:
                self.process = subprocess.Popen([*COMMAND, *args], stdout=output, stderr=subprocess.STDOUT, env=env)
        deadline = time.monotonic() + 60
        # Its last line is the pairing link, or says how to get one.
        while not any(ending in self.output.read_text() for ending in ("/#", "pair --data")):
            assert self.process.poll() is None and time.monotonic() < deadline, self.output.read_text()
            time.sleep(0.005)

    def pair(self, *flags):
        done = CliRunner().invoke(app, ["pair", "--data", str(self.data), *flags], catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout.split()[-1]

    @property
    def key(self):
        """What the routes under /api/manage/ take as a bearer token."""
        return key_file.read(self.data).key

    def sign_in_link(self):
        """What `roundcaller open` gives a browser."""
        return key_file.sign_in_link(self.data)

    def new_table(self):
        """Returns its token."""
        with closing(open_database(self.data)) as db:
            return tokens.new_link(Store(db), token_hex(6)).rpartition("#")[2]

    def stop(self, ending=signal.SIGTERM):
        """Returns its exit code."""
        if os.name == "nt":  # Any signal would kill it outright.
            return self.quit()
        self.process.send_signal(ending)
        return self.process.wait(60)

    def quit(self):
        """Does as the page's button does, and returns the exit code."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as http:
            http.request("POST", "/api/manage/quit", headers={"Authorization": f"Bearer {self.key}"})
            assert http.getresponse().status == 200
        return self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait()


class SharedService:
    """One test's table on a service that other tests use too. It offers nothing that would disturb them."""

    def __init__(self, service):
        self.port, self.url, self.output = service.port, service.url, service.output
        self.new_table = service.new_table
        self.token = service.new_table()
        self.link = f"{self.url}/#{self.token}"

    def __getattr__(self, name):
        raise AttributeError(f"A shared service has no `{name}`. Mark the test with @pytest.mark.own_service.")
