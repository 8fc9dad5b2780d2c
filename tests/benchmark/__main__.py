"""Times the real service over a websocket on loopback, against a floor that is measured in the same run."""

import argparse
import asyncio
import os
import platform
import sqlite3
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

import aiohttp

from tests.benchmark import browser
from tests.benchmark.cases import CASES, Sizes
from tests.benchmark.rig import Rig

TRIAL = Sizes(warm_up=10, rounds=2, history=20, tables=2, stored=2, stored_commands=40, longest=40, tokens=3, repeats=1)


async def measure(case, preset, sizes, parent):
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="roundcaller-", dir=parent))
        session = await stack.enter_async_context(aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)))
        return await case(Rig(stack, session, Path(folder), forked=sizes is TRIAL), preset, sizes)


def row(figure):
    limit = f"{'>=' if figure.more_is_better else '<='} {figure.limit}{figure.unit}"
    verdict = "met" if figure.reached else "MISSED"
    return f"| {figure.case} | {figure.measured} | {figure.value:.2f}{figure.unit} | {limit} | {verdict} |"


def main():
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("--only", choices=CASES, action="append", help="one group of cases; may be repeated")
    parser.add_argument("--preset", choices=("pahvelorn", "talislanta"), default="pahvelorn")
    # /tmp is often held in memory, where a commit costs nothing.
    parser.add_argument("--dir", type=Path, default=Path.home(), help="a folder on the disk to use (default: home)")
    parser.add_argument("--trial", action="store_true", help="tiny sizes, only to see that it runs")
    parser.add_argument("--browser", action="store_true", help="time the module in Chromium instead")
    args = parser.parse_args()
    if not args.dir.is_dir():
        parser.error(f"{args.dir} is not a folder")
    versions = f"Python {platform.python_version()}, aiohttp {aiohttp.__version__}, SQLite {sqlite3.sqlite_version}"
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, {versions}; preset {args.preset}.\n")
    print("| Case | Medians | Result | Limit | |\n| --- | --- | --- | --- | --- |")
    for figure in browser.measure(args.dir, 1 if args.trial else 9) if args.browser else ():
        print(row(figure), flush=True)
    for name in () if args.browser else args.only or CASES:
        for figure in asyncio.run(measure(CASES[name], args.preset, TRIAL if args.trial else Sizes(), args.dir)):
            print(row(figure), flush=True)


if __name__ == "__main__":
    main()
