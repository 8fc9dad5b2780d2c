"""A called shot at a thing, such as a rope, which is no combatant and has no defense."""

from typing import Annotated

from roundcaller.hooks import Rule
from roundcaller.model.base import Id, Name, Number, Record, replace
from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.dice import D20
from roundcaller.protocol.commands import ATTACK_TRAITS, WHEN_ACTING, Command, Form
from roundcaller.resolve.armor_class import shown_ac
from roundcaller.resolve.attack import BONUS_FIELD, OFF_HAND_FIELD, AttackArgs, finish, plan, resolution_of
from roundcaller.resolve.rolls import OUTCOMES, make_roll, modifiers_for
from roundcaller.resolve.weapons import check_weapon
from roundcaller.turns.slow_attacks import is_too_soon

# No combatant has an empty id.
THE_THING = Combatant("", "", "neutral")


class ObjectShotArgs(Record, frozen=True):
    location: Annotated[Name, Form(values="location")]
    item: Annotated[Id | None, Form("Weapon", "weapon")] = None
    off_hand: Annotated[bool, OFF_HAND_FIELD] = False
    modifier: Annotated[Number, BONUS_FIELD] = 0


def attack_object(ctx: CommandContext, args: ObjectShotArgs) -> None:
    """Makes a called shot at a thing. Against armor class, the referee judges from the AC that it reaches."""
    fight, who, resolution = ctx.fight, ctx.actor, resolution_of(ctx.fight)
    check_weapon(who, args.item)
    if args.off_hand:
        ctx.require("off-hand")
    as_an_attack = AttackArgs("", args.item, args.location, off_hand=args.off_hand, modifier=args.modifier)
    attack = plan(fight, who, THE_THING, as_an_attack)
    ctx.refuse(is_too_soon(fight, attack), who)
    roll = make_roll(ctx, "attack", who, D20, modifiers_for(fight, "attack", who, attack.situation))
    roll = resolution.measure(fight, roll, who)
    if roll.ac_hit is None:
        outcome = resolution.judge(fight, roll, {}, attack).outcome
        text = "{who} makes a called shot at a thing: {outcome}."
        ctx.log(text, roll=replace(roll, outcome=outcome), who=who, outcome=OUTCOMES[outcome])
    else:
        text = "{who} makes a called shot at a thing, and reaches AC {ac}."
        public = "" if who.owners else "{who} makes a called shot at a thing."
        ctx.log(text, public=public, roll=roll, who=who, ac=shown_ac(fight, roll.ac_hit))
    finish(ctx, attack)


ATTACK_OBJECT = Command(
    "attack_object",
    "Hit a thing",
    attack_object,
    WHEN_ACTING,
    subject="combatant",
    on_turn=True,
    waits=True,
    judged=True,
    variant="called-shots",
    traits=ATTACK_TRAITS,
    button=True,
    rare=True,
    dice=("attack",),
)


class ObjectShots(Rule):
    commands = (ATTACK_OBJECT,)
