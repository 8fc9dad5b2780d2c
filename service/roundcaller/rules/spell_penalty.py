"""Each casting may make later ones harder, from fight to fight, until the caster rests."""

from roundcaller.core.facts import LARGEST
from roundcaller.core.move import Move
from roundcaller.core.records import Combatant


def after_casting(move: Move, who: Combatant, outcome: str) -> None:
    fight = move.fight
    if step := fight.rules.book.look_up("spell_penalty", fight.rules["spell-penalty"], outcome):
        penalty = max(-LARGEST, min(0, fight.facts(who)["spell_penalty"] + step))
        fight.set_facts(who, {"spell_penalty": penalty})
        move.confide(f"{who.name}'s spell penalty is now {penalty}.", who)


def rest(move: Move, who: Combatant) -> None:
    if move.fight.facts(who)["spell_penalty"]:
        move.fight.set_facts(who, {"spell_penalty": 0})
        move.confide(f"{who.name} rests, and the spell penalty is gone.", who)
