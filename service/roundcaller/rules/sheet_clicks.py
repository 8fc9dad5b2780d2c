"""A weapon or spell that is clicked on a sheet is a declaration, an attack or a cast.

A player's spell that was not declared is put to the referee.
"""

from collections.abc import Iterator
from dataclasses import replace as with_fields
from typing import Annotated

from roundcaller.commands.attack import ATTACK, blow_of
from roundcaller.commands.cast import CAST
from roundcaller.commands.declare import DECLARE, DeclareArgs, declare
from roundcaller.hooks import Choice, Question, Rule, reasons_against
from roundcaller.model import Combatant, CommandContext, Encounter, Invalid, Reason, Record, Refusal, replace
from roundcaller.model.agenda import Breath, Casting
from roundcaller.model.base import MAX_COMBATANTS, Accepts, Id
from roundcaller.model.combatant import Declaration, Spell
from roundcaller.model.dice import Dice
from roundcaller.model.hand import UNARMED
from roundcaller.model.values import slug
from roundcaller.model.wielding import find_weapon
from roundcaller.protocol.commands import NEEDS_PRESENCE, Command, Form
from roundcaller.resolve.spells import find_spell, no_cast_left
from roundcaller.resolve.weapons import check_weapon, kind_as_used
from roundcaller.turns import agenda
from roundcaller.turns.declarations import could_not_declare

HAS_CAST = Reason("{who} has already cast a spell this round.")
UNDECLARED = Reason("{who} did not declare that spell before the dice fell.", "declare-spells")
NOT_ASKING = Reason("No spell of {who}'s is waiting for the referee.", overridable=False)
WAITING = Reason("Play waits for the referee to rule on a spell.", overridable=False)

# No form shows these fields, since the click gives them.
Item = Annotated[Id, "A weapon or spell on the sheet.", Form("Item", "text", when=[])]
Ranged = Annotated[
    bool | None, "Thrown or shot. By default, as the sheet has it.", Form("At range", "boolean", when=[])
]


class DeclareItemArgs(Record, frozen=True):
    item: Item
    ranged: Ranged = None
    further: Annotated[
        bool, "It adds to what is declared, where the procedure allows that.", Form("As well", "boolean", when=[])
    ] = False


class WeaponArgs(Record, frozen=True):
    item: Item
    target: Annotated[Id, Form("Target", "combatant")]
    ranged: Ranged = None
    others: Annotated[
        list[Id],
        "More targets, for a breath or a gaze.",
        Accepts(maxItems=MAX_COMBATANTS),
        Form("Others", "combatants", when=[]),
    ] = []


class SpellArgs(Record, frozen=True):
    item: Item
    targets: Annotated[list[Id], Accepts(maxItems=MAX_COMBATANTS), Form("Targets", "combatants")] = []
    unspent: Annotated[bool, "The sheet keeps the spell.", Form("Unspent", "boolean", when=[])] = False


class RulingArgs(Record, frozen=True):
    allow: Annotated[bool, Form("Allow it", when=[])] = False


def known_spell(who: Combatant, item: str | None) -> Spell | None:
    return find_spell(who.sheet_data.spells + who.sheet_data.spent_spells, item, None)


def declare_item(ctx: CommandContext, args: DeclareItemArgs) -> None:
    """Declares a spell on the sheet, or an attack with a weapon on it. A player's silent retainers attack.

    Where the game system leaves only the order to Roundcaller, any other item is an action too.
    """
    fight, who = ctx.fight, ctx.actor
    earlier = fight.state(who).declaration
    _declare_alone(ctx, args)
    if earlier and args.further and earlier.item != args.item and fight.rules.procedure.several_actions:
        fight.set_declaration(who, _joined(who, earlier, fight.declared(who)))


def _level_declared(who: Combatant, declared: Declaration) -> int:
    spell = known_spell(who, declared.item or "")
    return -1 if declared.action != "cast" else (spell and spell.level) or 0


def _joined(who: Combatant, first: Declaration, further: Declaration) -> Declaration:
    """The further action replaces any earlier one. The first of two weapons counts, and the higher of two spells."""
    spell = max(further, first, key=lambda one: _level_declared(who, one))
    hand = first.hand if first.action == "attack" else further.hand
    return replace(spell, action=first.action, also=(further.action,), hand=hand, standing=None)


def _declare_alone(ctx: CommandContext, args: DeclareItemArgs) -> None:
    fight, who = ctx.fight, ctx.actor
    if known_spell(who, args.item):
        declare(ctx, DeclareArgs(action="cast", item=args.item, retainers=True))
    elif fight.system.order_only and not find_weapon(who, args.item):
        # A feature that makes an attack says whether it does so at range.
        kind = {True: "thrown", False: UNARMED, None: None}[args.ranged]
        declare(ctx, DeclareArgs(action="attack" if kind else "other", weapon=kind, retainers=True))
    else:
        check_weapon(who, args.item)
        kind, stands = kind_as_used(fight, who, args.item, args.ranged), bool(fight.declared(who).standing)
        declare(ctx, DeclareArgs(action="attack", wields=args.item, weapon=kind, standing=stands, retainers=True))


def use_weapon(ctx: CommandContext, args: WeaponArgs) -> None:
    """Attacks with a weapon on the sheet."""
    if args.others and args.item not in ctx.actor.sheet_data.breaths:
        raise Refusal("refused", "An attack has one target. Target only that token, and click again.")
    breath = Breath(ctx.actor.id, args.item, tuple(dict.fromkeys([args.target, *args.others])))
    agenda.add(ctx, [breath if args.others else blow_of(ctx, args)])


def has_declared(fight: Encounter, who: Combatant, spell: Spell) -> bool:
    """A cast that was declared with no spell named stands for any of them."""
    declared = fight.declared(who)
    return declared.has("cast") and (declared.item == spell.id or not (declared.item or declared.spell))


def put_in_declaration(fight: Encounter, who: Combatant, spell: Spell) -> None:
    if not has_declared(fight, who, spell):
        declared = fight.declared(who)
        action = declared.action if declared.has("cast") else "cast"
        changed = replace(declared, action=action, item=spell.id, spell=spell.name, standing=None, casts=None)
        fight.set_declaration(who, changed)


def check_as_if_declared(ctx: CommandContext, spell: Spell, unspent: bool) -> None:
    """Refuses the command for whatever forbids the spell, other than its not being declared."""
    who, trial = ctx.actor, ctx.fight.draft()
    put_in_declaration(trial, who, spell)
    reasons = list(reasons_against(trial, who, CAST.name, *CAST.traits))
    for reason in reasons:
        ctx.refuse(reason, who)
    if not reasons and trial.state(who).spell == "cast":
        ctx.refuse(HAS_CAST, who)
    if ctx.fight.declared(who).item != spell.id and not unspent:
        ctx.refuse(no_cast_left(who, spell.id), who)


def make_it_the_declared_spell(fight: Encounter, who: Combatant, spell: Spell) -> None:
    if fight.rules["declare-spells"] or fight.declared(who).has("cast"):
        put_in_declaration(fight, who, spell)


def _try_out(ctx: CommandContext, spell: Spell, casting: Casting) -> None:
    """Refuses the command if the spell would be refused once it was allowed, so that the referee is not asked."""
    trial = CommandContext(ctx.fight.draft(), ctx.request, Dice(lambda sides: sides, {}), ctx.library)
    put_in_declaration(trial.fight, ctx.actor, spell)
    agenda.add(trial, [casting])


def use_spell(ctx: CommandContext, args: SpellArgs) -> None:
    """Casts a spell on the sheet. If a player had to declare it and did not, the referee is asked instead."""
    fight, who = ctx.fight, ctx.actor
    if not (spell := known_spell(who, args.item)):
        raise Invalid("args.item", f"{who.name} has no such spell.")
    # A sheet may list one spell in several rows, and any of them stands for the one that was declared.
    if (declared := known_spell(who, fight.declared(who).item or "")) and slug(declared.name) == slug(spell.name):
        spell = declared
    check_as_if_declared(ctx, spell, args.unspent)
    casting = Casting(who.id, tuple(dict.fromkeys(args.targets)), spell.id, clicked=True, unspent=args.unspent)
    if fight.rules["declare-spells"] and not (has_declared(fight, who, spell) or could_not_declare(fight, who)):
        if not ctx.by_referee:
            _try_out(ctx, spell, casting)
            agenda.add(ctx, [casting], wait=WAITING)
            ctx.log("{who} would cast a spell that was not declared. The referee is asked.", who=who)
            return
        ctx.refuse(UNDECLARED, who)
    make_it_the_declared_spell(fight, who, spell)
    agenda.add(ctx, [casting])


def rule_on_spell(ctx: CommandContext, args: RulingArgs) -> None:
    """Casts the undeclared spell that waits, or without `allow` gives it back unspent."""
    fight, who, casting = ctx.fight, ctx.actor, agenda.waiting(ctx.fight, WAITING, Casting)
    if args.allow and casting and (spell := known_spell(who, casting.item)):
        check_as_if_declared(ctx, spell, casting.unspent)
        ctx.log("The referee allows {who}'s undeclared spell.", who=who)
        make_it_the_declared_spell(fight, who, spell)
        agenda.go_on(ctx)
    else:
        agenda.clear(fight)
        ctx.log("The referee gives {who}'s undeclared spell back. It is not cast, and not spent.", who=who)


DECLARE_ITEM = with_fields(
    DECLARE, name="declare_item", run=declare_item, subject="combatant", odds=None, offered=False
)
USE_WEAPON = with_fields(
    ATTACK, name="use_weapon", run=use_weapon, phases=("act",), button=None, odds=None, offered=False
)
USE_SPELL = Command(
    "use_spell",
    CAST.label,
    use_spell,
    ("act",),
    subject="combatant",
    on_turn=True,
    traits=(NEEDS_PRESENCE,),
    beyond_the_order=True,
    offered=False,
)
RULE_ON_SPELL = Command(
    "rule_on_spell",
    "Rule on a spell",
    rule_on_spell,
    ("act",),
    subject="combatant",
    referee=True,
    among=agenda.among_the_waiting(WAITING, NOT_ASKING),
)


class SheetClicks(Rule):
    orders_turns = True
    commands = (DECLARE_ITEM, USE_WEAPON, USE_SPELL, RULE_ON_SPELL)

    def questions(self, fight: Encounter) -> Iterator[Question]:
        if not (casting := agenda.waiting(fight, WAITING, Casting)):
            return
        for who in agenda.whose_deed_waits(fight, WAITING):
            spell, targets = known_spell(who, casting.item), fight.present(casting.targets)
            text = "{who} did not declare {spell}, and would cast it" + (" on {targets}." if targets else ".")
            text += " {who} has already acted this round." * fight.state(who).acted
            choices = [
                Choice("Allow it", RULE_ON_SPELL, [who], RulingArgs(allow=True)),
                Choice("Give it back", RULE_ON_SPELL, [who]),
            ]
            values = {"who": who, "spell": spell.name if spell else "a spell", "targets": targets}
            yield Question(f"undeclared {who.id}", text, choices, values, urgent=True)
            told = "The referee is ruling on a spell that was not declared."
            yield Question(f"ruling {who.id}", told, [], public=not who.hidden)
