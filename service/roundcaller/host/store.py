"""Stores the append-only log, and what is kept beside it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec.json import decode, encode

from roundcaller.model.book import Book
from roundcaller.model.encounter import Characters, Encounter
from roundcaller.model.journal import Entry, Report
from roundcaller.model.request import Request
from roundcaller.model.upgrade import read_entries
from roundcaller.model.values import Facts
from roundcaller.packs import upgraded_book
from roundcaller.protocol.record import ListedFight

# These commands can change a fight's title, or whether it has ended.
_LISTED = ("open", "roster", "end", "undo")


class Store:
    """Any method may raise sqlite3.Error."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self._books: dict[str, Book] = {}

    def append(self, table: str, fight: Encounter, entry: Entry) -> None:
        """Stores an entry in one transaction, which is on disk before this returns."""
        request, now = entry.request, int(time.time())
        with self.db:
            self.db.execute(
                "INSERT INTO log (table_name, encounter, user, command_id, at, entry) VALUES (?, ?, ?, ?, ?, ?)",
                (table, request.encounter, request.user.id, request.id, now, encode(entry)),
            )
            if entry.changes.chosen:
                book = fight.chosen.book
                self.db.execute("INSERT OR IGNORE INTO books VALUES (?, ?)", (book.id, book.text))
            for character, (_, facts) in entry.characters.items():
                self.db.execute("REPLACE INTO characters VALUES (?, ?, ?)", (table, character, encode(facts)))
            if request.type in _LISTED:
                self.db.execute(
                    "INSERT INTO encounters VALUES (?, ?, ?, ?, ?)"
                    " ON CONFLICT (table_name, id) DO UPDATE SET ended = excluded.ended, title = excluded.title",
                    (table, request.encounter, now, fight.round.phase == "ended", _title(fight)),
                )

    def entries(self, table: str, encounter: str) -> Iterator[tuple[int, Entry]]:
        """Yields a fight's entries, oldest first, each with the time at which it was stored."""
        query = "SELECT at, entry FROM log WHERE table_name = ? AND encounter = ? ORDER BY row"
        # A cursor that is left half read would hold this connection in the past, where no link is ever revoked.
        rows = self.db.execute(query, (table, encounter)).fetchall()
        with _reporting_damage():
            yield from zip((at for at, _ in rows), read_entries(entry for _, entry in rows), strict=True)

    def answered(self, table: str, request: Request) -> Report | None:
        """Returns what this very command was answered with, if it was accepted before."""
        row = self.db.execute(
            "SELECT entry FROM log WHERE table_name = ? AND encounter = ? AND user = ? AND command_id = ?",
            (table, request.encounter, request.user.id, request.id),
        ).fetchone()
        if row is None:
            return None
        with _reporting_damage():
            return decode(row[0], type=Report)

    def book(self, book_id: str) -> Book:
        if book_id not in self._books:
            (text,) = self.db.execute("SELECT sections FROM books WHERE id = ?", (book_id,)).fetchone()
            with _reporting_damage():
                self._books[book_id] = upgraded_book(book_id, text)
        return self._books[book_id]

    def characters(self, table: str) -> Characters:
        rows = self.db.execute("SELECT id, facts FROM characters WHERE table_name = ?", (table,)).fetchall()
        with _reporting_damage():
            return {character: decode(facts, type=Facts) for character, facts in rows}

    def unended(self, table: str) -> list[str]:
        rows = self.db.execute("SELECT id FROM encounters WHERE table_name = ? AND NOT ended ORDER BY rowid", (table,))
        return [encounter for (encounter,) in rows]

    def fights(self, table: str) -> list[ListedFight]:
        """Returns the newest first."""
        query = "SELECT id, opened, ended, title FROM encounters WHERE table_name = ? ORDER BY rowid DESC"
        return [
            ListedFight(one, opened, bool(ended), title)
            for one, opened, ended, title in self.db.execute(query, (table,))
        ]

    def setting(self, name: str) -> str | None:
        row = self.db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def set_setting(self, name: str, value: str) -> None:
        if self.setting(name) != value:
            with self.db:
                self.db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))


@contextmanager
def _reporting_damage() -> Iterator[None]:
    """SQLite's own check does not look inside a row."""
    try:
        yield
    except msgspec.DecodeError:
        raise sqlite3.DatabaseError("a stored row is damaged") from None


def _title(fight: Encounter) -> str:
    """Names a fight after the party's foes."""
    everyone = fight.roster.values()
    names = list(dict.fromkeys(who.name for who in [who for who in everyone if who.side != "party"] or everyone))
    return ", ".join(names[:3]) + ", …" * (len(names) > 3)
