"""One group's fights. Every change takes one path: look up the id, decide, commit, and only then reply."""

import secrets
import sqlite3
from collections.abc import Callable

from roundcaller import view
from roundcaller.commands import COMMANDS
from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal
from roundcaller.core.facts import Facts, Json
from roundcaller.core.journal import Entry, replay
from roundcaller.core.move import Library, User
from roundcaller.engine import decide
from roundcaller.host.store import Store

KEPT_IN_MEMORY = 16  # fights a table; the others are read from the log when they are next used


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
        self._characters: dict[str, Facts] | None = None

    def handle(self, frame: Json, library: Library) -> tuple[Json, bool]:
        """The result of a valid frame, and whether it is news to the table's other connections."""
        try:
            fight, entry, answer, is_news = self._decide(frame, library)
        except sqlite3.Error as fault:
            # A commit that reports failure may still have landed, so the log is asked again next time.
            self._fights.pop(frame["encounter"], None)
            self._characters = None
            raise unavailable(fault) from None
        user = User(**frame["user"])
        header = {"type": "result", "id": frame["id"], "encounter": frame["encounter"], "command": frame["type"]}
        return header | {"user": user.id} | view.result(fight, entry, user, answer), is_news

    def _decide(self, frame: Json, library: Library) -> tuple[Encounter, Entry | None, Json, bool]:
        if self._characters is None:
            self._characters = self.store.characters(self.name)
        before = self.fight(frame["encounter"])
        if before and not COMMANDS[frame["type"]].query and (earlier := self.store.answered(self.name, frame)):
            if (first := earlier["request"]["type"]) != frame["type"]:
                raise Refusal("invalid", f"id: already used for '{first}'. Give each command an id of its own.")
            before.characters = self._characters
            return before, earlier, {}, False
        fight, entry, answer = decide(before, frame, library, self._characters, self.source)
        if entry:
            self.store.append(self.name, fight, entry)
            self._characters = fight.characters
            self._keep(frame["encounter"], fight)
        return fight, entry, answer, entry is not None

    def fight(self, encounter: str) -> Encounter | None:
        fight = self._fights.get(encounter)
        if fight is None:
            for _, entry in self.store.entries(self.name, encounter):
                fight = replay(fight, entry, self.store.book)
            if fight:
                self._keep(encounter, fight)
        return fight

    def _keep(self, encounter: str, fight: Encounter) -> None:
        self._fights.pop(encounter, None)
        if fight.round.phase != "ended":
            self._fights[encounter] = fight
        if len(self._fights) > KEPT_IN_MEMORY:
            del self._fights[next(iter(self._fights))]
