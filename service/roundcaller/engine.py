"""`decide`: the state and a command in, the new state and a log entry out. No clock, file or socket."""

from collections.abc import Callable
from typing import NamedTuple

from roundcaller.commands import COMMANDS, Command, flow, moment
from roundcaller.core import journal
from roundcaller.core.dice import Dice
from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal
from roundcaller.core.facts import Facts, Json
from roundcaller.core.move import OVERRIDDEN, Library, Move, User
from roundcaller.core.ruleset import choose_rules
from roundcaller.schema import suggest

ROLLS = ("attack", "damage", "intercept", "morale", "save", "hide", "cast", "check")
_LISTED_IN_PACKS = ("location", "test", "mode", "weapon", "damage")  # arguments that the schema cannot check
_THE_ROLL = "the roll for initiative."
_WRONG_PHASE = {
    "setup": "The fight has not begun.",
    "declare": "Declarations are open: the dice have not fallen yet.",
    "act": "The dice have fallen for this round.",
    "ended": "The fight is over. The referee can restore it with Undo.",
}


class Decision(NamedTuple):
    fight: Encounter
    entry: journal.Entry | None  # None for a query
    answer: Json


def decide(
    before: Encounter | None,
    frame: Json,
    library: Library,
    characters: dict[str, Facts],
    source: Callable[[int], int],
) -> Decision:
    """`frame` has passed the schema, and `source(sides)` rolls a die. Raises Refusal, leaving `before` as it was."""
    name, args, user = frame["type"], frame.get("args", {}), User(**frame["user"])
    command = COMMANDS[name]
    _check_role(command, frame, user)
    fight = _draft(before, frame, library)
    fight.characters = characters
    dice, request = Dice(source, frame.get("dice", {})), f"{frame['encounter']} {user.id} {frame['id']}"
    move = Move(fight, user, args, dice, library, frame.get("override", False), request)
    if not command.query:
        fight.seq += 1
    _admit(name, move, frame)
    answer = command.run(move) or {}
    if command.query:
        return Decision(fight, None, answer)

    flow.settle(move)
    was, now = before and before.round, fight.round
    if not was or move.undone or (was.phase, was.number, was.turn) != (now.phase, now.number, now.turn):
        fight.update(moment=fight.seq)
    elif now.moment != was.moment:
        fight.update(moment=was.moment)
    if fight.setting.acknowledges and move.effects:
        fight.unapplied = fight.unapplied | {effect["id"]: effect for effect in move.effects}
    entry = _entry(command, move, frame, before, characters)
    fight.history = journal.history_after(before, entry)
    return Decision(fight, entry, answer)


def _check_role(command: Command, frame: Json, user: User) -> None:
    if user.referee:
        return
    if command.referee:
        raise Refusal("forbidden", f"Only the referee may use {command.label}.")
    used = [key for key in ("dice", "override") if frame.get(key)]
    if used := used + [arg for arg in command.referee_args if arg in frame.get("args", ())]:
        raise Refusal("forbidden", f"Only the referee may give '{used[0]}'.")


def _draft(before: Encounter | None, frame: Json, library: Library) -> Encounter:
    if frame["type"] != "open":
        if before is None:
            raise Refusal("not_found", f"There is no encounter '{frame['encounter']}'.")
        return before.draft()
    if before is not None:
        raise Refusal("refused", f"The encounter '{frame['encounter']}' is already open.")
    rules = choose_rules(library.book, frame["args"]["preset"], frame["args"].get("variants", {}))
    return Encounter(rules, rules)


def _admit(name: str, move: Move, frame: Json) -> None:
    """One order of checks: values, ownership, the moment, phase, turn, rule."""
    command, fight, user = COMMANDS[name], move.fight, move.user
    for arg in _LISTED_IN_PACKS:
        if arg in move.args:
            move.choice(arg, fight.rules.book.names[arg])
    subjects = move.subjects
    for who in subjects:
        if not user.referee and user.id not in who.owners:
            raise Refusal("forbidden", f"{who.name} is not yours to command.")
    for arg in ("target", "interceptor"):
        if arg in move.args:
            move.named(arg)
    joining = [given["id"] for given in move.args.get("set", ())]
    for key in move.dice.entered:
        if key not in ROLLS and key not in fight.roster and key not in joining:
            raise Refusal("invalid", f"dice.{key}: neither a roll nor a combatant's id. {suggest(key, ROLLS)}")
    if "expect" in frame and frame["expect"] != moment(name, fight):
        raise Refusal("stale", "Play has moved on since that was offered.")
    if fight.round.phase not in command.phases:
        raise Refusal("refused", f"{command.label} is not possible now. {_WRONG_PHASE[fight.round.phase]}")
    if command.on_turn and not user.referee and fight.round.phase == "act":
        acting = subjects or [who for who in fight.roster.values() if user.id in who.owners and not who.hidden]
        if all(who.id not in fight.round.active for who in acting):
            raise Refusal("forbidden", f"It is not {subjects[0].name + '’s' if subjects else 'your'} turn.")
    if command.rule:
        move.require(command.rule)
    for refusal in command.gate(fight, user.referee) if command.gate else ():
        move.obey(refusal)
    for who in subjects:
        for refusal in command.guard(fight, who) if command.guard else ():
            move.obey(refusal)


def _entry(
    command: Command, move: Move, frame: Json, before: Encounter | None, characters: dict[str, Facts]
) -> journal.Entry:
    fight = move.fight
    entry: journal.Entry = {
        "seq": fight.seq,
        # A roster's combatants are in `changes` already, sheets and all.
        "request": {key: value for key, value in frame.items() if key != "args" or frame["type"] != "roster"},
        "lines": move.lines,
        "public": move.public,
        "effects": move.effects,
        "changes": journal.changes(before, fight),
        "characters": journal.character_changes(characters, fight.characters),
    }
    if move.undone:
        entry["undone"] = move.undone
    declaring = before and (before.round.phase, before.round.number) == ("declare", fight.round.number)
    if declaring and not move.undone and any(line.get("announces_order") for line in move.lines):
        # Whatever made the dice fall, a roster too, stays when they are undone.
        entry["label"], entry["shown"] = f"Round {fight.round.number}: {_THE_ROLL}", _THE_ROLL
    elif command.undoable:
        entry["label"] = _label(command, move)
        if any(not line.get("quiet") for line in move.public):
            entry["shown"] = _THE_ROLL if move.public[-1].get("announces_order") else f"{command.label}."
    return entry


def _label(command: Command, move: Move) -> str:
    """What Undo says that it will undo: the attack, if there was one, and otherwise the first thing that happened."""
    attacks = [line for line in move.lines if "roll" in line and line["roll"]["kind"] == "attack"]
    deeds = attacks or [line for line in move.lines if not line["text"].startswith(OVERRIDDEN)]
    return deeds[0]["text"] if deeds else f"{command.label}."
