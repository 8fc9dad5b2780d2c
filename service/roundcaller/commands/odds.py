"""Exact chances: of acting before every enemy, and of each outcome of an attack. Nothing is sampled."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from math import log10, prod
from typing import NamedTuple

from roundcaller.commands import attack, declare
from roundcaller.core.checks import OUTCOMES, price
from roundcaller.core.dice import D20, NO_DICE, Formula
from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal
from roundcaller.core.facts import Facts, Json
from roundcaller.core.initiative import Pricing
from roundcaller.core.modifiers import Applied, total
from roundcaller.core.move import Move, User
from roundcaller.core.records import UNTOUCHED, Combatant, Place, Roll
from roundcaller.core.secrets import public_order
from roundcaller.rules import armor_class, intercept

# One query must not hold up the table. Roll-offs cost the square of the dice that could tie.
MAX_ROLL_OFF_DICE = 100
MAX_DIGITS = 1500  # of the exact fraction
MAX_STEPS = 60_000  # dice × the counts that they are raced against
_USUAL_ACS = (9, 7, 5, 3, 1)


def as_known_to(fight: Encounter, user: User) -> Encounter:
    """For a player: nobody hidden, the referee's combatants as blanks, and no declarations but their own."""
    if user.referee:
        return replace(fight, memo=dict(fight.memo))  # What is only supposed must not pile up in the real fight.
    roster, status = {}, {}
    for who in fight.roster.values():
        if who.hidden:
            continue
        known = fight.status_of(who)
        if not who.owners:
            who = Combatant(who.id, who.name, who.side, [], who.leader, who.group, False, who.defeated, character="?")
            known = replace(UNTOUCHED, retreated=known.retreated)
        roster[who.id], status[who.id] = who, known if user.id in who.owners else replace(known, declaration=None)
    shown = {row["id"] for row in public_order(fight) if "modifiers" in row}
    order = [row if row["id"] in shown else _total_alone(row) for row in fight.order if row["id"] in roster]
    return replace(fight, roster=roster, status=status, order=order, memo={})


def _total_alone(row: Place) -> Place:
    return {**row, "faces": [row["total"]] if row["faces"] else [], "modifiers": []}


def initiative_odds(move: Move) -> Json:
    """With an `action`, as if that had been declared. With `compare`, also for each of those declarations."""
    fight = as_known_to(move.fight, move.user)
    if not fight.is_living(move.actor):
        raise Refusal("refused", f"{move.actor.name} is out of the fight.")
    race = _Race(fight, fight.roster[move.actor.id])

    def odds_with(args: Json) -> Json:
        trial = replace(move, fight=fight.draft(), args=args)
        if "action" in args:
            declare.set_declaration(trial, trial.actor)
        chance, modifiers = race.run(trial.fight)
        return {"first": float(chance), "exact": str(chance), "modifiers": modifiers}

    odds = odds_with(move.args)
    if "compare" in move.args:
        odds["compared"] = [odds_with({"combatant": move.actor.id, **other}) for other in move.args["compare"]]
    return {"odds": odds}


class _Turn(NamedTuple):
    """All that a tie rule can ask about those who share a die and a total."""

    party: bool = False
    enemy: bool = False
    quickness: int | None = None

    def joined(self, other: "_Turn") -> "_Turn":
        known = [score for score in (self.quickness, other.quickness) if score is not None]
        return _Turn(self.party or other.party, self.enemy or other.enemy, max(known, default=None))

    def may_beat(self, other: "_Turn", ties: str) -> bool:
        if ties == "quicker":
            return self.quickness is not None and other.quickness is not None and self.quickness > other.quickness
        return ties == "reroll" or (ties == "players-first" and self.party and not other.party)


class _Spread:
    """The ways to roll each count. Here and below, a higher count is always sooner."""

    def __init__(self, dice: Formula, sooner: int) -> None:
        self.ways = Counter({0: 1})
        for _ in range(dice.number):
            before, self.ways = self.ways, Counter()
            for so_far, ways in before.items():
                self.ways.update({so_far + sooner * face: ways for face in range(1, dice.sides + 1)})
        self.least, self.most, self.all = min(self.ways), max(self.ways), self.ways.total()
        self._below = list(accumulate((self.ways[count] for count in range(self.least, self.most + 1)), initial=0))

    def below(self, count: int) -> int:
        return self._below[min(max(count, self.least), self.most + 1) - self.least]


class _Die(NamedTuple):
    """A die, and the turns that hang on it, by their lead over what it shows. It counts its ways against a count."""

    spread: _Spread
    turns: dict[int, _Turn]
    enemy_lead: int | None  # that of the soonest turn with an enemy in it

    def later(self, count: int) -> int:
        """Every enemy on it is later."""
        return self.spread.all if self.enemy_lead is None else self.spread.below(count - self.enemy_lead)

    def level(self, count: int, mine: _Turn, ties: str) -> int:
        """Its soonest enemy ties, and the tie rule lets us win."""
        if self.enemy_lead is None or not mine.may_beat(self.turns[self.enemy_lead], ties):
            return 0
        return self.spread.ways[count - self.enemy_lead]

    def level_with_unknown(self, count: int) -> int:
        """Every enemy on it is later, but someone else ties whose quickness is unknown."""
        leads = (lead for lead, turn in self.turns.items() if turn.quickness is None)
        return sum(
            self.spread.ways[count - lead] for lead in leads if self.enemy_lead is None or lead > self.enemy_lead
        )


def _ways_first(dice: list[_Die], count: int, mine: _Turn, ties: str) -> Fraction | int:
    """The ways for the other dice to fall that leave a turn at `count` before every enemy."""
    later = [die.later(count) for die in dice]
    level = [die.level(count, mine, ties) for die in dice]
    if ties == "reroll":
        # Of a roll-off against n enemies we win one in n + 1, whoever else is in it.
        return sum(Fraction(ways, tied + 1) for tied, ways in enumerate(_by_number_tied(later, level)))
    if ties != "quicker":
        return _later_or_level(later, level)
    # One tied turn of unknown quickness makes them all simultaneous, so a tie is won only without such a turn.
    clear = [ways - die.level_with_unknown(count) for ways, die in zip(later, dice, strict=True)]
    return prod(later) + _later_or_level(clear, level) - prod(clear)


def _later_or_level(later: list[int], level: list[int]) -> int:
    return prod(behind + tied for behind, tied in zip(later, level, strict=True))


def _by_number_tied(later: list[int], level: list[int]) -> list[int]:
    """The ways for no enemy to be sooner and none to tie, one to tie, two to tie, and so on."""
    ways = [prod(behind for behind, tied in zip(later, level, strict=True) if not tied)]
    for behind, tied in zip(later, level, strict=True):
        if tied:
            ways = [same * behind + fewer * tied for same, fewer in zip([*ways, 0], [0, *ways], strict=True)]
    return ways


class _Race:
    """One combatant against everyone else's dice, which no declaration of theirs changes."""

    def __init__(self, fight: Encounter, who: Combatant) -> None:
        rules = fight.rules
        self.who, self.ties, self.sooner = who, rules["ties"], -1 if rules.low_first else 1
        self.quicker = rules.quicker
        self.rolled, self.fixed = _Spread(rules.die, self.sooner), _Spread(NO_DICE, self.sooner)
        # Where the order is rolled once, those in it stay put, and a newcomer takes what their die showed then.
        self.kept = kept = fight.places if rules.procedure.get("once") else {}
        self.shown = {row["die"]: sum(row["faces"]) for row in kept.values()}

        pricing = Pricing(fight, kept)
        self.outranked = False
        users: dict[str, list[Combatant]] = defaultdict(list)
        for other in pricing.living:
            if who.id in kept and other.id in kept and who.opposes(other):
                self.outranked |= kept[other.id]["rank"] <= kept[who.id]["rank"]
            else:
                users[kept[other.id]["die"] if other.id in kept else pricing.dice[other.id]].append(other)
        self.own_die = kept[who.id]["die"] if who.id in kept else pricing.dice[who.id]
        sharing = users.pop(self.own_die)
        self.carried = {other.id: other for other in sharing if other is who or pricing.source(other) is who}
        self.beside = [self._turn(pricing, other) for other in sharing if other.id not in self.carried]
        self.others = [self._die(die, [self._turn(pricing, one) for one in theirs]) for die, theirs in users.items()]

        rivals = [(die.enemy_lead, die.spread) for die in self.others if die.enemy_lead is not None]
        # At the one count some enemy is sure to be sooner, and at the other none can be.
        self.lost = max((lead + spread.least for lead, spread in rivals), default=0) - 1
        self.won = max((lead + spread.most for lead, spread in rivals), default=0) + 1
        self.all_ways = prod(die.spread.all for die in self.others)
        self._ways: dict[tuple[int, _Turn], Fraction | int] = {}
        _refuse_if(log10(self.all_ways) > MAX_DIGITS or (self.ties == "reroll" and len(rivals) > MAX_ROLL_OFF_DICE))

    def run(self, fight: Encounter) -> tuple[Fraction, list[Applied]]:
        """The chance of acting before every enemy, and the modifiers, with what is declared in `fight`."""
        pricing = Pricing(fight, self.kept)
        own = self._die(self.own_die, self.beside + [self._turn(pricing, other) for other in self.carried.values()])
        lead, _ = self._turn(pricing, self.who)
        modifiers = self.kept[self.who.id]["modifiers"] if self.who.id in self.kept else pricing.modifiers(self.who)
        if self.outranked or (own.enemy_lead is not None and own.enemy_lead >= lead):
            return Fraction(0), modifiers
        wins = sum(ways * self._ways_at(count + lead, own.turns[lead]) for count, ways in own.spread.ways.items())
        return Fraction(wins, own.spread.all * self.all_ways), modifiers

    def _ways_at(self, count: int, mine: _Turn) -> Fraction | int:
        count = min(max(count, self.lost), self.won)
        if (count, mine) not in self._ways:
            _refuse_if(len(self._ways) * len(self.others) > MAX_STEPS)
            self._ways[count, mine] = _ways_first(self.others, count, mine, self.ties)
        return self._ways[count, mine]

    def _turn(self, pricing: Pricing, who: Combatant) -> tuple[int, _Turn]:
        """A combatant's lead over their die, and a turn of them alone."""
        if who.id in self.kept:
            lead = self.kept[who.id]["total"]
        else:
            lead = total([self.shown.get(pricing.dice[who.id], 0)], pricing.modifiers(who))
        quickness = pricing.fight.facts(who).get(self.quicker) if self.quicker else None
        return self.sooner * lead, _Turn(who.side == "party", self.who.opposes(who), quickness)

    def _die(self, die: str, users: Iterable[tuple[int, _Turn]]) -> _Die:
        turns: dict[int, _Turn] = {}
        for lead, turn in users:
            turns[lead] = turn.joined(turns[lead]) if lead in turns else turn
        enemy_lead = max((lead for lead, turn in turns.items() if turn.enemy), default=None)
        return _Die(self.fixed if die in self.shown else self.rolled, turns, enemy_lead)


def _refuse_if(too_many: bool) -> None:
    if too_many:
        raise Refusal("too_large", "There are too many dice in this fight to work out exact odds.")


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
