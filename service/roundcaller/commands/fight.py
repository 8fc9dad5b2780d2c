"""The commands that open a fight, choose its rules and end it."""

from typing import Annotated

from roundcaller.commands.amend import strike_out
from roundcaller.commands.sheet_reading import read_sheets_again
from roundcaller.commands.summary import sum_up
from roundcaller.hooks import Rule, each_hook
from roundcaller.model import CommandContext, Encounter, Invalid, Record, replace
from roundcaller.model.base import MAX_COMBATANTS, Accepts, Id, Ids, Name
from roundcaller.model.encounter import SystemConfig
from roundcaller.model.outcomes import Effect
from roundcaller.model.ruleset import Ruleset, choose_rules
from roundcaller.model.values import show_value
from roundcaller.protocol.commands import ALWAYS, UNTIL_ENDED, Command, NoArgs, RawValues
from roundcaller.resolve import clock, ledger, statuses
from roundcaller.resolve.falls import note_falls
from roundcaller.resolve.sheet_reports import note_applied
from roundcaller.turns import agenda
from roundcaller.turns.arrivals import give_turn_back


class RulesArgs(Record, frozen=True):
    preset: Name
    variants: RawValues = {}


class OpenArgs(RulesArgs, frozen=True):
    acknowledge: bool = False


class AcknowledgeArgs(Record, frozen=True):
    effects: Annotated[Ids, "The ids of effects that were applied, or declined."]
    skipped: Annotated[
        list[Id], "Those of `effects` that were declined, or could not be applied.", Accepts(maxItems=MAX_COMBATANTS)
    ] = []
    reported: Annotated[bool, "A roster has said how the tokens stand since these were applied."] = False
    never_dealt: Annotated[bool, "The referee has ruled out the `skipped` wounds, and so what they set off."] = False


class EndArgs(Record, frozen=True):
    unseen: Annotated[bool, "It ended without the service, which therefore cannot sum it up."] = False


def open_fight(ctx: CommandContext, args: OpenArgs) -> None:
    """Makes the encounter. With `acknowledge`, effects stay in the view until they are acknowledged."""
    rules = ctx.fight.rules
    ctx.fight.system = SystemConfig(acknowledges=args.acknowledge)
    ctx.log("The rules are “{preset}”.", preset=rules.book.presets[rules.preset].label, quiet=True)


def change_rules(ctx: CommandContext, args: RulesArgs) -> None:
    """Replaces the rules. During `act`, the change waits for the next round."""
    fight, chosen = ctx.fight, choose_rules(ctx.library.book, args.preset, args.variants)
    if changes := _differences(fight.chosen, chosen):
        text = "From now on, the rules change. {changes}."
        if fight.round.phase == "act":
            text = "From next round, the rules change. {changes}."
        ctx.log(text, changes=changes, quiet=fight.round.phase == "setup")
    edited = fight.chosen.book.id != chosen.book.id
    fight.chosen = chosen
    if edited and (fight.system.system or fight.system.map):
        read_sheets_again(ctx)


def _differences(old: Ruleset, new: Ruleset) -> str:
    if old.preset != new.preset:
        return f"They are “{new.book.presets[new.preset].label}”"
    changed = [
        f"{new.label(name)}: {show_value(new.book.variants[name], value)}"
        for name, value in new.variants.items()
        if old.variants.get(name, value) != value
    ]
    return "; ".join(changed) or ("The packs have changed" if old.book.id != new.book.id else "")


def acknowledge(ctx: CommandContext, args: AcknowledgeArgs) -> None:
    """Says that these effects have been dealt with. The record shows which were `skipped`."""
    done = set(args.effects)
    if stray := [one for one in args.skipped if one not in done]:
        raise Invalid("args.skipped", f"'{stray[0]}' is not among args.effects.")
    fight = ctx.fight
    # The latest go first, so that nothing is set off anew by a wound that is about to be skipped.
    for one in reversed([*fight.unapplied]) if args.never_dealt else ():
        if one in args.skipped and (wound := fight.open_wounds.get(one)) and wound.origin:
            effect = fight.unapplied[one]
            strike_out(ctx, wound)
            _warn_if_it_set_off(ctx, effect)
    for one in args.effects:
        if one not in args.skipped:
            note_applied(ctx, one)
        elif one in fight.unapplied:
            _warn_if_it_set_off(ctx, fight.unapplied[one])
            _skip(fight, fight.unapplied[one])
    written = [effect for key, effect in fight.unapplied.items() if key in done and key not in args.skipped]
    fight.unapplied = {key: effect for key, effect in fight.unapplied.items() if key not in done}
    if args.reported:
        statuses.follow_written(ctx, written)


def _warn_if_it_set_off(ctx: CommandContext, effect: Effect) -> None:
    step = ctx.fight.history
    while step and effect not in step.effects:
        step = step.previous
    if step and step.triggered and effect.kind == "damage":
        text = "Skipped: {effect}. Anything else that came with it still stands, and Undo takes that back."
        ctx.log_private(text, quiet=False, effect=effect.text)


def _skip(fight: Encounter, effect: Effect) -> None:
    """Whoever fell to a wound that is skipped never fell, and whoever could not be revived is still defeated."""
    if wound := fight.open_wounds.get(effect.id):
        ledger.settle(fight, replace(wound, state="skipped"))
        was_down = [who for who in fight.rows_of(wound.character) if who.id in fight.round.down]
        note_falls(fight)
        for row in was_down:
            give_turn_back(fight, row)
    elif effect.kind == "revived" and (who := fight.roster.get(effect.combatant)):
        fight.roster = {**fight.roster, who.id: replace(who, defeated=True)}


def end(ctx: CommandContext, args: EndArgs) -> None:
    """Ends the fight."""
    ended = ctx.fight.draft()
    agenda.drop(ctx)
    clock.end_instant(ctx.fight)
    ctx.fight.round = replace(ctx.fight.round, phase="ended", turn=None, active=(), rules={})
    ctx.log("The fight is over.", quiet=True)
    if ended.round.phase != "setup":
        for after_end in each_hook(ctx.fight, Rule.after_end):
            after_end(ctx)
        if not args.unseen:
            sum_up(ctx, ended)


def sync(ctx: CommandContext, args: NoArgs) -> None:
    """Returns only the views."""


OPEN = Command("open", "Open", open_fight, ALWAYS, referee=True, undoable=False, offered=False)
CHANGE_RULES = Command("rules", "Rules", change_rules, UNTIL_ENDED, referee=True, undoable=False, offered=False)
ACKNOWLEDGE = Command("acknowledge", "Acknowledge", acknowledge, ALWAYS, referee=True, undoable=False, offered=False)
END = Command("end", "End the fight", end, UNTIL_ENDED, referee=True)
SYNC = Command("sync", "Sync", sync, ALWAYS, query=True)
