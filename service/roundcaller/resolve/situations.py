"""Works out the situations that the service knows of a combatant, for the packs to ask about."""

from roundcaller.checks import Checked
from roundcaller.model.combatant import Combatant, CombatantState
from roundcaller.model.encounter import Encounter
from roundcaller.model.modifiers import alternatives, holds
from roundcaller.model.profile import Profile
from roundcaller.model.ruleset import Situation
from roundcaller.model.specs import When
from roundcaller.protocol.commands import ATTACK_TRAITS, SPELL_TRAITS
from roundcaller.resolve.conditions import reasons_to_run
from roundcaller.resolve.weapons import RANGED, quick_weapons, weapon_facts

_Fitted = tuple[object, Combatant, CombatantState | None, Profile, bool, bool]


def _basics(fight: Encounter, who: Combatant) -> Situation:
    """Returns the round, and this combatant's side and role."""
    rules = fight.rules
    return (rules.round_name, fight.round.number), (rules.side_name, who.side), (rules.role_name, who.role)


def basics_asked(fight: Encounter, who: Combatant) -> Situation:
    """Returns the round, side and role, but only those that a modifier asks about, so that more rolls are alike."""
    asked = fight.rules.basics_asked
    return tuple([(name, value) for name, value in _basics(fight, who) if name in asked]) if asked else ()


def situation_of(fight: Encounter, who: Combatant) -> Situation:
    """Returns the situations that hold for every roll of this combatant's."""
    declared = fight.declared(who)
    known: Situation = (("action", declared.action), ("surprised", fight.state(who).surprised))
    if declared.has("cast"):
        known += (("mode", declared.mode or "other"),)
    return known + basics_asked(fight, who)


def fitting(fight: Encounter, whens: tuple[When, ...]) -> dict[str, frozenset[int]]:
    """Returns, for each combatant, the index of each of a procedure's `whens` that they fit. A marker fits none."""
    checked = Checked(fight)
    can_cast, can_attack = checked.allowed(*SPELL_TRAITS), checked.allowed(*ATTACK_TRAITS)
    asks_for_round = any(fight.rules.round_name in tests for when in whens for tests in alternatives(when))
    # Unless the round is asked about, what was worked out in an earlier one still holds.
    common = fight.rules, whens, asks_for_round and fight.round.number

    def fits(source: _Fitted) -> frozenset[int]:
        _, who, _, profile, may_cast, may_attack = source
        in_hand = weapon_facts(fight, who, None) if who.sheet_data.weapons else {}
        scope = fight.rules.variants | profile.facts | in_hand | dict(_for_procedure(fight, who, may_cast, may_attack))
        return frozenset(index for index, when in enumerate(whens) if who.count is None and holds(when, scope))

    def fitted(who: Combatant) -> frozenset[int]:
        source = common, who, fight.states.get(who.id), fight.profile(who), who.id in can_cast, who.id in can_attack
        return fight.derived(("fitting", len(whens), who.id), source, fits)

    return fight.of_everyone(("fitting", len(whens)), (common, can_cast, can_attack), fitted)


def _for_procedure(fight: Encounter, who: Combatant, can_cast: bool, can_attack: bool) -> Situation:
    """Returns the situations by which a procedure may say who takes part in a step or a test."""
    values = {
        "casting": fight.declared(who).has("cast"),
        "can_cast": can_cast,
        "can_attack": can_attack,
        "may_retreat": bool(reasons_to_run(fight, who)),
        "has_attacked": fight.state(who).attacks > 0,
        "has_missile": fight.facts(who)["weapon"] in RANGED or bool(quick_weapons(fight, who, ranged=True)),
    }
    own = tuple([(fight.rules.book.shipped("situations", name), value) for name, value in values.items()])
    return situation_of(fight, who) + _basics(fight, who) + own
