"""An ally who has not yet taken a turn may contest an attack, and take it in the target's place."""

from collections.abc import Iterator

from roundcaller.core.checks import against_score, tell_against_score
from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal, ruling
from roundcaller.core.move import Move
from roundcaller.core.records import ANYONE, Combatant

RULE = "intercept"


def against_intercept(fight: Encounter, who: Combatant, attacker: Combatant, target: Combatant) -> Iterator[Refusal]:
    if who.id in (attacker.id, target.id):
        yield Refusal("refused", f"{who.name} is part of this attack, and cannot intercept it.", RULE)
    if who.side != target.side or not fight.is_living(who):
        yield ruling(RULE, f"Only a living ally of the target may intercept, which {who.name} is not.")
    elif who.id in fight.round.fallen:
        yield ruling(RULE, f"{who.name} was down this round, and returns in the next.")
    match fight.declared(who)["action"]:
        case "cast":
            yield ruling(RULE, f"{who.name} declared a spell, and so cannot intercept this round.")
        case "aim":
            yield ruling(RULE, f"{who.name} is taking aim, and so cannot intercept this round.")
    has_taken_turn = fight.status_of(who).acted or who.id in fight.round.finished
    if has_taken_turn and not (_is_free(fight, who) and fight.rules["free-intercept-after-acting"]):
        yield ruling(RULE, f"{who.name} has already taken a turn this round, and so cannot intercept.")


def _is_free(fight: Encounter, who: Combatant) -> bool:
    return fight.facts(who)["free_intercept"] and not fight.status_of(who).free_intercept_used


def eligible(fight: Encounter, attacker: Combatant, target: Combatant) -> list[Combatant]:
    if not fight.rules[RULE]:
        return []
    allies = (who for who in fight.roster.values() if who.side == target.side)
    return [who for who in allies if not any(against_intercept(fight, who, attacker, target))]


def attack_waits(fight: Encounter, attacker: Combatant, target: Combatant) -> bool:
    prompt = fight.rules["intercept-prompt"]
    if fight.round.phase != "act" or prompt == "never" or not (fight.can_act(attacker) and fight.can_act(target)):
        return False
    protected = prompt == "always" or fight.is_casting(target)
    allies = eligible(fight, attacker, target)
    return any(protected or fight.status_of(ally).guards in (ANYONE, target.id) for ally in allies)


def needs_morale(fight: Encounter, who: Combatant, asked: bool) -> bool:
    when = fight.rules["intercept-morale"]
    return who.leader is not None and (when == "always" or (when == "on-request" and asked))


def dares(move: Move, who: Combatant) -> bool:
    roll = against_score(move, "morale", who, {}, None)
    passed = roll["outcome"] == "success"
    text = f"{who.name} {'passes morale, and steps in' if passed else 'fails morale, and does not step in'}."
    tell_against_score(move, text, who, roll, "morale", None)
    return passed


def pay(fight: Encounter, who: Combatant) -> str:
    """Win or lose, it costs the action, but for a fighter's first. Returns what to say of that."""
    if fight.round.phase != "act":
        return ""
    if _is_free(fight, who):
        fight.mark(who, free_intercept_used=True)
        return " It was the round's free intercept."
    fight.mark(who, acted=True, spent_on=RULE)
    return " It cost the round's action."
