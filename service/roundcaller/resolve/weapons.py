"""Changes the weapon in hand, and picks the one for an attack."""

from itertools import dropwhile

from roundcaller.model import Combatant, Encounter, Invalid, replace
from roundcaller.model.combatant import Weapon
from roundcaller.model.hand import RANGED, Hand
from roundcaller.model.modifiers import holds
from roundcaller.model.profile import imposed_by
from roundcaller.model.specs import StepSpec
from roundcaller.model.values import Facts
from roundcaller.model.wielding import find_weapon, taken_in_hand

# This is what a held weapon counts as at range, and a missile weapon in melee.
_OTHER_USE = {True: "thrown", False: "one-handed"}


def take_in_hand(fight: Encounter, who: Combatant, hand: Hand | None) -> None:
    """Changes what they hold from now on. With None, they go back to their usual weapon."""
    fight.set_state(who, replace(fight.state(who), hand=hand, hand_revisions=who.hand_revisions))


def held(fight: Encounter, who: Combatant) -> Hand:
    """Returns what they would have in hand if they had declared nothing."""
    return fight.wielding(who, taken_in_hand(fight.rules.book, who, fight.state(who)) or fight.usual_hand(who))[0]


def has_lost_weapon(fight: Encounter, who: Combatant) -> bool:
    """Whether a condition, such as being disarmed, says what they hold."""
    return "weapon" in imposed_by(fight.rules.book, fight.profile(who).conditions)


def check_weapon(who: Combatant, item: str | None, key: str = "args.item") -> None:
    if item and not find_weapon(who, item):
        raise Invalid(key, f"{who.name} has no such weapon.")


def kind_as_used(fight: Encounter, who: Combatant, item: str, ranged: bool | None = None) -> str:
    """Returns the kind of a weapon on the sheet. A held one may be thrown, and a missile weapon used in melee."""
    weapon = find_weapon(who, item)
    is_other = weapon and weapon is not who.sheet_data.weapons[0]
    kind = str((weapon and is_other and weapon.facts.get("weapon")) or fight.usual_hand(who).kind)
    return kind if ranged in (None, kind in RANGED) else _OTHER_USE[bool(ranged)]


def hand_with(fight: Encounter, who: Combatant, item: str | None, ranged: bool | None = None) -> Hand:
    """Returns the hand for one use of the weapon `item`. Without one, it is the hand as it is."""
    hand = fight.hand(who)
    if item is None or (item == hand.item and ranged is None):
        return hand
    return Hand(kind_as_used(fight, who, item, ranged), hand.ready, item)


def declared_weapon(fight: Encounter, who: Combatant) -> str | None:
    """Returns the id of the weapon that this round's declaration names on the sheet."""
    declared = fight.declared(who).hand
    return declared.item if declared else None


def weapon_chosen(fight: Encounter, who: Combatant) -> str | None:
    """Returns the id of the weapon in hand, unless it is there only for being first on the sheet."""
    item = fight.hand(who).item
    return item if item and (item != who.sheet_data.weapons[0].id or item == declared_weapon(fight, who)) else None


def takes(step: StepSpec, facts: Facts) -> bool:
    """Whether a step asks for a weapon with these facts."""
    return step.weapons is not None and holds(step.weapons, facts)


def weapons_for(fight: Encounter, who: Combatant, step: StepSpec | None = None) -> list[Weapon]:
    """Returns the sheet's weapons that this step takes, or else all, but for those that must wait for another step."""
    others = [other for other in fight.rules.procedure.steps if other.exclusive and other is not step]
    each = [(weapon, fight.rules.book.fact_defaults | weapon.facts) for weapon in who.sheet_data.weapons]
    fitting = [(weapon, facts) for weapon, facts in each if step is None or takes(step, facts)]
    return [weapon for weapon, facts in fitting if not any(takes(other, facts) for other in others)]


def weapon_for_step(fight: Encounter, who: Combatant) -> str | None:
    """Returns the id of the weapon that the step in play asks for, if it asks for one.

    A declared weapon is not put away for the step, unless a later one takes it.
    """
    steps = fight.rules.procedure.steps
    turn = fight.turn if steps and who.sheet_data.weapons and who.id in fight.round.active else None
    remaining = [*dropwhile(lambda step: step.name != turn.step, steps)] if turn and turn.team else []
    if not remaining:
        return None
    (step, *later), facts = remaining, fight.facts(who)
    if takes(step, facts):
        return fight.hand(who).item
    if fight.declared(who).hand and not any(takes(other, facts) for other in later):
        return None
    return next((weapon.id for weapon in weapons_for(fight, who, step)), None)
