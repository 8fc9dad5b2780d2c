"""Who is in the fight and what is known of them: Foundry's roster, and the referee's corrections."""

from dataclasses import replace

from roundcaller import sheets
from roundcaller.commands.turns import names
from roundcaller.core import initiative, ties
from roundcaller.core.book import read_facts
from roundcaller.core.encounter import LASTING, MAX_COMBATANTS, Encounter
from roundcaller.core.errors import Refusal
from roundcaller.core.facts import Facts, Json, show_value
from roundcaller.core.move import Move
from roundcaller.core.records import Combatant
from roundcaller.schema import suggest

MAX_CHAIN = 20
_CLEARED: Json = {"owners": [], "hidden": False, "defeated": False}


def roster(move: Move) -> None:
    fight, args = move.fight, move.args
    setting, before = fight.setting, fight.roster
    system_map = _sheet_map(move)
    leaving = {fight.find(one).id for one in args.get("remove", ())}
    fight.roster = {one: who for one, who in before.items() if one not in leaving}
    if leaving:
        fight.status = {one: status for one, status in fight.status.items() if one not in leaving}
        fight.memo = {}

    changed = args.get("set", ())
    if len(fight.roster.keys() | {given["id"] for given in changed}) > MAX_COMBATANTS:
        raise Refusal("too_large", f"An encounter holds at most {MAX_COMBATANTS} combatants.")
    for index, given in enumerate(changed):
        fight.roster[given["id"]] = _updated(move, given, f"args.set.{index}")

    remapped = (setting.system, setting.map) != (fight.setting.system, fight.setting.map)
    for one in fight.roster if remapped else {given["id"] for given in changed if "sheet" in given}:
        who = fight.roster[one]
        reading = sheets.read_sheet(who.sheet, system_map, fight.chosen.book) if who.sheet and system_map else {}
        fight.roster[one] = replace(who, reading=reading)
    _check_leaders(fight, [given["leader"] for given in changed if given.get("leader")])
    _follow_by_default(fight)

    joined = [who for one, who in fight.roster.items() if one not in before]
    for verb, combatants in (("Joined", joined), ("Left", [before[one] for one in before if one in leaving])):
        if combatants:
            move.tell(f"{verb}: {names(combatants)}.", public=False, quiet=True)


def _sheet_map(move: Move) -> Json | None:
    fight, args, systems = move.fight, move.args, move.library.systems
    system: str = args.get("system", fight.setting.system) or ""
    own = args.get("map", fight.setting.map)
    if args.get("system") and system not in systems and not own:
        raise Refusal("invalid", f"args.system: no map for '{system}'. {suggest(system, systems)} Or give a map.")
    if system not in systems and not own:
        system_map = None
    else:
        system_map = sheets.combine(systems.get(system), sheets.own_map(own, fight.chosen.book) if own else None)
    if args.keys() & {"system", "map", "ascending_ac"}:
        shipped = systems.get(system, {})
        ascending = args.get("ascending_ac", not shipped.get("ac_setting"))
        fight.setting = replace(
            fight.setting, system=system or None, map=own, ac_sum=shipped.get("ac_sum") if ascending else None
        )
    return system_map


def _updated(move: Move, given: Json, where: str) -> Combatant:
    fight = move.fight
    who = fight.roster.get(given["id"])
    if who is None:
        if missing := [key for key in ("name", "side") if key not in given]:
            raise Refusal("invalid", f"{where}.{missing[0]}: the new combatant '{given['id']}' needs one.")
        who = Combatant(given["id"], given["name"], given["side"])
    fields: Json = {
        key: _CLEARED.get(key) if value is None else value for key, value in given.items() if key != "facts"
    }
    if "leader" in given:
        fields["independent"] = given["leader"] is None
    who = replace(who, **fields)
    if "facts" not in given:
        return who
    facts = dict.fromkeys(who.facts) if given["facts"] is None else given["facts"]
    facts = read_facts(fight.chosen.book, facts, f"{where}.facts")
    fight.remember(who.character_id, {name: facts.pop(name) for name in LASTING if name in facts})
    merged = {name: value for name, value in (who.facts | facts).items() if value is not None}
    return replace(
        who, facts=merged, revisions=who.revisions | {name: who.revisions.get(name, 0) + 1 for name in facts}
    )


def _check_leaders(fight: Encounter, named: list[str]) -> None:
    for leader in named:
        fight.find(leader)
    for who in fight.roster.values():
        chain = [who.id]
        while who.leader in fight.roster:
            who = fight.roster[who.leader]
            if who.id in chain:
                circle = [*chain[chain.index(who.id) :], who.id]
                shown = " → ".join(f"{fight.roster[one].name} ({one})" for one in circle)
                raise Refusal("invalid", f"leader: these follow each other in a cycle: {shown}.")
            chain.append(who.id)
            if len(chain) > MAX_CHAIN:
                raise Refusal("too_large", f"leader: a chain of leaders may be at most {MAX_CHAIN} long.")


def _follow_by_default(fight: Encounter) -> None:
    """A retainer, or a player's further NPC, follows that player's character."""

    def follows(who: Combatant) -> bool:
        return who.reading.get("follower", False) if who.follower is None else who.follower

    heads = [who for who in fight.roster.values() if who.owners and not who.leader and not follows(who)]
    for who in list(fight.roster.values()):
        if follows(who) and not who.leader and not who.independent:
            employer = [head for head in heads if head.character_id.rpartition(".")[2] == who.reading.get("employer")]
            if leaders := employer or [head for head in heads if set(head.owners) & set(who.owners)]:
                fight.roster[who.id] = replace(who, leader=leaders[0].id)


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
    move.tell(f"The referee corrects {who.name}'s initiative from {old} to {total}.", who)
