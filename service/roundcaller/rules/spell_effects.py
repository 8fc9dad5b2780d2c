"""A spell, breath or trap works on many targets at once. A known spell's form is filled in already."""

from collections.abc import Iterator
from typing import Annotated

import msgspec

from roundcaller.commands.cast import CAST, CastArgs
from roundcaller.commands.check import variants_for_tests
from roundcaller.commands.condition import Rounds, condition_labels
from roundcaller.hooks import RollKind, Rule
from roundcaller.model.base import MAX_COMBATANTS, Accepts, Id, Ids, Json, Name, Record
from roundcaller.model.book import Book
from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Invalid
from roundcaller.model.outcomes import Outcome
from roundcaller.protocol.commands import UNTIL_ENDED, Command, Extension, Form
from roundcaller.resolve.affect import Outcomes, affect, check_targets
from roundcaller.resolve.usual_spells import (
    check_level,
    check_one_target,
    remember_level,
    remember_outcomes,
    spec_of,
    usual_level,
    usual_outcomes,
)

DICE = ("damage", "heal", "save")
TARGETS_FIELD = Form("Targets", "combatants")
ON_SAVE = {"negates": "Nothing happens", "half": "Half damage"}


def save_labels(book: Book) -> dict[str, str]:
    """Any test that can be passed will do, and those that are saves come first."""
    tests = sorted(book.tests.items(), key=lambda test: test[1].roll != "save")
    return {name: spec.label for name, spec in tests if spec.good != "results"}


SAVE_FIELD = Form("Save", choices=save_labels, choices_when=variants_for_tests)


class OutcomeArgs(Record, frozen=True, kw_only=True):
    save: Annotated[Name | None, "A test, which each target rolls.", SAVE_FIELD] = None
    on_save: Annotated[Name | None, "negates, or half.", Form("On a save", choices=lambda book: ON_SAVE)] = None
    damage: Annotated[Name | None, Form("Damage dice", values="damage")] = None
    heal: Annotated[Name | None, Form("Healing dice", values="damage")] = None
    condition: Annotated[Name | None, Form("Condition", choices=condition_labels)] = None
    rounds: Rounds = None

    def outcomes(self) -> Outcomes:
        """Refuses the command if one argument lacks another that it needs."""
        if self.rounds and not self.condition:
            raise Invalid("args.rounds", "Only a condition lasts for rounds. Choose one, or leave out the rounds.")
        if self.on_save == "half" and not self.save:
            raise Invalid("args.save", "Half damage on a save needs a save. Choose one.")
        on_save = "half" if self.on_save == "half" else None
        return Outcomes(self.save, on_save, self.damage, self.heal, self.condition, self.rounds)


class AffectArgs(OutcomeArgs, frozen=True, kw_only=True):
    targets: Annotated[Ids, TARGETS_FIELD]


class SpellArgs(OutcomeArgs, frozen=True, kw_only=True):
    targets: Annotated[list[Id], Accepts(maxItems=MAX_COMBATANTS), TARGETS_FIELD] = []


def affect_targets(ctx: CommandContext, args: AffectArgs) -> None:
    """Rolls a save for each target, and gives damage, healing or a condition."""
    outcomes, targets = args.outcomes(), [ctx.find(one) for one in dict.fromkeys(args.targets)]
    if not any(outcomes):
        raise Invalid("args", "Give a save, damage, healing or a condition.")
    ctx.log("Affected: {targets}.", targets=targets)
    affect(ctx, targets, outcomes, "the referee")


AFFECT = Command(
    "affect",
    "Spell, breath or trap",
    affect_targets,
    UNTIL_ENDED,
    referee=True,
    waits=True,
    dice=DICE,
    button=True,
    rare=True,
    icon="burst",
)


def spell_forms(fight: Encounter, who: Combatant) -> Iterator[tuple[str, Json]]:
    """Yields what the form opens with, and what it changes to when each of the sheet's spells is picked."""
    if spell := fight.declared(who).spell:
        yield CAST.name, usual_outcomes(fight, who, spell) | usual_level(fight, who, spell)
    if not fight.declared(who).item:
        for ready in who.sheet_data.spells:
            usual = usual_outcomes(fight, who, ready.name) | usual_level(fight, who, ready.name)
            yield f"{CAST.name}.item.{ready.id}", usual


def those_reached(ctx: CommandContext, who: Combatant, spell: str, chosen: list[Combatant]) -> list[Combatant]:
    """A token may be targeted for another reason, so a ward never falls on a foe, and Light never blinds a friend."""
    spec = spec_of(ctx.fight, spell)
    if spec and spec.target == "caster":
        return [one for one in chosen if not who.opposes(one)] or [who]
    if spec and spec.target == "foes" and (friends := [one for one in chosen if one.side == who.side]):
        ctx.log("The spell spares {friends}, on the side of {who}.", who=who, friends=friends)
        return [one for one in chosen if one.side != who.side]
    return chosen


class SpellEffects(Rule):
    commands = (AFFECT,)
    extends = {CAST.name: Extension(SpellArgs, dice=DICE)}
    rolls = (RollKind("heal", "Healing dice", takes_modifiers=False),)

    def form_values(self, fight: Encounter) -> Iterator[tuple[Combatant, str, Json]]:
        if fight.round.phase not in CAST.phases:
            return
        casters = fight.derived(
            "spellbooks", fight.roster, lambda roster: [one for one in roster if roster[one].sheet_data.spells]
        )
        declaring = [one for one, state in fight.states.items() if state.declaration and state.declaration.spell]
        for who in map(fight.roster.__getitem__, dict.fromkeys(casters + declaring)):
            source = fight.rules, who, fight.profile(who), fight.declared(who), fight.characters
            forms = fight.derived(("spell forms", who.id), source, lambda source: list(spell_forms(fight, source[1])))
            yield from ((who, form, args) for form, args in forms if args)

    def after_cast(self, ctx: CommandContext, who: Combatant, spell: str | None, outcome: Outcome | None) -> None:
        fight, args = ctx.fight, ctx.args(SpellArgs)
        outcomes, targets = args.outcomes(), [ctx.find(one) for one in dict.fromkeys(args.targets)]
        if spell:
            remember_level(fight, who, spell, ctx.args(CastArgs).level)
            targets = those_reached(ctx, who, spell, targets)
        if not targets:
            if any(outcomes):
                ctx.log_facts("{who} chose no target, so the spell's results are left to the referee.", who=who)
            return
        if spell:
            if any(outcomes):
                remember_outcomes(fight, who, spell, outcomes, len(targets))
            else:
                outcomes = msgspec.convert(usual_outcomes(fight, who, spell), OutcomeArgs).outcomes()
            check_level(fight, who, spell, outcomes)
            if len(targets) > 1:
                check_one_target(ctx, spell, outcomes)
        check_targets(ctx, targets, outcomes)
        if outcome in ("mishap", "failure"):
            return
        if outcome == "partial":
            ctx.log("The spell works in full here. The referee rules on a partial success.", who=who)
        if not any(outcomes):
            ctx.log("Its targets: {targets}.", who=who, targets=targets)
        spec = spec_of(fight, spell) if spell else None
        if save_modifier := spec.save_alone if spec and outcomes.save and len(targets) == 1 else 0:
            ctx.log("As its only target, {who} saves at {amount:+}.", who=targets[0], amount=save_modifier)
        affect(ctx, targets, outcomes, spell or who.name, save_modifier)
