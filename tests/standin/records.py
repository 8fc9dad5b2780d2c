"""What the server remembers for tests to inspect."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Write:
    """One database operation, however many documents it touches."""

    user: str
    tab: int
    type: str
    action: str
    data: list[Any]  # New documents, diffs or ids, for create, update or delete.
    parent: str | None
    options: dict[str, Any]


@dataclass(frozen=True)
class SocketMessage:
    user: str
    tab: int
    event: str
    payload: Any
    received_by: tuple[str, ...]  # A user id for each tab that got it.
