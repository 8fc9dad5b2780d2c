"""The commands that open a fight, move it on and end it."""

from collections.abc import Iterator

from roundcaller.commands import flow
from roundcaller.core import initiative, ties
from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal
from roundcaller.core.facts import show_value
from roundcaller.core.modifiers import applied
from roundcaller.core.move import Move, names
from roundcaller.core.records import Combatant, Place, Setting
from roundcaller.core.ruleset import Ruleset, choose_rules


def open_fight(move: Move) -> None:
    fight = move.fight
    fight.setting = Setting(acknowledges=move.args.get("acknowledge", False))
    move.tell(f"The rules are {fight.rules.book.presets[fight.rules.preset]['label']}.", quiet=True)


def change_rules(move: Move) -> None:
    fight = move.fight
    chosen = choose_rules(move.library.book, move.args["preset"], move.args.get("variants", {}))
    if changed := _differences(fight.chosen, chosen):
        when = "From next round" if fight.round.phase == "act" else "From now on"
        move.tell(f"{when}, the rules change. {changed[0].upper()}{changed[1:]}.", quiet=fight.round.phase == "setup")
    fight.chosen = chosen


def _differences(old: Ruleset, new: Ruleset) -> str:
    if old.preset != new.preset:
        return str(new.book.presets[new.preset]["label"])
    changed = [
        f"{new.label(name)}: {show_value(new.book.variants[name], value)}"
        for name, value in new.variants.items()
        if old.variants.get(name, value) != value
    ]
    return "; ".join(changed) or ("the packs were edited" if old.book.id != new.book.id else "")


def start(move: Move) -> None:
    flow.open_round(move, 1)


def hold(move: Move) -> None:
    move.fight.update(held=True)
    move.tell("The next dice wait for the referee.", quiet=True)


def against_roll(fight: Encounter, referee: bool) -> Iterator[Refusal]:
    if not fight.living():
        yield Refusal("refused", "Nobody is left to roll for.")


def on_dice_to_throw(fight: Encounter) -> list[Combatant]:
    dice = {initiative.die_of(fight, who) for who in flow.yet_to_throw(fight)}
    return [who for who in fight.roster.values() if initiative.die_of(fight, who) in dice] if dice else []


def against_throw(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    if initiative.die_of(fight, who) not in {initiative.die_of(fight, other) for other in flow.yet_to_throw(fight)}:
        yield Refusal("refused", f"{who.name}'s die is rolled once, after everyone has declared.", "own-dice")


def throw(move: Move) -> None:
    fight, who = move.fight, move.actor
    die = initiative.die_of(fight, who)
    faces = initiative.remembered_faces(move, fight.rules.die, [die], initiative.entered_faces(move))[die]
    fight.update(thrown=[*fight.round.thrown, die], locked=True)
    move.tell(f"{who.name} rolls {sum(faces)} for initiative.", who, quiet=True)


def while_attack_waits(fight: Encounter, referee: bool) -> Iterator[Refusal]:
    if fight.round.pending:
        yield Refusal("refused", "An attack is waiting: it must be intercepted or rolled first.", "intercept")


def next_turn(move: Move) -> None:
    fight = move.fight
    acting = [fight.roster[one] for one in fight.round.active]
    move.tell(f"The turn of {names(acting)} ends.", public=False, quiet=True)
    for who in acting:
        if fight.is_casting(who) and fight.declared(who).get("rounds", 1) == 1:
            move.tell(f"{who.name} gives up the declared spell.", who, quiet=True)
    flow.end_turn(move)


def next_round(move: Move) -> None:
    flow.end_round(move, move.fight.round.number + 1)


def adopt(move: Move) -> None:
    """Takes up the round, the numbers and the turn that the table reached without the service."""
    fight, number = move.fight, move.args["round"]
    totals = {fight.find(one).id: total for one, total in move.args.get("totals", {}).items()}
    active = fight.find(move.args["active"]) if "active" in move.args else None
    flow.drop_waiting_attack(move)
    if fight.round.phase == "setup":
        flow.open_round(move, number)
    elif number != fight.round.number:
        flow.end_round(move, number)
    move.tell(f"Roundcaller takes up round {number} as the table left it.")
    if active is None or active.id not in totals or not fight.is_living(active):
        return
    flow.begin_acting(move, [_adopted(fight, who, totals[who.id]) for who in fight.living() if who.id in totals])
    now = fight.places[active.id]
    passed = [row["id"] for row in fight.order if row["turn"] < now["turn"]]
    fight.update(finished=passed, turn=ties.turn_of(now), active=[active.id])


def _adopted(fight: Encounter, who: Combatant, total: int) -> Place:
    if (rolled := fight.places.get(who.id)) and rolled["total"] == total:
        return rolled
    modifiers = applied("adopted", "From Foundry's tracker", total)
    return initiative.unranked(who, initiative.die_of(fight, who), [], modifiers)


def end(move: Move) -> None:
    move.fight.update(phase="ended", pending=None, active=[], turn=None)
    move.tell("The fight is over.", quiet=True)


def acknowledge(move: Move) -> None:
    done = set(move.args["effects"])
    move.fight.unapplied = {key: effect for key, effect in move.fight.unapplied.items() if key not in done}
