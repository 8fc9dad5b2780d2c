"""Works a spell, breath or trap on its targets, with a save for each."""

from collections.abc import Sequence
from typing import NamedTuple

from roundcaller.model.base import replace
from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.dice import formula
from roundcaller.model.modifiers import modifier
from roundcaller.resolve import conditions
from roundcaller.resolve.damage import wound
from roundcaller.resolve.rolls import make_roll
from roundcaller.resolve.scores import check_score, roll_save

_TOTALS = {"damage": "The damage is {total}.", "heal": "The healing is {total}."}
# The key says whether there is damage, and whether there is healing.
_SHARES = {
    (True, False): "{who} takes {damage} damage.",
    (False, True): "{who} is healed by up to {heal}.",
    (True, True): "{who} takes {damage} damage, and is healed by up to {heal}.",
}


class Outcomes(NamedTuple):
    """What happens to a target that does not save, and what a save is worth."""

    save: str | None = None
    on_save: str | None = None
    damage: str | None = None
    heal: str | None = None
    condition: str | None = None
    rounds: int | None = None


def check_targets(ctx: CommandContext, targets: Sequence[Combatant], outcomes: Outcomes) -> None:
    """Refuses the command if a target's save is not on record."""
    for who in targets if outcomes.save else ():
        check_score(ctx.fight, outcomes.save or "", who)


def affect(ctx: CommandContext, targets: Sequence[Combatant], outcomes: Outcomes, cause: str) -> None:
    """Damage and healing are rolled once for all. `cause` is named beside each change to a sheet."""
    damage, heal = _total(ctx, "damage", outcomes.damage, targets), _total(ctx, "heal", outcomes.heal, targets)
    struck, wounded = [], []
    for who in targets:
        saved = outcomes.save is not None and roll_save(ctx, outcomes.save, who)
        if not saved:
            struck.append(who)
        if not saved or outcomes.on_save == "half":
            own_damage, own_heal = (damage // 2, heal // 2) if saved else (damage, heal)
            _change_hit_points(ctx, who, own_damage, own_heal, cause)
            wounded += [who] if own_damage else []
    # A caster's own save comes only now, so that the entered faces go to the targets in their order.
    for who in wounded:
        for rule in ctx.fight.hooks:
            rule.after_damage(ctx, who, subdual=False)
            rule.after_spell_damage(ctx, who)
    if outcomes.condition and struck:
        conditions.announce(ctx, struck, outcomes.condition, outcomes.rounds)
        for who in struck:
            conditions.give(ctx, who, outcomes.condition, outcomes.rounds)


def _total(ctx: CommandContext, kind: str, written: str | None, targets: Sequence[Combatant]) -> int:
    if written is None:
        return 0
    dice = formula(written)
    roll = make_roll(ctx, kind, None, dice, modifier("dice", str(dice), dice.bonus))
    if roll.total < 0:
        roll = replace(roll, modifiers=roll.modifiers + modifier("dice", "At least 0", -roll.total), total=0)
    ctx.log(_TOTALS[kind], roll=roll, total=roll.total, targets=list(targets))
    return roll.total


def _change_hit_points(ctx: CommandContext, who: Combatant, damage: int, heal: int, cause: str) -> None:
    if damage or heal:
        ctx.log(_SHARES[damage > 0, heal > 0], who=who, damage=damage, heal=heal)
    if damage:
        wound(ctx, who, damage, cause)
    if heal:
        ctx.update_sheet(who, "heal", "{amount} hit points back to {who} ({cause})", amount=heal, cause=cause)
