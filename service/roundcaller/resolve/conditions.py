"""Gives and ends conditions. Each is kept like a fact, so Undo reaches it and a character carries it between fights."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from roundcaller.model.base import replace
from roundcaller.model.book import ENDED, UNTIMED, condition_key
from roundcaller.model.combatant import Combatant, RuleState
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Reason
from roundcaller.model.profile import Profile, lasts
from roundcaller.model.secrets import is_open

_FORBIDDEN = {"attack": "{who} cannot attack: {condition}.", "cast": "{who} cannot cast: {condition}."}


class BegunLate(RuleState, frozen=True):
    key = "conditions"
    names: Annotated[tuple[str, ...], "These began after the bearer's turn, so this round does not count."] = ()


def conditions_of(fight: Encounter, who: Combatant) -> dict[str, int]:
    """Returns each condition with the rounds that are left of it, or UNTIMED."""
    return fight.profile(who).conditions


def bearers(fight: Encounter) -> list[tuple[Combatant, dict[str, int]]]:
    """Returns those who have any condition, each with their conditions."""
    found = fight.derived("bearers", fight.profiles, _conditions_by_id)
    return [(fight.roster[one], conditions) for one, conditions in found.items()]


def _conditions_by_id(profiles: dict[str, Profile]) -> dict[str, dict[str, int]]:
    return {one: profile.conditions for one, profile in profiles.items() if profile.conditions}


def forbidden(fight: Encounter, who: Combatant, deed: str) -> Reason | None:
    """Returns why a condition rules out an `attack` or a `cast`, if one does."""
    for name in conditions_of(fight, who):
        if deed in (spec := fight.rules.book.conditions[name]).forbids:
            return Reason(_FORBIDDEN[deed], values={"condition": spec.label})
    return None


def reasons_to_run(fight: Encounter, who: Combatant) -> list[str]:
    """Returns those of this combatant's conditions that let them leave."""
    return [name for name in conditions_of(fight, who) if fight.rules.book.conditions[name].may_retreat]


def cannot_attack(fight: Encounter, who: Combatant) -> bool:
    return bool(fight.profile(who).helpless or forbidden(fight, who, "attack"))


def give(ctx: CommandContext, who: Combatant, name: str, rounds: int | None = None) -> None:
    """Gives a condition. If they have it already, the longer time stands."""
    fight, late = ctx.fight, ctx.fight.rule_state(who, BegunLate).names
    had_turn = fight.round.phase == "act" and fight.has_had_turn(who)
    left = stored_rounds(fight, who, name)
    # A condition that begins after its bearer's turn lasts one round more.
    if left is None or (left != UNTIMED and (rounds is None or rounds + had_turn > left + (name in late))):
        fight.set_facts(who, {condition_key(name): rounds or UNTIMED})
        now_late = {*late, name} if had_turn and rounds else set(late) - {name}
        if now_late != set(late):
            fight.set_rule_state(who, BegunLate(tuple(sorted(now_late))))
    tell_rules(ctx, who, name)


def tell_rules(ctx: CommandContext, who: Combatant, name: str) -> None:
    """Lets the rules follow up a condition that has just been given, on the combatant as the roster now has them."""
    for rule in ctx.fight.hooks:
        rule.after_condition(ctx, ctx.fight.roster[who.id], name)


def stored_rounds(fight: Encounter, who: Combatant, name: str) -> int | None:
    """Returns the rounds that are left, or UNTIMED. It is None for a condition that only a declaration gives."""
    sources = fight.fact_sources(who)
    left = (sources["given"] | sources["kept"]).get(condition_key(name), ENDED)
    return None if left == ENDED else int(left)


def run_out(fight: Encounter, who: Combatant, name: str) -> None:
    """Takes a condition off. One that the roster gave is marked as ended, or it would show through again."""
    fight.set_facts(who, {condition_key(name): ENDED if name in who.conditions else None})


def end(fight: Encounter, who: Combatant, name: str) -> None:
    """Takes a condition off, and withdraws any declared action that would give it."""
    run_out(fight, who, name)
    action, declared = fight.rules.book.conditions[name].declared, fight.declared(who)
    if action and fight.round.phase == "act" and declared.has(action):
        first, *rest = ("other" if one == action else one for one in (declared.action, *declared.also))
        fight.set_declaration(who, replace(declared, action=first, also=tuple(rest)))


def set_for_good(fight: Encounter, who: Combatant, name: str, *, present: bool) -> None:
    """Gives or ends a condition as the roster does, so that no undo changes it back."""
    who, key = fight.roster[who.id], condition_key(name)
    if lasts(who, key):
        fight.remember(who.character_id, {key: UNTIMED if present else None})
    else:
        others = tuple(one for one in who.conditions if one != name)
        conditions = (*others, name) if present else others
        fight.roster = {**fight.roster, who.id: replace(who.revised([key]), conditions=conditions)}


def announce(
    ctx: CommandContext, given: Sequence[Combatant], name: str, rounds: int | None = None, *, quiet: bool = False
) -> None:
    """Reports a new condition. Players are not told how long it lasts on the referee's combatants."""
    untimed = "{who}: {condition}."
    if rounds is None:
        text = untimed
    else:
        text = "{who}: {condition}, for 1 round." if rounds == 1 else "{who}: {condition}, for {rounds} rounds."
    public = text if all(is_open(who) for who in given if not who.hidden) else untimed
    label = ctx.fight.rules.book.conditions[name].label
    ctx.log(text, public=public, quiet=quiet, who=list(given), condition=label, rounds=rounds)


def announce_end(ctx: CommandContext, freed: Iterable[Combatant], name: str, *, quiet: bool = False) -> None:
    label = ctx.fight.rules.book.conditions[name].label
    ctx.log("{who}: no longer {condition}.", quiet=quiet, who=list(freed), condition=label)
