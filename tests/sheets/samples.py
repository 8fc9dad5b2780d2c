"""Synthetic actors in each game system's shape. None is a real export, or taken from a compendium.

A builder's keywords are the fields that tests usually vary; `changed` sets any other.
"""

import copy
import re

ABILITIES = ("str", "int", "wis", "dex", "con", "cha")


def item(kind, name, **system):
    return {"_id": re.sub(r"\W", "", name), "name": name, "type": kind, "system": system}


def actor(kind, items, **system):
    return {"type": kind, "system": system, "items": list(items)}


def values(**fields):
    """`values(dex=13)` is `{"dex": {"value": 13}}`."""
    return {name: {"value": value} for name, value in fields.items()}


def scores(**given):
    return values(**dict.fromkeys(ABILITIES, 10) | given)


def changed(document, changes):
    """A copy with a new value at each dotted path."""
    document = copy.deepcopy(document)
    for path, value in changes.items():
        *parents, leaf = path.split(".")
        node = document
        for parent in parents:
            node = node.setdefault(parent, {})
        node[leaf] = value
    return document


def cut_down(sheet, description):
    """What the module would send: the values at the listed paths, and only the listed types of item."""

    def copied(document, paths, always):
        found = {}
        for path in paths:
            node = document
            for step in path.split("."):
                node = node.get(step) if isinstance(node, dict) else None
            if node is not None:
                found[path] = node
        return changed({key: document[key] for key in always} | {"system": {}}, found)

    kinds = description["items"]
    items = [copied(it, kinds[it["type"]], ("_id", "name", "type")) for it in sheet["items"] if it["type"] in kinds]
    return copied(sheet, description["paths"], ("type",)) | {"items": items}


# Old-School Essentials


def ose_character(class_="Fighter", level=1, ac=9, items=(), **abilities):
    """Live, with the AC that the system worked out."""
    return actor(
        "character",
        items,
        details={"class": class_, "level": level},
        scores=scores(**abilities),
        **values(ac=ac, aac=19 - ac),
        thac0={"value": 19, "bba": 0, "mod": {"melee": 0, "missile": 0}},
        saves=values(death=12, wand=13, paralysis=14, breath=15, spell=16),
        hp={"value": 8, "max": 8, "hd": "1d8"},
        retainer={"enabled": False, "loyalty": 0},
        spells={"enabled": False},
    )


def ose_export(**fields):
    """Stored values only: both ACs are 0."""
    return changed(ose_character(**fields), {"system.ac.value": 0, "system.aac.value": 0})


def ose_monster(ac=6, morale="8", items=()):
    return actor(
        "monster",
        items,
        details={"morale": morale},
        **values(ac=ac, aac=19 - ac),
        thac0={"value": 18, "bba": None, "mod": {"melee": 0, "missile": 0}},
        saves=values(death=12, wand=13, paralysis=14, breath=15, spell=16),
        hp={"value": 5, "max": 5, "hd": "1d8+1"},
        retainer={"enabled": False, "loyalty": 0},
        spells={"enabled": False},
    )


def ose_armor(name, ac, kind="heavy", equipped=True):
    return item("armor", name, type=kind, equipped=equipped, **values(ac=ac, aac=ac if kind == "shield" else 19 - ac))


def ose_weapon(name, damage="1d6", bonus=0, melee=True, missile=False, equipped=False, tags=()):
    """ACKS weapons have this shape too."""
    flags = {"melee": melee, "missile": missile, "equipped": equipped}
    return item("weapon", name, damage=damage, bonus=bonus, tags=[{"title": t, "value": t} for t in tags], **flags)


def ose_spell(name, cast=1, level=1):
    return item("spell", name, lvl=level, memorized=1, cast=cast)


def ose_hide(target=None):
    return item("ability", "Hide in shadows (HS)", roll="1d100", rollType="below", rollTarget=target)


def ose_class(key, level):
    """Its made-up tables improve by level: THAC0 20 − level, every save 17 − level, hiding 11 × level."""
    saves = ("death", "wand", "paralysis", "breath", "spell")
    levels = [{"thac0": 20 - n, "saves": dict.fromkeys(saves, 17 - n)} for n in range(1, 7)]
    tables = [{"key": "skills", "rows": [{"hs": 11 * n} for n in range(1, 7)]}] if key == "thief" else []
    return item("class", key.title(), key=key, level=level, levels=levels, tables=tables)


# Basic Fantasy


def _basic_fantasy(kind, items, armor_class, **system):
    saves = values(death=12, wands=13, paralysis=14, breath=15, spells=17)
    shared = values(armorClass=armor_class, attackBonus=1)
    return actor(kind, items, saves=saves, hitPoints={"value": 8, "max": 8}, **shared, **system)


def basic_fantasy_character(class_="Fighter", level=1, armor_class=11, items=(), **abilities):
    fields = values(**{"class": class_, "level": level})
    return _basic_fantasy("character", items, armor_class, abilities=scores(**abilities), **fields)


def basic_fantasy_monster(hit_dice=1, armor_class=14, items=(), attacks=""):
    dice = {"number": hit_dice, "size": "d8", "mod": 0}
    text = f"<p>No. of Attacks:&nbsp;{attacks}</p>\n<p>A beast that attacks 3 or 4 at a time.</p>" if attacks else ""
    return _basic_fantasy("monster", items, armor_class, hitDice=dice, biography=text, **values(morale=8))


def basic_fantasy_armor(name, armor_class):
    return item("armor", name, **values(armorClass=armor_class))


def basic_fantasy_weapon(name, damage="1d6", bonus=0, size="M", reach="Melee"):
    return item("weapon", name, **values(damage=damage, bonusAb=bonus, size=size, range=reach))


def basic_fantasy_spell(name, prepared=1, level=1):
    return item("spell", name, **values(prepared=prepared, spellLevel=level))


def basic_fantasy_hide(target=""):
    return item("feature", "Hide", **values(formula="d100", targetNumber=target, rollUnder=True))


# Swords & Wizardry


def _swords_wizardry(kind, items, ac, memorized=(), **system):
    slots = {str(level): {"max": 0, "memorized": []} for level in range(1, 10)}
    slots["1"] = {"max": len(memorized), "memorized": list(memorized)}
    return actor(kind, items, tHAC0=19, tHAACB=0, spellSlots=slots, **values(ac=ac, aac=19 - ac, save=15), **system)


def swords_wizardry_character(class_="Fighter", level="1", ac=9, items=(), memorized=(), **abilities):
    fields = {"class": class_, "abilities": scores(**abilities), "modifiers": values(toHit=0, missileToHit=0, damage=0)}
    return _swords_wizardry(
        "character", items, ac, memorized, hp={"value": 8, "max": 8}, **values(level=level), **fields
    )


def swords_wizardry_npc(ac=6, items=()):
    return _swords_wizardry("npc", items, ac, hp={"value": 0, "max": 0}, hd="1d6", morale=8)


def swords_wizardry_armor(name, effect):
    return item("armor", name, effectOnAC=str(effect))


def swords_wizardry_weapon(name, damage="1d6", modifier="0", missile=False):
    return item("weapon", name, damageFormula=damage, modifier=modifier, missile=missile)


def swords_wizardry_spell(name, level="1"):
    return item("spell", name, spellLevel=level)


# ACKS


def _acks(kind, items, aac, **system):
    return actor(
        kind,
        items,
        aac={"value": aac, "mod": 0},
        thac0={"throw": 10, "value": 3, "mod": {"melee": 0, "missile": 0}},
        damage={"mod": {"melee": 0, "missile": 0}},
        saves=values(paralysis=13, death=14, breath=15, implements=16, spell=17, wand=2),
        save={"mod": 0},
        hp={"value": 8, "max": 8},
        retainer={"enabled": False, "loyalty": 0, "managerid": ""},
        spells={"enabled": False} | {str(level): {"max": 0} for level in range(1, 7)},
        **system,
    )


def acks_character(class_="Fighter", level=1, aac=0, items=(), **abilities):
    details = {"class": class_, "level": level, "morale": 0}
    return _acks("character", items, aac, details=details, scores=scores(**abilities))


def acks_monster(aac=3, morale=-1, items=()):
    return _acks("monster", items, aac, details={"morale": morale})


def acks_armor(name, aac, kind="light", equipped=True):
    return item("armor", name, type=kind, equipped=equipped, **values(aac=aac))


def acks_spell(name, used=0, level=1):
    return item("spell", name, lvl=level, cast=used)


# Shadowdark


def shadowdark_player(class_id="hO7KrvqDRH6kvftJ", ac=10, items=(), **abilities):
    fields = {"class": f"Compendium.shadowdark.classes.Item.{class_id}", "abilities": scores(**abilities)}
    return actor("Player", items, attributes=values(ac=ac, hp=8), **values(level=2), **fields)


def shadowdark_npc(dex=0, ac=12, attacks="", items=()):
    notes = f"<p><i>A horror.</i></p><p><strong>ATK</strong> {attacks}, <strong>MV</strong> near</p>" if attacks else ""
    return actor("NPC", items, abilities={"dex": {"mod": dex}}, attributes=values(ac=ac, hp=9), notes=notes)


def shadowdark_attack(name, damage="1d6", times=1, bonus=3, ranges=("close",)):
    fields = {"attack": {"num": times}, "bonuses": {"attackBonus": bonus, "damageBonus": 0}, "ranges": list(ranges)}
    return item("NPC Attack", name, **values(damage=damage), **fields)


def shadowdark_weapon(name, one="d8", two="", hands="1h", kind="melee"):
    return item("Weapon", name, damage={"oneHanded": one, "twoHanded": two}, handedness=hands, type=kind, equipped=True)


# Dolmenwood


def dolmenwood_adventurer(items=(), **system):
    """Stored values only. A live one also has `final`."""
    abilities = {"strength": {"score": 16}, "dexterity": {"score": 13}}
    saves = {"doom": 12, "ray": 13, "hold": 14, "blast": 15, "spell": 16}
    fields = {"class": "magician", "level": 3, "ac": 10, "attack": 1, "retainer": "", "loyalty": 7}
    return actor("Adventurer", items, abilities=abilities, saves=saves, **fields | system)


def dolmenwood_creature(*attacks):
    """Each attack is its name, number, bonus, damage and group."""
    keys = ("attackName", "numAttacks", "attackBonus", "attackDamage", "attackGroup")
    rows = [dict(zip(keys, attack, strict=True), attackType="attack") for attack in attacks]
    return actor("Creature", (), level=4, ac=14, morale=9, attacks=rows)


# Hyperborea


def hyperborea_character(items=()):
    attributes = {"str": {"value": 17, "atkMod": 1, "dmgMod": 2}, "dex": {"value": 15, "atkMod": 1, "defMod": 1}}
    saves = values(death=14, device=16, transformation=13, avoidance=15, sorcery=12)
    details = {"class": "Fighter", **values(level=3)}
    return actor(
        "character", items, attributes=attributes, saves=saves, details=details, ac={"value": 4, "dr": 1}, fa=3
    )


def hyperborea_weapon(name, damage="1d8", kind="melee", **system):
    return item("weapon", name, damage=damage, type=kind, **{"atkMod": 0, "dmgMod": 0, "rof": "1/1"} | system)


# Cairn


def cairn_actor(kind="character", items=(), **system):
    return actor(kind, items, abilities=values(STR=12, DEX=14, WIL=9), **values(hp=4), **system)


# HELLAS, and a system with no map


def hellas_character(speed=2, protection=0, items=()):
    attributes = values(speed=speed, strength=1, dexterity=2, combatrating=3, dynamism=4, hitpoints=20)
    return actor(
        "character", items, attributes=attributes, profession="Warrior", modifiers={"armor": {"pr": protection}}
    )


def hellas_weapon(name, dr=8, acc=0, missile=False, skill="combatrating"):
    return item("weapon", name, dr=dr, acc=acc, ismissile=missile, skillid=skill)


def worldbuilding_character(**attributes):
    return actor("character", (), health={"value": 20, "min": 0, "max": 20}, attributes=values(**attributes))


def well_filled():
    """By system id, a character with something in every part of the sheet, and a monster."""
    gear = [
        ose_weapon("Dagger", "1d4", missile=True),
        ose_weapon("Maul", "1d10", 1, equipped=True, tags=["Two-handed"]),
    ]
    gear += [ose_weapon("Long bow", melee=False, missile=True), item("item", "Rope")]
    ose_gear = [*gear, ose_armor("Chainmail", 5), ose_armor("Pavise", 1, "shield"), ose_spell("Sleep")]
    acks_gear = [*gear, acks_armor("Chain Mail", 4), acks_armor("Pavise", 1, "shield"), acks_spell("Sleep", used=1)]
    retained = {"system.retainer.enabled": True, "system.retainer.loyalty": 9, "system.retainer.managerid": "boss"}
    basic_gear = [basic_fantasy_armor("Chain Mail", 15), basic_fantasy_armor("Shield", 1), basic_fantasy_hide("25")]
    basic_gear += [basic_fantasy_weapon("Maul", "1d10", 1, "L"), basic_fantasy_spell("Sleep")]
    swords_gear = [swords_wizardry_armor("Ring", 3), swords_wizardry_spell("Sleep"), swords_wizardry_spell("Light")]
    swords_gear += [swords_wizardry_weapon("Sling", "1d4", "1", missile=True)]
    hellas_gear = [hellas_weapon("Spear", acc=1, skill="Spears"), item("skill", "Spears", level={"value": 4, "max": 7})]
    hellas_gear += [item("armor", "Cuirass", active=True, pr=5), item("dynamism", "Ward")]
    return {
        "ose": [
            changed(ose_character("Elf 2", ac=3, items=[*ose_gear, ose_hide(30)], str=16, dex=13), retained),
            ose_export(items=[*ose_gear, ose_class("thief", 3)], dex=16),
            ose_monster(items=gear),
        ],
        "basicfantasyrpg": [
            basic_fantasy_character("Thief", 4, 17, basic_gear, str=13, dex=13),
            basic_fantasy_monster(9, items=basic_gear, attacks="2 mauls"),
        ],
        "swords-wizardry": [
            swords_wizardry_character("Cleric", "3", 6, swords_gear, ["Sleep"]),
            swords_wizardry_npc(items=swords_gear),
        ],
        "acks": [
            changed(acks_character("Mage", items=acks_gear, wis=16, dex=13), retained | {"system.spells.1.max": 1}),
            acks_monster(items=gear),
        ],
        "hellas": [hellas_character(items=hellas_gear)],
        "shadowdark": [
            shadowdark_player(items=[shadowdark_weapon("Spear"), item("Spell", "Light", tier=1, lost=True)], dex=14),
            shadowdark_npc(2, attacks="2 claw +3 (1d6)", items=[shadowdark_attack("Claw", times=2)]),
        ],
        "dolmenwood": [
            dolmenwood_adventurer([item("Weapon", "Sling", damage="1d4", qualities=["missile"])], final={"ac": 13}),
            dolmenwood_creature(("Claw", 2, 3, "1d4", "a"), ("Bite", 1, 3, "1d8", "a")),
        ],
        "hyp3e": [hyperborea_character([hyperborea_weapon("Axe", wpnMaster=True), item("armor", "Scale", ac=6)])],
        "cairn": [cairn_actor(items=[item("item", "Claws", damageFormula="2d6k"), item("item", "Rope")], armor=1)],
    }
