"""One sheet, read from top to bottom."""

from roundcaller.model.base import Json
from roundcaller.model.book import Book
from roundcaller.model.combatant import SheetData
from roundcaller.sheets.armor import note_named_armor, read_armor
from roundcaller.sheets.classes import note_class, note_level
from roundcaller.sheets.fields import dig, meets, text
from roundcaller.sheets.findings import Findings
from roundcaller.sheets.sources import Sheet
from roundcaller.sheets.spells import read_spells
from roundcaller.sheets.weapons import note_named_weapon, read_bare_hands, read_weapons

_IN_FREE_TEXT = {"class": note_class, "armor": note_named_armor, "weapon": note_named_weapon}


def read_sheet(sheet: Json, system_map: Json, book: Book) -> SheetData:
    """What an actor, live or exported, says. Never raises: what makes no sense is left out, or listed as unread."""
    seen = Sheet(sheet, system_map)
    findings = _read_fields(seen, book)
    if "armor" in system_map and isinstance(dig(sheet, "items"), list):  # no list of items is not "no armor"
        read_armor(seen, findings)
    weapons = read_weapons(seen, findings) if "weapons" in system_map else []
    spells, spent = read_spells(seen, findings) if "spells" in system_map else ([], [])
    retained = meets(sheet, system_map.get("retainer"))
    follower = retained or seen.is_monster if system_map.keys() & {"monsters", "retainer"} else None
    employer = text(dig(sheet, system_map["employer"])) if retained and "employer" in system_map else ""
    return SheetData(
        findings.facts,
        findings.guessed,
        findings.unread,
        spells,
        weapons,
        follower=follower,
        employer=employer or None,
        spent_spells=spent,
        bare_hands=read_bare_hands(seen, findings) if weapons else {},
    )


def _read_fields(sheet: Sheet, book: Book) -> Findings:
    """Each fact from the first of its sources that makes sense."""
    findings = Findings(book)
    fields = {name: sources for name, sources in sheet.map.get("facts", {}).items() if name in book.facts}
    for name, sources in fields.items():
        for found in sheet.find(sources):
            if name in _IN_FREE_TEXT:
                _IN_FREE_TEXT[name](findings, found)
            else:
                findings.note(name, *found)
            if name in findings.facts:
                break
    if written := next(sheet.find(fields.get("class", [])), None):
        note_level(findings, written.value)
    return findings
