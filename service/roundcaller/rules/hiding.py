"""The thief who wins initiative may hide in melee, then slip away or strike with surprise."""

from collections.abc import Iterator

from roundcaller.core.checks import against_score, tell_against_score
from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal, ruling
from roundcaller.core.move import Move
from roundcaller.core.records import Combatant

RULE = "hide-in-melee"


def is_hiding(fight: Encounter, who: Combatant) -> bool:
    return bool(fight.facts(who)["hiding"])


def has_surprise(fight: Encounter, who: Combatant) -> bool:
    """Only in a later round; before a fight there is no round to wait for."""
    return is_hiding(fight, who) and (fight.round.phase != "act" or fight.status_of(who).hid_in != fight.round.number)


def backstab_multiplier(fight: Encounter, who: Combatant) -> int:
    return int(fight.rules.book.look_up("backstab", fight.need(who, "level")) or 1)


def against_hiding(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    if "hide_chance" not in fight.facts(who):
        yield Refusal("refused", f"{who.name} has no chance to hide in shadows (hide_chance) on record.")
    if fight.status_of(who).acted:
        yield ruling(RULE, f"Hiding takes the whole action, and {who.name} has already acted this round.")


def against_hiding_in_melee(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    if not fight.rules[RULE]:
        yield fight.rules.off(RULE)
    # Naming a hidden enemy, or refusing because of one, would give it away.
    elif enemy := next((enemy for enemy in _not_beaten(fight, who) if not enemy.hidden), None):
        yield ruling(RULE, f"To hide in melee {who.name} must act before every enemy, and is not before {enemy.name}.")


def _not_beaten(fight: Encounter, who: Combatant) -> Iterator[Combatant]:
    if fight.round.phase != "act":
        return
    count = max(fight.now, fight.places[who.id]["rank"]) if who.id in fight.places else fight.now
    for row in fight.order:
        enemy = fight.roster[row["id"]]
        in_time = count < row["rank"] or (count == row["rank"] and fight.rules["hide-on-tie"])
        if not in_time and who.opposes(enemy) and fight.is_living(enemy):
            yield enemy


def hide(move: Move, who: Combatant, in_melee: bool) -> None:
    fight = move.fight
    roll = against_score(move, "thief_skill", who, {}, None, kind="hide")
    hidden = roll["outcome"] == "success"
    fight.set_facts(who, {"hiding": hidden})
    if fight.round.phase == "act":
        fight.mark(who, hid_in=fight.round.number, acted=True, spent_on=RULE)
    text = f"{who.name} {'hides' if hidden else 'fails to hide'} in shadows{', in melee' if in_melee else ''}."
    tell_against_score(move, text, who, roll, "thief_skill", None)
    if in_melee and (unseen := [enemy.name for enemy in _not_beaten(fight, who) if enemy.hidden]):
        move.tell(f"{who.name} was not before these hidden enemies: {', '.join(unseen)}.", public=False)


def come_out(fight: Encounter, who: Combatant) -> None:
    if is_hiding(fight, who):
        fight.set_facts(who, {"hiding": False})


def against_retreat(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    if not is_hiding(fight, who):
        yield ruling(RULE, f"{who.name} must be hiding to retreat with no pursuit.")


def retreat(move: Move, who: Combatant) -> None:
    move.fight.mark(who, retreated=True)
    move.tell(f"{who.name} slips away from the fight, with no pursuit.", who)
