"""A caster who has been hurt earlier in the round cannot cast in it."""

from collections.abc import Mapping

from roundcaller.checks import reads_one_combatant
from roundcaller.hooks import Rule
from roundcaller.model.combatant import Combatant, RuleState
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Reason
from roundcaller.protocol.commands import IS_SPELL, KEEPS_CASTING
from roundcaller.resolve.damage import lost_on_the_sheet
from roundcaller.turns.arrivals import simultaneous_turns

VARIANT = "hurt-casters"


class Hurt(RuleState, frozen=True):
    key = "hurt"
    hurt: bool = False


@reads_one_combatant
def was_hurt(fight: Encounter, who: Combatant) -> Reason | None:
    if Hurt.key in fight.state(who).rules and fight.rules[VARIANT]:
        variant = fight.rules.book.shipped("variants", VARIANT)
        return Reason("{who} has been hurt this round, and so cannot cast.", variant)
    return None


def acts_at_this_instant(fight: Encounter, who: Combatant) -> bool:
    """Whether their turn ties with the one in play, whose blows then do not come earlier than the spell."""
    own = [turn for turn in fight.turns if who.id in turn.combatants]
    return bool(own) and own[-1] in simultaneous_turns(fight)


class HurtCasters(Rule):
    states = (Hurt,)
    refusals = {IS_SPELL: [was_hurt], KEEPS_CASTING: [was_hurt]}

    def after_damage(self, ctx: CommandContext, who: Combatant, *, subdual: bool) -> None:
        if ctx.fight.round.phase == "act" and ctx.fight.rules[VARIANT] and not acts_at_this_instant(ctx.fight, who):
            ctx.fight.set_rule_state(who, Hurt(hurt=True))

    def after_roster(self, ctx: CommandContext, before: Mapping[str, Combatant]) -> None:
        if not ctx.fight.rules[VARIANT]:
            return
        for who in ctx.fight.roster.values():
            if who.id in before and lost_on_the_sheet(ctx.fight, before[who.id], who):
                self.after_damage(ctx, who, subdual=False)
