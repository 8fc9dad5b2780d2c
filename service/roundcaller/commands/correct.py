"""The referee's corrections, of a fact or of a total. Each is visible, and can be undone."""

from roundcaller.core import initiative, ties
from roundcaller.core.book import read_facts
from roundcaller.core.errors import Refusal
from roundcaller.core.facts import Facts, Json, show_value
from roundcaller.core.move import Move
from roundcaller.core.records import Combatant


def correct(move: Move) -> None:
    if not move.args.keys() & {"total", "facts"}:
        raise Refusal("invalid", "args: give a 'total' or 'facts' to correct.")
    if facts := read_facts(move.fight.rules.book, move.args.get("facts", {}), "args.facts"):
        _correct_facts(move, move.actor, facts)
    if "total" in move.args:
        _correct_total(move, move.actor, move.args["total"])


def _correct_facts(move: Move, who: Combatant, facts: Facts) -> None:
    fight, specs = move.fight, move.fight.rules.book.facts
    remembered = {name: facts[name] for name in facts if move.args.get("remember") and _lasts(name, specs[name])}
    fight.remember(who.stat_block_id, remembered)
    if facts.get("weapon") not in (None, fight.facts(who)["weapon"]):
        fight.set_facts(who, {"ready": None})
    fight.set_facts(who, facts | {name: None for name in remembered if name not in who.facts})
    if (declared := fight.status_of(who).declaration) and facts.keys() & declared.get("facts", {}):
        kept = {name: value for name, value in declared["facts"].items() if name not in facts}
        fight.mark(who, declaration={**declared, "facts": kept})
    said = [
        f"{specs[name]['label']} {'as it was' if new is None else show_value(specs[name], new)}"
        for name, new in facts.items()
    ]
    move.confide(f"The referee corrects {who.name}: {', '.join(said)}.", who, quiet=fight.round.phase == "setup")


def _lasts(name: str, spec: Json) -> bool:
    """Which weapon someone favours is worth remembering; whether it is drawn is not."""
    return name == "weapon" or not spec.get("kept")


def _correct_total(move: Move, who: Combatant, total: int) -> None:
    fight = move.fight
    if fight.round.phase != "act" or who.id not in fight.places:
        raise Refusal("refused", f"{who.name} has no initiative to correct until the dice have fallen.")
    old = fight.places[who.id]["total"]
    pricing = initiative.Pricing(fight, {})
    moved = {who.id} | {other.id for other in pricing.living if other.leader and pricing.source(other) is who}
    rows = [initiative.corrected(row, row["total"] + total - old) if row["id"] in moved else row for row in fight.order]
    fight.order = ties.ranked(move, rows)
    if not (fight.round.finished or fight.round.pending or any(status.acted for status in fight.status.values())):
        fight.update(turn=None)  # Nobody has done anything yet, so the round starts from its new top.
    move.tell(f"The referee corrects {who.name}'s initiative from {old} to {total}.", who)
