"""Taking aim: whole rounds spent on one target help the next shot at it."""

from collections.abc import Iterator

from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal, ruling
from roundcaller.core.facts import Facts
from roundcaller.core.records import Combatant

RULE = "taking-aim"


def against_aiming(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    if fight.facts(who)["weapon"] != "missile":
        yield ruling(RULE, f"{who.name} needs a missile weapon, such as a bow, to take aim; never a thrown one.")
    if fight.declared(who)["target"] == who.id:
        yield Refusal("refused", f"{who.name} needs someone else to aim at.", RULE)


def rounds_on(fight: Encounter, who: Combatant, target: Combatant, wielded: Facts) -> int:
    """The rounds of aim that count for an attack on this target, with this weapon."""
    facts, aimed_at = fight.facts(who) | wielded, fight.status_of(who).aimed_at
    still_aimed = aimed_at is None or (aimed_at == target.id and facts["weapon"] == "missile")
    return int(facts["rounds_aimed"]) if still_aimed else 0


def lose(fight: Encounter, who: Combatant) -> None:
    fight.set_facts(who, {"rounds_aimed": 0})
    fight.mark(who, aimed_at=None)


def call_off(fight: Encounter) -> None:
    """With the rule gone, an aim that stands would bind its archer for nothing."""
    for who in fight.roster.values():
        if fight.declared(who)["action"] == "aim":
            fight.mark(who, declaration=None)


def end_round(fight: Encounter, who: Combatant) -> None:
    declared, aimed = fight.declared(who), fight.facts(who)["rounds_aimed"]
    if declared["action"] == "aim":
        same_target = fight.status_of(who).aimed_at in (None, declared["target"])
        fight.set_facts(who, {"rounds_aimed": aimed + 1 if same_target else 1})
        fight.mark(who, aimed_at=declared["target"])
    elif aimed:
        lose(fight, who)
