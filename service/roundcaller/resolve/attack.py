"""The stages of an attack: plan it, let the rules react, roll, judge, and apply the result."""

from typing import Annotated

from roundcaller.model.attack import Attack
from roundcaller.model.base import Id, Name, Number, Record, replace
from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.dice import D20
from roundcaller.model.encounter import Encounter
from roundcaller.model.modifiers import Modifiers
from roundcaller.model.outcomes import Outcome, Roll
from roundcaller.model.secrets import is_open, public_roll
from roundcaller.model.sentences import fill
from roundcaller.model.values import without_none
from roundcaller.protocol.commands import Form, when_on
from roundcaller.resolve.action_table import ActionTable
from roundcaller.resolve.armor_class import ArmorClass, shown_ac
from roundcaller.resolve.damage import check_damage, roll_damage, wound
from roundcaller.resolve.resolution import Resolution, Verdict
from roundcaller.resolve.rolls import OUTCOMES, make_roll, modifiers_for, with_modifiers
from roundcaller.resolve.weapons import facts_as_used, weapon_for_step, weapon_used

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
_UNSEEN_ATTACKER = "The referee"


class AttackArgs(Record, frozen=True):
    target: Annotated[Id, Form("Target", "combatant")]
    item: Annotated[Id | None, "One of the combatant's weapons.", Form("Weapon", "weapon")] = None
    location: Annotated[Name | None, Form(values="location", when=when_on("called-shots"))] = None
    disarm: Annotated[bool | None, "By default, as declared.", Form("Disarm", when=when_on("disarm"))] = None
    off_hand: Annotated[bool, OFF_HAND_FIELD] = False
    subdual: Annotated[Name | None, Form(values="subdue_with", when=when_on("subdual"), more=True)] = None
    modifier: Annotated[Number, BONUS_FIELD] = 0
    damage: Annotated[
        Name | None, Form("Damage dice", values="damage", when=[{"resolution": ["armor-class"]}], more=True)
    ] = None
    ranged: Annotated[bool | None, "Whether `item` is thrown or shot. By default, as the sheet has it."] = None


def resolution_of(fight: Encounter) -> Resolution:
    """Returns how rolls are judged. Where the sheets roll attacks it is armor class, so that spells need no roll."""
    return RESOLUTIONS["action-table" if fight.rules["resolution"] == "action-table" else "armor-class"]


def is_disarming(fight: Encounter, who: Combatant, args: AttackArgs) -> bool:
    """A declared disarm holds for the attack, unless the attack says otherwise or picks a location."""
    if args.disarm is not None:
        return args.disarm
    return fight.declared(who).has("disarm") and bool(fight.rules["disarm"]) and not args.location


def plan(fight: Encounter, attacker: Combatant, target: Combatant, args: AttackArgs) -> Attack:
    """Gathers all that the modifiers may ask about this attack. It changes nothing."""
    chosen = {
        "modifier": args.modifier,
        "damage": args.damage,
        "location": args.location,
        "disarming": is_disarming(fight, attacker, args),
        "off_hand": args.off_hand,
        "subdue_with": args.subdual,
    }
    item = args.item or weapon_for_step(fight, attacker)
    situation = facts_as_used(fight, attacker, item, args.ranged)
    situation |= without_none({name: chosen[name] or None for name in chosen})
    attack = Attack(attacker, target, situation | {"earlier_attacks": fight.state(attacker).attacks})
    attack.weapon = weapon_used(fight, attacker, item)
    for rule in fight.hooks:
        rule.plan_attack(fight, attack)
    return attack


def react_and_strike(ctx: CommandContext, attack: Attack) -> None:
    """Lets each rule react to a planned attack, and then strikes, unless one of them has put it aside."""
    resolution_of(ctx.fight).check_facts(ctx.fight, attack.attacker, attack.target)
    if not any(rule.before_attack(ctx, attack) for rule in ctx.fight.hooks):
        strike(ctx, attack)


def strike(ctx: CommandContext, attack: Attack) -> None:
    """Rolls an attack, judges it and applies the result."""
    fight, resolution = ctx.fight, resolution_of(ctx.fight)
    roll = _roll(ctx, attack)
    verdict = resolution.judge(fight, roll, fight.facts(attack.target), attack)
    _report(ctx, attack, replace(roll, outcome=verdict.outcome), verdict)
    attack.landed = resolution.lands(fight, verdict.outcome)
    if attack.landed:
        _apply(ctx, attack, verdict.outcome)
    finish(ctx, attack)


def finish(ctx: CommandContext, attack: Attack) -> None:
    """Counts the attack as made, and lets the rules follow it up."""
    fight, attacker = ctx.fight, attack.attacker
    if fight.round.phase == "act":
        state = fight.state(attacker)
        fight.set_state(attacker, replace(state, acted=True, attacks=state.attacks + 1))
    for rule in fight.hooks:
        rule.after_attack_roll(fight, attacker)
        rule.after_attack(ctx, attack)


def _roll(ctx: CommandContext, attack: Attack) -> Roll:
    """Returns the measured attack roll. If a contest changes the target, the same die is set against the new one."""
    fight, attacker, resolution = ctx.fight, attack.attacker, resolution_of(ctx.fight)
    resolution.check_facts(fight, attacker, attack.target)

    def modifiers() -> Modifiers:
        return modifiers_for(fight, "attack", attacker, attack.situation, attack.target)

    roll = make_roll(ctx, "attack", attacker, D20, modifiers())
    for contest in attack.contests:
        contest(resolution.measure(fight, roll, attacker))
        roll = with_modifiers(ctx, roll, modifiers())
    return replace(resolution.measure(fight, roll, attacker), target=attack.target.id)


def _report(ctx: CommandContext, attack: Attack, roll: Roll, verdict: Verdict) -> None:
    attacker, target = attack.attacker, attack.target

    def report(*, public: bool) -> str:
        ac_hit = (public_roll(ctx.fight, roll) if public else roll).ac_hit
        ac = None if ac_hit is None else shown_ac(ctx.fight, ac_hit)
        template = _REPORTS["disarming" in attack.situation, ac is not None]
        named = _UNSEEN_ATTACKER if public and attacker.hidden else attacker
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
    if roll.total > 0:
        wound(ctx, target, roll.total, attack.attacker.name, subdual=subdual)
    notes = ["The referee rules on a critical wound."] if outcome == "critical" else []
    text = "{who} takes {amount} subdual damage." if subdual else "{who} takes {amount} damage."
    public = text
    # The difference between the two amounts would be the exact protection of the referee's combatant.
    if resolution_of(ctx.fight).has_protection and not is_open(target):
        public = _DEALT[subdual]
    values = {"who": target, "amount": roll.total, "dealt": public_roll(ctx.fight, roll).total}
    shown = None if target.hidden else fill(" ".join([public, *notes]), values)
    ctx.add_line(fill(" ".join([text, *notes]), values), shown, roll)
    if roll.total > 0:
        for rule in ctx.fight.hooks:
            rule.after_damage(ctx, target, subdual=subdual)
