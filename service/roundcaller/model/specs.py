"""The entries of a rule book, as a pack writes them. The schema and the reference are generated from these."""

from typing import Annotated, Literal

from roundcaller.model.base import LARGEST, Accepts, Number, OneOf, Record, Value
from roundcaller.model.outcome_specs import AbilitySpec, OutcomeSpec, SpellSpec, TriggerSpec
from roundcaller.model.spec_parts import (
    FILLED_IN,
    Amount,
    Choices,
    ConditionName,
    Hint,
    Key,
    Label,
    LookedUpBy,
    Refers,
    Table,
    TableName,
    TestName,
    Unless,
    ValueName,
    ValueType,
    When,
)
from roundcaller.model.turning import TurningSpec

OldSchool = Annotated[bool, "On the Action Table, forms list it only among other games' choices."]


class ValueSpec(Record, frozen=True, kw_only=True):
    """What facts, situations and variants have in common."""

    label: Annotated[Label, "Shown in forms."]
    type: Annotated[ValueType, "Leave it out when there are choices."]
    choices: Choices = {}


class Lookup(Record, frozen=True):
    """A table, and the facts to look it up by."""

    table: TableName
    by: LookedUpBy


class FactSpec(ValueSpec, frozen=True, kw_only=True):
    """What is known of a combatant. Choices that are given for an existing fact, such as `class`, are added to it."""

    default: Annotated[Value | None, "The value when nobody gave one."] = None
    min: Annotated[Number | None, "The least that an integer may be."] = None
    max: Annotated[Number | None, "The most that an integer may be."] = None
    aliases: Annotated[dict[str, Value], "Other spellings, and the value that each means."] = {}
    default_from: Annotated[Lookup | None, "A table to use when nobody gave the fact."] = None
    declared: Annotated[tuple[Key, ...] | None, "The declared actions whose form asks for this fact."] = None
    needed_when: Annotated[When | None, "When the roster asks for it. `{}` is always."] = None
    characters_only: Annotated[bool, "The roster does not ask it of monsters."] = False
    kept: Annotated[bool, "Play changes it, so a correction is not remembered for later fights."] = False
    of_weapon: Annotated[bool, "It describes the weapon, so bare hands do without it."] = False
    also_called: Annotated[tuple[Label, ...], "Field names to propose when mapping a sheet."] = ()
    scale: Annotated[
        Literal["score", "bonus", "ac", "thac0"] | None,
        "The kind of number that it is, so that Sheet Fields can convert a field that holds another kind.",
    ] = None


class SituationSpec(ValueSpec, frozen=True, kw_only=True):
    """What the service knows of one roll.

    A pack cannot add one, but may add `choices` to `action`, `maneuver`, `location`, `mode` and `subdue_with`. Give a
    new choice of the last three its row in `called_shots`, `spell_speed` or `subdual_percent`.
    """

    default: Value | None = None
    min: Number | None = None
    max: Number | None = None
    hint: Annotated[Hint, "What the reference says of it."] = ""


class VariantSpec(ValueSpec, frozen=True, kw_only=True):
    """A setting that the referee toggles. It is on or off, unless it has choices."""

    type: Annotated[Literal["boolean", "choice"], "It follows from `choices`."]
    default: Annotated[Value, "A switch is off unless this is given. It is needed with `choices`."]
    pack: Annotated[str, "The title of the pack that defines it.", FILLED_IN]
    hint: Annotated[Hint, "A line of explanation."] = ""
    under: Annotated[ValueName | None, "The rule that this is an option of."] = None
    written_for: Annotated[str | None, "The initiative die that its numbers suit. Another die gets a warning."] = None
    asks_everyone: Annotated[
        bool, "While it is on, everyone declares, and not only casters. Use it when `action` affects initiative."
    ] = False
    needs_rolls: Annotated[bool, "It does nothing where the game's own sheets roll, and gets a warning there."] = False


class ModifierSpec(Record, frozen=True):
    """What is added to a roll.

    Plus always helps. It is left out when a fact that it needs has no value, or its table has no such row.
    """

    label: Annotated[Label, "Shown on the card. `{name}` stands for that fact's value.", Refers("placeholders")]
    rolls: Annotated[
        tuple[Annotated[str, OneOf("modified rolls")], ...], "The rolls that it changes.", Accepts(minItems=1)
    ]
    rule: Annotated[
        ValueName | None, "The on/off variant that switches it. Without one it is always on, under every preset."
    ] = None
    when: Annotated[When, "What must hold of the roller."] = {}
    unless: Unless = None
    target: Annotated[When | None, "As `when`, but of the target's facts, `side`, `role` and hit points."] = None
    condition: Annotated[ConditionName | None, "The roller must have this condition."] = None
    target_condition: Annotated[ConditionName | None, "The target must have this condition."] = None
    dice: Annotated[str | None, 'Dice to roll in place of `value` and `add`, such as `"1d4"` or `"-1d8"`.'] = None
    dice_from: Annotated[ValueName | None, "A fact that holds dice to add."] = None
    less_dice_from: Annotated[ValueName | None, "A fact that holds dice to take off."] = None
    each_action: Annotated[bool, "It counts once for each declared action that fits."] = False
    value: Annotated[Number, "A flat amount. Give this, `add`, or both."] = 0
    add: Annotated[tuple[Amount, ...], "Amounts that are added to `value`.", Accepts(maxItems=20)] = ()
    min: Annotated[Number | None, "The least that the sum may be."] = None
    max: Annotated[Number | None, "The most that the sum may be."] = None
    advantage: Annotated[
        Literal[1, -1] | None,
        "1 rolls twice and keeps the better, and -1 the worse. They cancel. It works on initiative too.",
    ] = None
    maximum: Annotated[bool, "The damage dice show their highest faces."] = False
    explode: Annotated[bool, "A damage die that shows its highest face is rolled again and added, up to 20 times."] = (
        False
    )
    percent: Annotated[
        int | Amount | None,
        "Scales damage after all additions, rounding down. At 0 there is no wound, whatever the least damage.",
        Accepts(minimum=0, maximum=LARGEST),
    ] = None
    of_weapon_alone: Annotated[bool, "The percent comes before any addition instead, and rounds up."] = False
    personal: Annotated[
        bool,
        "It moves its owner alone, even where retainers or a group share one count. So then does every initiative"
        " modifier under the same switch.",
    ] = False


class TestSpec(Record, frozen=True):
    """A save, a check or a table of results, which the Check form offers."""

    label: Annotated[Label, "Its name."]
    roll: Annotated[Literal["check", "save", "morale"], "Whose modifiers apply."]
    dice: Annotated[str, "What is rolled."]
    good: Annotated[
        Literal["low", "high", "action-table", "results"],
        "`low` passes at or under the fact, and `high` at or over it. The others read a table.",
    ]
    fact: Annotated[
        ValueName | None,
        "The score, which `low` and `high` need. With the others it is optional, and is added to the dice.",
    ] = None
    results: Annotated[
        dict[str, Hint | OutcomeSpec],
        'With `good = "results"`: what each band of totals means. The bands cover every total once, as in `{ "6'
        ' or less" = "It stays.", "7+" = "It runs." }`. The rows may not lead back to this table.',
        Accepts(maxProperties=100),
    ] = {}
    offered: Annotated[bool, "`false` keeps it out of the Check form, as for a table that only a trigger rolls."] = True
    old_school: OldSchool = False


class StepSpec(Record, frozen=True):
    """One part of a side's round."""

    name: Annotated[Key | None, "Its id. Leave it out for a plain turn."] = None
    label: Annotated[Label | None, "What is shown. Without it, the name is."] = None
    when: Annotated[When, "Who takes part. Without it, everyone does."] = {}
    unless: Unless = None
    after_all_sides: Annotated[bool, "Every side finishes the earlier steps before any side takes this one."] = False
    weapons: Annotated[When | None, "The weapons that it takes. An attack that names none uses one of them."] = None
    exclusive: Annotated[bool, "Its weapons may not strike until the steps before it are over."] = False


Tokens = Annotated[int | ValueName, "A number, or the fact that gives it.", Accepts(minimum=0, maximum=100)]


class BagSpec(Record, frozen=True):
    """The tokens that go into the bag."""

    character: Tokens = 1
    follower: Tokens = 1
    enemy: Tokens = 1
    end: Annotated[int, "The tokens that end the round.", Accepts(minimum=0, maximum=100)] = 0


class TurnTest(Record, frozen=True):
    """A test at the roll for initiative. Whoever fails it loses their turn, or a place in the order."""

    test: TestName
    on_failure: Annotated[Number | None, "A modifier to the count, in place of losing the turn. Minus is later."] = None
    when: Annotated[When, "Who takes it, and in which rounds."] = {}
    unless: Unless = None


class ProcedureSpec(Record, frozen=True):
    """A way to roll initiative."""

    label: Annotated[Label, "Shown in the settings."]
    first: Annotated[Literal["low", "high"], "Which total goes first."]
    dice: Annotated[str | None, 'Such as `"2d6"`, totalling at most 100. Leave it out to order by modifiers alone.'] = (
        None
    )
    dice_for: Annotated[
        Literal["player", "seat", "side", "each", "all"],
        "Who has a die: each `player` and group; each player's `seat`, and the referee's; each `side`; `each`"
        " combatant; or `all` together.",
    ] = "player"
    once: Annotated[bool, "Roll in the first round, and keep that order. Latecomers are fitted into it."] = False
    quicker: Annotated[ValueName | None, 'The fact that breaks ties under ties = "quicker".'] = None
    order: Annotated[
        Literal["sorted", "seated", "named", "drawn", "alternating"],
        "Who is next. `sorted`: the best total. `seated`: the best total starts, and the rest follow by `seats`."
        " `named`: whoever the last one names, or else the best total yet to act. `drawn`: whoever's token comes"
        " out of the `bag`. `alternating`: one of each side in turn, starting with the best total's side.",
    ] = "sorted"
    actions: Annotated[
        tuple[Key, ...],
        "What can be declared beyond `attack`, `cast` and `other`, such as `move` and `flee`.",
        Accepts(maxItems=20),
    ] = ()
    several_actions: Annotated[bool, "A declaration may list further actions under `also`."] = False
    asks_everyone: Annotated[bool, "Every combatant declares, and not only casters."] = False
    opposing_die: Annotated[bool, 'With `dice_for = "side"`: each side counts from its enemy\'s die.'] = False
    best_of_group: Annotated[bool, "Those who share a die use the best modifiers among them."] = False
    sheet_die: Annotated[
        bool, 'With `dice_for = "each"`: a sheet\'s fixed score, luck and limits count on the die.'
    ] = False
    default_dice: Annotated[
        dict[ValueName, str], 'Dice that are rolled once a fight for a missing fact: `{ dexterity = "3d6" }`.'
    ] = {}
    margin: Annotated[
        int | None, "Totals within this of the best are ordered by a d6 each.", Accepts(minimum=0, maximum=100)
    ] = None
    last_count: Annotated[
        int | None,
        'In a sorted order with `first = "low"`: a later count carries over into the next round.',
        Accepts(minimum=1, maximum=1000),
    ] = None
    turn_test: Annotated[TurnTest | None, "A test that must be passed for a turn."] = None
    steps: Annotated[tuple[StepSpec, ...], "In a sorted order: the parts of a side's round.", Accepts(maxItems=12)] = ()
    seats: Annotated[ValueName | None, 'With order = "seated": the fact that numbers the seats.'] = None
    bag: Annotated[BagSpec | None, 'With `order = "drawn"`: the tokens.'] = None
    rounds_per_turn: Annotated[int, "The rounds in a ten-minute turn, for spells.", Accepts(minimum=1, maximum=600)] = (
        60
    )


class ConditionSpec(Record, frozen=True):
    """A state that a combatant can be in.

    Modifiers say what it adds to rolls, with `condition` or `target_condition`.
    """

    label: Annotated[Label, "Its name."]
    status: Annotated[
        Label | None, "The id of the Foundry status that shows it on a token, with its exact capitals."
    ] = None
    helpless: Annotated[bool, "The bearer has no turn, and can do nothing."] = False
    ends_on_damage: Annotated[bool, "Any damage ends it."] = False
    fatal: Annotated[bool, "Its bearer is defeated when its time runs out, or at once if it is given with none."] = (
        False
    )
    forbids: Annotated[tuple[Literal["attack", "cast"], ...], "What the bearer may not do.", Accepts(maxItems=2)] = ()
    may_retreat: Annotated[bool, "The bearer may leave the fight on their turn."] = False
    facts: Annotated[dict[ValueName, Value], "These replace the bearer's own while it lasts."] = {}
    tags: Annotated[tuple[Key, ...], "The bearer's blows carry these.", Accepts(maxItems=20)] = ()
    routines: Annotated[int, "How often the bearer makes their attacks in a round.", Accepts(minimum=1, maximum=4)] = 1
    declared: Annotated[Key | None, "Declaring this action gives it for that round."] = None
    after_failing: Annotated[tuple[TestName, ...], "It is offered when one of these saves fails against a weapon."] = ()
    old_school: OldSchool = False


class PresetSpec(Record, frozen=True):
    """A named set of variants. It starts from each variant's default, and not from another preset."""

    label: Annotated[Label, "Shown in Rule Variants."]
    variants: Annotated[dict[Annotated[str, Refers("names")], Value], "Each variant that differs from its default."]
    hint: Annotated[Hint, "A line of explanation."] = ""


_SECTION = Accepts(maxProperties=500)


class Pack(Record, frozen=True):
    """House rules as data. An entry with the name of an existing one changes only the keys that it gives."""

    format: Annotated[
        int,
        "The version of the pack format that this was written for. Without it, 1.",
        Accepts(minimum=1),
    ] = 1
    title: Annotated[Label, "It heads the pack's variants in the settings."] = ""
    credit: Annotated[Hint, "Whose rules they are."] = ""
    facts: Annotated[dict[Key, FactSpec], _SECTION] = {}
    situations: Annotated[dict[Key, SituationSpec], _SECTION] = {}
    variants: Annotated[dict[Key, VariantSpec], _SECTION] = {}
    tables: Annotated[
        dict[Key, Table],
        'Rows are named by choice (`heavy = -1`) or by number: `3`, `4-8`, `"13+"`, `"0 or less"`. Bands may'
        " neither overlap nor leave a gap. A table that is looked up by two names holds a table in each row:"
        ' `fighter = { 1-3 = 19, "4+" = 17 }`. In an existing table, your rows replace those that they cover.',
        _SECTION,
    ] = {}
    modifiers: Annotated[dict[Key, ModifierSpec], _SECTION] = {}
    tests: Annotated[dict[Key, TestSpec], _SECTION] = {}
    procedures: Annotated[dict[Key, ProcedureSpec], _SECTION] = {}
    presets: Annotated[dict[Key, PresetSpec], _SECTION] = {}
    conditions: Annotated[dict[Key, ConditionSpec], _SECTION] = {}
    spells: Annotated[dict[Key, SpellSpec], _SECTION] = {}
    triggers: Annotated[dict[Key, TriggerSpec], _SECTION] = {}
    abilities: Annotated[dict[Key, AbilitySpec], _SECTION] = {}
    turning: Annotated[dict[Key, TurningSpec], _SECTION] = {}
    words: Annotated[
        dict[Key, Annotated[dict[Key, Annotated[tuple[Label, ...], _SECTION]], _SECTION]],
        'What sheets call things, in any language: under `[words.class]`, `thief = ["varas"]` adds a word for a'
        " thief. A word that you list for a class, weapon, armor or phrase loses its shipped meaning.",
    ] = {}
    renamed: Annotated[
        dict[str, str], "Shipped entries, as section.name, that gave their name up to a referee's own.", FILLED_IN
    ] = {}


SECTIONS = (
    "facts",
    "situations",
    "variants",
    "tables",
    "modifiers",
    "tests",
    "procedures",
    "presets",
    "conditions",
    "spells",
    "triggers",
    "abilities",
    "turning",
)
