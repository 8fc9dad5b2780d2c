"""One group's fights. Every change takes one path: look up the id, decide, commit, and only then reply."""

import secrets
import sqlite3
from collections.abc import Callable

from roundcaller.engine import decide
from roundcaller.host.store import Store
from roundcaller.model.context import Library
from roundcaller.model.encounter import Characters, Encounter
from roundcaller.model.errors import Invalid, Refusal
from roundcaller.model.journal import replay
from roundcaller.model.request import Request
from roundcaller.protocol.frames import Result
from roundcaller.registry import COMMANDS
from roundcaller.rules import RULES
from roundcaller.view.result import result

# A table keeps this many fights in memory. The others are read from the log when they are next used.
KEPT_IN_MEMORY = 16


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def unavailable(fault: sqlite3.Error) -> Refusal:
    return Refusal("unavailable", f"Nothing was changed: the service could not use its disk ({fault}).")


class Table:
    def __init__(self, name: str, store: Store, source: Callable[[int], int] = fair_die) -> None:
        self.name = name
        self.store = store
        self.source = source
        self._fights: dict[str, Encounter] = {}
        self._characters: Characters | None = None

    def handle(self, request: Request, library: Library) -> tuple[Result, bool]:
        """Returns the result of a valid request, and whether it is news to the table's other connections."""
        try:
            return self._handle(request, library)
        except sqlite3.Error as fault:
            # A commit that reports failure may still have landed, so the log is asked again next time.
            self._fights.pop(request.encounter, None)
            self._characters = None
            raise unavailable(fault) from None

    def _handle(self, request: Request, library: Library) -> tuple[Result, bool]:
        if self._characters is None:
            self._characters = self.store.characters(self.name)
        before = self.fight(request.encounter)
        if before and not COMMANDS[request.type].query and (earlier := self.store.answered(self.name, request)):
            if (first := earlier.request.type) != request.type:
                raise Invalid("id", f"Already used for '{first}'. Give each command an id of its own.")
            before.characters = self._characters
            return result(before, request, earlier, None), False
        fight, entry, answer = decide(before, request, library, self._characters, self.source)
        if entry:
            self.store.append(self.name, fight, entry)
            self._characters = fight.characters
            self._keep(request.encounter, fight)
        return result(fight, request, entry, answer), entry is not None

    def fight(self, encounter: str) -> Encounter | None:
        fight = self._fights.get(encounter)
        if fight is None:
            for _, entry in self.store.entries(self.name, encounter):
                fight = replay(fight, entry, self.store.book, RULES)
            if fight:
                self._keep(encounter, fight)
        return fight

    def _keep(self, encounter: str, fight: Encounter) -> None:
        self._fights.pop(encounter, None)
        if fight.round.phase != "ended":
            self._fights[encounter] = fight
        if len(self._fights) > KEPT_IN_MEMORY:
            del self._fights[next(iter(self._fights))]
