"""One command in progress: the draft that it changes, its dice, and what it has to tell."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from roundcaller.core.book import Book, read_named
from roundcaller.core.dice import Dice
from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal
from roundcaller.core.facts import Json
from roundcaller.core.records import Combatant, Effect, Line, Roll
from roundcaller.core.secrets import public_roll

OVERRIDDEN = "Overridden:"


class User(NamedTuple):
    id: str
    referee: bool


class Library(NamedTuple):
    """What the service has loaded now: the packs, and a sheet map for each game system."""

    book: Book
    systems: dict[str, Json]


@dataclass(slots=True)
class Move:
    fight: Encounter
    user: User
    args: Json
    dice: Dice
    library: Library
    override: bool = False
    request: str = ""  # what tells this command from every other: its encounter, user and id
    lines: list[Line] = field(default_factory=list)
    public: list[Line] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    undone: list[int] = field(default_factory=list)

    def named(self, arg: str) -> Combatant:
        return self.fight.find(self.args[arg], referee=self.user.referee)

    @property
    def actor(self) -> Combatant:
        return self.named("combatant")

    @property
    def subjects(self) -> list[Combatant]:
        """Whom the command is for."""
        ids = [self.args["combatant"]] if "combatant" in self.args else self.args.get("combatants", ())
        return [self.fight.find(one, referee=self.user.referee) for one in dict.fromkeys(ids)]

    def choice(self, arg: str, spec: Json) -> Any:
        """An argument whose values a pack lists, in its proper spelling."""
        return read_named({arg: spec}, arg, self.args[arg], "args")

    def obey(self, refusal: Refusal) -> None:
        """Raises it, unless the referee overrides it: then everyone who can see the deed is told."""
        if not (self.override and refusal.overridable):
            raise refusal
        rule = f"“{self.fight.rules.label(refusal.rule)}”" if refusal.rule else "a rule"
        self.tell(f"{OVERRIDDEN} {refusal.message}", *self.subjects, public=f"The referee overrides {rule}.")

    def require(self, variant: str) -> None:
        if not self.fight.rules[variant]:
            self.obey(self.fight.rules.off(variant))

    def tell(
        self,
        text: str,
        *about: Combatant,
        public: str | Literal[False] | None = None,
        roll: Roll | None = None,
        quiet: bool = False,
    ) -> None:
        """Players get `public`, or else `text`; and nothing if it is False or anyone that it is `about` is hidden."""
        line: Line = {"text": text, "round": self.fight.round.number}
        if quiet:
            line["quiet"] = True
        self.lines.append({**line, "roll": roll} if roll else line)
        if public is not False and not any(who.hidden for who in about):
            line = {**line, "text": public or text}
            self.public.append({**line, "roll": public_roll(self.fight, roll)} if roll else line)

    def announce_order(self, text: str) -> None:
        line: Line = {"text": text, "round": self.fight.round.number, "announces_order": True}
        self.lines.append(line)
        self.public.append(line)

    def confide(self, text: str, who: Combatant, *, quiet: bool = False) -> None:
        """Tells of a combatant's facts or plans, which are public only for players' combatants."""
        self.tell(text, who, public=None if who.owners else False, quiet=quiet)

    def befall(self, who: Combatant, kind: str, text: str, **details: Any) -> None:
        effect = {
            "id": self.effect_id(),
            "kind": kind,
            "combatant": who.id,
            "character": who.character_id,
            "text": text,
        }
        self.effects.append(effect | details)  # type: ignore[arg-type]

    def effect_id(self) -> str:
        """Actors remember these ids, and `seq` starts again in another fight or a new database."""
        return f"{self.fight.seq}-{len(self.effects)}-{sha256(self.request.encode()).hexdigest()[:8]}"


def names(combatants: list[Combatant]) -> str:
    listed = list(dict.fromkeys(who.name for who in combatants))[:3]
    more = len(combatants) - len(listed)
    return ", ".join(listed) + f" and {more} more" * (more > 0)
