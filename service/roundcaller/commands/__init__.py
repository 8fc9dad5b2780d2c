"""Every command in one table: when it is open, to whom, what may refuse it, and what it does."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from roundcaller.commands import actions, attack, correct, declare, flow, odds, review, roster, turns, undo
from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal
from roundcaller.core.facts import Json
from roundcaller.core.move import Move
from roundcaller.core.records import Combatant
from roundcaller.rules import interruption
from roundcaller.rules.fallen import against_the_fallen

OPEN = ("setup", "declare", "act")
ALWAYS = (*OPEN, "ended")
ACTING = ("setup", "act")
DECLARE = ("declare",)
ACT = ("act",)


@dataclass(frozen=True)
class Command:
    """`gate` and `guard` yield refusals. They decide both whether the command is offered and whether it is accepted."""

    label: str
    run: Callable[[Move], Json | None]
    phases: tuple[str, ...]
    subject: str | None = None  # the argument that says whom it is for
    referee: bool = False
    referee_args: tuple[str, ...] = ()
    on_turn: bool = False  # a player must wait for their turn
    rule: str | None = None  # the variant that must be on
    gate: Callable[[Encounter, bool], Iterator[Refusal]] | None = None  # is told whether the referee asks
    guard: Callable[[Encounter, Combatant], Iterator[Refusal]] | None = None
    # Whom to ask the guard about, if it looks at a side, a die or a turn. Without this, the alike share one answer.
    candidates: Callable[[Encounter], Iterable[Combatant]] | None = None
    undoable: bool = True  # False for what Foundry owns
    query: bool = False  # answered, but not logged

    @property
    def offered(self) -> bool:
        return not self.query and (self.undoable or self.run is undo.undo)


ONE, MANY = "combatant", "combatants"
_waits = turns.while_attack_waits

# fmt: off
COMMANDS = {
    "open": Command("Open", turns.open_fight, ALWAYS, referee=True, undoable=False),
    "rules": Command("Rules", turns.change_rules, OPEN, referee=True, undoable=False),
    "roster": Command("Roster", roster.roster, OPEN, referee=True, undoable=False),
    "acknowledge": Command("Acknowledge", turns.acknowledge, ALWAYS, referee=True, undoable=False),
    "undo": Command("Undo", undo.undo, ALWAYS, referee=True, gate=undo.against_undo, undoable=False),

    "start": Command("Begin", turns.start, ("setup",), referee=True),
    "hold": Command("Hold dice", turns.hold, OPEN, referee=True),
    "roll": Command("Roll Now", flow.roll, DECLARE, referee=True, gate=turns.against_roll),
    "next": Command("Done", turns.next_turn, ACT, on_turn=True, gate=_waits),
    "next_round": Command("Next round", turns.next_round, ("declare", "act"), referee=True, gate=_waits),
    "adopt": Command("Take up the table's round", turns.adopt, OPEN, referee=True),
    "end": Command("End the fight", turns.end, OPEN, referee=True),

    "declare": Command("Declare", declare.declare, DECLARE, MANY, gate=declare.while_locked, guard=against_the_fallen),
    "throw": Command("Roll my die", turns.throw, DECLARE, ONE, rule="own-dice", guard=turns.against_throw,
                     candidates=turns.on_dice_to_throw),
    "ask": Command("Ask again", declare.ask, ("declare", "act"), MANY, guard=declare.against_asking),
    "surprise": Command("Surprise", declare.surprise, OPEN, MANY, referee=True, rule="surprise"),

    "attack": Command("Attack", attack.attack, ACTING, ONE, referee_args=("interceptor", "morale"), on_turn=True,
                      gate=_waits, guard=attack.against_attack),
    "intercept": Command("Intercept", attack.answer, ACT, ONE, referee_args=("morale",), rule="intercept",
                         gate=attack.unless_attack_waits, guard=attack.against_intercept, candidates=Encounter.living),
    "resolve": Command("Roll the attack", attack.answer, ACT, referee=True, gate=attack.unless_attack_waits),
    "cast": Command("Cast", actions.cast, ACTING, ONE, on_turn=True, gate=_waits, guard=actions.against_cast),
    "hide": Command("Hide", actions.hide, ACTING, ONE, on_turn=True, gate=_waits, guard=actions.against_hide),
    "retreat": Command("Retreat", actions.retreat, ACT, ONE, on_turn=True, gate=_waits, guard=actions.against_retreat),
    "guard": Command("Guard", attack.guard, OPEN, ONE, rule="intercept", guard=against_the_fallen),
    "check": Command("Check", actions.check, OPEN, ONE),
    "disturb": Command("Disturb", actions.disturb, ACT, ONE, referee=True, rule=interruption.RULE,
                       guard=interruption.against_disturbing, candidates=Encounter.casting),
    "rest": Command("Rest", actions.rest, OPEN, MANY, referee=True, gate=actions.against_rest),
    "correct": Command("Correct", correct.correct, OPEN, ONE, referee=True),

    "sync": Command("Sync", lambda move: None, ALWAYS, query=True),
    "odds": Command("Odds", odds.initiative_odds, OPEN, ONE, query=True),
    "attack_odds": Command("Attack odds", odds.attack_odds, OPEN, ONE, query=True),
    "review": Command("Review", review.review, ALWAYS, referee=True, query=True),
}
# fmt: on


def moment(name: str, fight: Encounter) -> int:
    """What a click on this command expects to find still true. 0 for a command that any moment suits."""
    if name == "undo":
        return fight.history.seq if fight.history else 0
    if name in ("intercept", "resolve"):
        return fight.round.pending["seq"] if fight.round.pending else 0
    return 0 if COMMANDS[name].phases == OPEN else fight.round.moment
