"""The round: declare, roll, act in order, and open the next. `settle` keeps it moving after every command."""

from roundcaller.core import initiative, ties
from roundcaller.core.encounter import Encounter
from roundcaller.core.move import Move
from roundcaller.core.records import UNTOUCHED, Combatant, Place, Round
from roundcaller.rules import aim, declarations, readiness


def settle(move: Move) -> None:
    """Brings the round into line with the roster and the rules, whatever changed them. Safe to repeat."""
    fight = move.fight
    if fight.round.phase == "act":
        _follow_roster(move)
        _keep_turn(move)
    if fight.round.phase in ("setup", "declare"):
        take_up_rules(move)
    if _dice_may_fall(fight) and not yet_to_throw(fight):
        roll(move)


def _dice_may_fall(fight: Encounter) -> bool:
    automatic = fight.round.phase == "declare" and fight.rules["roll-when"] == "declared" and not fight.round.held
    return automatic and not declarations.waiting(fight) and bool(fight.living())


def yet_to_throw(fight: Encounter) -> list[Combatant]:
    """With `own-dice`, once everyone has declared: for each player's die not yet thrown, the first who uses it."""
    rules = fight.rules
    if not (rules["own-dice"] and rules.die.number and fight.round.phase == "declare") or declarations.waiting(fight):
        return []
    throwers: dict[str, Combatant] = {}
    for who in sorted(fight.living(), key=lambda who: who.leader is not None):
        die = initiative.die_of(fight, who)
        if who.owners and not who.hidden and who.id not in fight.places and not die.startswith("group:"):
            throwers.setdefault(die, who)
    return [who for die, who in throwers.items() if die not in fight.round.thrown]


def take_up_rules(move: Move) -> None:
    fight = move.fight
    if fight.rules is not fight.chosen:
        if fight.rules.procedure != fight.chosen.procedure:
            fight.order = []
        if fight.rules[aim.RULE] and not fight.chosen[aim.RULE]:
            aim.call_off(fight)
        fight.rules = fight.chosen


def open_round(move: Move, number: int) -> None:
    fight = move.fight
    fight.round = Round("declare", number, held=fight.round.held)
    if not fight.rules.procedure.get("once"):
        fight.order = []
    take_up_rules(move)
    move.tell(f"Round {number} opens.", quiet=True)


def roll(move: Move) -> None:
    fight = move.fight
    living = fight.living()
    kept = fight.places.keys() & {who.id for who in living}
    fight.order = [row for row in fight.order if row["id"] in kept]
    begin_acting(move, fight.order + initiative.place(move, [who for who in living if who.id not in kept]))
    move.announce_order(f"Round {fight.round.number}")


def begin_acting(move: Move, rows: list[Place]) -> None:
    fight = move.fight
    fight.order = ties.ranked(move, rows)
    fallen = [who.id for who in fight.roster.values() if who.defeated]
    fight.round = Round("act", fight.round.number, fallen=fallen)
    _keep_turn(move)


def end_turn(move: Move) -> None:
    """`settle` finds the next one."""
    this = move.fight.round
    move.fight.update(finished=this.finished + this.active, reprieved=[])


def end_round(move: Move, following: int) -> None:
    fight = move.fight
    drop_waiting_attack(move)
    for who in fight.roster.values():
        _end_round_for(fight, who)
    open_round(move, following)


def _end_round_for(fight: Encounter, who: Combatant) -> None:
    status = fight.status_of(who)
    in_hand = {}
    if fight.is_living(who) and (status.declaration or fight.round.phase == "act"):
        in_hand = readiness.after_round(fight, who, fight.declared(who)["action"])
        aim.end_round(fight, who)
    elif who.defeated and status.aimed_at:
        aim.lose(fight, who)
    if (status := fight.status_of(who)) is not UNTOUCHED:
        carried = declarations.carried_over(fight, who)
        if (fresh := status.next_round(carried and readiness.intent_only(carried))) != status:
            fight.status = {**fight.status, who.id: fresh}
    if not in_hand.items() <= fight.facts(who).items():
        fight.set_facts(who, in_hand)


def _follow_roster(move: Move) -> None:
    fight = move.fight
    # Foundry revives the victim of an undone blow only afterwards, and they must not lose their turn by it.
    if back := {one for one in fight.round.reprieved if one in fight.roster and not fight.roster[one].defeated}:
        lists = {name: getattr(fight.round, name) for name in ("fallen", "dying", "reprieved")}
        fight.update(**{name: [one for one in ids if one not in back] for name, ids in lists.items()})
    this = fight.round
    out = set(this.fallen)
    if felled := [who.id for who in fight.roster.values() if who.defeated and who.id not in out]:
        rows = [fight.places[one] for one in felled if one in fight.places and one not in this.finished]
        dying = [row["id"] for row in rows if row["rank"] == fight.now and ties.turn_of(row) != this.turn]
        fight.update(fallen=this.fallen + felled, dying=this.dying + dying)

    present = fight.roster.keys() - fight.retreated()
    staying = [row for row in fight.order if row["id"] in present]
    unplaced = present - out - {row["id"] for row in staying}
    latecomers = [who for who in fight.living() if who.id in unplaced] if unplaced else []
    if latecomers or len(staying) < len(fight.order):
        _admit(move, staying, latecomers)

    if pending := fight.round.pending:
        involved = [fight.roster.get(pending["args"][role]) for role in ("combatant", "target")]
        if not all(who and fight.can_act(who) for who in involved):
            drop_waiting_attack(move)


def drop_waiting_attack(move: Move) -> None:
    if move.fight.round.pending:
        move.fight.update(pending=None)
        move.tell("The waiting attack is dropped.")


def _admit(move: Move, staying: list[Place], latecomers: list[Combatant]) -> None:
    """Nobody else rerolls. A latecomer whose count has passed is listed, and first acts next round."""
    fight = move.fight
    count = fight.places[fight.round.active[0]]["total"]
    fight.order = ties.ranked(move, staying + initiative.place(move, latecomers))
    now = next((row["rank"] for row in fight.order if ties.turn_of(row) == fight.round.turn), None)
    for who in latecomers:
        row = fight.places[who.id]
        earlier = row["total"] < count if fight.rules.low_first else row["total"] > count
        passed = earlier if now is None else row["rank"] < now
        finished = [one for one in fight.round.finished if one != who.id]
        fight.update(finished=finished + [who.id] * passed)
        move.tell(f"{who.name} joins on {row['total']}{', and first acts next round' * passed}.", who)


def _keep_turn(move: Move) -> None:
    """The turn in play stays while anyone is left in it. Then comes the first turn that has not been taken."""
    fight = move.fight
    this = fight.round
    spent = {*this.finished} | ({*this.fallen} - {*this.dying})
    able = [row for row in fight.order if row["id"] not in spent]
    if not able:
        end_round(move, this.number + 1)
        return
    first = next((row for row in able if ties.turn_of(row) == this.turn), able[0]) if this.turn else able[0]
    turn, active = ties.turn_of(first), [row["id"] for row in able if row["turn"] == first["turn"]]
    if (turn, active) != (this.turn, this.active):
        dying = [one for one in this.dying if one not in this.finished]
        fight.update(turn=turn, active=active, dying=dying)
