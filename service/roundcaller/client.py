"""A small client for scripts and bots. This is Roundcaller's public Python interface.

with Client("http://127.0.0.1:30020/#TOKEN") as client:
    client.send("open", "crypt", preset="pahvelorn")
    client.send("roster", "crypt", set=[{"id": "orc", "name": "Orc", "side": "hostile"}])
    print(client.send("start", "crypt")["referee"]["view"]["order"])
"""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, Self
from urllib.parse import urlsplit

import msgspec
from websockets.exceptions import WebSocketException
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
    """A connection to the table that a pairing link opens. `welcome` holds the catalogue and the open encounters.

    Besides ServiceError, it raises OSError: ConnectionError if the service is not there, TimeoutError if it is silent.
    """

    def __init__(self, link: str) -> None:
        url = urlsplit(link.strip())
        if url.scheme not in ("http", "https") or not (url.hostname and url.fragment):
            raise ValueError("That is not a pairing link. `roundcaller pair` prints one.")
        address = f"{'wss' if url.scheme == 'https' else 'ws'}://{url.netloc}{url.path.rstrip('/')}/ws"
        with _plain_errors(), ExitStack() as stack:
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
        with _plain_errors():
            self._socket.send(msgspec.json.encode(frame), text=True)
            while not _answers(reply := msgspec.json.decode(self._socket.recv(_TIMEOUT, decode=False)), frame):
                pass
        if reply["type"] == "error":
            raise ServiceError(reply)
        return dict(reply)

    def close(self) -> None:
        self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _answers(reply: dict[str, Any], frame: dict[str, Any]) -> bool:
    """Other connections' results arrive too, and so may the late answer to a command that timed out."""
    if reply["type"] == "result":
        return all(reply[key] == frame[key] for key in ("id", "encounter")) and reply["user"] == frame["user"]["id"]
    return reply["type"] == "welcome" or (reply["type"] == "error" and reply["id"] in (None, frame.get("id")))


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Which websocket library is used is not part of the interface."""
    try:
        yield
    except WebSocketException as fault:
        raise ConnectionError(f"No connection to Roundcaller: {fault}") from fault
