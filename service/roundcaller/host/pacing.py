"""Lets long work share the one thread with every other table."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

Item = TypeVar("Item")
_SLICE_SECONDS = 0.001


async def paced(items: Iterable[Item]) -> AsyncIterator[Item]:
    """Yields the items, and lets other work in whenever making and using them has taken a millisecond."""
    until = time.perf_counter() + _SLICE_SECONDS
    for item in items:
        yield item
        if time.perf_counter() > until:
            await asyncio.sleep(0)
            until = time.perf_counter() + _SLICE_SECONDS
