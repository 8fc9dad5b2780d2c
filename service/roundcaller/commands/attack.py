"""The command that attacks."""

from roundcaller.model.attack import Attack
from roundcaller.model.context import CommandContext
from roundcaller.model.errors import Refusal
from roundcaller.protocol.commands import (
    ATTACK_TRAITS,
    WHEN_ACTING,
    Command,
)
from roundcaller.resolve.attack import AttackArgs, plan, react_and_strike
from roundcaller.resolve.weapons import check_weapon
from roundcaller.turns.slow_attacks import is_too_soon


def checked_plan(ctx: CommandContext, args: AttackArgs) -> Attack:
    """Plans the actor's attack, and refuses the command if its arguments make no sense or need a rule that is off."""
    who = ctx.actor
    if args.target == who.id:
        raise Refusal("refused", f"{who.name} needs someone else to attack.")
    check_weapon(who, args.item)
    wanted = {"called-shots": args.location, "disarm": args.disarm, "off-hand": args.off_hand, "subdual": args.subdual}
    for variant in filter(wanted.get, wanted):
        ctx.require(variant)
    if args.disarm and args.location:
        raise Refusal("refused", "A disarm is its own called shot, and takes no location.", "disarm")
    return plan(ctx.fight, who, ctx.find(args.target), args)


def attack(ctx: CommandContext, args: AttackArgs) -> None:
    """Rolls an attack, or leaves it `pending` if someone may step in. `item` is a weapon on the sheet."""
    planned = checked_plan(ctx, args)
    ctx.refuse(is_too_soon(ctx.fight, planned), ctx.actor)
    react_and_strike(ctx, planned)


ATTACK = Command(
    "attack",
    "Attack",
    attack,
    WHEN_ACTING,
    subject="combatant",
    on_turn=True,
    waits=True,
    judged=True,
    traits=ATTACK_TRAITS,
    button=True,
    dice=("attack", "damage", "save"),
    odds="attack_odds",
)
