"""Finds the triggers that an occasion sets off, and fires them or asks about them."""

from typing import Annotated, Any, Self

from roundcaller.hooks import Rule, each_hook
from roundcaller.model import Combatant, CommandContext, Encounter, replace
from roundcaller.model.book import UNTIMED
from roundcaller.model.causes import Cause, Occasion, TriggerAsk, held_by
from roundcaller.model.combatant import RuleState, Weapon
from roundcaller.model.modifiers import amount_of, concerns, fits
from roundcaller.model.outcome_specs import Moment, OutcomeSpec, TriggerSpec
from roundcaller.model.sentences import fill
from roundcaller.model.spec_parts import Amount
from roundcaller.model.values import Facts, WordSet, whole_number
from roundcaller.model.wielding import find_weapon
from roundcaller.resolve.affect import affect, ask, grant_attack, multiplied
from roundcaller.resolve.conditions import would_prevail
from roundcaller.resolve.injuries import curable
from roundcaller.resolve.scores import can_roll, roll_save
from roundcaller.resolve.situations import as_situation, scope_of, scope_of_target
from roundcaller.resolve.uses import note_use, times_used


class Hits(RuleState, frozen=True):
    key = "hits"
    last: Annotated[str | None, "Whom they hit last."] = None
    in_round: Annotated[tuple[str, ...], "The target and the weapon of each hit."] = ()

    def next_round(self) -> Self:
        return replace(self, in_round=())


def is_watched(fight: Encounter, moment: Moment, who: Combatant) -> bool:
    """Whether any trigger of this moment could be theirs. Most are for a trait or a condition that they lack."""
    return any(_could_own(fight, name, who) for name in fight.rules.triggers_by_moment.get(moment, ()))


def _could_own(fight: Encounter, name: str, who: Combatant, *, any_condition: bool = False) -> bool:
    traits, spec = fight.rules.traits_needed.get(name), fight.rules.triggers[name]
    if traits and traits.isdisjoint(fight.profile(who).traits):
        return False
    if spec.trait and spec.trait not in fight.profile(who).traits:
        return False
    return any_condition or not spec.condition or spec.condition in fight.conditions(who)


def chance_of(fight: Encounter, name: str, occasion: Occasion) -> str:
    """Returns what `ctx.fired` holds once this trigger has had its chance for the occasion's owner."""
    return f"{name} {fight.character_of(fight.roster[occasion.owner])}"


def set_off(ctx: CommandContext, occasion: Occasion) -> bool:
    """Returns True if the occasion's wound was stopped, or waits for an answer."""
    fight = ctx.fight
    for name in fight.rules.triggers_by_moment.get(occasion.moment, ()):
        chance = chance_of(fight, name, occasion)
        if chance in ctx.fired or not may_fire(fight, name, occasion):
            continue
        ctx.fired.add(chance)
        if fight.rules.triggers[name].ask:
            ask(ctx, TriggerAsk(name, replace(occasion, round=fight.round.number), tuple(sorted(ctx.fired))))
            if occasion.harm:
                ctx.log("The wound to {who} may yet be stopped.", who=fight.roster[occasion.owner])
                return True
        elif fire(ctx, name, occasion) and occasion.harm:
            return True
    return False


def follow_hit(ctx: CommandContext, victim: str, blow: Cause, *, stopped: bool) -> None:
    """A hit counts once it is known whether its wound is stopped, since then it does nothing else to its victim."""
    fight, held = ctx.fight, [harm.cause for harm in map(held_by, ctx.fight.round.asks) if harm]
    if not (who := fight.roster.get(blow.by or "")) or blow in held:
        return
    hit = f"{victim} {blow.hand and blow.hand.item}"
    if not stopped:
        fight.set_rule_state(who, Hits(victim, (*fight.rule_state(who, Hits).in_round, hit)))
    situation = blow.situation | {"hits": fight.rule_state(who, Hits).in_round.count(hit)}
    set_off(ctx, Occasion("hit", who.id, victim, situation, blow.hand, stopped=stopped))


def may_fire(fight: Encounter, name: str, occasion: Occasion) -> bool:
    """The cheap tests come first, since every blow asks this of several triggers."""
    spec, owner = fight.rules.triggers.get(name), fight.roster.get(occasion.owner)
    # What held as a round ended cannot be judged again in the next.
    is_settled = _is_of_another_round(fight, occasion)
    if not (spec and owner and _could_own(fight, name, owner, any_condition=is_settled)):
        return False
    who = owner if spec.to == "self" else fight.roster.get(occasion.other or "")
    if who is None or _is_past_it(fight, owner, occasion) or (occasion.stopped and who.id == occasion.other):
        return False
    if spec.then.weapon_save and not _weapon_save(fight, occasion):
        return False
    scope = scope_at(fight, occasion)
    return (
        (is_settled or (fits(spec, scope) and _fits_other_party(fight, spec, occasion, scope)))
        and not _changes_nothing(fight, _with_figures(spec, scope), who)
        and _has_use_left(fight, name, owner, scope)
    )


def _fits_other_party(fight: Encounter, spec: TriggerSpec, occasion: Occasion, scope: Facts) -> bool:
    if not (spec.target or spec.target_condition):
        return True
    other = fight.roster.get(occasion.other or "")
    return concerns(replace(spec, condition=None), scope, scope_of_target(fight, other) if other else {})


def _has_use_left(fight: Encounter, name: str, owner: Combatant, scope: Facts) -> bool:
    spec = fight.rules.triggers[name]
    uses = amount_of(fight.rules.book, spec.uses, scope) or 0 if isinstance(spec.uses, Amount) else spec.uses
    return uses is None or times_used(fight, name, owner, spec.per) < uses


def _is_of_another_round(fight: Encounter, occasion: Occasion) -> bool:
    return occasion.round not in (None, fight.round.number)


def _is_past_it(fight: Encounter, owner: Combatant, occasion: Occasion) -> bool:
    """Nothing fires for the defeated, except for what they do in their last act on a tie."""
    return owner.marked_defeated and not (
        occasion.moment in ("hit", "miss", "kill", "cast") and fight.status(owner) == "last act"
    )


def scope_at(fight: Encounter, occasion: Occasion) -> Facts:
    return scope_of(fight, fight.roster[occasion.owner], as_situation(occasion.situation), occasion.hand)


def _with_figures(spec: TriggerSpec, scope: Facts) -> OutcomeSpec:
    """Returns its outcome, with the figures that the owner has on record."""
    found: dict[str, Any] = {}
    for key, name in spec.figures.items():
        if name in scope:
            number = None if key in ("damage", "heal") else whole_number(scope[name])
            found[key] = str(scope[name]) if number is None else number
    return replace(spec.then, **found) if found else spec.then


def _changes_nothing(fight: Encounter, outcome: OutcomeSpec, who: Combatant) -> bool:
    """Whether it only gives a condition that they have for as long already, ends one that they lack, or cannot heal."""
    if outcome.not_from and outcome == OutcomeSpec(heal=outcome.heal, not_from=outcome.not_from):
        return curable(fight, who, outcome.not_from) == 0
    if outcome.clear and outcome == OutcomeSpec(clear=outcome.clear):
        return outcome.clear not in fight.conditions(who)
    if not outcome.condition or replace(outcome, condition=None, rounds=None, turns=0):
        return False
    left, time = fight.conditions(who).get(outcome.condition), outcome.turns or outcome.rounds
    if time and isinstance(time, int):
        rounds = outcome.in_rounds(time, fight.rules.procedure.rounds_per_turn)
        return not would_prevail(fight, who, outcome.condition, rounds)
    return left == UNTIMED or (time == 0 and (left is not None or fight.round.phase != "act"))


def _weapon_save(fight: Encounter, occasion: Occasion) -> Weapon | None:
    weapon = find_weapon(fight.roster[occasion.owner], occasion.hand.item) if occasion.hand else None
    return weapon if weapon and weapon.save in fight.rules.book.tests else None


def fire(ctx: CommandContext, name: str, occasion: Occasion) -> bool:
    """Works a trigger's outcome. Returns whether that stops the occasion's wound."""
    fight, spec, owner = ctx.fight, ctx.fight.rules.triggers[name], ctx.fight.roster[occasion.owner]
    who, told = fight.roster[occasion.other] if spec.to == "other" and occasion.other else owner, len(ctx.public_lines)
    if spec.uses is not None and not (spec.per == "round" and _is_of_another_round(fight, occasion)):
        note_use(fight, name, owner, spec.per)
    _announce(ctx, spec, owner, who)
    outcome = _outcome_for(ctx, spec, occasion, who)
    cause = Cause(spec.label, "trigger", owner.id if who is not owner else None, occasion.situation, occasion.hand)
    cancels = affect(ctx, [who], outcome, cause)
    if cancels and occasion.harm:
        ctx.log("The wound that {who} was about to take is stopped.", who=owner)
    follow_defeat(ctx, who, cause)
    if owner.hidden:
        del ctx.public_lines[told:]
    return cancels


def _announce(ctx: CommandContext, spec: TriggerSpec, owner: Combatant, who: Combatant) -> None:
    # A sleeper who is woken, or a mark for this round, is not worth a step of Undo to itself.
    if spec.figures or (spec.then.rounds != 0 and replace(spec.then, clear=None, weapon_save=False)):
        ctx.triggered = ctx.triggered or fill("{label}, for {who}.", {"label": spec.label, "who": owner})
    if not spec.quiet:
        text = "{owner}: {label}." if who is owner else "{owner}, against {who}: {label}."
        ctx.log(text, owner=owner, who=who, label=spec.label.rstrip("."))


def _outcome_for(ctx: CommandContext, spec: TriggerSpec, occasion: Occasion, who: Combatant) -> OutcomeSpec:
    """Does the parts of a trigger's outcome that need its occasion, and returns the rest with the owner's figures."""
    fight, owner = ctx.fight, ctx.fight.roster[occasion.owner]
    scope = scope_at(fight, occasion) if spec.then.times or spec.figures else {}
    outcome = multiplied(ctx, _with_figures(spec, scope), owner, scope)
    if any(key in ("damage", "heal") and fact not in scope for key, fact in spec.figures.items()):
        text = "{who} has no figure on record for “{label}”. Enter it in Roster."
        ctx.log_private(text, quiet=False, who=owner, label=spec.label)
    if outcome.weapon_save and (weapon := _weapon_save(fight, occasion)):
        outcome = _with_save_of(ctx, weapon, outcome, who)
    # A kill's target is dead, so that says nothing of whom the next attack may be against.
    if outcome.extra_attack and not outcome.save and spec.to == "self" and occasion.moment in ("hit", "miss"):
        grant_attack(ctx, who, spec.target or {})
        outcome = replace(outcome, extra_attack=False)
    return outcome


def follow_defeat(ctx: CommandContext, was: Combatant, cause: Cause) -> None:
    """A trigger that has just defeated the other party has killed. `was` is that party from before it."""
    if (
        cause.by
        and ctx.fight.roster[was.id].marked_defeated
        and not was.marked_defeated
        and cause.by in ctx.fight.roster
    ):
        set_off(ctx, Occasion("kill", cause.by, was.id, cause.situation, cause.hand))


def _with_save_of(ctx: CommandContext, weapon: Weapon, outcome: OutcomeSpec, who: Combatant) -> OutcomeSpec:
    """Returns the outcome with the weapon's save. If it says nothing of a failure, that is left to the rules."""
    assert weapon.save
    if outcome := replace(outcome, weapon_save=False):
        return replace(outcome, save=weapon.save, tags=(*outcome.tags, *weapon.tags))
    situation: Facts = {"tags": WordSet.of(weapon.tags)}
    if not (can_roll(ctx.fight, weapon.save, who) and roll_save(ctx, weapon.save, who, situation)):
        for after_failed_save in each_hook(ctx.fight, Rule.after_failed_save):
            after_failed_save(ctx, who, weapon.save, weapon.name)
    return outcome
