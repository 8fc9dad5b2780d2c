"""The records that make up a fight. None is changed in place, and each is stored as the JSON that it looks like."""

from dataclasses import dataclass, field
from typing import Any, Literal, NotRequired, TypedDict, TypeVar

from roundcaller.core.facts import Facts, Json
from roundcaller.core.modifiers import Applied

Phase = Literal["setup", "declare", "act", "ended"]


class Declaration(TypedDict):
    action: str
    spell: NotRequired[str]
    item: NotRequired[str]
    mode: NotRequired[str]
    rounds: NotRequired[int]  # left to cast, this one included
    target: NotRequired[str]
    standing: NotRequired[bool]
    facts: NotRequired[Facts]  # true for this round: the weapon in hand, a casting time


class Place(TypedDict):
    """A combatant's row in the order. Equal `die` and `total` make one turn; simultaneous turns share a `rank`."""

    id: str
    die: str
    faces: list[int]
    modifiers: list[Applied]
    total: int
    turn: int
    rank: int
    quickness: NotRequired[int]
    roll_off: NotRequired[list[int]]
    veiled: NotRequired[bool]  # its faces and modifiers would tell of a leader who is the referee's
    entered: NotRequired[bool]


class Roll(TypedDict):
    kind: str
    combatant: NotRequired[str]
    target: NotRequired[str]
    dice: str
    faces: list[int]
    modifiers: list[Applied]
    total: int
    outcome: NotRequired[str]
    ac_hit: NotRequired[int]
    entered: NotRequired[bool]


class Line(TypedDict):
    text: str
    round: int
    roll: NotRequired[Roll]
    announces_order: NotRequired[bool]
    quiet: NotRequired[bool]  # for the record, not worth a chat card


class Effect(TypedDict):
    id: str
    kind: str
    combatant: str
    character: str
    text: str
    amount: NotRequired[int]
    subdual: NotRequired[bool]
    item: NotRequired[str]
    reverses: NotRequired[str]


class Spell(TypedDict):
    id: str
    name: str
    level: NotRequired[int]


class Weapon(TypedDict):
    id: str
    name: str
    facts: Facts  # replace the wielder's for an attack with it


class Reading(TypedDict, total=False):
    """What a character sheet says."""

    facts: Facts
    guessed: dict[str, str]  # fact → what it was guessed from
    unread: dict[str, str]  # fact → what the sheet has instead of a value
    spells: list[Spell]
    weapons: list[Weapon]
    follower: bool  # a retainer or an NPC, not somebody's own character
    employer: str  # the id of the actor that a retainer serves


@dataclass(frozen=True)
class Combatant:
    """What Foundry says of a combatant. Undo leaves it alone."""

    id: str
    name: str
    side: str
    owners: list[str] = field(default_factory=list)
    leader: str | None = None
    group: str | None = None
    hidden: bool = False
    defeated: bool = False
    character: str | None = None
    stat_block: str | None = None
    follower: bool | None = None
    independent: bool = False  # the referee cleared the leader, so none is chosen by default
    led_by_default: bool = False
    facts: Facts = field(default_factory=dict)
    revisions: dict[str, int] = field(default_factory=dict)  # how often the roster has given each fact
    sheet: Json | None = None
    reading: Reading = field(default_factory=lambda: Reading())

    @property
    def character_id(self) -> str:
        return self.character or self.id

    @property
    def stat_block_id(self) -> str:
        return self.stat_block or self.character_id

    def opposes(self, other: "Combatant") -> bool:
        return self.side != other.side and "neutral" not in (self.side, other.side)


@dataclass(frozen=True)
class Status:
    """What play has done to a combatant."""

    # fact → [value, revision]. It gives way when the roster gives that fact again, even across an undo.
    facts: dict[str, list[Any]] = field(default_factory=dict)
    declaration: Declaration | None = None
    guards: str | None = None  # an ally's id, or ANYONE
    aimed_at: str | None = None
    hid_in: int = 0
    retreated: bool = False

    # The rest lasts one round.
    surprised: bool = False
    acted: bool = False
    spent_on: str | None = None  # the rule that took the whole action
    attacks: int = 0
    free_intercept_used: bool = False
    saved: bool = False
    spell: Literal["cast", "kept", "lost", "save-owed"] | None = None

    @property
    def interrupted(self) -> bool:
        return self.spell in ("kept", "lost", "save-owed")

    def next_round(self, declaration: Declaration | None) -> "Status":
        fresh = Status(self.facts, declaration, self.guards, self.aimed_at, self.hid_in, self.retreated)
        return UNTOUCHED if fresh == UNTOUCHED else fresh


ANYONE = "*"
UNTOUCHED = Status()


class WaitingAttack(TypedDict):
    seq: int
    args: Json
    dice: dict[str, list[int]]


@dataclass(frozen=True)
class Round:
    phase: Phase = "setup"
    number: int = 0
    moment: int = 0  # the `seq` at which the phase or the turn last changed; offers expect it
    held: bool = False
    locked: bool = False  # players have seen dice, so they may not declare again
    thrown: list[str] = field(default_factory=list)  # the dice that players have thrown themselves
    turn: str | None = None
    active: list[str] = field(default_factory=list)
    finished: list[str] = field(default_factory=list)
    fallen: list[str] = field(default_factory=list)
    dying: list[str] = field(default_factory=list)  # fallen at their own count, and still owed that turn
    reprieved: list[str] = field(default_factory=list)  # fallen since the moment that an undo went back to
    pending: WaitingAttack | None = None


@dataclass(frozen=True)
class Setting:
    """How this encounter meets the game system."""

    system: str | None = None
    map: Json | None = None
    ac_sum: int | None = None  # ascending plus descending AC, where the table counts upwards
    acknowledges: bool = False


Record = TypeVar("Record", Status, Round)


def changed(record: Record, fields: dict[str, Any]) -> Record:
    """As `dataclasses.replace`, which is several times slower: every command makes a few of these."""
    assert fields.keys() <= vars(record).keys()
    copy = object.__new__(type(record))
    vars(copy).update(vars(record), **fields)
    return copy
