"""Many attackers make their whole routines in one command. If one attack must wait, the rest follow its answer."""

from collections.abc import Sequence
from dataclasses import replace as with_fields
from functools import partial
from itertools import cycle
from typing import Annotated

from roundcaller.hooks import Rule, pause_reason, reasons_against
from roundcaller.model.attack import Attack
from roundcaller.model.base import Id, Ids, Number, Record, replace
from roundcaller.model.combatant import Combatant, RuleState
from roundcaller.model.context import CommandContext
from roundcaller.model.dice import D20, Formula
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Invalid, Refusal
from roundcaller.model.secrets import is_open
from roundcaller.model.sentences import fill
from roundcaller.protocol.commands import ATTACK_TRAITS, NEEDS_PRESENCE, WHEN_ACTING, Command, Form
from roundcaller.resolve.attack import BONUS_FIELD, AttackArgs, plan, react_and_strike, resolution_of
from roundcaller.resolve.conditions import cannot_attack
from roundcaller.resolve.routines import rest_of, routine_with
from roundcaller.resolve.tallies import Tally
from roundcaller.resolve.weapons import find_weapon, weapon_chosen, weapon_for_step
from roundcaller.turns.slow_attacks import is_too_soon, slow_attacks_may_wait

MAX_ATTACKS = 1000
# More attacks than this are summed up for each target.
MOST_TOLD_SINGLY = 3


class Blow(Record, frozen=True):
    attacker: str
    args: AttackArgs


class ToFollow(RuleState, frozen=True):
    key = "mob"
    blows: tuple[Blow, ...] = ()
    dice: Annotated[dict[str, list[int]], "The entered faces that are left."] = {}


class AttackAllArgs(Record, frozen=True):
    targets: Annotated[Ids, "Attackers are dealt to these in turn.", Form("Targets", "combatants")]
    item: Annotated[Id | None, "A weapon, which picks the routine that has it.", Form("Weapon", "weapon")] = None
    modifier: Annotated[Number, BONUS_FIELD] = 0


def routine_of(fight: Encounter, who: Combatant, item: str | None) -> list[str | None]:
    """Returns the routine that has `item`, or else one that has been begun, or else the one that is to hand."""
    routine, state = partial(routine_with, fight.rules.book, who, fight.profile(who)), fight.state(who)
    if find_weapon(who, item):
        return routine(item)
    if state.routine_of and 0 < state.attacks < len(routine(state.routine_of)):
        return routine(state.routine_of)
    return routine(weapon_for_step(fight, who) or weapon_chosen(fight, who))


def attack_all(ctx: CommandContext, args: AttackAllArgs) -> None:
    """Each makes its whole routine, or the rest of one that it has begun. They are dealt to the `targets` in turn."""
    fight, targets = ctx.fight, [ctx.find(one) for one in args.targets]
    if args.item and all(weapon.id != args.item for who in ctx.subjects for weapon in who.sheet_data.weapons):
        raise Invalid("args.item", "None of the attackers has such a weapon.")
    blows = []
    for who, target in zip(ctx.subjects, cycle(targets)):
        if who is target:
            raise Refusal("refused", f"{who.name} needs someone else to attack.")
        resolution_of(fight).check_facts(fight, who, target)
        for item in rest_of(fight, who, routine_of(fight, who, args.item)):
            blows.append(Blow(who.id, AttackArgs(target.id, item, modifier=args.modifier)))
    if len(blows) > MAX_ATTACKS:
        raise Refusal("too_large", f"One command makes at most {MAX_ATTACKS} attacks, and this is {len(blows)}.")
    if slow_attacks_may_wait(fight):
        check_timing(ctx, blows)
    check_faces(ctx, blows)
    ctx.summary = fill("The attacks of {who}.", {"who": list(ctx.subjects)})
    strike_in_turn(ctx, blows)


def check_timing(ctx: CommandContext, blows: Sequence[Blow]) -> None:
    """Refuses slow attacks that come before their step, once for each attacker."""
    fight = ctx.fight
    early = {blow.attacker: why for blow in blows if (why := is_too_soon(fight, planned(fight, blow)))}
    for one, why in early.items():
        ctx.refuse(why, fight.roster[one])


def check_faces(ctx: CommandContext, blows: Sequence[Blow]) -> None:
    """Refuses impossible faces now. Some may be used only after a wait, when it would be too late to refuse them."""
    fight, entered = ctx.fight, ctx.dice.entered
    ctx.dice.entered_for("attack", Formula(len(blows), D20.sides))
    ctx.dice.entered_for("save", Formula(len(entered.get("save", ())), D20.sides))
    if faces := entered.get("damage"):
        dice = [resolution_of(fight).damage_dice(fight, planned(fight, blow)) for blow in blows]
        if sides := [one.sides for one in dice if one.number]:
            ctx.dice.entered_for("damage", Formula(len(faces), max(sides)))


def planned(fight: Encounter, blow: Blow) -> Attack:
    return plan(fight, fight.roster[blow.attacker], fight.roster[blow.args.target], blow.args)


def strike_one(ctx: CommandContext, blow: Blow, *, after_a_wait: bool) -> None:
    """Makes one attack. Entered damage faces that its weapon cannot show are held back for a later hit."""
    fight, attack = ctx.fight, planned(ctx.fight, blow)
    misfit, held_back = None, None
    try:
        if ctx.dice.entered.get("damage"):
            ctx.dice.entered_for("damage", resolution_of(fight).damage_dice(fight, attack))
    except Invalid as invalid:
        misfit, held_back = invalid, ctx.dice.entered.pop("damage")
    # The rules see each attack as they would a command of its own.
    react_and_strike(with_fields(ctx, subjects=[attack.attacker], arguments=[blow.args]), attack)
    if misfit and held_back:
        ctx.dice.entered["damage"] = held_back
        if attack.landed and "disarming" not in attack.situation:
            if not after_a_wait:
                raise misfit
            ctx.log_private("That damage was rolled, since the entered face does not fit its die.", quiet=False)


def strike_in_turn(ctx: CommandContext, blows: Sequence[Blow], *, after_a_wait: bool = False) -> None:
    fight, tally, done = ctx.fight, Tally(ctx), 0
    for done, blow in enumerate(blows, start=1):
        if after_a_wait and (why := no_longer_possible(ctx, blow)):
            ctx.log_private("An attack is left out. {why}", quiet=False, why=why)
            continue
        strike_one(ctx, blow, after_a_wait=after_a_wait)
        if pause_reason(fight):
            left = {kind: list(faces) for kind, faces in ctx.dice.entered.items() if faces}
            fight.set_round_state(ToFollow(tuple(blows[done:]), left))
            break
    if done > MOST_TOLD_SINGLY:
        tally.sum_up_attacks(partial(resolution_of(fight).lands, fight))


def no_longer_possible(ctx: CommandContext, blow: Blow) -> str | None:
    """Returns why a blow must be left out. To refuse it would also refuse the answer that the table waits for."""
    fight, resolution = ctx.fight, resolution_of(ctx.fight)
    who, target = fight.roster.get(blow.attacker), fight.roster.get(blow.args.target)
    if not (who and target and fight.can_act(target)) or any(reasons_against(fight, who, NEEDS_PRESENCE)):
        return "Its attacker or its target is out of the fight."
    if cannot_attack(fight, who):
        return "Its attacker can no longer attack."
    try:
        resolution.check_facts(fight, who, target)
    except Refusal as refusal:
        return str(refusal)
    return None


ATTACK_ALL = Command(
    "attack_all",
    "All attack",
    attack_all,
    WHEN_ACTING,
    subject="combatants",
    on_turn=True,
    waits=True,
    judged=True,
    traits=ATTACK_TRAITS,
    button=True,
    group="acting",
    dice=("attack", "damage", "save"),
    icon="people-group",
)


def to_follow(fight: Encounter) -> ToFollow | None:
    return rest if fight.round.rules and (rest := fight.round_state(ToFollow)).blows else None


class Mobs(Rule):
    commands = (ATTACK_ALL,)
    states = (ToFollow,)

    def plan_attack(self, fight: Encounter, attack: Attack) -> None:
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

    def after_attack(self, ctx: CommandContext, attack: Attack) -> None:
        fight, who, weapon = ctx.fight, attack.attacker, attack.weapon
        if weapon and who.sheet_data.routines and fight.round.phase == "act" and not fight.state(who).routine_of:
            fight.set_state(who, replace(fight.state(who), routine_of=weapon.id))

    def after_command(self, ctx: CommandContext) -> None:
        if (rest := to_follow(ctx.fight)) and not pause_reason(ctx.fight):
            ctx.fight.set_round_state(ToFollow())
            for kind, faces in rest.dice.items():
                ctx.dice.entered[kind] = [*ctx.dice.entered.get(kind, ()), *faces]
            strike_in_turn(ctx, rest.blows, after_a_wait=True)

    def before_skipping(self, ctx: CommandContext) -> None:
        if rest := to_follow(ctx.fight):
            ctx.fight.set_round_state(ToFollow())
            attackers = [ctx.fight.roster[blow.attacker] for blow in rest.blows if blow.attacker in ctx.fight.roster]
            text = "The attacks that were to follow it are not made: {who}."
            ctx.log_private(text, quiet=False, who=list({who.id: who for who in attackers}.values()))
