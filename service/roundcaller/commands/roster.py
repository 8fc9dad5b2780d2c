"""Who is in the fight and what is known of them, as Foundry says."""

from collections.abc import Iterable
from dataclasses import replace

from roundcaller import sheets
from roundcaller.core.book import read_facts
from roundcaller.core.encounter import LASTING, MAX_COMBATANTS, Encounter
from roundcaller.core.errors import Refusal
from roundcaller.core.facts import Json
from roundcaller.core.move import Move, names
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

    if leaving:  # Whoever leaves and returns at once keeps their place, as they will when the log is read.
        fight.roster = {one: fight.roster[one] for one in before | fight.roster if one in fight.roster}

    remapped = (setting.system, setting.map) != (fight.setting.system, fight.setting.map)
    for one in fight.roster if remapped else {given["id"] for given in changed if "sheet" in given}:
        who = fight.roster[one]
        reading = sheets.read_sheet(who.sheet, system_map, fight.chosen.book) if who.sheet and system_map else {}
        fight.roster[one] = _rearmed(who, replace(who, reading=reading))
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
        fields |= {"independent": given["leader"] is None, "led_by_default": False}
    if given.get("owners"):
        fields["owners"] = list(dict.fromkeys(given["owners"]))
    who = replace(who, **fields)
    if "facts" not in given:
        return who
    facts = dict.fromkeys(who.facts) if given["facts"] is None else given["facts"]
    facts = read_facts(fight.chosen.book, facts, f"{where}.facts")
    fight.remember(who.character_id, {name: facts.pop(name) for name in LASTING if name in facts})
    merged = {name: value for name, value in (who.facts | facts).items() if value is not None}
    return _rearmed(who, _revised(replace(who, facts=merged), facts))


def _revised(who: Combatant, facts: Iterable[str]) -> Combatant:
    """What play made of these facts gives way."""
    return replace(who, revisions=who.revisions | {name: who.revisions.get(name, 0) + 1 for name in facts})


def _rearmed(was: Combatant, who: Combatant) -> Combatant:
    """Another weapon, given or equipped, is neither the one last declared nor as ready as that one was."""
    old, new = (one.facts.get("weapon") or one.reading.get("facts", {}).get("weapon") for one in (was, who))
    return who if old == new else _revised(who, ("weapon", "ready"))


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

    for who in list(fight.roster.values()):
        if who.led_by_default and not follows(who):
            fight.roster[who.id] = replace(who, leader=None, led_by_default=False)
    heads = [who for who in fight.roster.values() if who.owners and not who.leader and not follows(who)]
    for who in list(fight.roster.values()):
        if follows(who) and not who.leader and not who.independent:
            employer = [head for head in heads if head.character_id.rpartition(".")[2] == who.reading.get("employer")]
            if leaders := employer or [head for head in heads if set(head.owners) & set(who.owners)]:
                fight.roster[who.id] = replace(who, leader=leaders[0].id, led_by_default=True)
