"""The armor that a character wears. No system has our three categories, so it goes by name and then by base AC."""

from typing import NamedTuple

from roundcaller.model.base import Json
from roundcaller.model.values import slug
from roundcaller.sheets.fields import meets, mentions, quoted, text
from roundcaller.sheets.findings import Findings
from roundcaller.sheets.sources import Found, Sheet

UNARMORED = 9
_WORST_DEXTERITY = 3
# In order: "Plate and chain" is plate, and "Leather scale" is scale.
_NAMES = {
    "heavy": ("plate", "platemail", "fullplate", "banded", "splint", "splinted", "lamellar"),
    "medium": ("chain", "chainmail", "ring", "ringmail", "scale", "scalemail", "mail", "hauberk", "breastplate"),
    "light": ("leather", "leathers", "padded", "studded", "hide", "furs", "gambeson", "quilted"),
    "none": ("unarmored", "unarmoured", "none", "no-armor", "no-armour", "clothes", "clothing", "robe", "robes"),
}
_PLAIN_NAMES = ("leather", "chain", "chainmail", "plate", "platemail")
_SHIELDS = ("shield", "buckler")
_TRIMMINGS = ("helm", "helmet", "coif", "cap", "gauntlets", "gloves", "boots", "bracers", "cloak", "amulet", "ring-of")


class Suit(NamedTuple):
    name: str
    ac: int | None  # descending, before dexterity and shield


NO_SUIT = Suit("Unarmored", UNARMORED)


def note_named_armor(findings: Findings, found: Found) -> None:
    """Armor that a field names, where a system has no armor items."""
    findings.note("armor", found.value, found.guess)
    if "armor" not in findings.facts and (category := _by_name(found.value)):
        findings.note("armor", category, f"from the name {quoted(found.value)}")


def read_armor(sheet: Sheet, findings: Findings) -> None:
    """Notes `armor`, and `ac` where the system works it out and so does not store it."""
    section = sheet.map["armor"]
    worn = [item for item in sheet.items(section["item"]) if meets(item, section.get("worn", {}))]
    shields = [item for item in worn if _is_shield(item, section)]
    others = (item for item in worn if not _is_shield(item, section))
    pieces = (Suit(text(item.get("name")), sheet.number(section["ac"], item)) for item in others)
    suits = [piece for piece in pieces if _is_suit(piece)]
    shield = (sheet.number(section.get("shield_bonus", []), shields[0]) or 0) if shields else 0
    bonus = shield + (sheet.number(section.get("ac_bonus", [])) or 0)

    if "worn" not in section:
        if "armor" not in findings.facts and not sheet.is_monster:
            _guess_worn(findings, suits, bonus)
    elif suits or not sheet.is_monster:
        _note_worn(findings, suits[0] if suits else NO_SUIT, bonus)


def _note_worn(findings: Findings, suit: Suit, bonus: int) -> None:
    if "armor" not in findings.facts:
        findings.note("armor", *_category(suit))
    if "ac" not in findings.facts and "ac" not in findings.unread and suit.ac is not None:
        bare = suit is NO_SUIT and not bonus
        findings.note("ac", suit.ac - bonus, None if bare else "worked out from armor, shield and dexterity")


def _guess_worn(findings: Findings, suits: list[Suit], bonus: int) -> None:
    """With no flag for what is worn, the AC typed on the sheet is the only witness."""
    base = int(findings.facts["ac"]) + bonus if "ac" in findings.facts else None

    def gap(suit: Suit) -> int:
        return 0 if base is None or suit.ac is None else base - suit.ac

    if likely := [suit for suit in suits if gap(suit) <= _WORST_DEXTERITY]:
        suit = min(likely, key=lambda suit: abs(gap(suit)))
        findings.note("armor", _category(suit)[0], f"{quoted(suit.name)} is carried, so taken as worn")
    elif base is None:
        return
    elif base >= UNARMORED and not suits:
        findings.note("armor", "none")
    else:
        # AC 8 and AC 6 are most often a shield that nobody listed, alone or with leather.
        category = "none" if base >= 8 else "light" if base >= 6 else _by_ac(base)
        reason = f"the AC is too poor for {quoted(suits[0].name)}" if suits else "from the AC, with no armor listed"
        findings.note("armor", category, reason)


def _category(suit: Suit) -> tuple[str, str | None]:
    """And why it is a guess: only leather, chain or plate at its usual AC is none."""
    by_ac = _by_ac(UNARMORED if suit.ac is None else suit.ac)
    by_name = _by_name(suit.name)
    if by_name is None:
        return by_ac, f"from the base AC of {quoted(suit.name)}"
    plain = by_name == by_ac and (by_name == "none" or mentions(suit.name, *_PLAIN_NAMES))
    return by_name, None if plain else f"from the name {quoted(suit.name)}"


def _by_name(name: str) -> str | None:
    return next((category for category, words in _NAMES.items() if mentions(name, *words)), None)


def _by_ac(ac: int) -> str:
    return "none" if ac >= UNARMORED else "light" if ac >= 7 else "medium" if ac >= 4 else "heavy"


def _is_shield(item: Json, section: Json) -> bool:
    return meets(item, section.get("shield")) or mentions(_without_extras(item.get("name")), *_SHIELDS)


def _is_suit(piece: Suit) -> bool:
    ac = UNARMORED if piece.ac is None else piece.ac
    # An AC worse than bare skin is a bonus: a shield or a charm by another name.
    if ac > UNARMORED or mentions(_without_extras(piece.name), *_TRIMMINGS):
        return False
    return ac < UNARMORED or _by_name(piece.name) is not None


def _without_extras(name: object) -> str:
    """`Chain and shield` is chain."""
    words = slug(text(name).replace("&", " and ").replace(",", " and "))
    return words.partition("-and-")[0].partition("-with-")[0]
