"""Sets off the triggers that follow a wound, and squares them with a wound whose amount the referee has changed."""

from typing import Annotated

from roundcaller.model import Combatant, CommandContext, Encounter, replace
from roundcaller.model.causes import Ask, Cause, Occasion, SaveAsk, TriggerAsk
from roundcaller.model.combatant import RuleState
from roundcaller.model.modifiers import fits
from roundcaller.model.outcomes import Effect
from roundcaller.model.values import Facts
from roundcaller.model.wound import Origin, Wound
from roundcaller.resolve import conditions, ledger
from roundcaller.resolve.falls import get_up, is_felled
from roundcaller.resolve.triggers import chance_of, scope_at, set_off

_WOUNDS_REMEMBERED = 10


class SetOff(RuleState, frozen=True):
    key = "set-off"
    by_wound: Annotated[dict[str, tuple[str, ...]], "The triggers that each of their latest wounds set off."] = {}
    typed: Annotated[Wound | None, "The latest wound by hand that came while others waited."] = None
    typed_behind: Annotated[tuple[str, ...], "The ids of those others."] = ()
    outlasts_round = True


def situation_of_wound(
    fight: Encounter, who: Combatant, amount: int, had: int | None, cause: Cause, *, but: str = ""
) -> Facts:
    """Returns what a trigger may ask about a wound."""
    known = {**cause.situation, "source": cause.source, "amount": amount}
    if had is not None:
        known["overkill"] = ledger.below_zero(fight, who, had, amount, but=but)
    return known


def _occasions(fight: Encounter, who: Combatant, wound: Wound, cause: Cause) -> list[Occasion]:
    had = wound.came_off
    situation = situation_of_wound(fight, who, wound.amount, had, cause, but=wound.id)
    found = [Occasion("wounded", who.id, cause.by, situation)] if wound.amount > 0 else []
    if found and had is not None and wound.amount >= had and not who.blank_hit_points:
        found.append(Occasion("down", who.id, cause.by, situation))
        if cause.by and cause.by in fight.roster and cause.by != who.id and had > 0:
            found.append(Occasion("kill", cause.by, who.id, situation, cause.hand))
    return found


def follow_wound(ctx: CommandContext, who: Combatant, wound: Wound, cause: Cause) -> None:
    fight, fired = ctx.fight, list[str]()
    if not wound.id and (waiting := tuple(one.id for one in ledger.waiting_for(fight, who))):
        wound = replace(wound, id=f"typed {fight.seq}")
        fight.set_rule_state(who, replace(fight.rule_state(who, SetOff), typed=wound, typed_behind=waiting))
    for occasion in _occasions(fight, who, wound, cause):
        if occasion.moment != "kill" or is_felled(fight, fight.roster[who.id]):
            names = fight.rules.triggers_by_moment.get(occasion.moment, ())
            yet_to_fire = [name for name in names if chance_of(fight, name, occasion) not in ctx.fired]
            set_off(ctx, occasion)
            fired += [name for name in yet_to_fire if chance_of(fight, name, occasion) in ctx.fired]
    if fired and wound.id:
        _remember(fight, who, wound, (*fight.rule_state(who, SetOff).by_wound.get(wound.id, ()), *fired))


def _remember(fight: Encounter, who: Combatant, wound: Wound, fired: tuple[str, ...]) -> None:
    latest = [*(fight.rule_state(who, SetOff).by_wound | {wound.id: fired}).items()][-_WOUNDS_REMEMBERED:]
    fight.set_rule_state(who, replace(fight.rule_state(who, SetOff), by_wound=dict(latest)))


def move_typed_wound(fight: Encounter, who: Combatant, changed: Wound, before: Encounter) -> list[tuple[Wound, Wound]]:
    """The ledger has no wounds by hand. Returns the one behind this changed wound, as it was and as it now stands."""
    state = fight.rule_state(who, SetOff)
    if not state.typed or changed.id not in state.typed_behind:
        return []
    gained = (ledger.hit_points(fight, who) or 0) - (ledger.hit_points(before, before.roster[who.id]) or 0)
    moved = replace(state.typed, came_off=(state.typed.came_off or 0) + gained)
    fight.set_rule_state(who, replace(state, typed=moved))
    return [(state.typed, moved)]


def _taken_back(fight: Encounter, who: Combatant, before: Encounter) -> set[str]:
    """Returns the triggers that this command has taken back from their other wounds."""
    were, are = (one.rule_state(who, SetOff).by_wound for one in (before, fight))
    return {name for id, names in were.items() for name in names if name not in are.get(id, names)}


def _fitting(fight: Encounter, who: Combatant, wound: Wound, cause: Cause) -> dict[str, Occasion]:
    """Returns the triggers whose `when` fits this wound, whatever their uses and conditions."""
    return {
        name: one
        for one in _occasions(fight, who, wound, cause)
        for name in fight.rules.triggers_by_moment.get(one.moment, ())
        if fits(fight.rules.triggers[name], scope_at(fight, one))
    }


def follow_amendment(ctx: CommandContext, who: Combatant, wound: Wound, was: Wound, before: Encounter) -> None:
    """What fits only the new amount fires, and what fitted only the old one is taken back. No save is rolled twice."""
    fight, origin = ctx.fight, wound.origin or Origin("", 0)
    by = origin.by if wound.encounter == fight.id else None
    cause = Cause(origin.name, wound.source, by, origin.situation, origin.hand)
    fitted, fit = _fitting(before, who, was, cause), _fitting(fight, who, wound, cause)
    arise = {one.moment: one for one in _occasions(fight, who, wound, cause)}
    arose = {one.moment: one for one in _occasions(before, who, was, cause)}
    # What an earlier wound no longer sets off, this one may.
    kept, had_chance = [], fitted.keys() - _taken_back(fight, who, before)
    for name in fight.rule_state(who, SetOff).by_wound.get(wound.id, ()):
        # A trigger may itself have changed a fact that it asks about, so that it seems never to have fitted.
        moments = [one for one in arose if name in fight.rules.triggers_by_moment.get(one, ())]
        if name in fitted and name not in fit:
            _take_back(ctx, name, fitted[name], wound)
        elif moments and arise.keys().isdisjoint(moments):
            _take_back(ctx, name, arose[moments[0]], wound)
        else:
            kept.append(name)
    if wound.id in fight.rule_state(who, SetOff).by_wound:
        _remember(fight, who, wound, tuple(kept))
    ctx.fired |= {chance_of(fight, name, one) for name, one in fit.items() if name in had_chance or name in kept}
    follow_wound(ctx, who, wound, cause)
    for name in kept:
        if (spec := fight.rules.triggers.get(name)) and (spec.then.roll or spec.then.times):
            text = "“{label}” was worked out for the earlier amount, and stands. Undo the blow to take it back."
            ctx.log_private(text, quiet=False, label=spec.label)


def _take_back(ctx: CommandContext, name: str, occasion: Occasion, wound: Wound) -> None:
    """Ends a trigger's condition, defeat and extra attack. The referee is told of anything else that it did."""
    fight, spec = ctx.fight, ctx.fight.rules.triggers[name]
    open_asks = [one for one in fight.round.asks if not _is_about(one, name, spec.label, occasion)]
    if len(open_asks) < len(fight.round.asks):
        fight.round = replace(fight.round, asks=tuple(open_asks), asked=fight.seq)
        return
    if not (who := fight.roster.get((occasion.owner if spec.to == "self" else occasion.other) or "")):
        return
    then, state = spec.then, fight.state(who)
    if not spec.quiet:
        ctx.log(
            "{owner}: “{label}” does not happen after all.",
            owner=fight.roster[occasion.owner],
            label=spec.label.rstrip("."),
        )
    if then.extra_attack and state.extra_attacks:
        fight.set_state(who, replace(state, extra_attacks=state.extra_attacks[:-1]))
        then = replace(then, extra_attack=False)
    if then.condition and then.condition in fight.conditions(who):
        conditions.end(fight, who, then.condition)
    for row in fight.rows_of(fight.character_of(who)) if then.defeat or then.roll else ():
        if row.marked_defeated:
            get_up(ctx, row, Effect(wound.id, "defeated", row.id, row.character_id, f"{row.name} is defeated"))
    if then.damage or then.heal or then.facts or then.roll or then.extra_attack or (then.clear and not then.defeat):
        text = "Whatever else “{label}” did to {who} still stands. Undo the blow to take that back."
        ctx.log_private(text, quiet=False, label=spec.label, who=who)


def _is_about(ask: Ask, name: str, label: str, occasion: Occasion) -> bool:
    if isinstance(ask, TriggerAsk):
        return (ask.trigger, ask.owner) == (name, occasion.owner)
    return isinstance(ask, SaveAsk) and ask.cause.name == label and ask.owner in (occasion.owner, occasion.other)
