"""The state of one fight, and the questions that every rule asks of it."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar

import orjson

from roundcaller.core.book import Profile, shared_profile
from roundcaller.core.errors import Refusal
from roundcaller.core.facts import Facts
from roundcaller.core.records import (
    UNTOUCHED,
    Combatant,
    Declaration,
    Effect,
    Place,
    Round,
    Setting,
    Status,
    WaitingAttack,
    changed,
)
from roundcaller.core.ruleset import Ruleset

MAX_COMBATANTS = 500
NO_FACTS: Facts = {}
# Facts that follow the character from fight to fight. An undo takes back its own step of one, not the whole value.
LASTING = ("spell_penalty",)
Answer = TypeVar("Answer")


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Step:
    """A command that can be undone, and the play as it stood before it."""

    seq: int
    label: str
    shown: str | None  # what players are told was undone, if they saw it happen
    rules: Ruleset
    round: Round
    order: list[Place]
    status: dict[str, Status]
    effects: list[Effect]
    characters: dict[str, list[Facts]]  # character → [before, after]
    previous: "Step | None"


@dataclass(eq=False, slots=True)
class Encounter:
    """A command works on a `draft()`, and replaces whole records and whole dicts: so a draft costs nothing."""

    rules: Ruleset
    chosen: Ruleset  # the referee's choice; during the act phase it waits for the next round
    seq: int = 0
    setting: Setting = field(default_factory=Setting)
    round: Round = field(default_factory=Round)
    order: list[Place] = field(default_factory=list)
    roster: dict[str, Combatant] = field(default_factory=dict)
    status: dict[str, Status] = field(default_factory=dict)
    faces: dict[str, dict[str, list[int]]] = field(default_factory=dict)  # by round; no undo forgets them
    unapplied: dict[str, Effect] = field(default_factory=dict)
    characters: dict[str, Facts] = field(default_factory=dict)  # the table's, shared by all its fights
    history: Step | None = None
    memo: dict[Any, Any] = field(default_factory=dict)  # derived values, each with all that it came from

    def draft(self) -> "Encounter":
        return Encounter(*_FIELDS(self))

    def find(self, combatant: str, *, referee: bool = True) -> Combatant:
        found = self.roster.get(combatant)
        if found is None or (found.hidden and not referee):
            raise Refusal("not_found", "There is no such combatant." + f" (id {combatant})" * referee)
        return found

    def status_of(self, who: Combatant) -> Status:
        return self.status.get(who.id, UNTOUCHED)

    def declared(self, who: Combatant) -> Declaration:
        """Whoever has not answered attacks with the weapon they have."""
        return self.status_of(who).declaration or {"action": "attack"}

    def is_living(self, who: Combatant) -> bool:
        return not who.defeated and not self.status_of(who).retreated

    def can_act(self, who: Combatant) -> bool:
        return self.is_living(who) or who.id in self.round.dying

    def retreated(self) -> set[str]:
        return {one for one, status in self.status.items() if status.retreated}

    def living(self) -> list[Combatant]:
        retreated = self.retreated()
        return [who for who in self.roster.values() if not who.defeated and who.id not in retreated]

    def is_casting(self, who: Combatant) -> bool:
        """Has declared a spell that is neither cast, interrupted nor given up."""
        status = self.status_of(who)
        if not status.declaration or status.declaration["action"] != "cast" or status.spell or who.defeated:
            return False
        return status.declaration.get("rounds", 1) > 1 or who.id not in self.round.finished

    def casting(self) -> list[Combatant]:
        return [who for one in self.status if self.is_casting(who := self.roster[one])]

    @property
    def places(self) -> dict[str, Place]:
        order, places = self.memo.get("places", (None, None))
        if order is not self.order:
            places = {place["id"]: place for place in self.order}
            self.memo["places"] = self.order, places
        return places  # type: ignore[no-any-return]

    @property
    def now(self) -> int:
        """The rank of the turn in play."""
        return self.places[self.round.active[0]]["rank"]

    def involved(self, attack: WaitingAttack) -> tuple[Combatant, Combatant]:
        """The attacker and the target."""
        return self.roster[attack["args"]["combatant"]], self.roster[attack["args"]["target"]]

    def update(self, **changes: Any) -> None:
        self.round = changed(self.round, changes)

    def mark(self, who: Combatant, **changes: Any) -> None:
        self.status = {**self.status, who.id: changed(self.status_of(who), changes)}

    def set_facts(self, who: Combatant, facts: Facts) -> None:
        """Facts that play or a correction changed. None takes one back."""
        kept = {name: [value, who.revisions.get(name, 0)] for name, value in facts.items() if name not in LASTING}
        merged = self.status_of(who).facts | kept
        self.mark(who, facts={name: entry for name, entry in merged.items() if entry[0] is not None})
        self.remember(who.character_id, {name: value for name, value in facts.items() if name in LASTING})

    def remember(self, character: str, facts: Facts) -> None:
        before = self.characters.get(character, NO_FACTS)
        after = {name: value for name, value in (before | facts).items() if value is not None}
        if after != before:
            self.characters = {**self.characters, character: after}

    def fact_sources(self, who: Combatant) -> dict[str, Facts]:
        """Where the facts come from. A later source wins."""
        status = self.status_of(who)
        remembered = self.characters.get(who.stat_block_id, NO_FACTS)
        lasting = self.characters.get(who.character_id, NO_FACTS)
        sources = {
            "sheet": who.reading.get("facts", NO_FACTS),
            "remembered": {name: value for name, value in remembered.items() if name not in LASTING},
            "given": who.facts,
            "kept": {name: value for name, (value, seen) in status.facts.items() if seen == who.revisions.get(name, 0)}
            | {name: lasting[name] for name in LASTING if name in lasting},
            "declared": status.declaration.get("facts", NO_FACTS) if status.declaration else NO_FACTS,
        }
        return {source: facts and self.rules.book.usable(facts) for source, facts in sources.items()}

    def facts(self, who: Combatant) -> Facts:
        """Every fact that a rule can use, defaults included."""
        return self._profile(who).facts

    def known_facts(self, who: Combatant) -> Facts:
        """Those given, read from the sheet or kept by the service."""
        return self._profile(who).known

    def need(self, who: Combatant, fact: str) -> Any:
        """A fact that a roll cannot be judged without."""
        value = self.facts(who).get(fact)
        if value is None:
            label = self.rules.book.facts[fact]["label"]
            raise Refusal(
                "refused", f"{who.name} has no {label} ({fact}) on record. The referee can enter it in Roster."
            )
        return value

    def ask_once(self, question: Callable[["Encounter", Combatant], Answer], who: Combatant) -> Answer:
        """One answer serves all who are alike, in every round.

        So `question` may read the rules, the phase, and this combatant's facts, status and `can_act`; nothing else.
        """
        status, this = self.status.get(who.id, UNTOUCHED), self.round
        # As text, since orjson's bytes keep their whole buffer.
        played = None if status is UNTOUCHED else orjson.dumps(status).decode()
        key = (question, self.rules, this.phase, self._profile(who), played, who.defeated, who.id in this.dying)
        answer: Answer | None = self.memo.get(key)
        if answer is None:
            answer = self.memo[key] = question(self, who)
        return answer

    def _profile(self, who: Combatant) -> Profile:
        status = self.status.get(who.id, UNTOUCHED)
        book = self.rules.book
        declared = status.declaration.get("facts") if status.declaration else None
        sources = (who, book, status.facts, declared, self.characters)
        seen = self.memo.get(("facts", who.id))
        if seen is None or seen[0] != sources:
            known = {name: value for source in self.fact_sources(who).values() for name, value in source.items()}
            seen = self.memo["facts", who.id] = sources, shared_profile(book, tuple(known.items()))
        return seen[1]


_FIELDS = attrgetter(*(one.name for one in fields(Encounter)))
