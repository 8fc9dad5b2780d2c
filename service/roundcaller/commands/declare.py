"""The commands with which combatants say what they will do."""

from collections.abc import Iterable
from dataclasses import replace as with_fields
from typing import Annotated

from roundcaller.hooks import Rule, each_hook
from roundcaller.model import Combatant, CommandContext, Encounter, Invalid, Reason, Record, Refusal, replace
from roundcaller.model.base import Accepts, Id, Name, Text
from roundcaller.model.book import Book
from roundcaller.model.combatant import DEFAULT_DECLARATION, Declaration
from roundcaller.model.hand import RANGED, UNARMED, Hand
from roundcaller.model.values import Facts, read_facts, read_named, without_none
from roundcaller.protocol.commands import NEEDS_PRESENCE, Among, Command, Form, NoArgs, RawValues, when_on
from roundcaller.resolve.spells import find_spell, no_cast_left
from roundcaller.resolve.usual_spells import on_the_sheet, usual_casting_time
from roundcaller.resolve.weapons import check_weapon, held, kind_as_used
from roundcaller.turns import queue
from roundcaller.turns.declarations import counts_for_a_spell, not_in_use, not_waited_for, yet_to_declare
from roundcaller.turns.initiative import SharedDice
from roundcaller.turns.rolling import roll_entries

ACTION_FIELD = Form("Action", "action", values="action")
ARMED_ACTIONS = ("attack", "disarm", "aim")
_CAST = ("cast",)
_NO_STANDING_SPELL = "A spell cannot be a standing declaration: it is declared each round."

LOCKED = Reason("This round's dice have been seen, so only the referee can change a declaration.", overridable=False)
TOO_LATE = Reason("Declare is not possible now. The dice have fallen for this round.", overridable=False)
NOT_STANDING = Reason("{who} has no standing declaration.", overridable=False)


class Details(Record, frozen=True, kw_only=True):
    """All of a declaration but its action."""

    also: Annotated[
        list[Name],
        "Further actions, where the procedure allows several.",
        Accepts(maxItems=4),
        Form("And also", "actions"),
    ] = []
    item: Annotated[
        Id | None, "A spell on the sheet.", Form("Spell", "spell", actions=_CAST, pick=True, cleared_by="spell")
    ] = None
    spell: Annotated[Text | None, Form("Spell name", actions=_CAST)] = None
    mode: Annotated[Name | None, Form(values="mode", actions=_CAST, when=when_on("spell-speed"), pick=True)] = None
    rounds: Annotated[
        int, Accepts(minimum=1, maximum=100), Form("Rounds to cast", actions=_CAST, min=1, cleared_by="spell")
    ] = 1
    target: Annotated[Id | None, Form("Target", "combatant", actions=("aim",), required=True)] = None
    wields: Annotated[
        Id | None, "A weapon on the sheet.", Form("Weapon", "weapon", actions=ARMED_ACTIONS, cleared_by="weapon")
    ] = None
    weapon: Annotated[
        Name | None, Form("Kind of weapon", values="weapon", actions=ARMED_ACTIONS, fact="weapon", cleared_by="wields")
    ] = None
    ready: Annotated[bool | None, Form("Already in hand", actions=ARMED_ACTIONS, fact="ready", cleared_by="weapon")] = (
        None
    )
    facts: Annotated[RawValues, "Facts that a pack marks as declared, such as casting_time.", Form(type="facts")] = {}
    standing: Annotated[bool, Form("The same every round", actions=(*ARMED_ACTIONS, "other", "move"))] = False


class DeclareArgs(Details, frozen=True, kw_only=True):
    action: Annotated[Name, ACTION_FIELD]
    retainers: Annotated[bool, Form("Retainers too", when=[])] = False
    keep: Annotated[bool, Form("Keep the details", when=[])] = False


def declare(ctx: CommandContext, args: DeclareArgs) -> None:
    """Says what they will do this round. A `standing` declaration repeats each round.

    A hidden combatant may still declare after the dice. With `retainers`, a player's silent retainers attack.
    With `keep`, the details that were declared before stand, as far as they suit the action.
    """
    fight = ctx.fight
    actions = [args.action, *_further_actions(fight.rules.book, args)]
    for action in dict.fromkeys(actions):
        ctx.refuse(not_in_use(fight.rules, action))
    if args.also and not fight.rules.procedure.several_actions:
        raise Refusal("refused", "Under this initiative, only one action can be declared.", "procedure")
    if args.also and "aim" in actions:
        raise Refusal("refused", "Taking aim is the whole round's action.", "taking-aim")
    if args.action == "aim" and not args.target:
        raise Invalid("args.target", "Taking aim needs a target.")
    if "cast" in actions and args.standing:
        raise Refusal("refused", _NO_STANDING_SPELL)
    for who in ctx.subjects:
        before = fight.draft()
        set_declaration(ctx, who, args.action, args)
        if args.keep:
            keep_details(fight, who, before.state(who).declaration)
        ctx.refuse(no_cast_left(who, fight.declared(who).item), who)
        if fight.system.order_only and _lacks_spell_level(fight, who):
            raise Invalid("args.item", "A spell's level counts here. Choose one from the sheet, or give its level.")
        if fight.round.phase == "act":
            roll_again_if_changed(ctx, before, who)
        for after_declaration in each_hook(fight, Rule.after_declaration):
            after_declaration(ctx, who)
    ctx.log_private("{who}: {what}.", who=list(ctx.subjects), what=describe(fight, ctx.actor))
    if args.retainers and not ctx.by_referee and not any(who.leader for who in ctx.subjects):
        silent = [who for who in yet_to_declare(fight) if who.leader and not fight.facts(who)["caster"]]
        if own := [who for who in silent if ctx.request.user.id in who.owners and not who.hidden]:
            declare_default(ctx, own, standing=args.standing)


def _lacks_spell_level(fight: Encounter, who: Combatant) -> bool:
    declared, name = fight.declared(who), fight.rules.book.shipped("facts", "slot_level")
    if not (declared.has("cast") and counts_for_a_spell(fight.rules, name)):
        return False
    spell = find_spell(who.sheet_data.spells, declared.item, declared.spell)
    return name not in fight.facts(who) and (spell is None or spell.level is None)


def declare_default(ctx: CommandContext, silent: list[Combatant], *, standing: bool = False) -> None:
    declare(with_fields(ctx, subjects=silent), DeclareArgs(action=DEFAULT_DECLARATION.action, standing=standing))


def keep_details(fight: Encounter, who: Combatant, earlier: Declaration | None) -> None:
    """Gives a new declaration the details of the earlier one, as far as they suit its action."""
    if earlier:
        fight.set_declaration(who, _with_details_of(earlier, fight.declared(who)))


def _with_details_of(earlier: Declaration, declared: Declaration) -> Declaration:
    if earlier.action == declared.action:
        if declared.standing and earlier.has("cast"):
            raise Refusal("refused", _NO_STANDING_SPELL)
        return replace(earlier, standing=declared.standing)
    if earlier.action in ARMED_ACTIONS and declared.action in ARMED_ACTIONS:
        return replace(declared, hand=declared.hand or earlier.hand, facts=declared.facts or earlier.facts)
    return declared


def _further_actions(book: Book, details: Details) -> tuple[str, ...]:
    return tuple(str(read_named({"also": book.situations["action"]}, "also", raw, "args")) for raw in details.also)


def roll_again_if_changed(ctx: CommandContext, before: Encounter, who: Combatant) -> None:
    """A declaration after the dice takes its modifiers now. The die shows what it showed before."""
    fight = ctx.fight
    if SharedDice(before, {}).modifiers(who) != SharedDice(fight, {}).modifiers(who):
        fight.order = others = tuple(entry for entry in fight.order if entry.id != who.id)
        queue.set_order(ctx, [*others, *roll_entries(ctx, [who])])


def set_declaration(ctx: CommandContext, who: Combatant, action: str, details: Details) -> None:
    fight = ctx.fight
    facts = _declared_facts(fight.rules.book, details)
    target = details.target and ctx.find(details.target).id
    declared = Declaration(action, target=target, standing=details.standing or None, facts=facts or None)
    declared = replace(
        declared,
        also=_further_actions(fight.rules.book, details),
        hand=_declared_hand(fight, who, details),
    )
    if declared.has("cast"):
        sheet = who.sheet_data
        name, item = on_the_sheet(fight, who, details.item, details.spell)
        if name and counts_for_a_spell(fight.rules, "casting_time"):
            usual = without_none({"casting_time": usual_casting_time(fight, who, name, item)})
            declared = replace(declared, facts=usual | facts or None)
        # The count is stale while an earlier cast has yet to reach the sheet.
        is_stale = any(effect.combatant == who.id and effect.item == item for effect in fight.unapplied.values())
        casts = None if is_stale else sheet.casts.get(item or "")
        rounds = details.rounds if details.rounds > 1 else None
        declared = replace(declared, spell=name, item=item, mode=details.mode, rounds=rounds, casts=casts)
    fight.set_declaration(who, declared)


def _declared_facts(book: Book, details: Details) -> Facts:
    facts = read_facts(book.facts, details.facts, "args.facts")
    for name in facts:
        if book.facts[name].declared is None:
            raise Invalid(f"args.facts.{name}", "This fact cannot be part of a declaration.")
    return without_none(facts)


def _clicked_before(fight: Encounter, who: Combatant, kind: str | None) -> str | None:
    """Where only a kind of weapon is named, the one of that kind that was declared before still is."""
    hand = fight.declared(who).hand
    return hand.item if hand and hand.kind == kind else None


def _declared_hand(fight: Encounter, who: Combatant, details: Details) -> Hand | None:
    """Another weapon than the one held is not ready, unless the declaration says so. Bare hands are never drawn."""
    kind, item, ready = details.weapon, details.wields or _clicked_before(fight, who, details.weapon), details.ready
    if not (kind or item) and ready is None:
        return None
    if details.wields:
        check_weapon(who, item, "args.wields")
        kind = kind_as_used(fight, who, details.wields, kind in RANGED if kind else None)
    hand = held(fight, who)
    # A monster's claws and teeth are all at hand.
    has_all_at_hand = who.sheet_data.routines and who.role != "character"
    is_another = item not in (None, hand.item) and not has_all_at_hand
    if kind and (kind != hand.kind or is_another):
        return Hand(kind, kind == UNARMED if ready is None else ready, item)
    if not item and ready is None:
        return None
    return Hand(hand.kind, hand.ready if ready is None else ready, item or hand.item)


def declared_change(fight: Encounter, who: Combatant) -> Facts:
    """Returns the facts of a declared weapon, as far as they differ from those of the one that was held."""
    if not (hand := fight.declared(who).hand):
        return {}
    before = held(fight, who)
    if hand.kind != before.kind:
        return {"weapon": hand.kind, "ready": hand.ready}
    return {} if hand.item and hand.ready == before.ready else {"ready": hand.ready}


def describe(fight: Encounter, who: Combatant) -> str:
    """Returns a declaration as a short list, such as `Cast, Sleep, 2 rounds`."""
    book, declared = fight.rules.book, fight.declared(who)
    parts = [
        *(book.situations["action"].choices.get(action, action) for action in (declared.action, *declared.also)),
        declared.spell,
        book.situations["mode"].choices.get(declared.mode or ""),
        book.facts["weapon"].choices.get(str(declared_change(fight, who).get("weapon"))),
        {None: None, 1: "1 round"}.get(declared.rounds, f"{declared.rounds} rounds"),
        "every round" if declared.standing else None,
    ]
    return ", ".join(filter(None, parts))


def ask(ctx: CommandContext, args: NoArgs) -> None:
    """Ends their standing declarations after this round."""
    for who in ctx.subjects:
        ctx.fight.set_declaration(who, replace(ctx.fight.declared(who), standing=False))
    ctx.log_private("{who} will be asked again next round.", who=list(ctx.subjects))


def while_locked(fight: Encounter, referee: bool) -> Reason | None:
    return LOCKED if fight.round.locked and not referee else None


def able_to_declare(fight: Encounter) -> Iterable[Combatant]:
    return fight.roster.values() if fight.round.phase == "declare" else not_waited_for(fight)


def with_standing_declaration(fight: Encounter) -> list[Combatant]:
    return [
        fight.roster[one] for one, state in fight.states.items() if state.declaration and state.declaration.standing
    ]


DECLARE = Command(
    "declare",
    "Declare",
    declare,
    ("declare", "act"),
    subject="combatants",
    gate=while_locked,
    among=Among(able_to_declare, TOO_LATE),
    traits=(NEEDS_PRESENCE,),
    odds="odds",
)
# A round in which every declaration stands rolls at once, so this must also be open during the act phase.
ASK = Command(
    "ask",
    "Ask again",
    ask,
    ("declare", "act"),
    subject="combatants",
    among=Among(with_standing_declaration, NOT_STANDING),
    button="rare",
)
