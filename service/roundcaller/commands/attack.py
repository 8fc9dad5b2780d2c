"""An attack, from the choice of target to the damage, by way of any intercept."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from roundcaller.core.checks import OUTCOMES, price, repriced, throw
from roundcaller.core.dice import D20, formula
from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal
from roundcaller.core.facts import Facts, Json
from roundcaller.core.move import Move
from roundcaller.core.records import ANYONE, Combatant, Roll
from roundcaller.core.secrets import is_open, public_name
from roundcaller.rules import action_table, aim, armor_class, damage, declarations, hiding, intercept, interruption
from roundcaller.rules.fallen import against_the_fallen

# Arguments that only a rule allows.
NEEDS_RULE = {"location": "called-shots", "disarm": "disarm", "off_hand": "off-hand", "subdual": "subdual"}


class Resolution(Protocol):
    @property
    def ATTACKER_NEEDS(self) -> tuple[str, ...]: ...
    @property
    def TARGET_NEEDS(self) -> tuple[str, ...]: ...
    def measured(self, fight: Encounter, roll: Roll, who: Combatant) -> Roll: ...
    def outcome(self, fight: Encounter, roll: Roll, target: Facts, situation: Facts) -> tuple[str, str]: ...
    def beats(self, intercept: Roll, attack: Roll) -> bool: ...
    def reach(self, fight: Encounter, roll: Roll) -> str: ...


def resolution(fight: Encounter) -> Resolution:
    return armor_class if fight.rules["resolution"] == "armor-class" else action_table


@dataclass(frozen=True)
class Attack:
    attacker: Combatant
    target: Combatant
    situation: Facts


def against_attack(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    yield from against_the_fallen(fight, who)
    if who.id in fight.status:
        yield from declarations.against_any_action(fight, who)
        yield from declarations.against_attack(fight, who)


def choices(move: Move) -> Json:
    """The command's arguments, allowed by the rules and in their proper spelling."""
    args, book = dict(move.args), move.fight.rules.book
    for arg, spec in (("location", "location"), ("subdual", "subdue_with"), ("damage", "damage")):
        if arg in args:
            args[arg] = move.choice(arg, book.names[spec])
    if move.named("target") is move.actor:
        raise Refusal("refused", f"{move.actor.name} needs someone else to attack.")
    if "item" in args and all(weapon["id"] != args["item"] for weapon in move.actor.reading.get("weapons", ())):
        raise Refusal("invalid", f"args.item: {move.actor.name} has no such weapon.")
    for arg, variant in NEEDS_RULE.items():
        if args.get(arg):
            move.require(variant)
    if args.get("disarm") and "location" in args:
        raise Refusal("refused", "A disarm is its own called shot, and takes no location.", "disarm")
    return args


def plan(fight: Encounter, args: Json) -> Attack:
    attacker, target = fight.roster[args["combatant"]], fight.roster[args["target"]]
    wielded = _wielded(attacker, args.get("item"))
    situation = {
        **wielded,
        "backstab": hiding.has_surprise(fight, attacker),
        "rounds_aimed": aim.rounds_on(fight, attacker, target, wielded),
        "earlier_attacks": fight.status_of(attacker).attacks,
    }
    renamed = {"subdual": "subdue_with", "disarm": "disarming"}
    for arg in ("modifier", "damage", *NEEDS_RULE):
        if args.get(arg):
            situation[renamed.get(arg, arg)] = args[arg]
    return Attack(attacker, target, situation)


def _wielded(who: Combatant, item: str | None) -> Facts:
    for index, weapon in enumerate(who.reading.get("weapons", ())):
        if weapon["id"] == item:
            # The first is in hand: its numbers are the wielder's own already, under whatever the referee has given.
            return {name: value for name, value in weapon["facts"].items() if index or name == "weapon"}
    return {}


def _check_facts(fight: Encounter, who: Combatant, target: Combatant) -> None:
    for fact in resolution(fight).ATTACKER_NEEDS:
        fight.need(who, fact)
    for fact in resolution(fight).TARGET_NEEDS:
        fight.need(target, fact)


def attack(move: Move) -> None:
    fight, args = move.fight, choices(move)
    blow = plan(fight, args)
    _check_facts(fight, blow.attacker, blow.target)
    if blow.situation["backstab"]:
        hiding.backstab_multiplier(fight, blow.attacker)
    if "interceptor" in args:
        move.require(intercept.RULE)
        interceptor = move.named("interceptor")
        for refusal in intercept.against_intercept(fight, interceptor, blow.attacker, blow.target):
            move.obey(refusal)
        _strike(move, blow, interceptor)
    elif intercept.attack_waits(fight, blow.attacker, blow.target):
        _wait(move, blow, args)
    else:
        _strike(move, blow, None)


def _wait(move: Move, blow: Attack, args: Json) -> None:
    """Faces entered with the attack wait with it."""
    fight = move.fight
    tests = fight.rules.book.tests
    needed = {"attack": D20, "intercept": D20, "damage": damage.dice(fight, blow.attacker, blow.situation)}
    needed |= {"save": formula(tests[interruption.SAVE]["dice"]), "morale": formula(tests["morale"]["dice"])}
    entered = {key: faces for key, dice in needed.items() if (faces := move.dice.given(key, dice))}
    fight.update(pending={"seq": fight.seq, "args": args, "dice": entered})
    move.tell(f"{blow.attacker.name}'s attack on {blow.target.name} waits for an intercept.", public=False, quiet=True)


def unless_attack_waits(fight: Encounter, referee: bool) -> Iterator[Refusal]:
    if not fight.round.pending:
        yield Refusal("refused", "No attack is waiting.")


def against_intercept(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    if pending := fight.round.pending:
        yield from intercept.against_intercept(fight, who, *fight.involved(pending))


def answer(move: Move) -> None:
    """`intercept` names someone who steps in, and `resolve` does not."""
    fight, pending = move.fight, move.fight.round.pending
    assert pending
    fight.update(pending=None)
    move.dice.entered = pending["dice"] | move.dice.entered
    blow = plan(fight, pending["args"])
    try:
        _strike(move, blow, move.actor if "combatant" in move.args else None, pending["args"].get("morale", False))
    except Refusal as refusal:
        if move.user.referee or not (blow.attacker.hidden or blow.target.hidden):
            raise
        raise Refusal("refused", "A fact that this roll needs is missing. Ask the referee to roll it.") from refusal


def _strike(move: Move, blow: Attack, interceptor: Combatant | None, morale: bool = False) -> None:
    fight, attacker, target, situation = move.fight, blow.attacker, blow.target, blow.situation
    judge = resolution(fight)
    _check_facts(fight, attacker, target)
    if interceptor:
        _check_facts(fight, interceptor, interceptor)
        if intercept.needs_morale(fight, interceptor, move.args.get("morale", morale)):
            interceptor = interceptor if intercept.dares(move, interceptor) else None

    roll = throw(move, "attack", attacker, D20, price(fight, "attack", attacker, situation, target))
    if interceptor and _contest(move, interceptor, blow, judge.measured(fight, roll, attacker)):
        target = interceptor
        roll = repriced(roll, price(fight, "attack", attacker, situation, target))
    roll = judge.measured(fight, roll, attacker)
    roll["target"] = target.id
    roll["outcome"], why = judge.outcome(fight, roll, fight.facts(target), situation)
    _tell_attack(move, attacker, target, situation, roll, why)

    landed = damage.lands(fight, roll["outcome"])
    if landed:
        _land(move, attacker, target, situation, roll["outcome"])
    hiding.come_out(fight, attacker)
    if situation["rounds_aimed"]:
        aim.lose(fight, attacker)
    if fight.round.phase == "act":
        fight.mark(attacker, acted=True, attacks=situation["earlier_attacks"] + 1)
    interruption.after_attack(move, target, landed)


def _contest(move: Move, who: Combatant, blow: Attack, attack: Roll) -> bool:
    fight, judge = move.fight, resolution(move.fight)
    roll = throw(move, "intercept", who, D20, price(fight, "intercept", who, {}, blow.attacker))
    roll = judge.measured(fight, roll, who)
    won = judge.beats(roll, attack)
    roll["outcome"] = "success" if won else "failure"
    cost = intercept.pay(fight, who)
    hiding.come_out(fight, who)
    result = "takes the attack" if won else "fails to intercept"
    text = f"{who.name} {judge.reach(fight, roll)}, and {result}.{cost}"
    move.tell(text, who, public=text if who.owners else f"{who.name} {result}.", roll=roll)
    return won


def _tell_attack(move: Move, attacker: Combatant, target: Combatant, situation: Facts, roll: Roll, why: str) -> None:
    fight = move.fight
    deed = "tries to disarm" if situation.get("disarming") else "attacks"
    how = " with surprise, a backstab" * situation["backstab"]
    result = OUTCOMES[roll["outcome"]] + f" ({why})" * bool(why)
    reach = f" and {resolution(fight).reach(fight, roll)}" * ("ac_hit" in roll)
    public = f"{public_name(attacker)} {deed} {public_name(target)}{how}{reach * is_open(attacker)}: {result}."
    move.tell(
        f"{attacker.name} {deed} {target.name}{how}{reach}: {result}.",
        public=False if attacker.hidden and target.hidden else "T" + public[1:] if attacker.hidden else public,
        roll=roll,
    )


def _land(move: Move, attacker: Combatant, target: Combatant, situation: Facts, outcome: str) -> None:
    if situation.get("disarming"):
        move.befall(target, "disarmed", f"{target.name} is disarmed")
        move.tell(f"{target.name} is disarmed.", target)
        return
    multiplier = hiding.backstab_multiplier(move.fight, attacker) if situation["backstab"] else 1
    roll = damage.deal(move, attacker, target, situation, outcome, multiplier)
    subdual = "subdue_with" in situation
    hurt = f"{roll['total']} {'subdual ' * subdual}damage"
    if roll["total"] > 0:
        move.befall(target, "damage", f"{hurt} to {target.name}", amount=roll["total"], subdual=subdual)
    wound = " The referee rules on a critical wound." * (outcome == "critical")
    move.tell(f"{target.name} takes {hurt}.{wound}", target, roll=roll)


def guard(move: Move) -> None:
    who = move.actor
    if move.args.get("clear"):
        ward, text = None, "no longer stands guard"
    elif "target" not in move.args:
        ward, text = ANYONE, "stands guard over any ally"
    else:
        ally = move.named("target")
        if ally is who or ally.side != who.side:
            raise Refusal("refused", f"{who.name} can only guard an ally.", intercept.RULE)
        ward, text = ally.id, f"stands guard over {ally.name}"
    move.fight.mark(who, guards=ward)
    move.tell(f"{who.name} {text}.", public=False, quiet=True)
