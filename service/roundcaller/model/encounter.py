"""The state of one fight, and the questions that every rule asks of it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, cast

from msgspec import Struct

from roundcaller.model.base import Json, Record, Value, replace
from roundcaller.model.book import condition_key
from roundcaller.model.cache import derived, of_everyone
from roundcaller.model.combatant import (
    DEFAULT_DECLARATION,
    UNTOUCHED,
    Combatant,
    CombatantState,
    Declaration,
    RuleState,
)
from roundcaller.model.countdown import CharacterChanges
from roundcaller.model.dice import Faces
from roundcaller.model.errors import MissingFact, Refusal
from roundcaller.model.outcomes import Effect
from roundcaller.model.profile import Profile, facts_by_source, lasts, profile_from
from roundcaller.model.request import Request
from roundcaller.model.round import InitiativeEntry, Round, Turn
from roundcaller.model.ruleset import Ruleset
from roundcaller.model.values import Facts, FactSource, without_none

if TYPE_CHECKING:
    from roundcaller.hooks import Rule

Characters = Mapping[str, Facts]
State = TypeVar("State", bound=RuleState)


class SystemConfig(Record, frozen=True):
    """How this fight reads and writes the game system's sheets."""

    system: str | None = None
    map: Annotated[Json | None, "The sheet fields that the referee picked."] = None
    ac_sum: Annotated[int | None, "Ascending plus descending AC, where the game system counts upwards."] = None
    acknowledges: Annotated[bool, "Effects stay in the view until they are acknowledged."] = False
    read_with: Annotated[str | None, "Identifies the map and the book with which the sheets were last read."] = None


class UndoStep(Struct, frozen=True, eq=False):
    """A command that can be undone, and the play as it stood before it."""

    seq: int
    request: Request
    label: str
    public_label: str | None
    rules: Ruleset
    round: Round
    order: tuple[InitiativeEntry, ...]
    turns: tuple[Turn, ...]
    states: Mapping[str, CombatantState]
    effects: list[Effect]
    characters: CharacterChanges
    previous: "UndoStep | None"


class Encounter(Struct, eq=False):
    """One fight.

    A command works on a `draft()`. It replaces whole records and whole dicts and changes none in place, so a draft
    costs almost nothing and a refused command leaves no trace. The log and the cache would miss a change in place,
    which is why the dicts are typed as `Mapping`.
    """

    hooks: "tuple[Rule, ...]"
    rules: Ruleset
    chosen: Annotated[Ruleset, "The referee's latest choice. During the act phase it waits for the next round."]
    seq: int = 0
    system: SystemConfig = SystemConfig()
    round: Round = Round()
    order: tuple[InitiativeEntry, ...] = ()
    turns: tuple[Turn, ...] = ()
    roster: Mapping[str, Combatant] = {}
    departed: Annotated[Mapping[str, Combatant], "Those who were taken off the roster after they fell or fled."] = {}
    states: Mapping[str, CombatantState] = {}
    rolled: Annotated[Mapping[str, Mapping[str, Faces]], "The initiative dice, by round. Undo keeps them."] = {}
    unapplied: Mapping[str, Effect] = {}
    characters: Annotated[Characters, "What the table remembers of its characters, in all its fights."] = {}
    history: UndoStep | None = None
    cache: Annotated[dict[object, tuple[Any, Any]], "Only `model/cache.py` reads it."] = {}

    derived = derived
    of_everyone = of_everyone

    def draft(self) -> "Encounter":
        return replace(self)

    # Combatants

    def find(self, combatant: str, *, referee: bool = True) -> Combatant:
        """Refuses the command if there is no such combatant. For a player, a hidden one does not exist."""
        found = self.roster.get(combatant)
        if found is None and referee:
            raise Refusal("not_found", f"There is no such combatant. (id {combatant})")
        if found is None or (found.hidden and not referee):
            raise Refusal("not_found", "There is no such combatant.")
        return found

    def state(self, who: Combatant) -> CombatantState:
        return self.states.get(who.id, UNTOUCHED)

    def set_state(self, who: Combatant, state: CombatantState) -> None:
        self.states = {**self.states, who.id: state}

    def declared(self, who: Combatant) -> Declaration:
        return self.states.get(who.id, UNTOUCHED).declaration or DEFAULT_DECLARATION

    def set_declaration(self, who: Combatant, declaration: Declaration | None) -> None:
        self.set_state(who, replace(self.state(who), declaration=declaration))

    def is_living(self, who: Combatant) -> bool:
        return not who.defeated and not self.states.get(who.id, UNTOUCHED).retreated

    def living(self) -> list[Combatant]:
        """Returns those who are still in the fight. A marker is not among them."""
        retreated = [one for one, state in self.states.items() if state.retreated]
        return self.derived("living", ([*self.roster.values()], retreated), _living)

    @property
    def hidden(self) -> set[str]:
        return self.derived("hidden", self.roster, lambda roster: {one for one, who in roster.items() if who.hidden})

    def in_the_order(self) -> list[Combatant]:
        """Returns the living and the markers."""
        return self.living() + [who for who in self.roster.values() if who.count is not None and not who.defeated]

    def can_act(self, who: Combatant) -> bool:
        """Whether they are living, or fell at their own count and still have that turn."""
        return self.is_living(who) or who.id in self.round.owed_last_turn

    def is_casting(self, who: Combatant) -> bool:
        return self.has_uncast_spell(who) and self.is_living(who)

    def has_uncast_spell(self, who: Combatant) -> bool:
        """Whether they have declared a spell that is neither cast, interrupted nor given up."""
        state = self.state(who)
        if not state.declaration or not state.declaration.has("cast") or state.spell:
            return False
        return state.declaration.rounds_to_come > 0 or who.id not in self.finished

    def casting(self) -> list[Combatant]:
        def find(source: object) -> list[Combatant]:
            return [who for one in self.states if self.is_casting(who := self.roster[one])]

        return self.derived("casting", (self.roster, [*self.states.items()], self.finished), find)

    # What the rules remember

    def rule_state(self, who: Combatant, kind: type[State]) -> State:
        return cast(State, self.state(who).rules.get(kind.key) or kind())

    def set_rule_state(self, who: Combatant, rule_state: RuleState) -> None:
        state = self.state(who)
        self.set_state(who, replace(state, rules={**state.rules, rule_state.key: rule_state}))

    def with_rule_state(self, kind: type[State]) -> list[tuple[Combatant, State]]:
        """Returns those for whom this kind of state has been set, each with that state."""
        key, states = kind.key, self.states.items()
        return [(self.roster[one], cast(State, state.rules[key])) for one, state in states if key in state.rules]

    def round_state(self, kind: type[State]) -> State:
        return cast(State, self.round.rules.get(kind.key) or kind())

    def set_round_state(self, rule_state: RuleState) -> None:
        self.round = replace(self.round, rules={**self.round.rules, rule_state.key: rule_state})

    # The order and the turns

    @property
    def initiative(self) -> dict[str, InitiativeEntry]:
        return self.derived("initiative", self.order, lambda order: {entry.id: entry for entry in order})

    @property
    def turn(self) -> Turn | None:
        """The turn in play."""
        return next((turn for turn in self.turns if turn.id == self.round.turn), None)

    @property
    def rank_in_play(self) -> int:
        turn = self.turn
        return turn.rank if turn else 0

    def acting(self) -> list[Combatant]:
        """Returns those who may still act in the turn in play."""
        return [*map(self.roster.__getitem__, self.round.active)]

    def has_had_turn(self, who: Combatant) -> bool:
        """Whether they have acted in this round, or let their turn go by."""
        return self.state(who).acted or who.id in self.finished

    def anyone_has_had_turn(self) -> bool:
        return any(turn.finished for turn in self.turns) or any(state.acted for state in self.states.values())

    @property
    def finished(self) -> set[str]:
        """Those who have had every turn that this round gives them."""
        return self.derived("finished", (self.turns, self.round.delayed), _finished)

    # Facts

    def profile(self, who: Combatant) -> Profile:
        state = self.states.get(who.id, UNTOUCHED)
        declared = self._declared_facts(state.declaration) if state.declaration else None
        source = self.rules.book, who, state.facts, declared, self.characters
        return self.derived(("profile", who.id), source, profile_from)

    @property
    def actions_give_conditions(self) -> bool:
        """A declared action gives its condition only once the dice have fallen, since until then it is a secret."""
        return self.round.phase == "act" and bool(self.rules.declared_conditions)

    def _declared_facts(self, declared: Declaration) -> Facts | None:
        if not self.actions_give_conditions:
            return declared.facts
        by_action = self.rules.declared_conditions
        given: Facts = {condition_key(name): 1 for name, action in by_action.items() if declared.has(action)}
        return (declared.facts or {}) | given if given else declared.facts

    @property
    def profiles(self) -> dict[str, Profile]:
        """Everyone's profile, for a question that is asked of the whole roster."""
        return self.of_everyone(("profiles", self.actions_give_conditions), None, self.profile)

    def having(self, fact: str) -> list[Combatant]:
        """Returns those for whom this fact is true, or is a number other than 0."""
        found = self.derived(
            ("having", fact), self.profiles, lambda each: [one for one in each if each[one].facts.get(fact)]
        )
        return [self.roster[one] for one in found]

    def facts(self, who: Combatant) -> Facts:
        """Returns every fact that a rule can use, defaults included."""
        return self.profile(who).facts

    def fact_sources(self, who: Combatant) -> dict[FactSource, Facts]:
        """Returns the facts by where they come from. A later source wins."""
        state = self.state(who)
        return facts_by_source(self.rules.book, who, state.facts, self.declared(who).facts, self.characters)

    def number(self, who: Combatant, fact: str) -> int:
        """Returns a fact that a roll cannot be judged without, and refuses the command if it is missing."""
        value = self.facts(who).get(fact)
        if value is None:
            label = self.rules.book.facts[fact].label
            raise MissingFact(f"{who.name} has no “{label}” on record. The referee can enter it in Roster.")
        return int(value)

    def set_facts(self, who: Combatant, facts: Mapping[str, Value | None]) -> None:
        """Records facts that play or a correction changed. None takes a change back."""
        state = self.state(who)
        own = {name: value for name, value in facts.items() if not lasts(who, name)}
        changed = {name: entry for name, entry in state.facts.items() if name not in facts}
        changed |= {name: (value, who.revisions.get(name, 0)) for name, value in without_none(own).items()}
        self.set_state(who, replace(state, facts=changed))
        self.remember(who.character_id, {name: value for name, value in facts.items() if lasts(who, name)})

    def remember(self, character: str, facts: Mapping[str, Value | None]) -> None:
        """Keeps facts for this character's later fights. None forgets one."""
        before = self.characters.get(character, {})
        if (after := without_none({**before, **facts})) != before:
            self.characters = {**self.characters, character: after}


def _living(source: tuple[list[Combatant], list[str]]) -> list[Combatant]:
    everyone, retreated = source[0], set(source[1])
    return [who for who in everyone if not who.defeated and who.count is None and who.id not in retreated]


def _finished(source: tuple[tuple[Turn, ...], tuple[str, ...]]) -> set[str]:
    turns, delayed = source
    finished = {one for turn in turns for one in turn.finished}.difference(delayed)
    if not finished:
        return finished
    return finished - {one for turn in turns for one in set(turn.combatants).difference(turn.finished)}
