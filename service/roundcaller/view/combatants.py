"""Builds each combatant as the referee, its owners and the whole table see it."""

from typing import NamedTuple

from msgspec.structs import asdict

from roundcaller.commands.declare import describe
from roundcaller.hooks import Mark
from roundcaller.model.base import replace
from roundcaller.model.book import Book, Profile
from roundcaller.model.combatant import DEFAULT_DECLARATION, UNTOUCHED, Combatant, CombatantState
from roundcaller.model.encounter import Encounter
from roundcaller.protocol.views import DeclarationView, OwnCombatant, PublicCombatant, RefereeCombatant


class CombatantViews(NamedTuple):
    referee: RefereeCombatant
    owner: OwnCombatant
    public: PublicCombatant | None


def combatant_views(fight: Encounter) -> dict[str, CombatantViews]:
    """Most commands change one combatant, so the views of the others are kept from the last result."""
    marks: dict[str, tuple[Mark, ...]] = {}
    for rule in fight.hooks:
        for who, mark in rule.marked(fight):
            marks[who.id] = (*marks.get(who.id, ()), mark)
    book, profiles, states = fight.rules.book, fight.profiles, fight.states
    return {
        one: fight.derived(
            ("views", one), (book, who, states.get(one, UNTOUCHED), profiles[one], marks.get(one, ())), _build
        )
        for one, who in fight.roster.items()
    }


def _build(source: tuple[Book, Combatant, CombatantState, Profile, tuple[Mark, ...]]) -> CombatantViews:
    book, who, state, profile, marks = source
    out, caster = who.defeated or state.retreated, bool(profile.facts["caster"])
    public = PublicCombatant(
        name=who.name,
        marks=tuple([mark.name for mark in marks if mark.public or who.owners]),
        side=who.side if who.owners else None,
        defeated=who.defeated,
        out=out,
    )
    declared = None
    if state.declaration:
        declared = DeclarationView(**asdict(state.declaration), text=describe(book, state.declaration))
    owner = OwnCombatant(
        name=who.name,
        marks=tuple([mark.name for mark in marks]),
        side=who.side,
        defeated=who.defeated,
        out=out,
        facts=profile.known,
        # The target may have been hidden since it was declared.
        declaration=declared and replace(declared, target=None),
        follows=who.leader is not None,
        caster=caster,
        default_action=DEFAULT_DECLARATION.action if who.leader and not caster else None,
        spells=who.sheet_data.spells,
        weapons=who.sheet_data.weapons,
    )
    referee = RefereeCombatant(
        **asdict(owner), owners=who.owners, leader=who.leader, group=who.group, hidden=who.hidden
    )
    return CombatantViews(replace(referee, declaration=declared), owner, None if who.hidden else public)
