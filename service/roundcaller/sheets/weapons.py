"""Weapons, each with the facts of an attack made with it."""

from roundcaller.model.base import Json
from roundcaller.model.book import Book
from roundcaller.model.combatant import Weapon
from roundcaller.model.values import Facts
from roundcaller.sheets.fields import meets, mentions, quoted, text
from roundcaller.sheets.findings import Findings
from roundcaller.sheets.sources import Found, Sheet

MOST_WEAPONS = 50
# In order, and before any flag: a bow is tagged two-handed, and so is a staff.
_NAMES = {
    "missile": ("bow", "longbow", "shortbow", "crossbow", "arbalest", "sling", "blowgun"),
    "thrown": ("thrown", "throwing", "dart", "darts", "bola", "bolas"),
    "staff": ("staff", "quarterstaff"),
    "unarmed": ("unarmed", "fist", "fists", "punch", "kick", "bite", "claw", "claws"),
    "two-handed": ("two-handed", "twohanded", "2h", "greatsword", "greataxe", "polearm", "pole-arm", "halberd", "pike"),
}
_HURLED = ("javelin", "spear", "dagger", "knife", "axe", "handaxe", "hammer", "rock", "oil", "water", "net")


def note_named_weapon(findings: Findings, found: Found) -> None:
    """A weapon that a field names, where a system has no weapon items."""
    findings.note("weapon", found.value, found.guess)
    if "weapon" not in findings.facts and (kind := _by_name(found.value)):
        findings.note("weapon", kind, f"from the name {quoted(found.value)}")


def read_weapons(sheet: Sheet, findings: Findings) -> list[Weapon]:
    """The one in hand comes first, and its facts become the wielder's own."""
    section = sheet.map["weapons"]
    items = [item for item in sheet.items(section["item"]) if text(item.get("_id"))]
    items.sort(key=lambda item: not meets(item, section.get("equipped")))
    attacks = [_attack(sheet, item, findings) for item in items[:MOST_WEAPONS]]
    # What a weapon leaves blank, it must not borrow from the one in hand.
    usual = _usual(section, findings.book)
    weapons = [
        Weapon(
            id=text(item["_id"]),
            name=text(item.get("name")) or "Weapon",
            facts={name: value for name, value in (usual | attack.facts).items() if name not in findings.facts},
        )
        for item, attack in zip(items, attacks, strict=False)
    ]
    findings.adopt(attacks[0] if attacks else _empty_handed(sheet, findings))
    return weapons


def _attack(sheet: Sheet, weapon: Json, wielder: Findings) -> Findings:
    section = sheet.map["weapons"]
    attack = Findings(wielder.book)
    kind, guess = _kind(weapon, section)
    attack.note("weapon", kind, guess)
    own = section.get("facts", {})
    bonuses = section.get("at_range" if kind in ("missile", "thrown") else "in_melee", {})
    for name in own | bonuses:
        if found := next(sheet.find(own.get(name, []), weapon), None):
            attack.note(name, *found)
        bonus, base = sheet.number(bonuses.get(name, []), weapon=weapon), attack.facts.get(name, 0)
        if bonus is not None and isinstance(base, int):
            left_out = f"left out: {attack.unread[name]}" if name in attack.unread else None
            attack.note(name, base + bonus, attack.guessed.get(name, left_out))
    return attack


def _usual(section: Json, book: Book) -> Facts:
    names = [name for part in ("facts", "in_melee", "at_range") for name in section.get(part, {})]
    specs = {name: book.facts[name] for name in names if name in book.facts}
    zeros: Facts = {name: 0 for name, spec in specs.items() if spec.type == "integer" and (spec.min or 0) <= 0}
    return zeros | {name: book.fact_defaults[name] for name in names if name in book.fact_defaults}


def read_bare_hands(sheet: Sheet, wielder: Findings) -> Facts:
    """Returns the facts of an attack by someone who has put their weapons down."""
    return _usual(sheet.map["weapons"], wielder.book) | _empty_handed(sheet, wielder).facts


def _empty_handed(sheet: Sheet, wielder: Findings) -> Findings:
    """With no weapon listed, the sheet's melee bonuses still count."""
    attack = Findings(wielder.book)
    for name, sources in sheet.map["weapons"].get("in_melee", {}).items():
        if (bonus := sheet.number(sources)) is not None:
            attack.note(name, bonus)
    return attack


def _kind(weapon: Json, section: Json) -> tuple[str, str | None]:
    """And why it is a guess, where the sheet's flags say otherwise."""
    name = text(weapon.get("name"))
    # A dagger that can also be thrown is more often held.
    if meets(weapon, section.get("missile")) and not meets(weapon, section.get("melee")):
        return "thrown" if _by_name(name) == "thrown" or mentions(name, *_HURLED) else "missile", None
    flagged = "two-handed" if meets(weapon, section.get("two_handed")) else "one-handed"
    named = _by_name(name) or flagged
    return named, None if named in (flagged, "staff") else f"from the name {quoted(name)}"


def _by_name(name: str) -> str | None:
    return next((kind for kind, words in _NAMES.items() if mentions(name, *words)), None)
