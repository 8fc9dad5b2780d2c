"""What a command produces: lines to read, the rolls in them, and effects to write to sheets."""

from typing import Annotated, Literal

from roundcaller.model.base import Record, RollName
from roundcaller.model.modifiers import Modifiers

Outcome = Literal["hit", "miss", "success", "mishap", "failure", "partial", "full", "critical"]
EffectKind = Literal[
    "damage",
    "spell-cast",
    "spell-lost",
    "disarmed",
    "spell-restored",
    "rearmed",
    "revived",
    "defeated",
    "heal",
    "condition",
    "condition-ended",
]


class Roll(Record, frozen=True):
    """A roll other than initiative. The total is always the faces plus the modifiers."""

    kind: RollName
    dice: str
    faces: tuple[int, ...]
    modifiers: Modifiers
    total: int
    combatant: str | None = None
    target: str | None = None
    outcome: Outcome | None = None
    ac_hit: Annotated[int | None, "Always descending."] = None
    entered: bool = False
    sides: Annotated[tuple[int, ...] | None, "The die of each face, where the dice are of several kinds."] = None
    before_defenses: Annotated[bool, "The total leaves out the target's defenses, which are secret."] = False


class Line(Record, frozen=True):
    """One thing that happened."""

    text: str
    round: int
    roll: Roll | None = None
    announces_order: bool = False
    quiet: Annotated[bool, "It is for the record, and not worth a chat card."] = False
    sums_up: Annotated[bool, "It is the summary of a fight that has ended."] = False
    folded_under: Annotated[str | None, "Another line sums it up, so a card may fold it under this heading."] = None


class Effect(Record, frozen=True):
    """A change to make on a sheet, once for each id."""

    id: str
    kind: EffectKind
    combatant: str
    character: str
    text: str
    amount: Annotated[int | None, "Negative when it reverses damage or healing."] = None
    subdual: bool | None = None
    item: str | None = None
    reverses: Annotated[str | None, "The id of the effect that was undone."] = None
    status: Annotated[str | None, "The id of the token's status to set or remove."] = None
    overflow: Annotated[int | None, "The part of the damage that is past 0 hit points, and comes off strength."] = None
    passes_min: Annotated[bool | None, "This damage does not stop at `min_hit_points`."] = None
    waits_for: Annotated[
        Literal["referee", "wound", "answer"] | None,
        "In a view: the referee may want to confirm this wound, or this must not overtake an earlier wound or cure,"
        " or the referee must say whether it was taken by hand.",
    ] = None
