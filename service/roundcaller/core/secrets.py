"""What players may see of a roll and of the order. Each function lists what is shown; none copies and blanks."""

from roundcaller.core.encounter import Encounter
from roundcaller.core.facts import Json
from roundcaller.core.modifiers import applied
from roundcaller.core.records import Combatant, Roll

REFEREE = "the referee"


def public_name(who: Combatant) -> str:
    return REFEREE if who.hidden else who.name


def is_open(who: Combatant | None) -> bool:
    """Players' own combatants keep no secrets from the table."""
    return bool(who and who.owners and not who.hidden)


def public_roll(fight: Encounter, roll: Roll) -> Roll:
    """Modifiers that tell of the referee's combatants are folded into one, so that the total still adds up."""
    roller, target = fight.roster[roll["combatant"]], fight.roster.get(roll.get("target", ""))
    shown = [m for m in roll["modifiers"] if is_open(target if m.get("of_target") else roller)]
    folded = sum(m["value"] for m in roll["modifiers"]) - sum(m["value"] for m in shown)
    public: Roll = {
        "kind": roll["kind"],
        "dice": roll["dice"],
        "faces": roll["faces"],
        "modifiers": shown + applied("referee", "Known to the referee", folded),
        "total": roll["total"],
    }
    if not roller.hidden:
        public["combatant"] = roller.id
    if target and not target.hidden:
        public["target"] = target.id
    if "outcome" in roll:
        public["outcome"] = roll["outcome"]
    if "ac_hit" in roll and is_open(roller):
        public["ac_hit"] = roll["ac_hit"]
    if "entered" in roll:
        public["entered"] = True
    return public


def public_order(fight: Encounter) -> list[Json]:
    """Turns and ranks are numbered afresh, since a gap would count the hidden."""
    turns: dict[int, int] = {}
    ranks: dict[int, int] = {}
    rows = []
    for place in fight.order:
        who = fight.roster[place["id"]]
        if who.hidden:
            continue
        row: Json = {
            "id": who.id,
            "total": place["total"],
            "turn": turns.setdefault(place["turn"], len(turns)),
            "rank": ranks.setdefault(place["rank"], len(ranks)),
        }
        if who.owners and "veiled" not in place:
            row["faces"], row["modifiers"] = place["faces"], place["modifiers"]
        if "entered" in place:
            row["entered"] = True
        rows.append(row)
    return rows


def is_led_openly(fight: Encounter, who: Combatant) -> bool:
    """A follower may carry its leader's modifiers."""
    while who.leader in fight.roster:
        who = fight.roster[who.leader]
        if not is_open(who):
            return False
    return True
