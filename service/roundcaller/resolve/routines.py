"""Works out the attacks that a combatant makes in one round."""

from collections import Counter
from typing import Annotated

from roundcaller.model.book import Book
from roundcaller.model.combatant import Combatant, Routine, RuleState
from roundcaller.model.encounter import Encounter
from roundcaller.model.profile import Profile


class Swung(RuleState, frozen=True):
    key = "sheet-attacks"
    weapons: Annotated[tuple[str, ...], "The weapon of each attack that was made this round."] = ()


def sheet_routines(book: Book, who: Combatant, profile: Profile) -> list[Routine]:
    """Returns the routines on the sheet, or none if the referee has given another number of attacks."""
    routines, attacks = who.sheet_data.routines, profile.known.get(book.shipped("facts", "attacks"))
    return routines if routines and attacks in (None, len(routines[0].weapons)) else []


def routine_with(book: Book, who: Combatant, profile: Profile, item: str | None) -> list[str | None]:
    """Returns a weapon's id for each attack of the routine that has `item`, or else of the usual one.

    None stands for whatever is in hand.
    """
    routines = who.sheet_data.routines and sheet_routines(book, who, profile)
    if found := next((routine for routine in routines if item is None or item in routine.weapons), None):
        return list(found.weapons)
    return [item] * (1 if routines else int(profile.facts[book.shipped("facts", "attacks")]))


def rest_of(fight: Encounter, who: Combatant, routine: list[str | None]) -> list[str | None]:
    """Returns the attacks that are left of a routine that has been begun. Any other is returned whole."""
    state = fight.state(who)
    if not 0 < state.attacks < len(routine) or state.routine_of not in (None, *routine):
        return routine
    unused = Counter(routine)
    # Where a round has several turns for one combatant, each begins the routine anew.
    unused.subtract(fight.rule_state(who, Swung).weapons[-state.attacks :])
    return list(unused.elements())[: len(routine) - state.attacks]
