"""A wound may wait long for the referee to apply it. One that would fell its victim stops them meanwhile."""

from collections.abc import Mapping
from typing import Annotated, Self

from roundcaller.checks import reads_one_combatant
from roundcaller.hooks import Mark, Rule
from roundcaller.model.base import replace
from roundcaller.model.combatant import Combatant, RuleState
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Reason
from roundcaller.model.profile import Profile
from roundcaller.protocol.commands import IS_REACTION, TAKES_ACTION
from roundcaller.turns import queue
from roundcaller.turns.arrivals import simultaneous_turns

MORTAL = Mark("mortal-wound", "Mortal wound")
WOULD_FALL = Reason("{who} has wounds waiting that leave no hit points. The referee should apply or skip them first.")


class MortalWound(RuleState, frozen=True):
    key = "mortal-wound"
    waiting: bool = False
    applied: bool = False
    on_a_tie: Annotated[bool, "It came in a turn that is simultaneous with the victim's own."] = False

    def next_round(self) -> Self:
        return type(self)(self.waiting)


def would_fall(ctx: CommandContext, who: Combatant) -> bool:
    """Whether the changes that have yet to reach this sheet would take all of its hit points."""
    own = [effect for effect in (*ctx.fight.unapplied.values(), *ctx.effects) if effect.combatant == who.id]
    # What Undo takes back before it was applied never reaches the sheet.
    changes = [effect for effect in own if effect.kind in ("damage", "heal") and not effect.reverses]
    lost = sum((effect.amount or 0) * (-1 if effect.kind == "heal" else 1) for effect in changes)
    return who.hit_points is not None and 0 < who.hit_points <= lost


@reads_one_combatant
def is_as_good_as_down(fight: Encounter, who: Combatant) -> Reason | None:
    wound = fight.rule_state(who, MortalWound)
    return WOULD_FALL if wound.waiting and not wound.on_a_tie else None


def is_on_a_tie(fight: Encounter, who: Combatant) -> bool:
    """Whether they have a turn to finish at this tied count. The referee may roll either side's blows first."""
    if not simultaneous_turns(fight):
        return False
    rank = fight.rank_in_play
    return any(turn.awaits(who.id) for turn in fight.turns if turn.rank == rank and not turn.inserted)


def note_the_fallen(fight: Encounter) -> None:
    """Whether the fallen still have their turn depends on when they were struck, and not on when it was applied."""
    for who, wound in fight.with_rule_state(MortalWound) if fight.round.phase == "act" else ():
        now = fight.round
        if (wound.waiting or wound.applied) and who.defeated and who.id not in now.fallen:
            owed = (who.id,) if wound.on_a_tie else ()
            fight.round = replace(now, fallen=(*now.fallen, who.id), owed_last_turn=now.owed_last_turn + owed)


def follow_wounds(ctx: CommandContext) -> None:
    """Notes each wound that has been applied, skipped or healed."""
    for who, wound in ctx.fight.with_rule_state(MortalWound):
        if wound == MortalWound() or (wound.waiting and would_fall(ctx, who)):
            continue
        has_none_left = (who.hit_points or 0) <= 0
        now = replace(wound, waiting=False, applied=True) if has_none_left else MortalWound()
        if now != wound:
            ctx.fight.set_rule_state(who, now)


def end_ties(fight: Encounter) -> None:
    """A tie spares the victim for the turns of that instant, and for no later step."""
    for who, wound in fight.with_rule_state(MortalWound):
        if wound.on_a_tie and not queue.is_due(fight, who.id):
            fight.set_rule_state(who, replace(wound, on_a_tie=False))


class MortalWounds(Rule):
    states = (MortalWound,)
    marks = (MORTAL,)
    refusals = {TAKES_ACTION: [is_as_good_as_down], IS_REACTION: [is_as_good_as_down]}

    def marked(self, fight: Encounter) -> list[tuple[Combatant, Mark]]:
        return [(who, MORTAL) for who, wound in fight.with_rule_state(MortalWound) if wound.waiting]

    def after_damage(self, ctx: CommandContext, who: Combatant, *, subdual: bool) -> None:
        fight = ctx.fight
        is_news = fight.system.acknowledges and who.hit_points and not fight.rule_state(who, MortalWound).waiting
        if is_news and would_fall(ctx, who):
            fight.set_rule_state(who, MortalWound(waiting=True, on_a_tie=is_on_a_tie(fight, who)))

    def after_roster(self, ctx: CommandContext, before: Mapping[str, Combatant]) -> None:
        note_the_fallen(ctx.fight)

    def after_undo(self, ctx: CommandContext) -> None:
        note_the_fallen(ctx.fight)

    def after_command(self, ctx: CommandContext) -> None:
        # Whoever is spared must be known before the steps are planned again.
        follow_wounds(ctx)
        end_ties(ctx.fight)

    def after_everything(self, ctx: CommandContext, before: Mapping[str, Profile]) -> None:
        follow_wounds(ctx)
