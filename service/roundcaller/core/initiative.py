"""Who shares which die, and the total that each combatant takes from it."""

from collections import Counter
from collections.abc import Iterable

from roundcaller.core.checks import price
from roundcaller.core.dice import Formula
from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal
from roundcaller.core.modifiers import Applied, applied, for_low_roll, total
from roundcaller.core.move import Move
from roundcaller.core.records import Combatant, Place
from roundcaller.core.secrets import is_led_openly

Faces = dict[str, list[int]]  # by die


def die_of(fight: Encounter, who: Combatant) -> str:
    match fight.rules.dice_for:
        case "each":
            return f"own:{who.id}"
        case "side":
            return f"side:{who.side}"
    while who.leader:
        if who.leader not in fight.roster:
            return f"own:{who.leader}"
        who = fight.roster[who.leader]
    return f"own:{who.id}" if who.owners else f"group:{who.group or who.side}"


def dice_to_roll(fight: Encounter) -> list[list[str]]:
    """Who shares each die that a roll would throw now. One that a player threw, or a kept order holds, has fallen."""
    if fight.round.phase != "declare" or not fight.rules.die.number:
        return []
    sharing: dict[str, list[str]] = {}
    placed = fight.places
    for who in fight.living():
        if who.id not in placed:
            sharing.setdefault(die_of(fight, who), []).append(who.id)
    kept = (row["die"] for row in fight.order if row["id"] in fight.roster and fight.is_living(fight.roster[row["id"]]))
    fallen = {*fight.round.thrown, *kept}
    return [ids for die, ids in sharing.items() if die not in fallen]


class Pricing:
    """The initiative modifiers of the living, as applied to the die. Whoever is in `placed` keeps theirs."""

    def __init__(self, fight: Encounter, placed: dict[str, Place]) -> None:
        self.fight = fight
        self.placed = {one: row for one, row in placed.items() if row["faces"]}
        self.rules = rules = fight.rules
        self.same_count = rules["shared-die"] == "same-count" and rules.die.number > 0 and rules.dice_for != "each"
        self.by_side = rules.dice_for == "side"
        self.living = fight.living()
        self.dice = {who.id: die_of(fight, who) for who in self.living}
        self.members = Counter([self.dice[who.id] for who in self.living if self.by_side or not who.leader])

    def modifiers(self, who: Combatant) -> list[Applied]:
        source = self.source(who)
        if source is who:
            return self._own(who)
        personal = self.rules.personal
        shared = [m for m in self._of_leader(source) if m["rule"] not in personal] if source else []
        return shared + [m for m in self._own(who) if m["rule"] in personal] if self.rules.has_personal else shared

    def source(self, who: Combatant) -> Combatant | None:
        """Whose count this combatant acts on: its own, a leader's, or None for the bare die."""
        if not self.same_count:
            return who
        while who.leader and not self.by_side:
            if who.leader not in self.dice:
                return who
            who = self.fight.roster[who.leader]
            if who.id in self.placed:
                return who
        return None if self.members[self.dice[who.id]] > 1 else who

    def _of_leader(self, leader: Combatant) -> list[Applied]:
        return self.placed[leader.id]["modifiers"] if leader.id in self.placed else self._own(leader)

    def _own(self, who: Combatant) -> list[Applied]:
        return self.fight.ask_once(_own_modifiers, who)


def _own_modifiers(fight: Encounter, who: Combatant) -> list[Applied]:
    modifiers = price(fight, "initiative", who, {})
    return for_low_roll(modifiers) if fight.rules.low_first else modifiers


def remembered_faces(move: Move, dice: Formula, keys: Iterable[str], entered: Faces | None = None) -> Faces:
    """Rolls each die once a round. Asked again, after an undo or for a latecomer, it shows the same faces."""
    fight, number, prefix = move.fight, _faces_key(move.fight), dice.dice
    before = fight.faces.get(number, {})
    known, shown = dict(before), {}
    for key in keys:
        name = f"{prefix} {key}"
        if entered and key in entered:
            known[name], known[entered_mark(name)] = move.dice.roll(dice, entered[key]), []
        elif name not in known:
            known[name] = move.dice.roll(dice)
        shown[key] = known[name]
    if known != before:
        fight.faces = {**fight.faces, number: known}
    return shown


def entered_mark(key: str) -> str:
    """Kept beside the faces that the referee entered, since it must last as long as they do."""
    return f"entered {key}"


def _faces_key(fight: Encounter) -> str:
    return "once" if fight.rules.procedure.get("once") else str(fight.round.number)


def entered_faces(move: Move) -> Faces:
    """The referee names a die by any combatant on it."""
    fight = move.fight
    by_die: Faces = {}
    for key in move.dice.entered:
        faces = move.dice.given(key, fight.rules.die) if key in fight.roster else None
        if faces and by_die.setdefault(die_of(fight, fight.roster[key]), faces) != faces:
            raise Refusal("invalid", f"dice.{key}: this die is shared, and was given two different faces.")
    return by_die


def place(move: Move, newcomers: list[Combatant]) -> list[Place]:
    """Rows for those who have none. Their turn and rank are still to be worked out."""
    fight, rules = move.fight, move.fight.rules
    pricing = Pricing(fight, fight.places)
    faces = {row["die"]: row["faces"] for row in fight.order if row["faces"]}
    # Of a die rolled without the service only the count is known, so that is what a latecomer shares.
    adopted = {row["die"]: row for row in fight.order if row["die"] not in faces and rules.die.number}
    dice = dict.fromkeys([pricing.dice[who.id] for who in newcomers])
    unrolled = [die for die in dice if die not in faces and die not in adopted]
    faces |= remembered_faces(move, rules.die, unrolled, entered_faces(move))
    known, prefix = fight.faces.get(_faces_key(fight), ()), rules.die.dice
    entered = {die for die in dice if entered_mark(f"{prefix} {die}") in known}
    rows = []
    for who in newcomers:
        die = pricing.dice[who.id]
        modifiers = adopted[die]["modifiers"] if die in adopted else pricing.modifiers(who)
        row = unranked(who, die, faces.get(die, []), modifiers)
        if rules.quicker and rules.quicker in (facts := fight.facts(who)):
            row["quickness"] = facts[rules.quicker]
        if die in entered:
            row["entered"] = True
        if who.leader and not is_led_openly(fight, who):
            row["veiled"] = True
        rows.append(row)
    return rows


def unranked(who: Combatant, die: str, faces: list[int], modifiers: list[Applied]) -> Place:
    count = total(faces, modifiers)
    return {"id": who.id, "die": die, "faces": faces, "modifiers": modifiers, "total": count, "turn": 0, "rank": 0}


def corrected(row: Place, new_total: int) -> Place:
    """A correction is one more modifier, which holds the difference."""
    rolled = [modifier for modifier in row["modifiers"] if modifier["rule"] != "correction"]
    difference = new_total - total(row["faces"], rolled)
    return {**row, "total": new_total, "modifiers": rolled + applied("correction", "Corrected", difference)}
