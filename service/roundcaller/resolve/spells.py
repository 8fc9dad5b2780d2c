"""Finds a named spell on a caster's sheet, and spends it there."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from roundcaller.model import Combatant, CommandContext, Encounter, Reason, replace
from roundcaller.model.book import Book
from roundcaller.model.combatant import Spell
from roundcaller.model.values import WordSet, slug
from roundcaller.model.words import meanings_in

# Compendia put a code such as MU3.03 or C1.1r before a name, and its reversed form in brackets after it.
_DECORATION = re.compile(r"^\s*[a-z]{0,3}\d(?:[\d.]*|\d*\.\d+[a-z])\s+|\(.*", re.IGNORECASE)
_FEET = re.compile(r"(?<=\d)[- ]?(?:foot|feet|ft)\b", re.IGNORECASE)
_REVERSED = re.compile(r"[\s,:(\[-]*\b(?:reversed?|rev)\b[\s.:)\]]*$|^\s*reversed\b", re.IGNORECASE)
_CHANGES = {"spell-cast": "{who} spends {spell}", "spell-lost": "{who} loses {spell}"}
_NOT_READY = "{who}'s sheet is not changed, since it has no such spell ready. Cross it off by hand."
_NOT_NAMED = "{who}'s sheet is not changed, since no spell was named. Cross it off by hand."


def has_game_system(fight: Encounter) -> bool:
    """A map stands for a game system that has none shipped, even if it is empty."""
    return bool(fight.system.system) or fight.system.map is not None


def game_of(fight: Encounter) -> str:
    """Returns the game system whose figures hold. With none, they are B/X's."""
    return fight.system.system or ("other" if has_game_system(fight) else "ose")


def reversed_name(name: str) -> str:
    return f"{name} (reversed)"


@lru_cache(maxsize=4096)
def spell_key(name: str) -> str:
    """Returns a spelling for comparison, in which `fireball` and `MU3.03 Fire Ball` are the same."""
    straight, reversals = _REVERSED.subn("", name[:200])
    letters = unicodedata.normalize("NFKD", _FEET.sub("", _DECORATION.sub("", straight) or straight))
    key = slug("".join(letter for letter in letters if not unicodedata.combining(letter))).replace("-", "")
    return key + "reversed" * bool(reversals)


def find_spell(spells: Iterable[Spell], item: str | None, name: str | None) -> Spell | None:
    """Returns the spell with this id, or without an id the one that the name means."""
    if item or not name:
        return next((spell for spell in spells if spell.id == item), None)
    alike = [spell for spell in spells if spell_key(spell.name) == spell_key(name)]
    return next((spell for spell in alike if slug(spell.name) == slug(name)), alike[0] if alike else None)


def no_cast_left(who: Combatant, item: str | None) -> Reason | None:
    spent = find_spell(who.sheet_data.spent_spells, item, None)
    return Reason("{who}'s sheet has no cast of {spell} left.", values={"spell": spent.name}) if spent else None


def spend(
    ctx: CommandContext, who: Combatant, kind: Literal["spell-cast", "spell-lost"], item: str | None, name: str | None
) -> None:
    """Asks for the spell to be crossed off the sheet. If there is no such spell on it, whoever keeps it is told."""
    declared = ctx.fight.declared(who)
    if item and item == declared.item and declared.casts is not None:
        ctx.fight.set_declaration(who, replace(declared, casts=None))
        if who.sheet_data.casts.get(item, declared.casts) < declared.casts:
            ctx.log_facts("{who}'s sheet has already spent the spell, so it is not spent again.", who=who)
            return
    ctx.update_sheet(who, kind, _CHANGES[kind], item=item, spell=name or "a spell")
    sheet = who.sheet_data
    if (sheet.spells or sheet.spent_spells) and not find_spell(sheet.spells, item, None):
        ctx.log_facts(_NOT_READY if item or name else _NOT_NAMED, who=who)


def forget_spent(ctx: CommandContext, was: Combatant, who: Combatant) -> None:
    """Drops each waiting request to cross off a spell, once the sheet has done so.

    That happens when a click reaches a stalled service, and the player then casts from the sheet without it.
    """
    fallen_by = {item: casts - who.sheet_data.casts.get(item, casts) for item, casts in was.sheet_data.casts.items()}
    waiting = dict(ctx.fight.unapplied)
    for effect in ctx.fight.unapplied.values():
        if effect.kind in _CHANGES and effect.combatant == who.id and fallen_by.get(effect.item or "", 0) > 0:
            fallen_by[effect.item or ""] -= 1
            del waiting[effect.id]
    if len(waiting) < len(ctx.fight.unapplied):
        ctx.fight.unapplied = waiting


@lru_cache(maxsize=1024)
def spell_tags(book: Book, name: str | None) -> WordSet:
    """Every spell is magic, and its name may say more."""
    return WordSet.of({"magic", *meanings_in(book, "tag", name or "")})
