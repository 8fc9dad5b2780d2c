"""A small client for scripts and bots. This is Roundcaller's public Python interface.

with Client("http://127.0.0.1:30020/#TOKEN") as client:
    client.send("open", "crypt", preset="pahvelorn")
    client.send("roster", "crypt", set=[{"id": "orc", "name": "Orc", "side": "hostile"}])
    print(client.send("start", "crypt")["referee"]["view"]["order"])
"""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import Any, Self
from urllib.parse import urlsplit

import orjson
from websockets.sync.client import connect

__all__ = ["Client", "ServiceError"]
_TIMEOUT = 10


class ServiceError(Exception):
    """An error frame. `code` is one of the protocol's, and `rule` names the variant if one said no."""

    def __init__(self, frame: Mapping[str, Any]) -> None:
        super().__init__(frame["message"])
        self.code: str = frame["code"]
        self.rule: str | None = frame.get("rule")


class Client:
    """A connection to the table that a pairing link opens. `welcome` holds the catalogue and the open encounters."""

    def __init__(self, link: str) -> None:
        url = urlsplit(link.strip())
        address = f"{'wss' if url.scheme == 'https' else 'ws'}://{url.netloc}{url.path.rstrip('/')}/ws"
        with ExitStack() as stack:
            # No bound on the queue: other connections' results must not stall the heartbeat of an idle script.
            self._socket = stack.enter_context(
                connect(address, compression=None, max_size=None, max_queue=None, proxy=None)
            )
            self.welcome = self._exchange({"type": "hello", "protocol": 1, "token": url.fragment})
            self._stack = stack.pop_all()

    def send(
        self,
        command: str,
        encounter: str,
        /,
        *,
        player: str | None = None,
        dice: Mapping[str, Sequence[int]] | None = None,
        override: bool = False,
        expect: int | None = None,
        id: str | None = None,
        **args: Any,
    ) -> dict[str, Any]:
        """Sends a command as the referee, or as `player`, and returns its result. The same `id` again is a retry."""
        user = {"id": player or "referee", "referee": player is None}
        frame = {"type": command, "id": id or secrets.token_urlsafe(12), "encounter": encounter, "user": user}
        optional = {"args": args, "dice": dice, "override": override or None, "expect": expect}
        return self._exchange(frame | {key: value for key, value in optional.items() if value is not None})

    def _exchange(self, frame: dict[str, Any]) -> dict[str, Any]:
        self._socket.send(orjson.dumps(frame), text=True)
        while True:
            reply: dict[str, Any] = orjson.loads(self._socket.recv(_TIMEOUT, decode=False))
            if reply["type"] == "error":
                raise ServiceError(reply)
            if reply["type"] == "welcome" or (reply["type"] == "result" and reply["id"] == frame.get("id")):
                return reply

    def close(self) -> None:
        self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
