"""Whoever is down or gone does nothing more. At 0 hit points the referee is offered Defeated, or Unconscious."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from roundcaller.commands.condition import CONDITION, ConditionArgs
from roundcaller.hooks import Choice, Dismissal, Mark, Question, Rule, sitting_out
from roundcaller.model import Combatant, CommandContext, Encounter, Reason, Record, Refusal, replace
from roundcaller.model.combatant import RuleState
from roundcaller.protocol.commands import LEFT_TO_THE_SYSTEM, NEEDS_PRESENCE, UNTIL_ENDED, Among, Command, NoArgs
from roundcaller.resolve import conditions
from roundcaller.resolve.falls import UNCONSCIOUS, get_up, has_none_left, note_falls
from roundcaller.turns.arrivals import give_turn_back

MORTAL = Mark("mortal-wound", "Mortal wound")
LAST_ACT = Mark("last-act", "Last act", public=True)
OUT = Reason("{who} is out of the fight.")
WOULD_FALL = Reason("{who} has wounds waiting that leave no hit points. The referee should apply or skip them first.")
STILL_UP = Reason("{who} is not at 0 hit points, or has fallen already.", overridable=False)
NOT_HEALED = Reason("{who} is not both defeated and healed.", overridable=False)
MISSES_NOTHING = Reason("{who} is not missing a turn for having been down.", overridable=False)


class Felled(RuleState, frozen=True):
    key = "felled"
    at_zero: Annotated[bool, "They have had no hit points at some time since they went down."] = False
    outlasts_round = True


class KnockedOut(RuleState, frozen=True):
    key = "knocked-out"
    at_zero: Annotated[bool, "They had no hit points when they fell unconscious."] = False
    outlasts_round = True


def is_out(fight: Encounter, who: Combatant) -> Reason | None:
    if fight.can_act(who):
        return None
    return WOULD_FALL if has_mortal_wound(fight, who) else OUT


def has_mortal_wound(fight: Encounter, who: Combatant) -> bool:
    """Whether they are down by wounds that have yet to reach the sheet."""
    return who.id in fight.round.down and not who.defeated and (who.hit_points or 0) > 0


def at_zero(fight: Encounter) -> list[Combatant]:
    """Returns those whose sheets have no hit points, and whom nobody has marked yet."""
    shown = [who for who in fight.roster.values() if who.hit_points is not None and who.hit_points <= 0]
    shown = [who for who in shown if has_none_left(fight, who)]
    marked = {effect.combatant for effect in fight.unapplied.values() if effect.kind == "defeated"} if shown else ()
    unmarked = [who for who in shown if not (who.defeated or who.id in marked or fight.state(who).retreated)]
    return [who for who in unmarked if UNCONSCIOUS not in fight.conditions(who) and not fight.keeps_turn_at_zero(who)]


def was_subdued(fight: Encounter, who: Combatant) -> bool:
    own = (wound for wound in reversed([*fight.settled_wounds.values()]) if wound.character == fight.character_of(who))
    return next((wound.subdual for wound in own if wound.state == "applied"), False)


def leave_standing(fight: Encounter, standing: Sequence[Combatant]) -> None:
    for who in standing:
        fight.set_state(who, replace(fight.state(who), still_up=True))
    note_falls(fight)
    for who in standing:
        give_turn_back(fight, who)


def up_again(fight: Encounter) -> list[Combatant]:
    """Returns those who are missing this round's turn for having been down, and no longer are."""
    missing = [fight.roster[one] for one in fight.round.fell if one in fight.roster and one not in fight.finished]
    return [who for who in missing if fight.is_living(who) and not fight.profile(who).helpless]


def healed(fight: Encounter) -> list[Combatant]:
    """Returns those who were defeated at 0 hit points, and have some again."""
    defeated = [who for who, felled in fight.with_rule_state(Felled) if felled.at_zero and who.defeated]
    return [who for who in defeated if (who.hit_points or 0) > 0 and not has_none_left(fight, who)]


def may_wake(fight: Encounter) -> list[Combatant]:
    """Returns those who fell unconscious at 0 hit points, and have some again."""
    out = [who for who, state in fight.with_rule_state(KnockedOut) if state.at_zero and not who.marked_defeated]
    out = [who for who in out if UNCONSCIOUS in fight.conditions(who)]
    return [who for who in out if (who.hit_points or 0) > 0 and not has_none_left(fight, who)]


def revive(ctx: CommandContext, args: NoArgs) -> None:
    """Takes the mark off someone who was defeated, and has been healed."""
    get_up(ctx, ctx.actor)
    ctx.log("{who} is up again.", who=ctx.actor)


class FallArgs(Record, frozen=True):
    unconscious: bool = False


def fall(ctx: CommandContext, args: FallArgs) -> None:
    """Marks those at 0 hit points as defeated, or as `unconscious`. Undoing the blow takes it back."""
    if not args.unconscious:
        for who in ctx.subjects:
            ctx.update_sheet(who, "defeated", "{who} is defeated")
        return
    if ctx.fight.system.order_only:
        raise Refusal("refused", LEFT_TO_THE_SYSTEM)
    conditions.announce(ctx, ctx.subjects, UNCONSCIOUS)
    for who in ctx.subjects:
        if ctx.fight.can_act(who):
            conditions.hold_back(ctx.fight, who, UNCONSCIOUS, given=True)
        conditions.set_beyond_undo(ctx.fight, who, UNCONSCIOUS, present=True)
        conditions.tell_rules(ctx, who, UNCONSCIOUS)


def restore_turn(ctx: CommandContext, args: NoArgs) -> None:
    """Gives this round's turn back to someone who was down, and no longer is."""
    give_turn_back(ctx.fight, ctx.actor)
    ctx.log("{who} is back in this round.", who=ctx.actor)


FALL = Command(
    "fall",
    "Fall",
    fall,
    UNTIL_ENDED,
    subject="combatants",
    referee=True,
    among=Among(at_zero, STILL_UP),
    undoable=False,
)
REVIVE = Command(
    "revive",
    "Up again",
    revive,
    UNTIL_ENDED,
    subject="combatant",
    referee=True,
    among=Among(healed, NOT_HEALED),
    undoable=False,
)
RESTORE_TURN = Command(
    "restore_turn",
    "Give the turn back",
    restore_turn,
    ("act",),
    subject="combatant",
    referee=True,
    among=Among(up_again, MISSES_NOTHING),
)


class Down(Rule):
    orders_turns = True
    commands = (RESTORE_TURN, FALL, REVIVE)
    states = (Felled, KnockedOut)
    marks = (MORTAL, LAST_ACT)
    refusals = {NEEDS_PRESENCE: [is_out]}

    def marked(self, fight: Encounter) -> Iterator[tuple[Combatant, Mark]]:
        for who in map(fight.roster.__getitem__, fight.round.down):
            if has_mortal_wound(fight, who):
                yield who, MORTAL
            if fight.status(who) == "last act" and who.id not in sitting_out(fight):
                yield who, LAST_ACT

    def questions(self, fight: Encounter) -> Iterator[Question]:
        """The referee's combatants are asked about together, and each player's own apart."""
        for who in up_again(fight):
            choice = Choice(RESTORE_TURN.label, RESTORE_TURN, [who])
            yield Question(f"up {who.id}", "{who} was down this round, and misses the turn.", [choice], {"who": who})
        for who in healed(fight):
            choice, stays = (
                Choice(REVIVE.label, REVIVE, [who], primary=True),
                partial(fight.set_rule_state, who, Felled()),
            )
            text = "{who} is defeated, and has hit points again."
            yield Question(
                f"healed {who.id}",
                text,
                [choice],
                {"who": who},
                outlasts_fight=True,
                dismissal=Dismissal("Stays down", stays),
            )
        for who in may_wake(fight):
            yield Question(
                f"waking {who.id}",
                "{who} is unconscious, and has hit points again.",
                [Choice("Wakes", CONDITION, [who], ConditionArgs(UNCONSCIOUS, clear=True), primary=True)],
                {"who": who},
                outlasts_fight=True,
                dismissal=Dismissal("Stays unconscious", partial(fight.set_rule_state, who, KnockedOut())),
            )
        together: dict[tuple[str, bool], list[Combatant]] = {}
        for who in at_zero(fight):
            if not fight.state(who).still_up:
                together.setdefault((who.id if who.owners else "", was_subdued(fight, who)), []).append(who)
        for (_, subdual), down in together.items():
            choices = [
                Choice("Defeated", FALL, down, primary=not subdual),
                Choice("Unconscious", FALL, down, FallArgs(unconscious=True), primary=subdual),
            ][: 1 if fight.system.order_only else 2]
            yield Question(
                f"falling {down[0].id}",
                "No hit points left: {down}.",
                choices[::-1] if subdual else choices,
                {"down": down},
                outlasts_fight=True,
                dismissal=Dismissal("Still up", partial(leave_standing, fight, down)),
            )

    def after_fall(self, fight: Encounter, who: Combatant) -> None:
        if has_none_left(fight, who) and not fight.rule_state(who, Felled).at_zero:
            fight.set_rule_state(who, Felled(at_zero=True))

    def after_condition(self, ctx: CommandContext, who: Combatant, name: str) -> None:
        if name == UNCONSCIOUS and has_none_left(ctx.fight, who) and not ctx.fight.system.order_only:
            ctx.fight.set_rule_state(who, KnockedOut(at_zero=True))

    def after_command(self, ctx: CommandContext) -> None:
        for who, state in list(ctx.fight.with_rule_state(KnockedOut)):
            if state.at_zero and UNCONSCIOUS not in ctx.fight.conditions(who):
                ctx.fight.set_rule_state(who, KnockedOut())

    def after_roster(self, ctx: CommandContext, before: Encounter) -> None:
        fight = ctx.fight
        for who in fight.roster.values():
            # They may have been struck down in another fight.
            if who.hit_points is not None and who.hit_points <= 0 and UNCONSCIOUS in fight.conditions(who):
                self.after_condition(ctx, who, UNCONSCIOUS)
            if who.defeated:
                self.after_fall(fight, who)
            elif fight.rule_state(who, Felled).at_zero and not has_none_left(fight, who):
                fight.set_rule_state(who, Felled())
