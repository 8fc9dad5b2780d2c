"""Builds each combatant as the referee, its owners and the whole table see it."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import asdict

from roundcaller.commands.declare import describe
from roundcaller.hooks import Mark, Rule, rules_with
from roundcaller.model.base import Json, replace
from roundcaller.model.book import Book
from roundcaller.model.combatant import DEFAULT_DECLARATION, Combatant, CombatantState
from roundcaller.model.encounter import Encounter
from roundcaller.model.profile import Profile
from roundcaller.protocol.views import ConditionView, DeclarationView, OwnCombatant, PublicCombatant, RefereeCombatant
from roundcaller.resolve.routines import routine_with
from roundcaller.resolve.weapons import weapon_chosen, weapon_for_step


class CombatantViews(NamedTuple):
    referee: RefereeCombatant
    owner: OwnCombatant
    public: PublicCombatant | None


class _Extras(NamedTuple):
    """What the rules add to a combatant's view."""

    marks: list[Mark]
    starts_from: dict[str, Json]


def combatant_views(fight: Encounter) -> dict[str, CombatantViews]:
    """Returns everyone's views. Most commands change one combatant, so the others' are kept from the last result."""
    extras: dict[str, _Extras] = defaultdict(lambda: _Extras([], {}))
    for rule in rules_with(fight, Rule.marked):
        for who, mark in rule.marked(fight):
            extras[who.id].marks.append(mark)
    for rule in rules_with(fight, Rule.form_values):
        for who, command, args in rule.form_values(fight):
            extras[who.id].starts_from.setdefault(command, {}).update(args)
    book, states, phase = fight.rules.book, fight.states, fight.round.phase

    def views_of(who: Combatant) -> CombatantViews:
        weapon = (weapon_for_step(fight, who) or weapon_chosen(fight, who)) if who.sheet_data.routines else None
        source = book, who, fight.state(who), fight.profile(who), extras.get(who.id), weapon
        # Most rounds look like the last, so each phase has its own slot for those who have done anything.
        return fight.derived(("views", who.id, phase if who.id in states else None), source, _build)

    return fight.of_everyone(("views", phase), extras, views_of)


def _build(source: tuple[Book, Combatant, CombatantState, Profile, _Extras | None, str | None]) -> CombatantViews:
    book, who, state, profile, extras, weapon = source
    marks, starts_from = extras or _Extras([], {})
    out, caster = who.defeated or state.retreated, bool(profile.facts["caster"])
    conditions = tuple([ConditionView(name, rounds or None) for name, rounds in profile.conditions.items()])
    routine = len(routine_with(book, who, profile, state.routine_of or weapon))
    public = PublicCombatant(
        name=who.name,
        conditions=conditions if who.owners else tuple([ConditionView(one.name) for one in conditions]),
        marks=tuple([mark.name for mark in marks if mark.public or who.owners]),
        side=who.side if who.owners else None,
        defeated=who.defeated,
        out=out,
        count=who.count,
    )
    declared = None
    if state.declaration:
        declared = DeclarationView(**asdict(state.declaration), text=describe(book, state.declaration))
    owner = OwnCombatant(
        name=who.name,
        marks=tuple([mark.name for mark in marks]),
        conditions=conditions,
        attacks_left=max(routine - state.attacks, 0) if routine > 1 else None,
        side=who.side,
        defeated=who.defeated,
        out=out,
        count=who.count,
        facts=profile.known,
        # The target may have been hidden since it was declared.
        declaration=declared and replace(declared, target=None),
        follows=who.leader is not None,
        caster=caster,
        default_action=DEFAULT_DECLARATION.action if who.leader and not caster else None,
        starts_from=starts_from,
        spells=who.sheet_data.spells,
        weapons=who.sheet_data.weapons,
    )
    referee = RefereeCombatant(
        **asdict(owner), owners=who.owners, leader=who.leader, group=who.group, hidden=who.hidden
    )
    return CombatantViews(replace(referee, declaration=declared), owner, None if who.hidden else public)
