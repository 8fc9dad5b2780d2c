"""Keeps the ledger of wounds. Hit points are the sheet's less what waits, so it never matters when one is applied."""

from collections.abc import Iterable
from itertools import groupby
from math import inf
from typing import Literal

from roundcaller.hooks import Rule, each_hook
from roundcaller.model import Combatant, CommandContext, Encounter, replace
from roundcaller.model.causes import Cause, Harm
from roundcaller.model.encounter import until_changed
from roundcaller.model.outcomes import Effect
from roundcaller.model.sentences import fill
from roundcaller.model.wound import Origin, Wound
from roundcaller.resolve import clock

# The key says whether it is subdual damage, and whether the fight has begun.
_WOUNDS = {
    (False, True): "{amount} damage to {who} ({cause}, round {round})",
    (True, True): "{amount} subdual damage to {who} ({cause}, round {round})",
    (False, False): "{amount} damage to {who} ({cause})",
    (True, False): "{amount} subdual damage to {who} ({cause})",
}
_OVERTAKEN = "{who}'s sheet has changed since this fight was saved, so Undo leaves it alone: {effect}."


@until_changed
def _waiting_by_character(fight: Encounter) -> dict[str, list[Wound]]:
    waiting: dict[str, list[Wound]] = {}
    for wound in fight.open_wounds.values():
        if wound.state == "waiting":
            waiting.setdefault(wound.character, []).append(wound)
    return waiting


def find(fight: Encounter, effect: str) -> Wound | None:
    return fight.open_wounds.get(effect) or fight.settled_wounds.get(effect)


def standing_wounds(fight: Encounter, who: Combatant) -> list[Wound]:
    """Returns their wounds that were neither skipped nor undone, whether or not the sheet has them."""
    character, wounds = fight.character_of(who), (*fight.settled_wounds.values(), *fight.open_wounds.values())
    return [
        one for one in wounds if one.character == character and one.dealt > 0 and one.state in ("waiting", "applied")
    ]


def waiting_for(fight: Encounter, who: Combatant) -> list[Wound]:
    """Returns the wounds and cures, from any fight, that have yet to reach this sheet."""
    return _waiting_by_character(fight).get(fight.character_of(who), []) if fight.open_wounds else []


def hit_points(fight: Encounter, who: Combatant) -> int | None:
    if who.hit_points is None:
        return None
    left = who.hit_points + who.unexplained_loss
    # What Undo gives back waits for nothing, so it reaches the sheet first.
    for wound in sorted(waiting_for(fight, who), key=lambda wound: wound.source != "undo"):
        if not wound.doubted:
            left = left_after(who, left, wound)
    return left


def within_limits(who: Combatant, wound: Wound) -> int:
    """Returns as much of a wound as the sheet had room for when it was dealt."""
    had = wound.came_off
    return wound.amount if had is None else had - left_after(who, had, wound) or wound.amount


def left_after(who: Combatant, left: int, wound: Wound) -> int:
    """Returns the hit points after a wound, within the sheet's limits. What Undo gives back is exact."""
    if wound.source == "undo":
        return left - wound.amount
    least = -inf if who.min_hit_points is None or wound.passes_min else min(who.min_hit_points, left)
    least = max(least, min(left, 0)) if wound.overflow else least
    most = inf if who.max_hit_points is None else max(who.max_hit_points, left)
    return int(min(max(left - wound.amount, least), most))


def deal(ctx: CommandContext, harm: Harm) -> bool:
    """Wounds a combatant, or with a negative amount cures them. Returns False if a rule stops or holds the wound."""
    for before_wound in each_hook(ctx.fight, Rule.before_wound) if harm.amount >= 0 else ():
        if (passed := before_wound(ctx, harm)) is None:
            return False
        harm = passed
    land(ctx, harm)
    return True


def land(ctx: CommandContext, harm: Harm) -> None:
    """The effect names the cause, as it may wait long."""
    fight, number = ctx.fight, ctx.fight.round.number
    who, amount, subdual, cause = fight.roster[harm.victim], harm.amount, harm.subdual, harm.cause.name
    if amount > 0:
        text = _WOUNDS[subdual, number > 0]
        effect = ctx.update_sheet(who, "damage", text, amount=amount, subdual=subdual, cause=cause, round=number)
    else:
        effect = ctx.update_sheet(
            who, "heal", "{amount} hit points back to {who} ({cause})", amount=-amount, cause=cause
        )
    instant, left = clock.takes_hold_at(fight, who), hit_points(fight, who)
    wound = Wound(
        effect.id, fight.id, fight.character_of(who), amount, instant, harm.cause.source, subdual=subdual, came_off=left
    )
    if past := overflow(fight, who, amount, left):
        wound, ctx.effects[-1] = replace(wound, overflow=past), replace(effect, overflow=past)
    if amount > 0 and _counts_below_zero(fight, who):
        wound, ctx.effects[-1] = replace(wound, passes_min=True), replace(ctx.effects[-1], passes_min=True)
    origin = Origin(cause, number, harm.cause.by, harm.cause.situation, harm.cause.hand) if amount > 0 else None
    enter(fight, replace(wound, dealt=amount, origin=origin))
    if amount > 0:
        feel(ctx, wound, harm.cause)


def _counts_below_zero(fight: Encounter, who: Combatant) -> bool:
    """A cure must first make up what a character has bled, so those points go on the sheet if it can hold them."""
    at_zero = fight.rules.variants.get(fight.rules.book.shipped("variants", "at-zero"))
    return at_zero == "bleeding" and who.role == "character" and fight.system.may_pass_min


def describe(wound: Wound, who: Combatant, amount: int) -> str:
    """Returns the text of a wound's effect, for this amount."""
    origin = wound.origin or Origin("the referee's ruling", 0)
    values = {"amount": amount, "who": who, "cause": origin.name, "round": origin.round}
    return fill(_WOUNDS[wound.subdual, origin.round > 0], values)


def _as_dealt(fight: Encounter) -> list[Wound]:
    """Wounds may be applied in any order. An id starts with numbers that give its place among its own fight's."""
    wounds = [*fight.settled_wounds.values(), *fight.open_wounds.values()]
    own = [wound for wound in wounds if wound.encounter == fight.id]
    in_order = iter(sorted(own, key=lambda wound: [int(part) for part in wound.id.split("-")[:2] if part.isdecimal()]))
    return [next(in_order) if wound.encounter == fight.id else wound for wound in wounds]


def latest_dealt(fight: Encounter, character: str) -> str | None:
    """Returns the id of their last wound or cure that still counts."""
    own = (one for one in reversed(_as_dealt(fight)) if one.character == character and one.dealt)
    return next((one.id for one in own if one.state in ("waiting", "applied")), None)


def goes_below_zero(who: Combatant, wound: Wound) -> bool:
    """Whether the sheet itself holds what this wound takes past 0."""
    return wound.passes_min or (who.min_hit_points is None and wound.amount == wound.dealt)


def below_zero(fight: Encounter, who: Combatant, had: int, amount: int, *, but: str = "") -> int:
    """Returns how far below 0 a wound takes someone. Many sheets stop at 0, so there the earlier wounds count."""
    earlier, character = 0, fight.character_of(who)
    for wound in reversed(_as_dealt(fight) if had == 0 else []):
        if wound.character == character and wound.id != but and wound.dealt and wound.state in ("waiting", "applied"):
            if goes_below_zero(who, wound):
                break
            earlier += max(wound.dealt - max(wound.came_off or 0, 0), 0)
            if wound.dealt < 0 or (wound.came_off or 0) > 0:
                break
    return max(amount - had, 0) + earlier


def forget_below_zero(fight: Encounter, character: str) -> None:
    """The ledger has no record of changes by hand, so one that finds them above 0 must end the count itself."""
    for wound in fight.settled_wounds.values():
        if wound.character == character and wound.dealt > (had := max(wound.came_off or 0, 0)):
            settle(fight, replace(wound, dealt=had))


def overflow(fight: Encounter, who: Combatant, amount: int, left: int | None) -> int:
    """Returns the part of a wound that comes off strength, where having no hit points is no fall."""
    if left is None or who.blank_hit_points or not fight.fights_on_at_zero:
        return 0
    return max(amount - max(left, 0), 0)


def enter(fight: Encounter, wound: Wound) -> None:
    """Where effects are not acknowledged, the sheet is taken to have the wound at once."""
    if fight.system.acknowledges:
        fight.open_wounds = {**fight.open_wounds, wound.id: wound}
        return
    taken = wound.amount
    for who in fight.rows_of(wound.character):
        if who.hit_points is not None:
            left = left_after(who, who.hit_points, wound)
            fight.roster, taken = {**fight.roster, who.id: replace(who, hit_points=left)}, who.hit_points - left
    settle(fight, replace(wound, state="applied", amount=taken))


def feel(ctx: CommandContext, wound: Wound, cause: Cause, rows: Iterable[Combatant] | None = None) -> None:
    """Lets the rules follow a wound, for these `rows` or else for all that are its victim."""
    fight = ctx.fight
    for who in rows or fight.rows_of(wound.character):
        if fight.state(who).still_up:
            fight.set_state(who, replace(fight.state(who), still_up=False))
        for after_wound in each_hook(fight, Rule.after_wound):
            after_wound(ctx, who, wound, cause)


def settle(fight: Encounter, wound: Wound) -> None:
    """Notes what became of a wound. One from another fight stays open until that fight has heard."""
    if wound.encounter != fight.id:
        fight.open_wounds = {**fight.open_wounds, wound.id: wound}
        return
    fight.settled_wounds = {**fight.settled_wounds, wound.id: wound}
    if wound.id in fight.open_wounds:
        fight.open_wounds = {one: other for one, other in fight.open_wounds.items() if one != wound.id}
        fight.unapplied = {one: effect for one, effect in fight.unapplied.items() if one != wound.id}


def take_back(ctx: CommandContext, effect: Effect) -> None:
    """Undoes a wound or a cure. The sheet gets back what it really lost, which is nothing if it was not applied."""
    fight = ctx.fight
    wound = fight.open_wounds.get(effect.id) or fight.settled_wounds[effect.id]
    who = next(iter(fight.rows_of(wound.character)), None)
    if wound.state == "waiting":
        settle(fight, replace(wound, state="withdrawn"))
    elif wound.state == "overtaken":
        ctx.log_private(_OVERTAKEN, quiet=False, who=who or "A character", effect=effect.text)
    elif wound.state == "applied" and ((amount := _given_back(fight, who, _own_share(fight, wound))) or wound.overflow):
        reversal = replace(ctx.opposite(effect, effect.kind), amount=amount if effect.kind == "heal" else -amount)
        ctx.effects.append(replace(reversal, overflow=wound.overflow or None))
        enter(fight, Wound(reversal.id, fight.id, wound.character, -amount, fight.round.instant, "undo"))


def _own_share(fight: Encounter, wound: Wound) -> Wound:
    """One that was applied early may have emptied the sheet. What it took from earlier wounds is theirs to undo."""
    settle(fight, replace(wound, dealt=0))
    left = wound.amount
    for other in fight.settled_wounds.values():
        if other.character == wound.character and other.state == "applied" and other.dealt > 0:
            moved = min(left - max(wound.came_off or 0, 0), min(other.dealt, other.came_off or 0) - other.amount)
            if moved > 0:
                settle(fight, replace(other, amount=other.amount + moved))
                left -= moved
    return replace(wound, amount=left)


def _given_back(fight: Encounter, who: Combatant | None, wound: Wound) -> int:
    """A wound that was healed meanwhile stops at the maximum, or at the higher number that it came off."""
    if wound.amount < 0 or who is None or who.max_hit_points is None or (left := hit_points(fight, who)) is None:
        return wound.amount
    return max(0, min(wound.amount, max(who.max_hit_points, wound.came_off or 0) - left))


def effects_to_apply(fight: Encounter) -> list[Effect]:
    """Returns the effects that are not yet acknowledged, each with what it waits for.

    A sheet stops at its limits, so a cure waits for an earlier wound, and a wound for an earlier cure.
    """
    waits_for: dict[str, Literal["referee", "wound", "answer"]] = {}
    for wounds in _waiting_by_character(fight).values():
        runs = groupby((one for one in wounds if one.source != "undo"), lambda one: one.amount > 0)
        for place, (is_wound, run) in enumerate(runs):
            if place or is_wound:
                waits_for |= {one.id: "wound" if place else "referee" for one in run}
        waits_for |= {one.id: "answer" for one in wounds if one.doubted}
    taken = {one for one, wound in fight.open_wounds.items() if wound.state != "waiting"}
    # A change to an earlier wound, in any fight, changes how much of this one comes off strength.
    past = {one: wound.overflow or None for one, wound in fight.open_wounds.items() if wound.origin}
    return [
        replace(effect, waits_for=waits_for.get(one), overflow=past.get(one, effect.overflow))
        for one, effect in fight.unapplied.items()
        if one not in taken
    ]
