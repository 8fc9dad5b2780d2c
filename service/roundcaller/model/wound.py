"""The records of the ledger, which follows each wound or cure from the blow to the sheet."""

from collections.abc import Mapping
from typing import Annotated, Literal

from roundcaller.model.base import Record
from roundcaller.model.hand import Hand
from roundcaller.model.values import Facts

WoundSource = Literal["blow", "spell", "trigger", "hand", "undo"]
# A wound is withdrawn if it is undone while it waits, and overtaken if its sheet is newer than a restored backup.
WoundState = Literal["waiting", "applied", "skipped", "withdrawn", "overtaken"]


class Origin(Record, frozen=True):
    """What dealt a wound, for the rules to follow it again if the referee changes its amount."""

    name: str
    round: int
    by: str | None = None
    situation: Facts = {}
    hand: Hand | None = None


class Wound(Record, frozen=True):
    """One wound or cure. Its id is that of the effect which asks for the change to the sheet."""

    id: str
    encounter: str
    character: Annotated[str, "As `Encounter.character_of` gives it."]
    amount: Annotated[int, "Negative for a cure. Once it is applied, this is what the sheet really lost."]
    instant: Annotated[int, "The instant at which it takes hold."]
    source: WoundSource
    state: WoundState = "waiting"
    origin: Origin | None = None
    changed_from: Annotated[int | None, "Its amount before the referee last changed it, while it waited."] = None
    subdual: bool = False
    came_off: Annotated[int | None, "The hit points before it."] = None
    dealt: Annotated[int, "The amount before any limit of the sheet's, until it is undone."] = 0
    doubted: Annotated[bool, "It may have been taken by hand, and does not count until the referee says."] = False
    overflow: Annotated[int, "The part that comes off strength, where having no hit points is no fall."] = 0
    passes_min: Annotated[bool, "It does not stop at the sheet's minimum."] = False


# The wounds are listed by id, the oldest first.
Wounds = Mapping[str, Wound]
