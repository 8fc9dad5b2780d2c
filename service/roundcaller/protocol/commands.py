"""How a command is declared. Each declaration stands beside its handler, in `commands/` or in a rule's file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache, cached_property
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_type_hints

import msgspec

from roundcaller.model.base import Accepts, Json, Name, Record, Value
from roundcaller.model.book import Book
from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Reason
from roundcaller.model.round import Phase
from roundcaller.model.specs import ValueSpec
from roundcaller.model.values import read_named
from roundcaller.protocol.views import QueryAnswer

UNTIL_ENDED: tuple[Phase, ...] = ("setup", "declare", "act")
ALWAYS: tuple[Phase, ...] = (*UNTIL_ENDED, "ended")
# Deeds are also possible before a fight, where they cost no action.
WHEN_ACTING: tuple[Phase, ...] = ("setup", "act")

# A command's traits let a rule forbid many commands at once, without naming another rule's.
NEEDS_PRESENCE = "needs-presence"
TAKES_ACTION = "takes-action"
# This is asked of a deed that answers another's, out of turn.
IS_REACTION = "is-reaction"
NOT_WHILE_CASTING = "not-while-casting"
IS_ATTACK = "is-attack"
IS_SPELL = "is-spell"
SPELL_TRAITS = (NEEDS_PRESENCE, TAKES_ACTION, IS_SPELL)
ATTACK_TRAITS = (NEEDS_PRESENCE, TAKES_ACTION, NOT_WHILE_CASTING, IS_ATTACK)
LEFT_TO_THE_SYSTEM = "This game system keeps attacks, spells, wounds and conditions. Roundcaller runs only the order."

Check = Callable[[Encounter, Combatant], Reason | None]
RawValue = Annotated[float | int | str | bool | None, Accepts(maxLength=2000)]
RawValues = Annotated[dict[Name, RawValue], Accepts(maxProperties=200)]
# This is a condition on the variants: sets of allowed values, of which one must hold.
When = Sequence[Mapping[str, Sequence[Value]]]
Args = TypeVar("Args", bound=Record)


class NoArgs(Record, frozen=True):
    pass


@dataclass(frozen=True)
class Form:
    """Marks an argument as a field of its command's form. `protocol/catalogue.py` explains most of the keys.

    `values` names the fact or situation that says which values it may have. They are checked, and put in their proper
    spelling, before the handler runs. `choices` does the same for any other list. A field that names combatants is
    checked against the roster. A field that stands for a `fact` is shown under the variants that need that fact.
    """

    label: str = ""
    type: str | None = None
    _: KW_ONLY
    values: str | None = None
    choices: Callable[[Book], dict[str, str]] | None = None
    when: When | None = None
    choices_when: Callable[[Book], Mapping[str, When]] | None = None
    fact: str | None = None
    cleared_by: str | None = None
    actions: Sequence[str] | None = None
    options_from: str | None = None
    min: int | None = None
    referee: bool = False
    required: bool = False
    more: bool = False
    pick: bool = False
    undeclared: bool = False

    def spec(self, book: Book) -> ValueSpec | None:
        if self.choices:
            return ValueSpec(label=self.label, type="choice", choices=self.choices(book))
        return book.names[self.values] if self.values else None

    @property
    def names_a_combatant(self) -> bool:
        return self.type in ("combatant", "combatants", "ally") or self.options_from is not None


def when_on(*variants: str) -> list[dict[str, list[Value]]]:
    """Returns a form's condition that one of these variants is on."""
    return [{variant: [True]} for variant in variants]


@cache
def forms(args: type[Record]) -> dict[str, Form]:
    hints = get_type_hints(args, include_extras=True)
    marks = {name: getattr(hints[name], "__metadata__", ()) for name in args.__struct_fields__}
    return {name: mark for name in marks for mark in marks[name] if isinstance(mark, Form)}


def properly_spelled(args: Args, book: Book) -> Args:
    """Checks each argument whose values a pack lists, and refuses the command if one is unknown."""
    spelled = {
        name: read_named({name: spec}, name, raw, "args")
        for name, form in forms(type(args)).items()
        if (raw := getattr(args, name)) is not None and (spec := form.spec(book))
    }
    return msgspec.structs.replace(args, **spelled) if spelled else args


class Among(NamedTuple):
    """The only combatants that a command can be for, and the reason that anyone else is given."""

    combatants: Callable[[Encounter], Iterable[Combatant]]
    otherwise: Reason


class Extension(NamedTuple):
    """The arguments, and the kinds of entered dice, that a rule adds to a command that is not its own."""

    args: type[Record] = NoArgs
    dice: tuple[str, ...] = ()
    dice_when: When | None = None


@dataclass(frozen=True, eq=False)
class Command:
    """One command. The handler's docstring describes it in the manual, and its second parameter types its arguments.

    The phases, the variant, `gate`, `among` and `checks` decide both whether it is offered and whether it is accepted.
    """

    name: str
    label: str
    run: Callable[[CommandContext, Any], QueryAnswer | None]
    phases: tuple[Phase, ...]
    _: KW_ONLY
    # This is the argument that says whom it is for. The handler finds them in `ctx.actor` or `ctx.subjects`.
    subject: Literal["combatant", "combatants"] | None = None
    referee: bool = False
    # A player may send it only in their own turn.
    on_turn: bool = False
    # It is refused while a blow or a casting waits for an answer, as is any that is `on_turn`.
    needs_clear_agenda: bool = False
    # It is refused where the game's own sheets roll attacks and checks.
    rolls_in_sheets_place: bool = False
    # It is refused where the game system leaves only the order to us. So is any of a rule that does not order turns.
    beyond_the_order: bool = False
    # It may also be for a marker.
    for_markers: bool = False
    variant: str | None = None
    # It is given the fight, and whether the referee asks.
    gate: Callable[[Encounter, bool], Reason | None] | None = None
    among: Among | None = None
    checks: tuple[Check, ...] = ()
    # These checks bind the players alone.
    player_checks: tuple[Check, ...] = ()
    traits: tuple[str, ...] = ()
    # It is given those of the user's combatants who are active, and may return a question to ask before sending.
    confirm: Callable[[Encounter, list[Combatant]], str | None] | None = None
    # It returns what a click must find unchanged. By default that is the phase and the turn, if the phase matters.
    expects: Callable[[Encounter], int] | None = None
    # It is drawn among a combatant's own buttons. A rare one is folded away until it is wanted.
    button: Literal["always", "rare"] | None = None
    # This Font Awesome icon goes on its button. Attacks and spells have theirs from their traits.
    icon: str | None = None
    # The referee is not offered its override for a combatant who lacks this fact.
    needs: str | None = None
    # Its form opens for the whole of that combatant's group, or for those of it who have yet to act in this turn.
    group: Literal["all", "acting"] | None = None
    # These are the kinds of roll whose faces its form lets the referee enter.
    dice: tuple[str, ...] = ()
    # Those of them that are named here are rolled only under some variants.
    dice_when: Mapping[str, When] = field(default_factory=dict)
    # On the Action Table, its form folds these away. Each is `FIELD`, `FIELD.CHOICE` or `dice.KIND`.
    folded: Callable[[Book], list[str]] | None = None
    # This query gives the odds for its form.
    odds: str | None = None
    # What Foundry owns cannot be undone, and is not offered either.
    undoable: bool = True
    offered: bool = True
    # A query is answered, and neither logged nor offered.
    query: bool = False
    extra_args: tuple[type[Record], ...] = field(default=(), repr=False)

    @cached_property
    def arg_types(self) -> tuple[type[Record], ...]:
        """The handler's own arguments, and then those that rules add."""
        _, own, *_ = get_type_hints(self.run).values()
        return (own, *self.extra_args)

    @cached_property
    def forms(self) -> dict[str, Form]:
        return {name: form for args in self.arg_types for name, form in forms(args).items()}

    def read_args(self, args: Json) -> list[Record]:
        """Types the arguments of a frame that has passed the schema."""
        return [msgspec.convert(args, kind) for kind in self.arg_types]

    def subject_ids(self, args: Json) -> list[str]:
        if self.subject is None:
            return []
        return [args["combatant"]] if self.subject == "combatant" else list(dict.fromkeys(args["combatants"]))

    def expected(self, fight: Encounter) -> int:
        if self.expects:
            return self.expects(fight)
        return 0 if self.phases == UNTIL_ENDED else fight.round.turn_version
