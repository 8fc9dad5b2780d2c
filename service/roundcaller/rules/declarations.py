"""Who is asked to declare, and how a declaration binds."""

from collections.abc import Iterator

from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal, ruling
from roundcaller.core.records import Combatant, Declaration


def waiting(fight: Encounter) -> list[Combatant]:
    rules = fight.rules
    if fight.round.phase != "declare" or not (rules.asks_everyone or rules["declare-spells"]):
        return []
    answered = {one for one, status in fight.status.items() if status.declaration}
    silent = [who for who in fight.living() if who.id not in answered]
    return silent if rules.asks_everyone else [who for who in silent if fight.facts(who)["caster"]]


def against_any_action(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    status = fight.status_of(who)
    if status.spent_on:
        yield ruling(status.spent_on, f"{who.name} has already spent this round's action.")
    if fight.declared(who)["action"] == "aim":
        yield ruling("taking-aim", f"{who.name} is taking aim, and may do nothing else this round.")


def against_all_but_the_spell(fight: Encounter, who: Combatant, deed: str) -> Iterator[Refusal]:
    if fight.rules["declare-spells"] and fight.declared(who)["action"] == "cast":
        yield ruling("declare-spells", f"{who.name} declared a spell, and so cannot {deed} this round.")


def against_attack(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    yield from against_all_but_the_spell(fight, who, "attack")
    if fight.rules.asks_everyone and fight.declared(who)["action"] == "other":
        yield ruling(fight.rules.asks_everyone, f"{who.name} declared something other than an attack this round.")


def against_cast(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    declared = fight.declared(who)
    rule = "declare-spells" if fight.rules["declare-spells"] else None
    if rule and declared["action"] != "cast":
        yield ruling(rule, f"{who.name} declared no spell before the dice fell: no declaration, no spell.")
    if rule and fight.status_of(who).spell == "cast":
        yield ruling(rule, f"{who.name} has already cast the declared spell.")
    if (left := declared.get("rounds", 1) - 1) > 0:
        yield ruling(rule, f"{who.name}'s spell needs {left} more round{'s' * (left > 1)} after this one.")


def carried_over(fight: Encounter, who: Combatant) -> Declaration | None:
    """What answers for next round too: a long spell that is still being cast, or a standing declaration."""
    declared = fight.declared(who)
    if declared.get("rounds", 1) > 1 and fight.is_casting(who):
        return {**declared, "rounds": declared["rounds"] - 1}
    if not declared.get("standing"):
        return None
    target = fight.roster.get(declared.get("target", ""))
    return None if declared["action"] == "aim" and not (target and fight.is_living(target)) else declared


def describe(fight: Encounter, declared: Declaration) -> str:
    book = fight.rules.book
    details = [
        declared.get("spell"),
        book.situations["mode"]["choices"].get(declared.get("mode")),
        book.facts["weapon"]["choices"].get(declared.get("facts", {}).get("weapon")),
        f"{declared['rounds']} rounds" if "rounds" in declared else None,
        "every round" if declared.get("standing") else None,
    ]
    return ", ".join(filter(None, [book.situations["action"]["choices"][declared["action"]], *details]))
