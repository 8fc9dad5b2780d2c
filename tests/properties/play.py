"""Seeded parties, monsters and moves. ROUNDCALLER_FIGHTS gives every preset that many fights."""

import os
import random
from typing import NamedTuple

from roundcaller.model.ruleset import choose_rules
from roundcaller.packs import shipped_book
from tests.properties.foundry import Actor
from tests.sheets.samples import changed, ose_character, ose_monster, ose_spell, ose_weapon

PRESETS = list(shipped_book().presets)
FIGHTS = int(os.environ.get("ROUNDCALLER_FIGHTS", "0"))
# Without that setting, these get a fight each. They cover each way of ordering a round.
SAMPLE = ("pahvelorn", "talislanta", "bx", "bx-individual", "swords-wizardry", "adnd2e", "cairn", "troika", "popcorn")
MOVES = 50
SPELLS = ("Sleep", "Magic Missile", "Hold Person", "Cure Light Wounds", "Bless")
WEAPONS = [
    ose_weapon("Sword", "1d8"),
    ose_weapon("Mace", "1d6", 1),
    ose_weapon("Dagger", "1d4", missile=True),
    ose_weapon("Spear", "1d6", missile=True),
    ose_weapon("Long bow", "1d6", melee=False, missile=True),
    ose_weapon("Sling", "1d4", melee=False, missile=True),
    changed(ose_weapon("Battle axe", "1d8", tags=["Two-handed"]), {"system.slow": True}),
    changed(ose_weapon("Pole arm", "1d10", tags=["Two-handed"]), {"system.slow": True}),
    changed(ose_weapon("Crossbow", "1d6", melee=False, missile=True), {"system.slow": True}),
]
CLAWS_AND_BITE = [
    changed(ose_weapon("Claw", "1d3"), {"system.counter.max": 2, "system.pattern": "red"}),
    changed(ose_weapon("Bite", "1d6"), {"system.counter.max": 1, "system.pattern": "red"}),
]
# The action table and Magic Missile need these, which are not on every sheet.
RATINGS = {"level": 1, "attack_rating": 4, "defense_rating": 1, "damage_rating": 4, "shield": True}


class Move(NamedTuple):
    at: int
    command: str
    more: dict


def seeds(sample):
    """Each preset with each of its fights' seeds."""
    presets = PRESETS if FIGHTS else sample
    return [(preset, f"{preset} {number}") for number in range(FIGHTS or 1) for preset in presets]


def house_rules(seed):
    """Returns the switches for a fight. Half of the fights have none."""
    rng = random.Random(f"{seed} switches")
    switches = {"critical_hits": "double", "fumbles": True, "cleave": True, "splintered_shields": True}
    at_zero = rng.choice(["death-save", "bleeding", "dismemberment"])
    return switches | {"at_zero": at_zero} if rng.random() < 0.5 else {}


def armory(rng):
    first, *others = rng.sample(WEAPONS, rng.randint(2, 5))
    return [changed(first, {"system.equipped": True}), *others]


def new_actor(rng, kind):
    spells = [ose_spell(name, cast=rng.randint(1, 2)) for name in rng.sample(SPELLS, 3)]
    sheet = {
        "fighter": ose_character("Fighter", ac=rng.randint(4, 9), items=armory(rng), str=rng.choice([10, 16])),
        "caster": ose_character("Elf", items=armory(rng) + spells),
        "soldier": ose_monster(rng.randint(6, 9), items=armory(rng)),
        "shaman": changed(ose_monster(8, items=armory(rng) + spells), {"system.spells.enabled": True}),
        "beast": ose_monster(7, items=CLAWS_AND_BITE),
    }[kind]
    maximum = rng.randint(3, 14)
    statuses = {rng.choice(["sleep", "bless"])} if rng.random() < 0.12 else set()
    return Actor(sheet, rng.choice([maximum, rng.randint(2, maximum)]), maximum, statuses)


def row(name, side, character=None, **more):
    owners = [f"player-{name}"] if side == "party" else []
    named = {"id": name, "name": name.title(), "character": character or name}
    return {**named, "side": side, "owners": owners, "facts": RATINGS, **more}


def new_cast(rng, *, second_fight=False, listed_twice=False, retainer=False):
    """Returns the actors, and the rows of each fight."""
    party = {"ada": "fighter", "bo": "caster", "cy": rng.choice(["fighter", "caster"])}
    foes = {"orc": "soldier", "gnoll": rng.choice(["soldier", "shaman"]), "bear": "beast"}
    actors = {name: new_actor(rng, kind) for name, kind in (party | foes).items()}
    rows = [row(name, "party") for name in party] + [row(name, "hostile") for name in foes]
    if retainer:
        rows[2] |= {"owners": rows[0]["owners"], "leader": "ada"}
    if listed_twice:
        rows.append(row("again", "hostile", "orc"))
    if not second_fight:
        return actors, [rows]
    actors["wolf"] = new_actor(rng, "beast")
    return actors, [rows, [row("bo", "party"), row("wolf", "hostile")]]


def any_cast(rng, **fixed):
    odds = {"second_fight": 0.35, "listed_twice": 0.35, "retainer": 0.35}
    return new_cast(rng, **{name: rng.random() < chance for name, chance in odds.items()} | fixed)


def initiative_faces(view, seed):
    """Low faces fit every die, and often tie. They depend only on the round and on who rolls."""
    faces = {}
    rules = choose_rules(shipped_book(), view["preset"], {})
    # A side whose die is rolled once gets it back when its fallen get up, unless another face is entered.
    if rules.procedure.once and rules.procedure.dice_for == "side" and view["round"] > 1:
        return faces
    each_alone = [[one] for one, who in view["combatants"].items() if not who.get("hidden")]
    for sharing in view["dice"] if rules.die.number else each_alone:
        first = min(sharing, key=lambda one: view["combatants"][one].get("hidden", False))
        faces[first] = random.Random(f"{seed} {view['round']} {first}").choices([1, 2, 3], k=8)
    return faces


class Players:
    """Chooses believable moves from what one table shows. They never name a hidden combatant."""

    def __init__(self, seed, foundry, *, may_wound=lambda character: 0, may_cure=lambda character: True, undo=0.0):
        """`may_wound` gives the most that a character may lose by hand."""
        self.seed, self.rng, self.foundry = seed, random.Random(seed), foundry
        self.may_wound, self.may_cure, self.undo = may_wound, may_cure, undo

    def chance(self, odds):
        return self.rng.random() < odds

    def move(self):
        self.at = int(len(self.foundry.fights) > 1 and self.chance(0.3))
        self.fight = self.foundry.fights[self.at]
        self.known = {one: who for one, who in self.fight.view["combatants"].items() if not who.get("hidden")}
        self.up = [one for one, who in self.known.items() if not who.get("out")]
        command, more = self.choose(self.fight.view)
        return Move(self.at, command, more)

    def choose(self, view):
        if view["phase"] == "setup":
            return "start", {}
        if view["undo"] and self.chance(self.undo):
            return "undo", {"to": self.rng.choice(["command"] * 4 + ["turn", "round"])}
        if urgent := [one for prompt in view["prompts"] if prompt.get("urgent") for one in prompt["answers"]]:
            answer = self.rng.choice(urgent)
            return answer["command"], answer["args"]
        if self.chance(0.15):
            return self.mishap()
        if view["phase"] == "declare":
            if (silent := [one for one in view["waiting"] if one in self.known]) and self.chance(0.7):
                return self.declare(self.rng.choice(silent))
            if self.up and self.chance(0.25):
                return self.declare(self.rng.choice(self.up))
            return "roll", {"dice": initiative_faces(view, self.seed)}
        idle = [one for one in view["yet_to_act"] if one in self.known]
        if idle and view.get("step") != "movement" and self.chance(0.8):
            return self.act(self.rng.choice(idle))
        return "next", {}

    def curable(self):
        return [one for one in self.known if self.may_cure(self.foundry.character(self.at, one))]

    def mishap(self):
        rng, one = self.rng, self.rng.choice(list(self.known))
        character = self.foundry.character(self.at, one)
        if self.chance(0.35) and (most := self.may_wound(character)) > 0:
            return "by hand", {"character": character, "amount": rng.randint(1, most)}
        if self.chance(0.35) and one in self.curable():
            return "affect", {"targets": [one], "heal": "1d6"}
        if self.chance(0.4):
            name = rng.choice(["asleep", "paralyzed", "blessed", "disarmed"])
            return "condition", {"combatants": [one], "name": name, "rounds": rng.randint(1, 2)}
        return "affect", {"targets": rng.sample(list(self.known), 2), "damage": "1d6"}

    def declare(self, one):
        who = self.known[one]
        items = who["spells"] if who.get("spells") and self.chance(0.7) else who["weapons"]
        if self.chance(0.15):
            return "declare", {"combatants": [one], "action": "attack", "weapon": "missile"}
        more = {"combatant": one, "item": self.rng.choice(sorted(item["id"] for item in items))}
        return "declare_item", more | ({"ranged": True} if more["item"] == "Dagger" else {})

    def act(self, one):
        rng, who = self.rng, self.known[one]
        enemies = [other for other in self.up if self.known[other]["side"] != who["side"]]
        if not enemies:
            return "next", {}
        target, spell = rng.choice(enemies), who.get("declaration", {}).get("item")
        if self.chance(0.08):
            return "delay", {"combatants": [one]}
        if not spell and who.get("spells") and not self.fight.view["variants"]["declare-spells"] and self.chance(0.5):
            spell = rng.choice(who["spells"])["id"]
        if spell:
            friends = [other for other in self.curable() if self.known[other]["side"] == who["side"]]
            targets = rng.sample(friends, min(len(friends), 1)) if spell in ("CureLightWounds", "Bless") else [target]
            return "use_spell", {"combatant": one, "item": spell, "targets": targets}
        if self.fight.view["variants"]["resolution"] == "sheet":
            return ("affect", {"targets": [target], "damage": "1d6"}) if self.chance(0.5) else ("next", {})
        if self.chance(0.25):
            item = rng.choice(sorted(weapon["id"] for weapon in who["weapons"]))
            return "use_weapon", {"combatant": one, "item": item, "target": target}
        if self.chance(0.5):
            return "attack_all", {"combatants": [one], "targets": [target], "modifier": 4}
        return "attack", {"combatant": one, "target": target, "modifier": 4}
