"""A caster who is disturbed before the spell resolves must save, or lose it."""

from collections.abc import Iterator

from roundcaller.core.checks import against_score, tell_against_score
from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal, ruling
from roundcaller.core.facts import Facts
from roundcaller.core.move import Move
from roundcaller.core.records import Combatant

RULE = "spell-interruption"
SAVE = "save_spells"


def against_disturbing(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    if not fight.is_casting(who) or who.id not in fight.places:
        yield Refusal("refused", f"{who.name} is not casting a spell.", RULE)
    elif fight.declared(who).get("rounds", 1) == 1 and fight.now >= fight.places[who.id]["rank"]:
        yield ruling(RULE, f"It is too late to interrupt {who.name}, whose count has come.")


def against_cast(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    if fight.status_of(who).interrupted:
        yield ruling(RULE, f"{who.name}'s spell was interrupted this round.")


def after_attack(move: Move, target: Combatant, landed: bool) -> None:
    fight = move.fight
    disturbs = fight.rules[RULE] and (landed or fight.rules["disturbed-by"] == "any-attack")
    if disturbs and fight.round.phase == "act" and not any(against_disturbing(fight, target)):
        disturb(move, target)


def disturb(move: Move, who: Combatant) -> None:
    if move.fight.status_of(who).saved:
        move.tell(f"{who.name} has already saved this round, and goes on casting.", who)
    elif SAVE in move.fight.facts(who):
        save(move, who, {}, None)
    else:
        move.fight.mark(who, spell="save-owed")
        move.tell(f"{who.name}'s spell is interrupted. The referee is asked for the save against spells.", who)


def owes_save(fight: Encounter, who: Combatant) -> bool:
    return fight.status_of(who).spell == "save-owed"


def save(move: Move, who: Combatant, situation: Facts, score: int | None) -> None:
    fight = move.fight
    roll = against_score(move, SAVE, who, situation, score)
    if roll["outcome"] == "failure":
        declared = fight.declared(who)
        item = {"item": declared["item"]} if "item" in declared else {}
        move.befall(who, "spell-lost", f"{who.name} loses {declared.get('spell', 'a spell')}", **item)
        state, result = "lost", "fails the save: the spell is lost"
    elif fight.rules["saved-spell"] == "cast":
        state, result = None, "saves: the spell can still be cast"
    else:
        state, result = "kept", "saves: the spell is not cast, but is kept for another round"
    fight.mark(who, saved=True, spell=state)
    tell_against_score(move, f"{who.name} is interrupted, and {result}.", who, roll, SAVE, score)
