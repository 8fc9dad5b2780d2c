"""A weapon that was drawn or aimed stays in hand and ready, unless it is a missile and was shot."""

from collections.abc import Iterator
from typing import Annotated

from roundcaller.hooks import Rule
from roundcaller.model.attack import Attack
from roundcaller.model.base import Json, replace
from roundcaller.model.combatant import Combatant, RuleState
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.model.profile import profile_from
from roundcaller.model.secrets import is_open
from roundcaller.model.values import Facts
from roundcaller.resolve.weapons import RANGED, Kept, kind_as_used, usual_kind, weapon_in_hand

# Under these variants, the weapon changes initiative.
_TIMED_BY = ("weapon-speed", "draw-weapon", "ready-missile")
_SWAPPED = "Initiative was rolled for another kind of weapon."


class Shot(RuleState, frozen=True):
    key = "readiness"
    loosed: bool = False
    went_back: Annotated[bool, "They used the sheet's first weapon, though another was in hand."] = False


def stays_ready(fight: Encounter, weapon: object) -> bool:
    return fight.rules.book.look_up("stays_ready", str(weapon)) is not False


def is_ready_after(ended: Encounter, who: Combatant) -> bool:
    facts, declared = ended.facts(who), ended.declared(who)
    attacks = declared.has("attack") or declared.has("disarm")
    if stays_ready(ended, facts["weapon"]):
        return bool(facts["ready"]) or attacks or declared.has("aim")
    drawn = bool(facts["ready"]) or declared.has("aim") or (attacks and bool(ended.rules["draw-weapon"]))
    # A shot that the game's own sheet rolls is never seen, so the declaration must stand for it.
    loosed = ended.rule_state(who, Shot).loosed or (attacks and ended.rules["resolution"] == "sheet")
    return drawn and not loosed


def goes_back(ended: Encounter, who: Combatant) -> bool:
    """Whether they return to the sheet's first weapon. A monster picks a routine each round, but keeps a bow."""
    picked_routine = who.sheet_data.routines and ended.declared(who).wields and ended.facts(who)["weapon"] not in RANGED
    return bool(picked_routine) or ended.rule_state(who, Shot).went_back


def undeclared_facts(fight: Encounter, who: Combatant) -> Facts:
    return profile_from((fight.rules.book, who, fight.state(who).facts, None, fight.characters)).facts


def has_thrown(ended: Encounter, who: Combatant) -> bool:
    """Whether they declared the throw of a weapon that is made for melee."""
    item = ended.declared(who).wields
    return bool(item and ended.facts(who)["weapon"] in RANGED and kind_as_used(ended, who, item, None) not in RANGED)


def held_after(ended: Encounter, who: Combatant) -> Facts:
    """Returns the kind of weapon that is in hand when the round has ended, and whether it is ready."""
    declared, kind = ended.declared(who), ended.facts(who)["weapon"]
    if not (declared.wields and declared.standing):
        if goes_back(ended, who):
            usual = usual_kind(ended, who)
            return {"weapon": usual, "ready": stays_ready(ended, usual)}
        if has_thrown(ended, who):
            kind = undeclared_facts(ended, who)["weapon"]
        elif declared.wields:
            kind = kind_as_used(ended, who, declared.wields, None)
    return {"weapon": kind, "ready": is_ready_after(ended, who)}


def kept_after(ended: Encounter, who: Combatant) -> Kept:
    """Returns which of the sheet's weapons stays in hand, where it is not the first. One that was thrown does not."""
    if goes_back(ended, who):
        return Kept()
    if has_thrown(ended, who):
        return ended.rule_state(who, Kept)
    held, weapons = weapon_in_hand(ended, who), who.sheet_data.weapons
    if not held or held is weapons[0]:
        return Kept()
    was_chosen = held.id in (ended.declared(who).wields, ended.rule_state(who, Kept).weapon)
    is_as_made = ended.facts(who)["weapon"] == kind_as_used(ended, who, held.id, None)
    return Kept(held.id, weapons[0].id) if was_chosen and is_as_made else Kept()


class Readiness(Rule):
    states = (Kept, Shot)

    def form_values(self, fight: Encounter) -> Iterator[tuple[Combatant, str, Json]]:
        """Whoever has declared another weapon may go back to the one that they hold, as ready as it was."""
        for one, state in fight.states.items():
            if state.declaration and "weapon" in (state.declaration.facts or ()):
                who = fight.roster[one]
                held = undeclared_facts(fight, who)
                yield who, f"declare.weapon.{held['weapon']}", {"ready": held["ready"]}

    def plan_attack(self, fight: Encounter, attack: Attack) -> None:
        """A change of weapon after the dice is the referee's call, so the table is told of it."""
        who, is_timed = attack.attacker, any(fight.rules[variant] for variant in _TIMED_BY)
        if is_timed and is_open(who) and fight.round.phase == "act" and not fight.state(who).attacks:
            declared = fight.facts(who)["weapon"]
            if attack.situation.get("weapon", declared) != declared:
                attack.notes.append(_SWAPPED)
                attack.warnings.append(_SWAPPED)

    def after_attack(self, ctx: CommandContext, attack: Attack) -> None:
        fight, who = ctx.fight, attack.attacker
        weapon = attack.situation.get("weapon") or fight.facts(who)["weapon"]
        if fight.round.phase != "act":
            return
        if not stays_ready(fight, weapon):
            fight.set_rule_state(who, replace(fight.rule_state(who, Shot), loosed=True))
        if attack.weapon in who.sheet_data.weapons[:1] and attack.weapon != weapon_in_hand(fight, who):
            fight.set_rule_state(who, replace(fight.rule_state(who, Shot), went_back=True))

    def after_round(self, ctx: CommandContext, ended: Encounter) -> None:
        for who in ended.living():
            took_part = ended.round.phase == "act" or ended.state(who).declaration
            if took_part and "weapon" not in ended.profile(who).imposed:
                in_hand = held_after(ended, who)
                if not in_hand.items() <= ctx.fight.facts(who).items():
                    ctx.fight.set_facts(who, in_hand)
                if who.sheet_data.weapons and (kept := kept_after(ended, who)) != ended.rule_state(who, Kept):
                    ctx.fight.set_rule_state(who, kept)
