"""A combatant as the referee, its owners and the whole table see it."""

from typing import NamedTuple

from roundcaller.core.encounter import Encounter
from roundcaller.core.facts import Json
from roundcaller.core.records import Combatant
from roundcaller.rules.declarations import describe

MARKS = {
    "casting": "Casting",
    "interrupted": "Interrupted",
    "hiding": "Hiding",
    "aiming": "Aiming",
    "surprised": "Surprised",
    "spent": "Action spent",
    "guarding": "Guarding",
    "retreated": "Retreated",
}


class Faces(NamedTuple):
    referee: Json
    owner: Json | None
    public: Json | None


def faces_of(fight: Encounter) -> dict[str, Faces]:
    """Most commands change one combatant, so the others' faces are kept from the last result."""
    kept = fight.memo.get("faces", {})
    fresh = {}
    dice_fell = fight.round.phase == "act"
    for one, who in fight.roster.items():
        status = fight.status.get(one)
        casting = status is not None and dice_fell and fight.is_casting(who)
        aiming = status is not None and dice_fell and fight.declared(who)["action"] == "aim"
        sources = (who, status, casting, aiming, fight.rules, fight.characters)
        seen = kept.get(one)
        fresh[one] = seen if seen and seen[0] == sources else (sources, _faces(fight, who, casting, aiming))
    fight.memo["faces"] = fresh
    return {one: faces for one, (_, faces) in fresh.items()}


def _faces(fight: Encounter, who: Combatant, casting: bool, aiming: bool) -> Faces:
    status, facts = fight.status_of(who), fight.known_facts(who)
    declared = status.declaration
    shown = {
        "casting": casting,
        "interrupted": status.interrupted,
        "hiding": facts["hiding"],
        "aiming": facts["rounds_aimed"] or aiming,
        "surprised": status.surprised,
        "spent": status.spent_on,
        "guarding": status.guards,
        "retreated": status.retreated,
    }
    marks = [mark for mark in MARKS if shown[mark]]
    public: Json = {"name": who.name, "marks": marks if who.owners else ["casting"] * casting}
    if who.owners:
        public["side"] = who.side
    if who.defeated:
        public["defeated"] = True

    owner: Json = {**public, "marks": marks, "side": who.side, "facts": facts}
    if declared:
        # Not the target, who may since have been hidden.
        owner["declaration"] = {key: value for key, value in declared.items() if key != "target"}
        owner["declaration"]["text"] = describe(fight, declared)
    if who.leader:
        owner["follows"] = True
    if fight.facts(who)["caster"]:
        owner["caster"] = True
    if spells := who.reading.get("spells"):
        owner["spells"] = spells
    if weapons := who.reading.get("weapons"):
        owner["weapons"] = weapons

    roster = {"owners": who.owners, "leader": who.leader, "group": who.group, "hidden": who.hidden}
    referee = owner | {key: value for key, value in roster.items() if value}
    if declared and "target" in declared:
        referee["declaration"] = {**owner["declaration"], "target": declared["target"]}
    return Faces(referee, owner, None if who.hidden else public)
