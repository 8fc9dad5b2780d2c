"""Exact chances: of acting before every enemy, and of each outcome of an attack. Nothing is sampled."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from roundcaller.commands import attack, declare
from roundcaller.core.checks import OUTCOMES, price
from roundcaller.core.dice import D20, Formula
from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal
from roundcaller.core.facts import Facts, Json
from roundcaller.core.initiative import Pricing
from roundcaller.core.modifiers import total
from roundcaller.core.move import Move, User
from roundcaller.core.records import UNTOUCHED, Combatant, Roll
from roundcaller.rules import armor_class, intercept

_USUAL_ACS = (9, 7, 5, 3, 1)


def as_known_to(fight: Encounter, user: User) -> Encounter:
    """For a player: nobody hidden, the referee's combatants as blanks, and no declarations but their own."""
    if user.referee:
        return fight.draft()
    roster, status = {}, {}
    for who in fight.roster.values():
        if who.hidden:
            continue
        known = fight.status_of(who)
        if not who.owners:
            who = Combatant(who.id, who.name, who.side, [], who.leader, who.group, False, who.defeated, character="?")
            known = replace(UNTOUCHED, retreated=known.retreated)
        roster[who.id], status[who.id] = who, known if user.id in who.owners else replace(known, declaration=None)
    return replace(fight, roster=roster, status=status, memo={})


def initiative_odds(move: Move) -> Json:
    """With an `action`, as if that had been declared. With `compare`, also for each of those declarations."""
    fight = as_known_to(move.fight, move.user)
    if not fight.is_living(move.actor):
        raise Refusal("refused", f"{move.actor.name} is out of the fight.")
    chances: dict[int, Fraction] = {}

    def odds_with(args: Json) -> Json:
        trial = replace(move, fight=fight.draft(), args=args)
        if "action" in args:
            declare.set_declaration(trial, trial.actor)
        pricing = Pricing(trial.fight, {})
        modifiers = pricing.modifiers(trial.actor)
        key = total((), modifiers)
        if key not in chances:
            chances[key] = _chance_first(trial.fight, pricing, trial.actor)
        return {"first": float(chances[key]), "exact": str(chances[key]), "modifiers": modifiers}

    odds = odds_with(move.args)
    if "compare" in move.args:
        odds["compared"] = [odds_with({"combatant": move.actor.id, **other}) for other in move.args["compare"]]
    return {"odds": odds}


class _Turn(NamedTuple):
    party: bool = False
    enemy: bool = False
    quickness: int | None = None


def _turns(fight: Encounter, pricing: Pricing, who: Combatant) -> tuple[dict[str, dict[int, _Turn]], str, int]:
    """Each die's turns, by how much sooner than the bare die they act; and the die and lead of `who`."""
    sooner = -1 if fight.rules.low_first else 1
    kept = fight.places if fight.rules.procedure.get("once") else {}
    quicker = fight.rules.procedure.get("quicker")
    dice: dict[str, dict[int, _Turn]] = defaultdict(dict)
    for other in pricing.living:
        if other.id in kept:
            die, lead = f"kept {kept[other.id]['die']}", sooner * kept[other.id]["total"]
        else:
            die, lead = pricing.dice[other.id], sooner * total((), pricing.modifiers(other))
        turn = dice[die].get(lead, _Turn())
        known = [score for score in (turn.quickness, fight.facts(other).get(quicker or "")) if score is not None]
        dice[die][lead] = _Turn(
            turn.party or other.side == "party", turn.enemy or who.opposes(other), max(known, default=None)
        )
        if other.id == who.id:
            own = die, lead
    return dice, *own


def _ways(dice: Formula, sooner: int) -> Counter[int]:
    ways = Counter({0: 1})
    for _ in range(dice.number):
        ways, before = Counter(), ways
        for so_far, count in before.items():
            for face in range(1, dice.sides + 1):
                ways[so_far + sooner * face] += count
    return ways


def _chance_first(fight: Encounter, pricing: Pricing, who: Combatant) -> Fraction:
    dice, own_die, lead = _turns(fight, pricing, who)
    rolled = _ways(fight.rules.die, -1 if fight.rules.low_first else 1)
    ways = {die: Counter({0: 1}) if die.startswith("kept ") else rolled for die in dice}
    own_turns, rule = dice.pop(own_die), fight.rules["ties"]
    mine = own_turns[lead]
    if any(turn.enemy and its_lead >= lead for its_lead, turn in own_turns.items()):
        return Fraction(0)

    def wins_tie(other: _Turn) -> bool:
        if rule == "quicker":
            return mine.quickness is not None and other.quickness is not None and mine.quickness > other.quickness
        return rule == "reroll" or (rule == "players-first" and mine.party and not other.party)

    chance = Fraction(0)
    for face, count in ways[own_die].items():
        # Ways with no enemy sooner, by: enemy turns tied with ours, and whether a tied quickness is unknown.
        safe, out_of = Counter({(0, False): count}), ways[own_die].total()
        for die, turns in dice.items():
            best_enemy = max((its_lead for its_lead, turn in turns.items() if turn.enemy), default=None)
            results: Counter[tuple[int, bool]] = Counter()
            for its_face, its_count in ways[die].items():
                gap = face + lead - its_face
                tied = turns.get(gap)
                if best_enemy is None or best_enemy < gap or (best_enemy == gap and wins_tie(turns[gap])):
                    unknown = rule == "quicker" and tied is not None and tied.quickness is None
                    results[int(best_enemy == gap), unknown] += its_count
            safe, before, out_of = Counter(), safe, out_of * ways[die].total()
            for (ties, unknown), so_far in before.items():
                for (tie, also_unknown), its_count in results.items():
                    safe[ties + tie if rule == "reroll" else ties | tie, unknown or also_unknown] += so_far * its_count
        for (ties, unknown), so_far in safe.items():
            if not (ties and unknown):
                chance += Fraction(so_far, out_of * (ties + 1 if rule == "reroll" else 1))
    return chance


def attack_odds(move: Move) -> Json:
    """A player is not told the defenses of the referee's combatants: they get the odds against none, or by AC."""
    move = replace(move, fight=as_known_to(move.fight, move.user))
    fight = move.fight
    blow = attack.plan(fight, attack.choices(move))
    judge = attack.resolution(fight)
    modifiers = price(fight, "attack", blow.attacker, blow.situation, blow.target)

    def chances(target: Facts) -> Counter[str]:
        found: Counter[str] = Counter()
        for face in range(1, D20.sides + 1):
            roll: Roll = {
                "kind": "attack",
                "dice": D20.dice,
                "faces": [face],
                "modifiers": modifiers,
                "total": total([face], modifiers),
            }
            found[judge.outcome(fight, judge.measured(fight, roll, blow.attacker), target, blow.situation)[0]] += 1
        return found

    def row(outcome: str, label: str, faces: int) -> Json:
        return {"outcome": outcome, "label": label, "chance": faces / D20.sides}

    target = fight.facts(blow.target)
    odds: Json = {"modifiers": modifiers, "target_known": move.user.referee or bool(blow.target.owners)}
    if all(fact in target for fact in judge.TARGET_NEEDS):
        counts = chances(target)
        odds["outcomes"] = [row(outcome, outcome.title(), counts[outcome]) for outcome in OUTCOMES if counts[outcome]]
    else:
        odds["target_known"] = False
        labels = {ac: f"Hit AC {armor_class.shown_ac(fight, ac)}" for ac in _USUAL_ACS}
        odds["outcomes"] = [row("hit", label, chances({"ac": ac})["hit"]) for ac, label in labels.items()]
    if move.user.referee:
        odds["interceptors"] = [who.id for who in intercept.eligible(fight, blow.attacker, blow.target)]
    return {"odds": odds}
