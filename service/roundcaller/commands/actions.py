"""What a combatant does besides attacking: cast, hide, retreat, check and rest."""

from collections.abc import Iterator

from roundcaller.core.checks import OUTCOMES, against_score, on_action_table, price, tell_against_score
from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal, ruling
from roundcaller.core.facts import Facts
from roundcaller.core.modifiers import applied
from roundcaller.core.move import Move
from roundcaller.core.records import Combatant
from roundcaller.rules import declarations, hiding, interruption, spell_penalty
from roundcaller.rules.fallen import against_the_fallen


def against_cast(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    yield from against_the_fallen(fight, who)
    if fight.round.phase == "act":
        yield from declarations.against_cast(fight, who)
        yield from declarations.against_any_action(fight, who)
        yield from interruption.against_cast(fight, who)


def cast(move: Move) -> None:
    fight, who = move.fight, move.actor
    declared = fight.declared(who)
    item = declared.get("item") or (None if "spell" in declared else move.args.get("item"))
    prepared = next((spell for spell in who.reading.get("spells", ()) if spell["id"] == item), None)
    spell = declared.get("spell") or (prepared["name"] if prepared else "a spell")
    text = f"{who.name} casts {spell}{', with surprise' * hiding.has_surprise(fight, who)}"
    if fight.rules["resolution"] == "action-table":
        level = move.args.get("level", prepared.get("level") if prepared else None)
        situation = {"modifier": move.args.get("modifier", 0), "spell_level": level}
        roll = on_action_table(move, "cast", who, price(fight, "cast", who, situation))
        move.tell(
            f"{text}: {OUTCOMES[roll['outcome']]}.{' No spell level was given.' * (level is None)}", who, roll=roll
        )
        spell_penalty.after_casting(move, who, roll["outcome"])
    else:
        move.tell(f"{text}.", who)
    move.befall(who, "spell-cast", f"{who.name} spends {spell}", **({"item": item} if item else {}))
    if fight.round.phase == "act":
        fight.mark(who, acted=True, spell="cast")


def disturb(move: Move) -> None:
    interruption.disturb(move, move.actor)


def against_hide(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    yield from hiding.against_hiding(fight, who)
    yield from against_the_fallen(fight, who)
    yield from declarations.against_any_action(fight, who)
    yield from declarations.against_all_but_the_spell(fight, who, "hide")


def hide(move: Move) -> None:
    in_melee = move.args["in_melee"]
    for refusal in hiding.against_hiding_in_melee(move.fight, move.actor) if in_melee else ():
        move.obey(refusal)
    hiding.hide(move, move.actor, in_melee)


def against_retreat(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    yield from hiding.against_retreat(fight, who)
    yield from against_the_fallen(fight, who)
    yield from declarations.against_any_action(fight, who) if fight.declared(who)["action"] == "aim" else ()


def retreat(move: Move) -> None:
    hiding.retreat(move, move.actor)


def check(move: Move) -> None:
    fight, who, score = move.fight, move.actor, move.args.get("score")
    test = move.choice("test", fight.rules.book.situations["test"])
    spec = fight.rules.book.tests[test]
    situation: Facts = {arg: move.args[arg] for arg in ("modifier", "off_hand") if arg in move.args}
    if situation.get("off_hand"):
        move.require("off-hand")
    unseen = spec["roll"] == "check" and hiding.has_surprise(fight, who)
    deed = f"{who.name}, {spec['label']}{', with surprise' * unseen}"
    if test == interruption.SAVE and interruption.owes_save(fight, who) and move.user.referee:
        interruption.save(move, who, situation, score)
    elif spec["good"] == "action-table":
        rating = fight.need(who, spec["fact"]) if score is None and "fact" in spec else score or 0
        modifiers = applied("rating", "Rating", rating) + price(fight, spec["roll"], who, {**situation, "test": test})
        roll = on_action_table(move, spec["roll"], who, modifiers)
        move.tell(f"{deed}: {OUTCOMES[roll['outcome']]}.", who, roll=roll)
    else:
        roll = against_score(move, test, who, situation, score)
        tell_against_score(move, f"{deed}: {OUTCOMES[roll['outcome']]}.", who, roll, test, score)


def against_rest(fight: Encounter, referee: bool) -> Iterator[Refusal]:
    if fight.rules["spell-penalty"] == "none":
        yield ruling("spell-penalty", "There is no spell penalty at this table, so nothing to rest off.")


def rest(move: Move) -> None:
    for who in move.subjects:
        spell_penalty.rest(move, who)
