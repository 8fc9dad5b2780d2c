"""The commands that move play on from round to round and from turn to turn."""

from typing import Annotated

from roundcaller.commands.declare import declare_default
from roundcaller.hooks import is_allowed
from roundcaller.model import Combatant, CommandContext, Encounter, Reason, Record, replace
from roundcaller.model.base import Id
from roundcaller.model.combatant import DEFAULT_DECLARATION
from roundcaller.model.encounter import until_changed
from roundcaller.model.sentences import fill
from roundcaller.protocol.commands import ATTACK_TRAITS, SPELL_TRAITS, UNTIL_ENDED, Among, Command, Form, NoArgs
from roundcaller.resolve.routines import attacks_are_spent
from roundcaller.turns import agenda, queue, rounds
from roundcaller.turns.declarations import yet_to_declare
from roundcaller.turns.initiative import yet_to_roll
from roundcaller.turns.unseen import stop_for

NOT_ACTING = Reason("{who} is not in this turn, or has finished it.", overridable=False)
NOBODY_LEFT = Reason("Nobody is left to roll for.", overridable=False)
ORDER_STANDS = Reason("The order stands for the whole fight, so there are no dice to hold.")
# The key says whether there are several casters, and whether they may get another turn.
_UNCAST = {
    (False, False): "{who} declared a spell and has not cast it. Give it up?",
    (False, True): "{who} declared a spell and has not cast it. End the turn, and hope for another?",
    (True, False): "{who} declared spells and have not cast them. Give them up?",
    (True, True): "{who} declared spells and have not cast them. End the turn, and hope for another?",
}


def start(ctx: CommandContext, args: NoArgs) -> None:
    """Opens round 1."""
    agenda.drop(ctx)
    rounds.open_round(ctx, 1)


def hold(ctx: CommandContext, args: NoArgs) -> None:
    """Keeps the next dice back until `roll`."""
    ctx.fight.round = replace(ctx.fight.round, held=True)
    ctx.log("The next dice wait for the referee.", quiet=True)


def unless_order_stands(fight: Encounter, referee: bool) -> Reason | None:
    """A pause between rounds is nobody's turn, and a game system may take that as the end of its effects."""
    rules = fight.rules
    stands = rules.procedure.once and fight.order and fight.chosen is rules
    return ORDER_STANDS if stands and fight.system.order_only else None


class RollArgs(Record, frozen=True):
    time_up: bool = False


def roll(ctx: CommandContext, args: RollArgs) -> None:
    """Rolls initiative now. By default the last awaited declaration does this.

    With `time_up`, where players have yet to roll their own dice, it only declares an attack for the silent.
    """
    silent, trial = yet_to_declare(ctx.fight) if args.time_up else [], ctx.fight.draft()
    for who in silent:
        trial.set_declaration(who, DEFAULT_DECLARATION)
    if silent and yet_to_roll(trial) and not yet_to_roll(ctx.fight):
        declare_default(ctx, silent)
    else:
        rounds.roll(ctx)


def unless_anyone_lives(fight: Encounter, referee: bool) -> Reason | None:
    return None if fight.living() else NOBODY_LEFT


class NextArgs(Record, frozen=True):
    # A prompt asks for it, so no form shows the field.
    to: Annotated[Id | None, "Who goes next, where that is named.", Form("Next", "next", when=[])] = None


def next_turn(ctx: CommandContext, args: NextArgs) -> None:
    """Ends the whole turn, and after the last turn the round."""
    _name_next(ctx, args.to)
    step = _step_label(ctx.fight)
    text = "{step}: the turn of {who} ends." if step else "The turn of {who} ends."
    ctx.log_private(text, who=ctx.fight.acting(), step=step)
    _finish(ctx, ctx.fight.acting())


def done(ctx: CommandContext, args: NextArgs) -> None:
    """These have finished, and leave `active`. The turn ends when nobody is left in it."""
    fight, turn = ctx.fight, ctx.fight.turn
    if args.to:
        _name_next(ctx, args.to)
    step = _step_label(fight)
    ctx.log_private("{who}: done with {step}." if step else "{who}: done.", who=list(ctx.subjects), step=step)
    _finish(ctx, fight.acting() if turn and turn.any_one else list(ctx.subjects))


def _name_next(ctx: CommandContext, named: str | None) -> None:
    who = ctx.find(named) if named else None
    queue.ordering_of(ctx.fight).name_next(ctx, who)
    if who:
        stop_for(ctx.fight, who)


def _step_label(fight: Encounter) -> str | None:
    name = fight.turn.step if fight.turn else None
    return next((step.label for step in fight.rules.procedure.steps if name and step.name == name), None)


def _finish(ctx: CommandContext, finishing: list[Combatant]) -> None:
    if not queue.ordering_of(ctx.fight).repeats:
        for who in _giving_up_spells(ctx.fight, finishing):
            ctx.log("{who} gives up the declared spell.", who=who, quiet=True)
    queue.finish_turn_in_play(ctx.fight, [who.id for who in finishing])
    # Whoever has done all that they can is not called again for their side's next steps.
    spent = [who.id for who in finishing if attacks_are_spent(ctx.fight, who) and not ctx.fight.has_uncast_spell(who)]
    queue.finish(ctx.fight, spent, lambda turn: bool(turn.team) and turn.id in ctx.fight.round.simultaneous)


def _giving_up_spells(fight: Encounter, finishing: list[Combatant]) -> list[Combatant]:
    casters = [who for who in finishing if fight.has_uncast_spell(who)]
    due = [who for who in casters if not (fight.declared(who).rounds_to_come or _may_have_cast_from_sheet(fight, who))]
    return [who for who in due if not queue.has_turn_left(fight, who.id, but=fight.round.turn)]


def _may_have_cast_from_sheet(fight: Encounter, who: Combatant) -> bool:
    """Where the game's own sheets roll, only a count that has not fallen shows that a spell is still to be cast."""
    declared = fight.declared(who)
    is_unspent = declared.casts is not None and who.sheet_data.casts.get(declared.item or "") == declared.casts
    return fight.sheets_roll and who.sheet is not None and not is_unspent


def _unused_retainers(fight: Encounter, own: list[Combatant]) -> list[Combatant]:
    """Returns those whom a player is easily led to forget, having acted with another."""
    if fight.sheets_roll or not any(fight.state(who).acted and who.owners for who in own):
        return []
    idle = [who for who in own if who.owners and not fight.state(who).acted and is_allowed(fight, who, *ATTACK_TRAITS)]
    return [who for who in idle if not queue.has_turn_left(fight, who.id, but=fight.round.turn)]


@until_changed
def _with_a_spell_to_cast(fight: Encounter) -> list[Combatant]:
    """Returns those in the turn in play who could cast their declared spell, and lose it if they do not."""
    return [who for who in _giving_up_spells(fight, fight.acting()) if is_allowed(fight, who, *SPELL_TRAITS)]


def _about_uncast_spells(fight: Encounter, casters: list[Combatant]) -> str | None:
    if not casters:
        return None
    return fill(_UNCAST[len(casters) > 1, queue.ordering_of(fight).repeats], {"who": casters})


def confirm_next(fight: Encounter, own: list[Combatant]) -> str | None:
    """`next` ends the turn of others too, so it asks about their spells as well."""
    return _about_uncast_spells(fight, [who for who in _with_a_spell_to_cast(fight) if not who.hidden or who in own])


def confirm_done(fight: Encounter, own: list[Combatant]) -> str | None:
    if question := _about_uncast_spells(fight, [who for who in _with_a_spell_to_cast(fight) if who in own]):
        return question
    if idle := _unused_retainers(fight, own):
        return fill("Yet to act: {idle}. End their turn too?", {"idle": idle})
    if fight.round.named or fight.round.opener or len(queue.ordering_of(fight).candidates(fight, referee=False)) < 2:
        return None
    ends_the_turn = all(who in own or who.hidden for who in fight.acting())
    return "Nobody is named to go next. Leave it to the dice?" if ends_the_turn else None


def next_round(ctx: CommandContext, args: NoArgs) -> None:
    """Ends the round early."""
    rounds.end_round(ctx, ctx.fight.round.number + 1)


START = Command("start", "Begin", start, ("setup",), referee=True, icon="play")
HOLD = Command("hold", "Hold dice", hold, UNTIL_ENDED, referee=True, gate=unless_order_stands, icon="pause")
ROLL = Command(
    "roll", "Roll Now", roll, ("declare",), referee=True, gate=unless_anyone_lives, needs_clear_agenda=True, icon="dice"
)
NEXT = Command("next", "Done", next_turn, ("act",), on_turn=True, confirm=confirm_next, icon="check")
DONE = Command(
    "done",
    "Done",
    done,
    ("act",),
    subject="combatants",
    on_turn=True,
    for_markers=True,
    among=Among(Encounter.acting, NOT_ACTING),
    confirm=confirm_done,
    icon="check",
)
NEXT_ROUND = Command("next_round", "Next round", next_round, ("declare", "act"), referee=True, needs_clear_agenda=True)
