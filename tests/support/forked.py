"""Runs the command line in a fork of a process that has loaded it already, since loading is most of a start."""

import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import roundcaller.cli.serve
from roundcaller.host.user_packs import UserPacks

# This reads the shipped packs and maps, once for all the forks.
UserPacks(None)


def _run(args, output, env):
    with output.open("a") as file:
        os.dup2(file.fileno(), sys.stdout.fileno())
        os.dup2(file.fileno(), sys.stderr.fileno())
    os.environ.clear()
    os.environ.update(env)
    sys.argv = [str(Path(roundcaller.__file__).with_name("__main__.py")), *args]
    roundcaller.cli.app(prog_name="roundcaller")


class Forked:
    """It has as much of `subprocess.Popen` as the tests use."""

    def __init__(self, args, output, env):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload([__name__])
        self._process = forks.Process(target=_run, args=(args, output, env), daemon=True)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("roundcaller", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        if self.poll() is None:
            self._process.kill()
