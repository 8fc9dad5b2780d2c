"""Whole rounds that are spent aiming at one target help the next shot at it."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Self

from roundcaller.checks import reads_one_combatant
from roundcaller.hooks import Mark, Rule
from roundcaller.model.attack import Attack
from roundcaller.model.base import Json, replace
from roundcaller.model.combatant import Combatant, RuleState
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Reason
from roundcaller.model.ruleset import Ruleset
from roundcaller.protocol.commands import TAKES_ACTION

VARIANT = "taking-aim"
AIMING = Mark("aiming", "Aiming")

IS_AIMING = Reason("{who} is taking aim, and may do nothing else this round.", VARIANT)
NO_BOW = Reason("{who} needs a missile weapon, such as a bow, to take aim; never a thrown one.", VARIANT)
AT_ONESELF = Reason("{who} needs someone else to aim at.", VARIANT, overridable=False)


class AimedAt(RuleState, frozen=True):
    key = "aim"
    target: str | None = None
    broken: Annotated[bool, "They fell or were disarmed in this round, so aiming in it counts for nothing."] = False

    def next_round(self) -> Self:
        return self


@reads_one_combatant
def is_aiming(fight: Encounter, who: Combatant) -> Reason | None:
    return IS_AIMING if fight.declared(who).action == "aim" else None


def has_lost_weapon(fight: Encounter, who: Combatant) -> bool:
    return "weapon" in fight.profile(who).imposed


def lose_aim(fight: Encounter, who: Combatant) -> None:
    fight.set_facts(who, {"rounds_aimed": 0})
    fight.set_rule_state(who, AimedAt())


def break_aim(fight: Encounter, who: Combatant) -> None:
    if fight.round.phase == "act" and (is_aiming(fight, who) or fight.number(who, "rounds_aimed")):
        fight.set_rule_state(who, replace(fight.rule_state(who, AimedAt), broken=True))
    elif fight.number(who, "rounds_aimed"):
        lose_aim(fight, who)


class Aim(Rule):
    states = (AimedAt,)
    marks = (AIMING,)
    refusals = {TAKES_ACTION: [is_aiming], "retreat": [is_aiming]}

    def marked(self, fight: Encounter) -> Iterator[tuple[Combatant, Mark]]:
        aiming = {who.id for who in fight.having("rounds_aimed")}
        # Until the dice fall, a declared aim is a secret.
        if fight.round.phase == "act":
            aiming |= {one for one in fight.states if is_aiming(fight, fight.roster[one])}
            aiming -= {who.id for who, aimed in fight.with_rule_state(AimedAt) if aimed.broken}
        return ((fight.roster[one], AIMING) for one in aiming)

    def form_values(self, fight: Encounter) -> Iterator[tuple[Combatant, str, Json]]:
        aims = [(who, aimed.target) for who, aimed in fight.with_rule_state(AimedAt)]
        declared = [(fight.roster[one], state.declaration) for one, state in fight.states.items()]
        forms = [(who, form, aimed_at) for who, aimed_at in aims for form in ("attack", "declare")]
        forms += [(who, "declare", said.target) for who, said in declared if said and said.target]
        for who, form, aimed_at in forms:
            target = fight.roster.get(aimed_at or "")
            if target and fight.is_living(target) and not (target.hidden and who.owners):
                yield who, form, {"target": target.id}

    def after_declaration(self, ctx: CommandContext, who: Combatant) -> None:
        declared = ctx.fight.declared(who)
        if declared.action == "aim":
            ctx.refuse(NO_BOW if ctx.fight.facts(who)["weapon"] != "missile" else None, who)
            ctx.refuse(AT_ONESELF if declared.target == who.id else None, who)

    def plan_attack(self, fight: Encounter, attack: Attack) -> None:
        facts = fight.facts(attack.attacker) | attack.situation
        aimed_at = fight.rule_state(attack.attacker, AimedAt).target
        # Rounds of aim that the referee entered by hand have no target, and count against any.
        still_aimed = aimed_at is None or (aimed_at == attack.target.id and facts["weapon"] == "missile")
        attack.situation["rounds_aimed"] = facts["rounds_aimed"] if still_aimed else 0

    def after_attack(self, ctx: CommandContext, attack: Attack) -> None:
        if ctx.fight.number(attack.attacker, "rounds_aimed"):
            lose_aim(ctx.fight, attack.attacker)

    def after_condition(self, ctx: CommandContext, who: Combatant, name: str) -> None:
        if has_lost_weapon(ctx.fight, who):
            break_aim(ctx.fight, who)

    def after_roster(self, ctx: CommandContext, before: Mapping[str, Combatant]) -> None:
        for who in ctx.fight.roster.values():
            if who.defeated and who.id in before and not before[who.id].defeated:
                break_aim(ctx.fight, who)

    def after_command(self, ctx: CommandContext) -> None:
        """Whoever fell on a tie still has the shot that they aimed."""
        fight = ctx.fight
        for who, aimed in fight.with_rule_state(AimedAt):
            cannot_shoot = not fight.can_act(who) or has_lost_weapon(fight, who)
            if aimed.broken and cannot_shoot and fight.number(who, "rounds_aimed"):
                fight.set_facts(who, {"rounds_aimed": 0})

    def after_round(self, ctx: CommandContext, ended: Encounter) -> None:
        for who in ended.living():
            declared, rounds = ended.declared(who), ended.number(who, "rounds_aimed")
            if (declared.action == "aim" or rounds) and (ended.profile(who).helpless or has_lost_weapon(ended, who)):
                lose_aim(ctx.fight, who)
            elif declared.action == "aim":
                same_target = ended.rule_state(who, AimedAt).target in (None, declared.target)
                ctx.fight.set_facts(who, {"rounds_aimed": rounds + 1 if same_target else 1})
                ctx.fight.set_rule_state(who, AimedAt(declared.target))
            elif rounds and (ended.round.phase == "act" or ended.state(who).declaration):
                lose_aim(ctx.fight, who)
        for who, aimed in ended.with_rule_state(AimedAt):
            if aimed.broken or (who.defeated and aimed.target):
                lose_aim(ctx.fight, who)

    def after_rules_change(self, fight: Encounter, before: Ruleset) -> None:
        """Withdraws every declared aim when the rule is switched off, since it would bind the archer for nothing."""
        if before[VARIANT] and not fight.rules[VARIANT]:
            for who in fight.roster.values():
                if is_aiming(fight, who):
                    fight.set_declaration(who, None)
