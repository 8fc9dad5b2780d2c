"""The append-only log, and what is kept beside it."""

import sqlite3
import time
from collections.abc import Iterator
from typing import Any

import orjson

from roundcaller.core.book import Book
from roundcaller.core.encounter import Encounter
from roundcaller.core.facts import Facts, Json
from roundcaller.core.journal import Entry

# The commands that can change a fight's title, or whether it has ended.
_LISTED = ("open", "roster", "end", "undo")


class Store:
    """Any method may raise sqlite3.Error."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self._books: dict[str, Book] = {}

    def append(self, table: str, fight: Encounter, entry: Entry) -> None:
        """One transaction, on disk before this returns."""
        request, now = entry["request"], int(time.time())
        with self.db:
            self.db.execute(
                "INSERT INTO log (table_name, encounter, user, command_id, at, entry) VALUES (?, ?, ?, ?, ?, ?)",
                (table, request["encounter"], request["user"]["id"], request["id"], now, orjson.dumps(entry)),
            )
            if "chosen" in entry["changes"]:
                book = fight.chosen.book
                self.db.execute("INSERT OR IGNORE INTO books VALUES (?, ?)", (book.id, book.text))
            for character, (_, facts) in entry["characters"].items():
                self.db.execute("REPLACE INTO characters VALUES (?, ?, ?)", (table, character, orjson.dumps(facts)))
            if request["type"] in _LISTED:
                self.db.execute(
                    "INSERT INTO encounters VALUES (?, ?, ?, ?, ?)"
                    " ON CONFLICT (table_name, id) DO UPDATE SET ended = excluded.ended, title = excluded.title",
                    (table, request["encounter"], now, fight.round.phase == "ended", _title(fight)),
                )

    def entries(self, table: str, encounter: str) -> Iterator[tuple[int, Entry]]:
        """Each with the time at which it was stored, oldest first."""
        query = "SELECT at, entry FROM log WHERE table_name = ? AND encounter = ? ORDER BY row"
        # A cursor left half read would hold this connection in the past, where no link is ever revoked.
        rows = self.db.execute(query, (table, encounter)).fetchall()
        return ((at, _read(entry)) for at, entry in rows)

    def answered(self, table: str, frame: Json) -> Entry | None:
        """The entry of this very command, if it was accepted before."""
        row = self.db.execute(
            "SELECT entry FROM log WHERE table_name = ? AND encounter = ? AND user = ? AND command_id = ?",
            (table, frame["encounter"], frame["user"]["id"], frame["id"]),
        ).fetchone()
        return _read(row[0]) if row else None

    def book(self, book_id: str) -> Book:
        if book_id not in self._books:
            (sections,) = self.db.execute("SELECT sections FROM books WHERE id = ?", (book_id,)).fetchone()
            self._books[book_id] = Book(_read(sections))
        return self._books[book_id]

    def characters(self, table: str) -> dict[str, Facts]:
        rows = self.db.execute("SELECT id, facts FROM characters WHERE table_name = ?", (table,)).fetchall()
        return {character: _read(facts) for character, facts in rows}

    def unended(self, table: str) -> list[str]:
        rows = self.db.execute("SELECT id FROM encounters WHERE table_name = ? AND NOT ended ORDER BY rowid", (table,))
        return [encounter for (encounter,) in rows]

    def fights(self, table: str) -> list[Json]:
        """Newest first."""
        query = "SELECT id, opened, ended, title FROM encounters WHERE table_name = ? ORDER BY rowid DESC"
        return [
            {"id": encounter, "opened": opened, "ended": bool(ended), "title": title}
            for encounter, opened, ended, title in self.db.execute(query, (table,))
        ]

    def setting(self, name: str) -> str | None:
        row = self.db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def set_setting(self, name: str, value: str) -> None:
        if self.setting(name) != value:
            with self.db:
                self.db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))


def _read(blob: bytes) -> Any:
    """SQLite's own check does not look inside a row."""
    try:
        return orjson.loads(blob)
    except orjson.JSONDecodeError:
        raise sqlite3.DatabaseError("a stored row is damaged") from None


def _title(fight: Encounter) -> str:
    """A fight is remembered by its foes."""
    everyone = fight.roster.values()
    names = list(dict.fromkeys(who.name for who in [who for who in everyone if who.side != "party"] or everyone))
    return ", ".join(names[:3]) + ", …" * (len(names) > 3)
