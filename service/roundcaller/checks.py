"""Asks the rules' checks of a whole roster at once, as every view must."""

from roundcaller.hooks import rule_checks
from roundcaller.model.combatant import Combatant
from roundcaller.model.encounter import Encounter
from roundcaller.protocol.commands import Check

_REMEMBERED: list[Check] = []


def reads_one_combatant(check: Check) -> Check:
    """Marks a check whose answer can be kept. This is only for speed.

    It may read the rules, the phase, `can_act`, and the combatant's own record, state and facts, and nothing else.
    """
    _REMEMBERED.append(check)
    return check


def _failing(fight: Encounter) -> dict[Check, set[str]]:
    """Returns, for each marked check, those who fail it."""
    now, profiles, states = fight.round, fight.profiles, fight.states
    common = fight.rules, now.phase, now.owed_last_turn

    def of_one(source: tuple[object, Combatant, object, object]) -> list[Check]:
        return [check for check in _REMEMBERED if check(fight, source[1])]

    def of_all(source: object) -> dict[Check, set[str]]:
        failing: dict[Check, set[str]] = {check: set() for check in _REMEMBERED}
        for one, who in fight.roster.items():
            for check in fight.derived((now.phase, one), (common, who, states.get(one), profiles[one]), of_one):
                failing[check].add(one)
        return failing

    return fight.derived(("failing", now.phase), (common, fight.roster, states, profiles), of_all)


class Checked:
    """Finds those who pass some checks, in a fight that does not change meanwhile. A marker is never among them."""

    def __init__(self, fight: Encounter) -> None:
        self.fight = fight
        self.fighters = {one: who for one, who in fight.roster.items() if who.count is None}
        self._failing = _failing(fight)

    def passing(self, checks: tuple[Check, ...], among: dict[str, Combatant]) -> dict[str, Combatant]:
        for check in checks if among else ():
            failing = self._failing.get(check)
            if failing is None:
                among = {one: who for one, who in among.items() if not check(self.fight, who)}
            elif failing:
                among = {one: who for one, who in among.items() if one not in failing}
        return among

    def allowed(self, *traits: str) -> dict[str, Combatant]:
        """Returns those whom no rule forbids a command with these traits."""
        return self.passing(rule_checks(self.fight.hooks, traits), self.fighters)
