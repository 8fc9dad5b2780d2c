"""The state of one fight, and the questions that every rule asks of it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeVar, cast

from msgspec import Struct

from roundcaller.model.base import Json, Record, Value, replace
from roundcaller.model.character_changes import CharacterChanges
from roundcaller.model.combatant import (
    DEFAULT_DECLARATION,
    UNTOUCHED,
    Combatant,
    CombatantState,
    Declaration,
    RuleState,
)
from roundcaller.model.dice import Faces
from roundcaller.model.errors import MissingFact, Refusal
from roundcaller.model.hand import Hand
from roundcaller.model.outcomes import Effect
from roundcaller.model.profile import (
    Characters,
    Profile,
    Sources,
    facts_by_source,
    is_per_character,
    merged_facts,
    stored_conditions,
)
from roundcaller.model.request import Request
from roundcaller.model.round import InitiativeEntry, Round, Turn
from roundcaller.model.ruleset import Ruleset
from roundcaller.model.values import Facts, without_none
from roundcaller.model.wielding import taken_in_hand, usual_hand, wielding
from roundcaller.model.wound import Wounds

# Whoever has fallen on a tie has a last act, until that instant ends. The gone have left the fight.
Status = Literal["up", "last act", "down", "gone"]
Worked = TypeVar("Worked")
State = TypeVar("State", bound=RuleState)


class SystemConfig(Record, frozen=True):
    """How this fight reads and writes the game system's sheets."""

    system: str | None = None
    map: Annotated[Json | None, "The sheet fields that the referee picked."] = None
    ac_sum: Annotated[int | None, "Ascending plus descending AC, where the game system counts upwards."] = None
    acknowledges: Annotated[bool, "Effects stay in the view until they are acknowledged."] = False
    fights_on_at_zero: Annotated[bool, "In this game, having no hit points is no fall."] = False
    may_pass_min: Annotated[bool, "A sheet can hold fewer hit points than those at which damage stops."] = False
    writes_overflow: Annotated[bool, "Damage past 0 hit points is written to the sheet's strength."] = False
    order_only: Annotated[bool, "The game system keeps attacks, wounds and conditions to itself."] = False
    statuses: Annotated[dict[str, str], "The game system's own status for some conditions."] = {}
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
    triggered: bool = False


def until_changed(ask: "Callable[[Encounter], Worked]") -> "Callable[[Encounter], Worked]":
    """Keeps the answer to a question about a fight, until anything at all in that fight is changed."""

    def answer(fight: "Encounter") -> Worked:
        known: Worked | None = fight.answers.get(ask)
        if known is None:
            known = fight.answers[ask] = ask(fight)
        return known

    return answer


@dataclass(eq=False)
class Encounter:
    """One fight.

    A command works on a `draft()`. It replaces whole records and whole dicts and changes none in place, so a draft
    costs almost nothing and a refused command leaves no trace. The log would miss a change in place, which is why the
    dicts are typed as `Mapping`.
    """

    id: str
    hooks: Annotated[tuple[Any, ...], "The rules that take part. `hooks.each_rule` gives them their type."]
    rules: Ruleset
    chosen: Annotated[Ruleset, "The referee's latest choice. During the act phase it waits for the next round."]
    seq: int = 0
    system: SystemConfig = field(default_factory=SystemConfig)
    round: Round = field(default_factory=Round)
    order: tuple[InitiativeEntry, ...] = ()
    turns: tuple[Turn, ...] = ()
    roster: Mapping[str, Combatant] = field(default_factory=dict)
    # These were taken off the roster after they fell or fled.
    departed: Mapping[str, Combatant] = field(default_factory=dict)
    states: Mapping[str, CombatantState] = field(default_factory=dict)
    # These are the initiative dice, by round. Undo keeps them.
    rolled: Mapping[str, Mapping[str, Faces]] = field(default_factory=dict)
    unapplied: Mapping[str, Effect] = field(default_factory=dict)
    # These are this fight's wounds that no longer wait.
    settled_wounds: Wounds = field(default_factory=dict)
    # All the table's fights share these two.
    open_wounds: Wounds = field(default_factory=dict)
    characters: Characters = field(default_factory=dict)
    history: UndoStep | None = None
    # These were worked out from the rest, and are dropped whenever any of it changes.
    answers: dict[object, Any] = field(init=False, repr=False)
    # This is the last call of that pure function for each combatant and hand: all of its arguments, and its result.
    last_wielding: dict[tuple[str, Hand | None], tuple[object, tuple[Hand, Profile]]] = field(
        default_factory=dict, repr=False
    )

    def __setattr__(self, name: str, value: object) -> None:
        fields = self.__dict__
        fields[name], fields["answers"] = value, {}

    def draft(self) -> "Encounter":
        draft = object.__new__(Encounter)
        vars(draft).update(vars(self))
        return draft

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

    def character_of(self, who: Combatant) -> str:
        """Returns whose wounds these are. A combatant with no character has its own, in this fight alone."""
        return who.character or f"{self.id} {who.id}"

    def rows_of(self, character: str) -> list[Combatant]:
        """Returns the combatants who are this character. One with two turns is listed twice."""
        if who := self.roster.get(character.partition(" ")[2]):
            return [who] if self.character_of(who) == character else []
        return [who for who in self.roster.values() if who.character == character]

    def present(self, ids: Iterable[str]) -> list[Combatant]:
        """Returns those of these combatants who are still on the roster."""
        return [self.roster[one] for one in ids if one in self.roster]

    def status(self, who: Combatant) -> Status:
        if self.states.get(who.id, UNTOUCHED).retreated:
            return "gone"
        if who.id not in self.round.down:
            return "up"
        return "down" if self.round.fell[who.id] <= self.round.instant else "last act"

    @property
    def fights_on_at_zero(self) -> bool:
        """Whether having no hit points is no fall, so that further damage comes off strength."""
        variant = self.rules.book.shipped("variants", "strength-at-zero")
        return self.system.fights_on_at_zero or bool(self.rules.variants.get(variant))

    @property
    def sheets_roll(self) -> bool:
        """Whether the game's own sheets roll attacks and checks."""
        return self.system.order_only or self.rules["resolution"] == "sheet"

    def keeps_turn_at_zero(self, who: Combatant) -> bool:
        return bool(self.facts(who).get(self.rules.book.shipped("facts", "turn_at_zero")))

    def is_idle(self, who: Combatant) -> bool:
        """Whether they can do nothing, and have a turn only for the game system's saves and effects."""
        if not self.system.order_only:
            return False
        is_dying = who.hit_points is not None and who.hit_points <= 0 and not who.blank_hit_points
        return bool(self.profile(who).helpless) or (is_dying and self.keeps_turn_at_zero(who))

    def status_of(self, condition: str) -> str | None:
        """Returns the id of the status that shows a condition on this game system's tokens."""
        spec = self.rules.book.conditions.get(condition)
        return self.system.statuses.get(condition, spec.status) if spec else None

    def is_living(self, who: Combatant) -> bool:
        return who.id not in self.round.down and not self.states.get(who.id, UNTOUCHED).retreated

    def can_act(self, who: Combatant) -> bool:
        return self.is_living(who) or self.status(who) == "last act"

    @until_changed
    def living(self) -> list[Combatant]:
        """Returns those who are still in the fight. A marker is not among them."""
        return [who for who in self.roster.values() if who.count is None and self.is_living(who)]

    @property
    @until_changed
    def hidden(self) -> set[str]:
        return {one for one, who in self.roster.items() if who.hidden}

    def in_the_order(self) -> list[Combatant]:
        """Returns the living and the markers."""
        return self.living() + [who for who in self.roster.values() if who.count is not None and not who.defeated]

    def is_casting(self, who: Combatant) -> bool:
        return self.has_uncast_spell(who) and self.can_act(who)

    def has_uncast_spell(self, who: Combatant) -> bool:
        """Whether they have declared a spell that is neither cast, interrupted nor given up."""
        state = self.states.get(who.id, UNTOUCHED)
        if not state.declaration or not state.declaration.has("cast") or state.spell:
            return False
        return state.declaration.rounds_to_come > 0 or who.id not in self.finished

    @until_changed
    def casting(self) -> list[Combatant]:
        return [who for one in self.states if self.is_casting(who := self.roster[one])]

    # What the rules remember

    def rule_state(self, who: Combatant, kind: type[State]) -> State:
        return cast(State, self.states.get(who.id, UNTOUCHED).rules.get(kind.key) or kind())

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
    @until_changed
    def initiative(self) -> dict[str, InitiativeEntry]:
        return {entry.id: entry for entry in self.order}

    @property
    def turn(self) -> Turn | None:
        """The turn in play."""
        for turn in self.turns:
            if turn.id == self.round.turn:
                return turn
        return None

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
    @until_changed
    def finished(self) -> set[str]:
        """Those who have had every turn that this round gives them."""
        finished = {one for turn in self.turns for one in turn.finished}.difference(self.round.delayed)
        return finished - {one for turn in self.turns for one in set(turn.combatants).difference(turn.finished)}

    # Facts

    def conditions(self, who: Combatant) -> dict[str, int]:
        """Returns each condition that they have been given, with the rounds that are left of it, or UNTIMED."""
        state = self.states.get(who.id, UNTOUCHED)
        may_have_any = who.conditions or state.facts or who.character in self.characters
        stored = stored_conditions(self.rules.book, who, state, self.characters) if may_have_any else {}
        if state.for_this_round and self.round.phase == "act":
            stored = dict.fromkeys(state.for_this_round, 1) | stored
        # A declared action gives its condition only once the dice have fallen, since until then it is a secret.
        if state.declaration and self.round.phase == "act" and (by_action := self.rules.declared_conditions):
            return {name: 1 for name, action in by_action.items() if state.declaration.has(action)} | stored
        return stored

    @until_changed
    def bearers(self) -> dict[str, dict[str, int]]:
        """Returns the conditions of everyone who has any, by id."""
        return {one: found for one, who in self.roster.items() if (found := self.conditions(who))}

    def conditions_in_force(self, who: Combatant) -> tuple[str, ...]:
        """Returns those that have taken hold. On a tie, they are the ones that the instant began with."""
        if not self.round.held_back:
            return tuple(self.conditions(who))
        had, character = dict.fromkeys(self.conditions(who), True), who.character_id
        had |= {one.condition: one.had for one in self.round.held_back if one.character == character}
        return tuple([name for name in had if had[name]])

    def fact_sources(self, who: Combatant) -> Sources:
        state = self.state(who)
        return facts_by_source(self.rules.book, who, state.facts, state.declaration, self.characters)

    def usual_hand(self, who: Combatant) -> Hand:
        return usual_hand(self.rules.book, merged_facts(self.fact_sources(who)))

    def hand(self, who: Combatant) -> Hand:
        return self.wielding(who)[0]

    def profile(self, who: Combatant) -> Profile:
        profile: Profile | None = self.answers.get(who.id)
        if profile is None:
            profile = self.answers[who.id] = self.wielding(who)[1]
        return profile

    def wielding(self, who: Combatant, hand: Hand | None = None) -> tuple[Hand, Profile]:
        """Returns what they have in hand, and their facts with it. `hand` asks the same of another weapon.

        In hand is the weapon that was declared, or else taken up in play, or else their usual one.
        """
        book, state, conditions = self.rules.book, self.states.get(who.id, UNTOUCHED), self.conditions_in_force(who)
        held = (
            hand or (state.declaration and state.declaration.hand) or (state.hand and taken_in_hand(book, who, state))
        )
        arguments = book, who, state.facts, state.declaration, self.characters, conditions, held
        last = self.last_wielding.get((who.id, hand))
        if last is None or last[0] != arguments:
            last = self.last_wielding[who.id, hand] = arguments, wielding(*arguments)
        return last[1]

    def facts(self, who: Combatant) -> Facts:
        """Returns every fact that a rule can use, defaults included."""
        return (self.answers.get(who.id) or self.profile(who)).facts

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
        own = {name: value for name, value in facts.items() if not is_per_character(who, name)}
        changed = {name: entry for name, entry in state.facts.items() if name not in facts}
        changed |= {name: (value, who.revisions.get(name, 0)) for name, value in without_none(own).items()}
        self.set_state(who, replace(state, facts=changed))
        self.remember(who.character_id, {name: value for name, value in facts.items() if is_per_character(who, name)})

    def remember(self, character: str, facts: Mapping[str, Value | None]) -> None:
        """Keeps facts for this character's later fights. None forgets one."""
        before = self.characters.get(character, {})
        if (after := without_none({**before, **facts})) != before:
            self.characters = {**self.characters, character: after}
