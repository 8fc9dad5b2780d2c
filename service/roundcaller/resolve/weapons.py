"""Works out which weapon an attack is made with."""

from typing import Annotated, Self

from roundcaller.model.combatant import Combatant, RuleState, Weapon
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Invalid
from roundcaller.model.values import Facts

RANGED = ("missile", "thrown")
# These name steps of a round, and the last names a fact too.
MISSILES, MELEE, SLOW = "missiles", "melee", "slow"
# This is what a held weapon counts as at range, and a missile weapon in melee.
_OTHER_USE = {True: "thrown", False: "one-handed"}


class Kept(RuleState, frozen=True):
    key = "kept-weapon"
    weapon: Annotated[str | None, "It was declared in an earlier round, and is still held."] = None
    in_place_of: Annotated[str | None, "The sheet's first weapon then. Equipping another ends the choice."] = None

    def next_round(self) -> Self:
        return self


def find_weapon(who: Combatant, item: str | None) -> Weapon | None:
    return next((weapon for weapon in who.sheet_data.weapons if weapon.id == item), None)


def check_weapon(who: Combatant, item: str | None) -> None:
    if item and not find_weapon(who, item):
        raise Invalid("args.item", f"{who.name} has no such weapon.")


def usual_kind(fight: Encounter, who: Combatant) -> str:
    """Returns the kind of weapon that this combatant's own numbers are for, whatever they hold now."""
    sources = fight.fact_sources(who)
    usual = fight.rules.book.fact_defaults | sources["sheet"] | sources["remembered"] | sources["given"]
    return str(usual["weapon"])


def weapon_in_hand(fight: Encounter, who: Combatant) -> Weapon | None:
    """Returns the sheet's weapon that was last declared, or else one of the kind that was, if it has one."""
    weapons, kind = who.sheet_data.weapons, fight.facts(who)["weapon"]
    if (declared := find_weapon(who, fight.declared(who).wields)) and "weapon" not in fight.profile(who).imposed:
        return declared
    kept = fight.rule_state(who, Kept)
    held = kept.weapon and find_weapon(who, kept.weapon)
    if held and kept.in_place_of == weapons[0].id and kind == kind_as_used(fight, who, held.id, None):
        return held
    if kind == usual_kind(fight, who):
        return weapons[0] if weapons else None
    return next((weapon for weapon in weapons if weapon.facts.get("weapon") == kind), None)


def weapon_chosen(fight: Encounter, who: Combatant) -> str | None:
    """Returns the id of the weapon in hand, unless it is there only for being first on the sheet."""
    weapons = who.sheet_data.weapons
    held = weapon_in_hand(fight, who) if weapons else None
    return held.id if held and (held is not weapons[0] or held.id == fight.declared(who).wields) else None


def has_slow_step(fight: Encounter) -> bool:
    return any(step.name == SLOW for step in fight.rules.procedure.steps)


def quick_weapons(fight: Encounter, who: Combatant, *, ranged: bool) -> list[Weapon]:
    """Returns the sheet's ranged weapons, or its others, but for those that must wait for a step for slow weapons."""
    slow = fight.rules.book.shipped("facts", SLOW)
    weapons = [weapon for weapon in who.sheet_data.weapons if (weapon.facts.get("weapon") in RANGED) == ranged]
    return [weapon for weapon in weapons if not (weapon.facts.get(slow) and has_slow_step(fight))]


def weapon_for_step(fight: Encounter, who: Combatant) -> str | None:
    """Returns the id of the weapon to shoot in the step for missiles, or to use in place of a bow in that for melee."""
    turn = fight.turn if who.sheet_data.weapons and who.id in fight.round.active else None
    if not turn or turn.step not in (MISSILES, MELEE):
        return None
    shoots, declared = fight.facts(who)["weapon"] in RANGED, fight.declared(who)
    if turn.step == MISSILES:
        fitting = [weapon_in_hand(fight, who)] if shoots else quick_weapons(fight, who, ranged=True)
        return next((weapon.id for weapon in fitting if weapon), None)
    if not shoots or declared.wields or "weapon" in (declared.facts or ()):
        return None
    return next((weapon.id for weapon in quick_weapons(fight, who, ranged=False)), None)


def weapon_used(fight: Encounter, who: Combatant, item: str | None) -> Weapon | None:
    """Returns the weapon `item`, or else the one in hand. A condition such as being disarmed may rule `item` out."""
    named = find_weapon(who, item)
    imposed = fight.profile(who).imposed.get("weapon")
    return named if named and imposed in (None, named.facts.get("weapon")) else weapon_in_hand(fight, who)


def weapon_facts(fight: Encounter, who: Combatant, item: str | None) -> Facts:
    """Returns the facts that replace the wielder's own, for an attack with `item` or else with what is in hand."""
    weapons = who.sheet_data.weapons
    weapon = weapon_used(fight, who, item)
    if weapon is None:
        # The numbers of someone who usually fights unarmed are right already.
        has_put_it_down = fight.facts(who)["weapon"] == "unarmed" and usual_kind(fight, who) != "unarmed"
        return _bare_hands(fight, who) if has_put_it_down else {}
    if weapon is not weapons[0]:
        return dict(weapon.facts)
    # The first weapon's numbers are the wielder's own already, with the referee's corrections on top.
    return {"weapon": weapon.facts["weapon"]} if item == weapon.id and "weapon" in weapon.facts else {}


def facts_as_used(fight: Encounter, who: Combatant, item: str | None, ranged: bool | None) -> Facts:
    """As `weapon_facts`, but a held weapon may be thrown, or a missile weapon used in melee, with those bonuses."""
    if ranged is None and (declared := fight.declared(who).wields) and item in (None, declared):
        item, ranged = declared, fight.facts(who)["weapon"] in RANGED
    facts = weapon_facts(fight, who, item)
    if ranged is None or not (weapon := weapon_used(fight, who, item)) or weapon.id != item:
        return facts
    usual = fight.facts(who) | facts
    if ranged == (usual["weapon"] in RANGED):
        return facts
    sign = 1 if ranged else -1
    bonuses = {name: int(usual.get(name, 0)) + sign * more for name, more in who.sheet_data.at_range.items()}
    return facts | bonuses | {"weapon": _OTHER_USE[ranged]}


def kind_as_used(fight: Encounter, who: Combatant, item: str, ranged: bool | None) -> str:
    """Returns the kind of a weapon on the sheet, whether or not its owner can hold one now."""
    weapon = find_weapon(who, item)
    kind = str((weapon and weapon.facts.get("weapon")) or usual_kind(fight, who))
    return kind if ranged in (None, kind in RANGED) else _OTHER_USE[bool(ranged)]


def _bare_hands(fight: Encounter, who: Combatant) -> Facts:
    facts, book = fight.facts(who), fight.rules.book
    return who.sheet_data.bare_hands | {
        "damage": facts[book.shipped("facts", "unarmed_damage")],
        "damage_rating": facts[book.shipped("facts", "unarmed_rating")],
    }
