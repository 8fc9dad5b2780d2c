"""The referee's ruling that a wound has another amount."""

from typing import Annotated

from roundcaller.hooks import Rule, each_hook
from roundcaller.model import Combatant, CommandContext, Encounter, Record, Refusal, replace
from roundcaller.model.base import LARGEST, Accepts, Id
from roundcaller.model.secrets import is_open
from roundcaller.model.wound import Wound
from roundcaller.protocol.commands import ALWAYS, Command
from roundcaller.resolve import amending, conditions, ledger
from roundcaller.resolve.attack import resolution_of
from roundcaller.resolve.falls import UNCONSCIOUS, get_up, has_none_left, note_falls
from roundcaller.resolve.wound_triggers import move_typed_wound
from roundcaller.turns.arrivals import give_turn_back

_RULED = "The referee rules that {who} takes {amount} damage, and not {was}."
# The exact amount would give away the protection of the referee's combatant.
_RULED_VAGUELY = {
    True: "The referee rules that {who} takes more damage.",
    False: "The referee rules that {who} takes less damage.",
}


class AmendArgs(Record, frozen=True):
    effect: Annotated[Id, "One of the view's `effects`, or of its `applied`."]
    was: Annotated[int, "The amount that the view gave.", Accepts(minimum=0, maximum=10**9)]
    amount: Annotated[int, Accepts(minimum=0, maximum=LARGEST)]


def amend(ctx: CommandContext, args: AmendArgs) -> None:
    """Gives a wound another `amount`, while it waits or just after it was applied."""
    fight = ctx.fight
    wound = _open_to_change(fight, args)
    if not (rows := fight.rows_of(wound.character)):
        raise Refusal("refused", "That wound's victim has left the fight. Skip it, and change the sheet by hand.")
    who = next((one for one in rows if not one.hidden), rows[0])
    is_vague = wound.source == "blow" and resolution_of(fight).protects(fight, who) and not is_open(who)
    public = _RULED_VAGUELY[args.amount > args.was] if is_vague else ""
    ctx.log(_RULED, public=public, who=who, amount=args.amount, was=args.was)
    _change_and_follow(ctx, who, wound, args.amount)


def strike_out(ctx: CommandContext, wound: Wound) -> None:
    """Skips a waiting wound, and takes back what it set off."""
    fight, asked = ctx.fight, len(ctx.fight.round.asks)
    for who in fight.rows_of(wound.character)[:1] if wound.amount > 0 and not wound.doubted else ():
        _change_and_follow(ctx, who, wound, 0, skips=True)
    if len(fight.round.asks) < asked:
        # The blows that waited for that answer now go on, and Undo must be able to reach them.
        ctx.answered, ctx.triggered = True, ctx.triggered or "What followed the skipped wound."
    ledger.settle(fight, replace(wound, state="skipped"))


def _change_and_follow(ctx: CommandContext, who: Combatant, wound: Wound, amount: int, *, skips: bool = False) -> None:
    fight, before, rows = ctx.fight, ctx.fight.draft(), ctx.fight.rows_of(wound.character)
    amending.change(ctx, who, wound, amount)
    who, changed = fight.roster[who.id], ledger.find(fight, wound.id) or wound
    earlier = amending.as_they_stand(before, before.roster[who.id], wound)
    pairs = [*zip(earlier, amending.as_they_stand(fight, who, changed), strict=True)]
    is_spared = has_none_left(before, before.roster[who.id]) and not has_none_left(fight, who)
    if is_spared:
        pairs += _felled_out_of_turn(fight, who, changed)
    elif has_none_left(fight, who) and (skips or ledger.goes_below_zero(who, wound)):
        # The latest wound says how far below 0 they are, even if it was applied first.
        latest = ledger.latest_dealt(fight, wound.character)
        pairs += [pair for pair in _felled_out_of_turn(fight, who, changed) if pair[0].id == latest]
    for was, now in (*pairs, *move_typed_wound(fight, who, wound, before)):
        has_moved = skips or (was.amount, was.came_off) != (now.amount, now.came_off)
        if has_moved and was.source != "undo" and was.amount >= 0:
            _follow(ctx, rows, before, was, replace(now, overflow=(ledger.find(fight, now.id) or now).overflow))
    for row in rows if is_spared and not skips else ():
        _stand_up(ctx, fight.roster[row.id], before)
    note_falls(fight)
    for row in rows:
        if row.id in before.round.down:
            give_turn_back(fight, row)


def _open_to_change(fight: Encounter, args: AmendArgs) -> Wound:
    wound, effect = ledger.find(fight, args.effect), fight.unapplied.get(args.effect)
    waits = wound and wound.state == "waiting" and effect and effect.kind == "damage" and not effect.reverses
    if not wound or not (waits or any(one.id == wound.id for one in amending.lately_applied(fight))):
        raise Refusal("refused", "That wound can no longer be changed. Use Undo, or change the sheet by hand.")
    if wound.doubted:
        raise Refusal("refused", "First say whether that wound was taken by hand.")
    if amending.stated(wound) != args.was:
        raise Refusal("stale", "That wound has been changed since it was shown.")
    if args.amount == args.was:
        raise Refusal("refused", f"That wound is {args.was} already.")
    return wound


def _felled_out_of_turn(fight: Encounter, who: Combatant, wound: Wound) -> list[tuple[Wound, Wound]]:
    """A later wound that was applied first may be the one that felled them."""
    own = (one for one in reversed([*fight.settled_wounds.values()]) if one.character == wound.character)
    last = next((one for one in own if one.state == "applied" and one.source != "undo"), None)
    if not last or last.id == wound.id or not last.origin or last.instant < wound.instant:
        return []
    was = replace(last, amount=last.dealt)
    return [(was, replace(was, came_off=last.amount + (ledger.hit_points(fight, who) or 0)))]


def _follow(ctx: CommandContext, rows: list[Combatant], before: Encounter, was: Wound, wound: Wound) -> None:
    fight, ctx.fired = ctx.fight, set()
    for row in rows:
        if wound.amount > was.amount and fight.state(row).still_up:
            fight.set_state(row, replace(fight.state(row), still_up=False))
        for after_amendment in each_hook(fight, Rule.after_amendment):
            after_amendment(ctx, fight.roster[row.id], wound, was, before)


def _stand_up(ctx: CommandContext, who: Combatant, before: Encounter) -> None:
    """Whoever has hit points after all never fell. The token may have been marked since the sheet showed none."""
    if (before.roster[who.id].hit_points or 0) <= 0:
        if who.defeated:
            get_up(ctx, who)
        if UNCONSCIOUS in ctx.fight.conditions(who):
            conditions.end(ctx.fight, who, UNCONSCIOUS)
    if not ctx.fight.roster[who.id].defeated and who.id in before.round.down:
        ctx.log("{who} does not fall after all.", who=who)


AMEND = Command("amend", "Change the wound", amend, ALWAYS, referee=True, offered=False)
