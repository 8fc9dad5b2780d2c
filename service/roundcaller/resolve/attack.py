"""The stages of an attack: plan it, roll, judge, and apply the result."""

from roundcaller.hooks import Rule, each_hook
from roundcaller.model import Combatant, CommandContext, Encounter, replace
from roundcaller.model.agenda import Blow
from roundcaller.model.attack import Attack
from roundcaller.model.causes import Harm
from roundcaller.model.combatant import NOBODY
from roundcaller.model.dice import D20
from roundcaller.model.errors import MissingFact
from roundcaller.model.hand import UNARMED
from roundcaller.model.modifiers import Modifiers
from roundcaller.model.outcomes import Outcome, Roll
from roundcaller.model.secrets import is_open, public_roll
from roundcaller.model.sentences import UNSEEN, fill
from roundcaller.model.values import WordSet
from roundcaller.protocol.commands import Form, when_on
from roundcaller.resolve import ledger
from roundcaller.resolve.action_table import ActionTable
from roundcaller.resolve.armor_class import ArmorClass, shown_ac
from roundcaller.resolve.damage import check_damage, roll_damage
from roundcaller.resolve.resolution import Resolution, Verdict
from roundcaller.resolve.rolls import OUTCOMES, make_roll, modifiers_for, with_modifiers
from roundcaller.resolve.routines import attacks_are_spent, count_attack, routine_of
from roundcaller.resolve.weapons import hand_with, weapon_for_step

RESOLUTIONS: dict[str, Resolution] = {"armor-class": ArmorClass(), "action-table": ActionTable()}
BONUS_FIELD = Form("Bonus or penalty", more=True)
OFF_HAND_FIELD = Form("Off-hand", when=when_on("off-hand"))

# The key says whether it is a disarm, and whether the reader may know the AC that was hit.
_REPORTS = {
    (False, False): "{attacker} attacks {target}: {outcome}.",
    (False, True): "{attacker} attacks {target} and reaches AC {ac}: {outcome}.",
    (True, False): "{attacker} tries to disarm {target}: {outcome}.",
    (True, True): "{attacker} tries to disarm {target} and reaches AC {ac}: {outcome}.",
}
_DEALT = {
    False: "{who} is dealt {dealt} damage, less any protection.",
    True: "{who} is dealt {dealt} subdual damage, less any protection.",
}


def resolution_of(fight: Encounter) -> Resolution:
    """Returns how rolls are judged. Where the sheets roll attacks it is armor class, so that spells need no roll."""
    return RESOLUTIONS["action-table" if fight.rules["resolution"] == "action-table" else "armor-class"]


def _is_disarming(fight: Encounter, who: Combatant, blow: Blow) -> bool:
    """A declared disarm holds for the attack, unless the attack says otherwise or picks a location."""
    if blow.disarm is not None:
        return blow.disarm
    return fight.declared(who).has("disarm") and bool(fight.rules["disarm"]) and not blow.location


def check_blow(fight: Encounter, blow: Blow) -> None:
    """Refuses a blow that lacks a fact. A weapon that is not on record never takes the damage of one that is."""
    if not blow.target:
        return
    who, resolution = fight.roster[blow.attacker], resolution_of(fight)
    resolution.check_facts(fight, who, fight.roster[blow.target])
    hand, profile = fight.wielding(who, hand_with(fight, who, blow.item or weapon_for_step(fight, who), blow.ranged))
    name, usual = resolution.damage_fact, fight.usual_hand(who)
    if hand.item or hand.kind in (UNARMED, usual.kind) or _is_disarming(fight, who, blow):
        return
    if getattr(blow, name) is not None or name in (fight.declared(who).facts or {}):
        return
    # A sheet with no list of weapons has one bonus to hit, which is the usual weapon's.
    lost_bonus = profile.known.get("attack_bonus") and "attack_bonus" not in profile.facts and name == "damage"
    # With no figure on record, the pack's own holds for every weapon.
    if name in profile.known or lost_bonus or (hand.ranged != usual.ranged and profile.known.get("damage_bonus")):
        bonus = "without their damage bonus, which is added" if profile.facts["damage_bonus"] else "with any bonus"
        to_hit = " Enter its bonus to hit under “Bonus or penalty”." if lost_bonus else ""
        raise MissingFact(
            f"{who.name} has no weapon of that kind on record. "
            f"Enter its “{resolution.damage_field}” in the Attack form, {bonus}.{to_hit}"
        )


def plan(fight: Encounter, blow: Blow) -> Attack:
    """Gathers all that the modifiers may ask about this attack. It changes nothing."""
    who, target = fight.roster[blow.attacker], fight.roster[blow.target] if blow.target else NOBODY
    chosen = {
        "modifier": blow.modifier,
        "damage": blow.damage,
        "location": blow.location,
        "disarming": _is_disarming(fight, who, blow),
        "off_hand": blow.off_hand,
        "subdue_with": blow.subdual,
        "maneuver": blow.maneuver,
    }
    situation = {name: value for name, value in chosen.items() if value}
    item = blow.item or weapon_for_step(fight, who)
    hand, profile = fight.wielding(who, hand_with(fight, who, item, blow.ranged))
    attack = Attack(who, target, hand, profile.facts, situation | {"earlier_attacks": len(fight.state(who).attacks)})
    if blow.damage_rating is not None:
        attack.facts = attack.facts | {"damage_rating": blow.damage_rating}
    if lent := [tag for name in profile.conditions for tag in fight.rules.book.conditions[name].tags]:
        attack.situation["tags"] = WordSet.of([*lent, *(attack.weapon.tags if attack.weapon else ())])
    for plan_attack in each_hook(fight, Rule.plan_attack):
        plan_attack(fight, attack)
    if attacks_are_spent(fight, who, blow.item, target):
        (attack.notes if is_open(who) else attack.private_notes).append("It is an extra attack.")
    _name_weapon(fight, attack)
    return attack


def _name_weapon(fight: Encounter, attack: Attack) -> None:
    """Everyone is told each blow of a routine such as claw, claw, bite, and a player's weapon but the first.

    The referee is also told which of its weapons a monster uses.
    """
    who, weapon, weapons = attack.attacker, attack.weapon, attack.attacker.sheet_data.weapons
    if not weapon or len(weapons) == 1:
        return
    is_mixed = len(set(routine_of(fight, who, weapon.id))) > 1
    if not who.hidden and (is_mixed or (is_open(who) and weapon is not weapons[0])):
        attack.notes.append(f"Weapon: {weapon.name}.")
    elif not is_open(who):
        attack.private_notes.append(f"Weapon: {weapon.name}.")


def attack_modifiers(fight: Encounter, attack: Attack) -> Modifiers:
    target = None if attack.target is NOBODY else attack.target
    return modifiers_for(fight, "attack", attack.attacker, attack.situation, target, attack.hand)


def strike(ctx: CommandContext, attack: Attack) -> None:
    """Rolls an attack, judges it and applies the result."""
    fight, who, resolution = ctx.fight, attack.attacker, resolution_of(ctx.fight)
    if fight.round.phase == "act":
        count_attack(fight, attack)
    if attack.target is not NOBODY:
        resolution.check_facts(fight, who, attack.target)
    roll = _roll(ctx, attack)
    if attack.target is NOBODY:
        _report_shot_at_thing(ctx, attack, roll)
    else:
        verdict = resolution.judge(fight, roll, fight.facts(attack.target), attack)
        _report(ctx, attack, replace(roll, outcome=verdict.outcome), verdict)
        attack.situation["natural"] = roll.faces[0]
        attack.landed = resolution.lands(fight, verdict.outcome)
        if attack.landed:
            _apply(ctx, attack, verdict.outcome)
    for after_attack_roll in each_hook(fight, Rule.after_attack_roll):
        after_attack_roll(fight, who)
    for after_attack in each_hook(fight, Rule.after_attack):
        after_attack(ctx, attack)


def _roll(ctx: CommandContext, attack: Attack) -> Roll:
    """Returns the measured attack roll. If a contest changes the target, the same die is set against the new one."""
    fight, attacker, resolution = ctx.fight, attack.attacker, resolution_of(ctx.fight)
    roll = make_roll(ctx, "attack", attacker, D20, attack_modifiers(fight, attack))
    for contest in attack.contests:
        contest(resolution.measure(fight, roll, attacker))
        roll = with_modifiers(ctx, roll, attack_modifiers(fight, attack))
    return replace(resolution.measure(fight, roll, attacker), target=attack.target.id or None)


def _report_shot_at_thing(ctx: CommandContext, attack: Attack, roll: Roll) -> None:
    """A thing has no armor class, so the referee judges from the one that is reached."""
    fight, who = ctx.fight, attack.attacker
    if roll.ac_hit is None:
        outcome = resolution_of(fight).judge(fight, roll, {}, attack).outcome
        text = "{who} makes a called shot at a thing: {outcome}."
        ctx.log(text, roll=replace(roll, outcome=outcome), who=who, outcome=OUTCOMES[outcome])
    else:
        text = "{who} makes a called shot at a thing, and reaches AC {ac}."
        public = "" if who.owners else "{who} makes a called shot at a thing."
        ctx.log(text, public=public, roll=roll, who=who, ac=shown_ac(fight, roll.ac_hit))


def _report(ctx: CommandContext, attack: Attack, roll: Roll, verdict: Verdict) -> None:
    attacker, target = attack.attacker, attack.target

    def report(*, public: bool) -> str:
        ac_hit = (public_roll(ctx.fight, roll) if public else roll).ac_hit
        ac = None if ac_hit is None else shown_ac(ctx.fight, ac_hit)
        template = _REPORTS["disarming" in attack.situation, ac is not None]
        named = UNSEEN.capitalize() if public and attacker.hidden else attacker
        values = {"attacker": named, "target": target, "ac": ac, "outcome": OUTCOMES[verdict.outcome]}
        notes = attack.notes if public else attack.notes + attack.private_notes
        return " ".join(filter(None, [fill(template, values, public=public), verdict.why, *notes]))

    ctx.summary = report(public=False)
    ctx.add_line(ctx.summary, None if attacker.hidden and target.hidden else report(public=True), roll)


def _apply(ctx: CommandContext, attack: Attack, outcome: Outcome) -> None:
    target = attack.target
    if "disarming" in attack.situation:
        ctx.update_sheet(target, "disarmed", "{who} is disarmed")
        ctx.log("{who} is disarmed.", who=target)
        return
    if not check_damage(ctx, resolution_of(ctx.fight), attack):
        return
    roll = roll_damage(ctx, resolution_of(ctx.fight), attack, outcome)
    subdual = "subdue_with" in attack.situation
    notes = ["The referee rules on a critical wound."] if outcome == "critical" else []
    text = "{who} takes {amount} subdual damage." if subdual else "{who} takes {amount} damage."
    if not roll.total and any(one.percent == 0 for one in roll.modifiers):
        text, attack.wound_stopped = "The blow does nothing to {who}.", True
    public = text
    # The difference between the two amounts would be the exact protection of the referee's combatant.
    if resolution_of(ctx.fight).protects(ctx.fight, target) and not is_open(target):
        public = _DEALT[subdual]
    values = {"who": target, "amount": roll.total, "dealt": public_roll(ctx.fight, roll).total}
    shown = None if target.hidden else fill(" ".join([public, *notes]), values)
    ctx.add_line(fill(" ".join([text, *notes]), values), shown, roll)
    if roll.total > 0:
        attack.wound_stopped = not ledger.deal(ctx, Harm(target.id, roll.total, attack.as_cause(), subdual))
