"""`roundcaller demo`: a few rounds over a real websocket. `play` is also the example of `roundcaller.client`."""

import asyncio
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from typing import Any

import orjson

from roundcaller.cli.printing import console, line_text, order_rows, print_table
from roundcaller.client import Client, ServiceError
from roundcaller.core.facts import Json
from roundcaller.host import tokens
from roundcaller.host.database import open_in_memory
from roundcaller.host.routes import PAGE, listening
from roundcaller.host.service import Service
from roundcaller.host.shelf import Shelf
from roundcaller.host.store import Store

ROUNDS = 3


def play(link: str, preset: str) -> None:
    with Client(link) as client:

        def send(command: str, **args: Any) -> Json:
            """Prints what happened, or why not, and returns the referee's view."""
            try:
                result = client.send(command, preset, **args)["referee"]
            except ServiceError as refusal:
                console().print(f"Refused: {refusal}")
                return send("sync")
            _print(result)
            return dict(result["view"])

        console().rule(client.welcome["catalogue"]["presets"][preset]["label"])
        rules = send("open", preset=preset, variants={"roll-when": "referee"})["variants"]
        send("roster", set=orjson.loads((PAGE / "party.json").read_bytes()))
        view = send("start")
        while view["round"] <= ROUNDS:
            send("declare", combatants=["mage"], action="cast", spell="Sleep", mode="influence", player="mage")
            staged = rules["intercept"] and view["round"] == 1  # Entered dice make sure of one intercept that works.
            view = send("roll", dice={"raider-1": [1], "fighter": [4]} if staged else None)
            while view["phase"] == "act":
                for command, args in _deeds(view):
                    if pending := send(command, **args)["pending"]:
                        dice = {"intercept": [18], "attack": [9]} if staged else None
                        send("intercept", combatant=pending["interceptors"][0], dice=dice)
                view = send("next")


def _deeds(view: Json) -> Iterator[tuple[str, Json]]:
    for who in view["active"]:
        if who == "mage":
            yield "cast", {"combatant": who, "level": 2}
        elif who == "raider-1":
            yield "attack", {"combatant": who, "target": "mage"}
        elif who == "fighter":
            called = {"location": "head"} if view["variants"]["called-shots"] else {}
            yield "attack", {"combatant": who, "target": "raider-1", **called}


def _print(result: Json) -> None:
    view = result["view"]
    for line in result["lines"]:
        if line.get("announces_order"):
            console().print(f"\n{line['text']}", style="bold")
            order = [{**row, "name": view["combatants"][row["id"]]["name"]} for row in view["order"]]
            print_table(["Count", "Who", "Why"], order_rows(order))
        elif not line.get("quiet"):
            console().print(line_text(line))


@contextmanager
def throwaway_service() -> Iterator[str]:
    """A service on a free loopback port that stores nothing. Yields its pairing link."""
    link: Future[str] = Future()
    finished: Future[None] = Future()

    async def serve() -> None:
        with closing(open_in_memory()) as db:
            store = Store(db)
            async with listening(Service(store, Shelf(None)), "127.0.0.1", 0) as port:
                store.set_setting("address", tokens.address("127.0.0.1", port))
                link.set_result(tokens.new_link(store, "demo"))
                await asyncio.wrap_future(finished)

    thread = threading.Thread(target=lambda: asyncio.run(serve()))
    thread.start()
    try:
        yield link.result(timeout=10)
    finally:
        finished.set_result(None)
        thread.join()
