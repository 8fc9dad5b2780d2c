"""What a condition does to its bearer, and how it runs out."""

from collections.abc import Mapping

from roundcaller.checks import reads_one_combatant
from roundcaller.commands.condition import CONDITION
from roundcaller.hooks import Rule
from roundcaller.model.book import UNTIMED, condition_key
from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Reason
from roundcaller.protocol.commands import IS_ATTACK, IS_SPELL, NEEDS_PRESENCE
from roundcaller.resolve.conditions import (
    BegunLate,
    announce_end,
    bearers,
    conditions_of,
    end,
    forbidden,
    run_out,
    stored_rounds,
)
from roundcaller.resolve.damage import lost_on_the_sheet


@reads_one_combatant
def is_helpless(fight: Encounter, who: Combatant) -> Reason | None:
    helpless = fight.profile(who).helpless
    return Reason("{who} is helpless: {condition}.", values={"condition": helpless}) if helpless else None


@reads_one_combatant
def may_not_attack(fight: Encounter, who: Combatant) -> Reason | None:
    return forbidden(fight, who, "attack")


@reads_one_combatant
def may_not_cast(fight: Encounter, who: Combatant) -> Reason | None:
    return forbidden(fight, who, "cast")


class Conditions(Rule):
    commands = (CONDITION,)
    states = (BegunLate,)
    refusals = {NEEDS_PRESENCE: [is_helpless], IS_ATTACK: [may_not_attack], IS_SPELL: [may_not_cast]}

    def sitting_out(self, fight: Encounter) -> list[str]:
        return [who.id for who, _ in bearers(fight) if fight.profile(who).helpless]

    def after_damage(self, ctx: CommandContext, who: Combatant, *, subdual: bool) -> None:
        for name in conditions_of(ctx.fight, who):
            if ctx.fight.rules.book.conditions[name].ends_on_damage:
                end(ctx.fight, who, name)
                announce_end(ctx, [who], name)

    def after_roster(self, ctx: CommandContext, before: Mapping[str, Combatant]) -> None:
        for who, _ in bearers(ctx.fight):
            if who.id in before and lost_on_the_sheet(ctx.fight, before[who.id], who):
                self.after_damage(ctx, who, subdual=False)

    def after_round(self, ctx: CommandContext, ended: Encounter) -> None:
        fight = ctx.fight
        gone_by = fight.round.number - ended.round.number + 1
        ran_out: dict[str, list[Combatant]] = {}
        for who, conditions in bearers(fight):
            for name in conditions:
                rounds = stored_rounds(fight, who, name)
                if rounds is None or rounds == UNTIMED:
                    continue
                left = rounds - gone_by + (name in ended.rule_state(who, BegunLate).names)
                if left > 0:
                    fight.set_facts(who, {condition_key(name): left})
                else:
                    run_out(fight, who, name)
                    ran_out.setdefault(name, []).append(who)
        for name, freed in ran_out.items():
            if standing := [who for who in freed if fight.is_living(who)]:
                announce_end(ctx, standing, name)
