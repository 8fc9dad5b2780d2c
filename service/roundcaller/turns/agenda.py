"""The one loop that resolves blows and castings. A reaction suspends it, and the answer lets it go on."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from roundcaller.hooks import Dismissal, Rule, each_hook
from roundcaller.model import Combatant, CommandContext, Encounter, Reason, Refusal, replace
from roundcaller.model.agenda import Agenda, Blow, Breath, Casting, Deed
from roundcaller.model.attack import Attack
from roundcaller.model.causes import ASKING
from roundcaller.model.combatant import NOBODY
from roundcaller.model.dice import D20, Formula, formula
from roundcaller.model.errors import MissingFact
from roundcaller.model.outcomes import Roll
from roundcaller.protocol.commands import Among
from roundcaller.resolve import breaths, casting, kept_faces
from roundcaller.resolve.attack import check_blow, plan, resolution_of, strike
from roundcaller.resolve.conditions import cannot_attack
from roundcaller.resolve.routines import attacks_are_spent
from roundcaller.resolve.tallies import Tally
from roundcaller.turns.exclusive_steps import is_too_soon

MAX_DEEDS = 1000
# More blows than this are summed up for each target.
MOST_TOLD_SINGLY = 3
TARGET_IS_OUT = Reason("{who} is out of the fight. Target someone else.")
Contest = Callable[[Attack, Roll], None]
Kind = TypeVar("Kind", Blow, Breath, Casting)


def add(ctx: CommandContext, deeds: Sequence[Deed], *, wait: Reason | None = None) -> None:
    """Resolves these deeds in order, or refuses them all. With a reason to `wait`, they first need an answer."""
    if len(deeds) > MAX_DEEDS:
        raise Refusal("too_large", f"One command makes at most {MAX_DEEDS} attacks, and this is {len(deeds)}.")
    deeds = [_as_on_sheet(ctx.fight, deed) for deed in deeds]
    _check(ctx, [deed for deed in deeds if isinstance(deed, Blow)])
    for breath in [deed for deed in deeds if isinstance(deed, Breath)]:
        _check_breath(ctx, breath)
    if wait:
        _suspend(ctx, deeds, wait)
    else:
        _resolve(ctx, deeds)


def go_on(ctx: CommandContext, contest: Contest | None = None, *, afresh: bool = False) -> None:
    """Resolves the deed that waited, with any `contest` for its attack roll, and then those behind it.

    With `afresh`, the rules may react to it again.
    """
    fight, agenda = ctx.fight, ctx.fight.round.agenda
    assert agenda
    clear(fight)
    kept_faces.take_up(ctx, agenda.origin, agenda.dice)
    _resolve(ctx, agenda.deeds, answered=True, contest=contest, afresh=afresh)


def go_on_as(ctx: CommandContext, deed: Deed) -> None:
    """Resolves this in place of the deed that waited."""
    now = ctx.fight.round
    assert now.agenda
    ctx.fight.round = replace(now, agenda=replace(now.agenda, deeds=(deed, *now.agenda.deeds[1:])))
    go_on(ctx)


def waiting(fight: Encounter, why: Reason, kind: type[Kind]) -> Kind | None:
    """Returns the deed that play waits for, if it is of this kind and waits for this reason."""
    agenda = fight.round.agenda
    return agenda.deeds[0] if agenda and waits_for(fight, why) and isinstance(agenda.deeds[0], kind) else None


def whose_deed_waits(fight: Encounter, why: Reason) -> list[Combatant]:
    """Returns the attacker or the caster whose deed waits for this reason, if there is one."""
    agenda = fight.round.agenda
    return fight.present([_doer(agenda.deeds[0]) or ""]) if agenda and waits_for(fight, why) else []


def _doer(deed: Deed) -> str | None:
    return deed.caster if isinstance(deed, Casting) else deed.attacker


def among_the_waiting(why: Reason, otherwise: Reason) -> Among:
    """Limits a command to whoever's deed waits for this reason."""
    return Among(lambda fight: whose_deed_waits(fight, why), otherwise)


def cancelling(fight: Encounter) -> Dismissal:
    return Dismissal("Cancel", lambda: clear(fight))


def waits_for(fight: Encounter, why: Reason) -> bool:
    return fight.round.agenda is not None and fight.round.agenda.why.text == why.text


def waiting_since(fight: Encounter) -> int:
    return fight.round.agenda.seq if fight.round.agenda else 0


def clear(fight: Encounter) -> None:
    fight.round = replace(fight.round, agenda=None)


def drop(ctx: CommandContext) -> None:
    """Gives up whatever waits, since play has gone past it."""
    fight, agenda = ctx.fight, ctx.fight.round.agenda
    if agenda is None:
        return
    clear(fight)
    first, *rest = agenda.deeds
    if isinstance(first, Casting):
        ctx.log_private("The waiting spell is not cast.", quiet=False)
    else:
        ctx.log("The waiting attack is dropped.")
    attackers = dict.fromkeys(deed.attacker for deed in rest if not isinstance(deed, Casting))
    if who := fight.present(attackers):
        ctx.log_private("The attacks that were to follow it are not made: {who}.", quiet=False, who=who)


def drop_if_impossible(ctx: CommandContext) -> None:
    agenda = ctx.fight.round.agenda
    if agenda and not waits_for(ctx.fight, ASKING) and _why_impossible(ctx.fight, agenda.deeds[0]):
        drop(ctx)


def _as_on_sheet(fight: Encounter, deed: Deed) -> Deed:
    """A blow with a weapon that is not rolled to hit is a breath."""
    if isinstance(deed, Blow) and deed.target and (on_sheet := fight.roster[deed.attacker].sheet_data.breaths):
        item = plan(fight, deed).hand.item
        return Breath(deed.attacker, item, (deed.target,), deed.damage) if item and item in on_sheet else deed
    return deed


def _check_breath(ctx: CommandContext, breath: Breath) -> None:
    fight, who = ctx.fight, ctx.fight.roster[breath.attacker]
    targets = [fight.roster[one] for one in breath.targets]
    if who in targets:
        raise Refusal("refused", f"{who.name} needs someone else to attack.")
    if not any(map(fight.can_act, targets)):
        ctx.refuse(TARGET_IS_OUT, targets[0])
    ctx.refuse(breaths.is_used_up(fight, who), who)
    ctx.refuse(None if ctx.by_referee else attacks_are_spent(fight, who, breath.item), who)


def _check(ctx: CommandContext, blows: Sequence[Blow]) -> None:
    """Refuses now what would be too late to refuse after a wait. Each reason is given once for each combatant."""
    fight = ctx.fight
    reasons: dict[tuple[str, str], tuple[Reason | None, Combatant]] = {}
    for blow in blows:
        who, target = fight.roster[blow.attacker], fight.roster[blow.target] if blow.target else NOBODY
        if who is target:
            raise Refusal("refused", f"{who.name} needs someone else to attack.")
        check_blow(fight, blow)
        spent = None if ctx.by_referee else attacks_are_spent(fight, who, blow.item, target)
        out = None if fight.can_act(target) else TARGET_IS_OUT
        for reason, about in (spent, who), (out, target), (is_too_soon(fight, blow), who):
            if reason:
                reasons[reason.text, about.id] = reason, about
    for reason, about in reasons.values():
        ctx.refuse(reason, about)
    if blows and ctx.dice.entered:
        _check_faces(ctx, blows)


def _check_faces(ctx: CommandContext, blows: Sequence[Blow]) -> None:
    """Refuses entered faces that no die of their kind can show. A roll that is no test or damage is on a d20."""
    fight = ctx.fight
    for kind, faces in ctx.dice.entered.items():
        dice = [formula(spec.dice) for spec in fight.rules.book.tests.values() if spec.roll == kind] or [D20]
        if kind == "damage":
            dice = [resolution_of(fight).damage_dice(fight, plan(fight, blow)) for blow in blows]
        if sides := [term.sides for one in dice for term in one.terms]:
            ctx.dice.entered_for(kind, Formula(len(faces), max(sides)))


def _resolve(
    ctx: CommandContext,
    deeds: Sequence[Deed],
    *,
    answered: bool = False,
    contest: Contest | None = None,
    afresh: bool = False,
) -> None:
    """The blows of one command land together, so who has fallen is noted only when they end, or wait."""
    fight, tally, made = ctx.fight, Tally(ctx), 0
    for place, deed in enumerate(deeds):
        if place and fight.round.asks:
            _suspend(ctx, deeds[place:], ASKING)
            break
        ctx.fired = set()
        is_asked_about = answered and place == 0 and not afresh
        if answered and not is_asked_about and (why := _why_impossible(fight, deed) or _missing_fact(fight, deed)):
            ctx.log_private("An attack is left out. {why}", quiet=False, why=why)
        elif isinstance(deed, Casting):
            if question := casting.must_wait(ctx, deed):
                _suspend(ctx, deeds[place:], question)
                break
            casting.work(ctx, deed)
        elif isinstance(deed, Breath):
            if not breaths.is_known(fight, deed):
                ctx.log("{who}'s attack waits for the referee.", who=fight.roster[deed.attacker], quiet=True)
                _suspend(ctx, deeds[place:], breaths.WAITING)
                break
            breaths.work(ctx, deed)
        else:
            attack = plan(fight, deed)
            if is_asked_about:
                attack.contests += [partial(contest, attack)] if contest else []
            elif reason := _why_it_waits(ctx, attack):
                _suspend(ctx, deeds[place:], reason)
                break
            _strike(ctx, attack, after_a_wait=answered)
            made += 1
    if made > MOST_TOLD_SINGLY:
        tally.sum_up_attacks(partial(resolution_of(fight).lands, fight))


def _why_it_waits(ctx: CommandContext, attack: Attack) -> Reason | None:
    for before_attack in each_hook(ctx.fight, Rule.before_attack):
        if reason := before_attack(ctx, attack):
            return reason
    return None


def _suspend(ctx: CommandContext, deeds: Sequence[Deed], why: Reason) -> None:
    agenda = Agenda(tuple(deeds), why, ctx.fight.seq, kept_faces.unused(ctx), kept_faces.origin(ctx))
    ctx.fight.round = replace(ctx.fight.round, agenda=agenda)


def _strike(ctx: CommandContext, attack: Attack, *, after_a_wait: bool) -> None:
    """After a wait it is too late to refuse damage faces that this weapon cannot show, so they go to a later hit."""
    dice, entered = resolution_of(ctx.fight).damage_dice(ctx.fight, attack), ctx.dice.entered
    sides = [term.sides for term in dice.terms for _ in range(term.number)]
    do_not_fit = after_a_wait and any(map(int.__gt__, entered.get("damage", ()), sides))
    for_later = entered.pop("damage") if do_not_fit else None
    strike(ctx, attack)
    if for_later:
        entered["damage"] = for_later
        if attack.landed and "disarming" not in attack.situation:
            ctx.log_private("That damage was rolled, since the entered face does not fit its die.", quiet=False)


def _why_impossible(fight: Encounter, deed: Deed) -> str | None:
    """Returns why a deed that has waited can no longer be done."""
    named = _doer(deed), deed.target if isinstance(deed, Blow) else None
    if not all(one in fight.roster and fight.can_act(fight.roster[one]) for one in named if one):
        return "Its attacker or its target is out of the fight."
    if isinstance(deed, Breath) and not any(map(fight.can_act, fight.present(deed.targets))):
        return "Its targets are out of the fight."
    if not isinstance(deed, Casting) and cannot_attack(fight, fight.roster[deed.attacker]):
        return "Its attacker can no longer attack."
    if isinstance(deed, Breath) and deed.item not in fight.roster[deed.attacker].sheet_data.breaths:
        return "It is no longer on the sheet."
    return None


def _missing_fact(fight: Encounter, deed: Deed) -> str | None:
    """To refuse a blow for want of a fact would also refuse the answer that the table waits for."""
    try:
        if isinstance(deed, Blow):
            check_blow(fight, deed)
    except MissingFact as missing:
        return str(missing)
    return None
