"""The catalogue, which tells a client all that it needs to draw forms and settings without knowing any rule."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from roundcaller.model.base import Record, Value
from roundcaller.model.specs import ConditionSpec, FactSpec, PresetSpec, ProcedureSpec, VariantSpec

VariantSets = Annotated[Sequence[Mapping[str, Sequence[Value]]], "Sets of variants, of which one must hold."]


class Field(Record, frozen=True):
    """One field of a command's form."""

    name: str
    label: str
    type: str
    referee: Annotated[bool, "Only the referee may give it."]
    choices: dict[str, str] | None = None
    when: VariantSets | None = None
    actions: Annotated[Sequence[str] | None, "The declared actions that it belongs to."] = None
    options_from: Annotated[str | None, "The key of the odds that lists the combatants to choose from."] = None
    fact: Annotated[str | None, "It starts from this fact of the combatant, and is sent even when unticked."] = None
    cleared_by: Annotated[str | None, "A change to that other field clears this one."] = None
    min: int | None = None
    max: int | None = None
    required: bool = False
    more: Annotated[bool, "It is folded away until it is wanted."] = False
    pick: Annotated[bool, "One click on a choice also submits the form."] = False
    undeclared: Annotated[bool, "It is asked only of a combatant whose declaration has no value for it."] = False
    choices_when: Annotated[Mapping[str, VariantSets] | None, "For those choices that suit only some variants."] = None


class CommandInfo(Record, frozen=True):
    label: str
    subject: Literal["combatant", "combatants"] | None
    referee: bool
    query: bool
    action: Annotated[bool, "It is one of a combatant's own buttons."]
    rule: Annotated[str | None, "The variant that must be on."]
    dice: Annotated[tuple[str, ...], "The kinds of roll whose faces the referee may enter."]
    fields: list[Field]
    odds: Annotated[str | None, "The query that gives the odds for its form."] = None
    rare: Annotated[bool, "Its button is folded away until it is wanted."] = False
    group: Annotated[
        Literal["all", "acting"] | None, "Its form opens for a whole group, or for those of it who have yet to act."
    ] = None
    judged: Annotated[bool, "It is refused where the game's own sheets roll attacks and checks."] = False
    beyond_order: Annotated[bool, "It is refused where the game system leaves only the order to us."] = False
    icon: Annotated[str | None, "The name of a Font Awesome icon for its button."] = None
    needs: Annotated[str | None, "A fact without which a combatant can never do it."] = None
    dice_when: Annotated[Mapping[str, VariantSets] | None, "For those `dice` that only some variants roll."] = None
    folded: Annotated[list[str] | None, "What belongs to other games: `FIELD`, `FIELD.CHOICE` or `dice.KIND`."] = None
    folded_when: Annotated[VariantSets | None, "When its form folds those away."] = None


class ActionInfo(Record, frozen=True):
    """An action that can be declared."""

    action: str
    label: str
    when: VariantSets


class HitPointsField(Record, frozen=True):
    path: str
    min: int | None = None
    max: Annotated[str | None, "The path of the maximum."] = None
    overflow: Annotated[str | None, "The path of the strength that takes an effect's `overflow`."] = None


class SpellSpending(Record, frozen=True):
    """How a cast is written to a sheet: a count on the spell moves by a step, or its id leaves a list."""

    item_path: str | None = None
    step: int | None = None
    lists: list[str] | None = None


class SystemInfo(Record, frozen=True):
    """Which fields of a game system's sheets to copy, and which to write."""

    label: str
    paths: list[str]
    items: dict[str, list[str]]
    hit_points: HitPointsField | None
    spend: SpellSpending | None
    ac_sum: int | None
    ac_setting: str | None
    monsters: Annotated[list[str], "The actor types that are nobody's own character."] = []
    retainer: Annotated[list[str], "The paths that are ticked on a retainer."] = []
    settings: Annotated[list[str], "The game system's settings to copy into each sheet's `settings`."] = []
    preset: Annotated[str | None, "The preset that suits the system. It may not be in the book."] = None
    suited: Annotated[list[str], "Further presets that suit it."] = []
    only_suited: Annotated[str | None, "Why no other preset is to be offered, if none is."] = None
    variants: Annotated[list[str] | None, "The only variants to offer, if not all."] = None
    order_only: Annotated[bool, "It keeps attacks, spells, wounds and conditions to itself."] = False
    statuses: Annotated[dict[str, str], "Its own status for some conditions."] = {}
    version: Annotated[str | None, "Changes when the map does. A `roster` then reads every sheet again."] = None


class Scale(Record, frozen=True):
    """A kind of number that a fact can be, and the other kind that a sheet's field may hold for it."""

    label: str
    other: Literal["score", "modifier", "ascending"]
    other_label: str
    other_between: Annotated[tuple[int, int], "A field whose usual value is in this range holds the other kind."]
    most: Annotated[int | None, "A field whose usual value is greater holds neither."] = None


class Catalogue(Record, frozen=True):
    book: Annotated[str, "Changes when the packs do."]
    presets: dict[str, PresetSpec]
    procedures: dict[str, ProcedureSpec]
    variants: dict[str, VariantSpec]
    facts: dict[str, FactSpec]
    conditions: dict[str, ConditionSpec]
    commands: dict[str, CommandInfo]
    declarations: list[ActionInfo]
    default_action: Annotated[str, "The action of whoever declares nothing."]
    marks: dict[str, str]
    rolls: Annotated[dict[str, str], "For each kind of roll, the label of the box in which its faces are entered."]
    systems: dict[str, SystemInfo]
    scales: dict[str, Scale]
    problems: Annotated[list[str], "Packs and maps that were left out, and why."]
