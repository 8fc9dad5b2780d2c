"""Who shares which initiative die, and the total that each combatant takes from it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from roundcaller.model.base import replace
from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.dice import Formula
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Invalid
from roundcaller.model.modifiers import Modifiers, for_low_roll, modifier, total
from roundcaller.model.round import InitiativeEntry
from roundcaller.model.secrets import is_led_openly
from roundcaller.resolve.rolls import modifiers_for

FacesByDie = dict[str, tuple[int, ...]]


def die_of(fight: Encounter, who: Combatant) -> str:
    """Returns the name of this combatant's initiative die."""
    match fight.rules.procedure.dice_for:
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
    """Returns who shares each die that a roll would throw now.

    That leaves out the dice that players have rolled, and those of an order that is kept from round to round.
    """
    if fight.round.phase != "declare" or not fight.rules.die.number:
        return []
    sharing: dict[str, list[str]] = {}
    kept, already_rolled = fight.initiative, set(fight.round.thrown)
    for who in fight.living():
        if who.id in kept:
            already_rolled.add(kept[who.id].die)
        else:
            sharing.setdefault(die_of(fight, who), []).append(who.id)
    return [ids for die, ids in sharing.items() if die not in already_rolled]


class SharedDice:
    """Works out the initiative modifiers of the living, which depend on whom they share a die with.

    Whoever is in `rolled` keeps the modifiers that they rolled with.
    """

    def __init__(self, fight: Encounter, rolled: Mapping[str, InitiativeEntry]) -> None:
        self.fight = fight
        self.rolled = {one: entry for one, entry in rolled.items() if entry.faces}
        self.rules = rules = fight.rules
        dice_for = rules.procedure.dice_for
        self.same_count = rules["shared-die"] == "same-count" and rules.die.number > 0 and dice_for != "each"
        self.by_side = dice_for == "side"
        self.living = fight.living()
        self.dice = {who.id: die_of(fight, who) for who in self.living}
        heads = [who for who in self.living if self.by_side or not who.leader]
        self.members = Counter([self.dice[who.id] for who in heads])
        # A hidden member must not change the count of one who seems to be alone.
        self.seen_members = Counter([self.dice[who.id] for who in heads if not who.hidden])

    def modifiers(self, who: Combatant) -> Modifiers:
        """Returns them with the signs that they have on the die."""
        source = self.source(who)
        if source is who:
            return self._own(who)
        personal = self.rules.personal
        shared = tuple(one for one in self._of_leader(source) if one.rule not in personal) if source else ()
        if not self.rules.has_personal:
            return shared
        return shared + tuple(one for one in self._own(who) if one.rule in personal)

    def source(self, who: Combatant) -> Combatant | None:
        """Returns the one on whose count this combatant acts: itself, a leader, or None for the bare die."""
        if not self.same_count:
            return who
        while who.leader and not self.by_side:
            if who.leader not in self.dice:
                return who
            who = self.fight.roster[who.leader]
            if who.id in self.rolled:
                return who
        return None if (self.members if who.hidden else self.seen_members)[self.dice[who.id]] > 1 else who

    def _of_leader(self, leader: Combatant) -> Modifiers:
        return self.rolled[leader.id].modifiers if leader.id in self.rolled else self._own(leader)

    def _own(self, who: Combatant) -> Modifiers:
        modifiers = modifiers_for(self.fight, "initiative", who)
        return for_low_roll(modifiers) if modifiers and self.rules.low_first else modifiers


def roll_once(ctx: CommandContext, dice: Formula, keys: Iterable[str], entered: FacesByDie | None = None) -> FacesByDie:
    """Rolls each named die once a round. Asked again, after an undo or for a latecomer, it shows the same faces."""
    fight, prefix = ctx.fight, dice.dice
    before = fight.rolled.get(_round_key(fight), {})
    known, shown = dict(before), {}
    for key in keys:
        name = f"{prefix} {key}"
        if entered and key in entered:
            known[name], known[entered_mark(name)] = tuple(ctx.dice.roll(dice, entered[key])), ()
        elif name not in known:
            known[name] = tuple(ctx.dice.roll(dice))
        shown[key] = known[name]
    if known != before:
        fight.rolled = {**fight.rolled, _round_key(fight): known}
    return shown


def entered_mark(name: str) -> str:
    """Returns the key that is stored beside a die whose faces the referee entered."""
    return f"entered {name}"


def _round_key(fight: Encounter) -> str:
    return "once" if fight.rules.procedure.once else str(fight.round.number)


def entered_faces(ctx: CommandContext) -> FacesByDie:
    """Returns the initiative faces that the referee entered, who names each die by any combatant on it."""
    fight = ctx.fight
    by_die: FacesByDie = {}
    for key in ctx.dice.entered:
        faces = tuple(ctx.dice.entered_for(key, fight.rules.die)) if key in fight.roster else ()
        if faces and by_die.setdefault(die_of(fight, fight.roster[key]), faces) != faces:
            raise Invalid(f"dice.{key}", "This die is shared, and was given two different faces.")
    return by_die


def roll_entries(ctx: CommandContext, newcomers: Sequence[Combatant]) -> list[InitiativeEntry]:
    """Rolls for those who are not yet in the order. Their turn and rank are still to be worked out."""
    fight, rules = ctx.fight, ctx.fight.rules
    shared = SharedDice(fight, fight.initiative)
    faces = {entry.die: entry.faces for entry in fight.order if entry.faces}
    # Of a die that was rolled without the service only the total is known, so that is what a latecomer shares.
    adopted = {entry.die: entry for entry in fight.order if entry.die not in faces and rules.die.number}
    dice = dict.fromkeys([shared.dice[who.id] for who in newcomers])
    unrolled = [die for die in dice if die not in faces and die not in adopted]
    faces |= roll_once(ctx, rules.die, unrolled, entered_faces(ctx))
    known, prefix = fight.rolled.get(_round_key(fight), ()), rules.die.dice
    entered = {die for die in dice if entered_mark(f"{prefix} {die}") in known}

    def entry(who: Combatant) -> InitiativeEntry:
        die = shared.dice[who.id]
        shown, modifiers = faces.get(die, ()), adopted[die].modifiers if die in adopted else shared.modifiers(who)
        quickness = fight.facts(who).get(rules.quicker) if rules.quicker else None
        return InitiativeEntry(
            who.id,
            die,
            shown,
            modifiers,
            total(shown, modifiers),
            turn=0,
            rank=0,
            quickness=None if quickness is None else int(quickness),
            hide_breakdown=who.leader is not None and not is_led_openly(fight, who),
            entered=die in entered,
        )

    return [adopted_entry(fight, who) or entry(who) for who in newcomers]


def adopt_total(fight: Encounter, who: Combatant, total: int) -> None:
    """Remembers a total that was rolled without the service, so that an undo does not lead to its being rolled anew."""
    known, name = fight.rolled.get(_round_key(fight), {}), f"adopted {who.id}"
    fight.rolled = {**fight.rolled, _round_key(fight): {**known, name: (total,), entered_mark(name): ()}}


def adopted_entry(fight: Encounter, who: Combatant) -> InitiativeEntry | None:
    adopted = fight.rolled.get(_round_key(fight), {}).get(f"adopted {who.id}")
    if adopted is None:
        return None
    modifiers = modifier("adopted", "From Foundry's tracker", adopted[0])
    return InitiativeEntry(who.id, die_of(fight, who), (), modifiers, adopted[0], turn=0, rank=0)


def corrected(entry: InitiativeEntry, new_total: int) -> InitiativeEntry:
    """A correction is one more modifier, which holds the difference."""
    rolled = tuple(one for one in entry.modifiers if one.rule != "correction")
    difference = new_total - total(entry.faces, rolled)
    return replace(entry, total=new_total, modifiers=rolled + modifier("correction", "Corrected", difference))
