"""Dice formulas, and the faces that one command rolls."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from roundcaller.model.errors import Invalid

MAX_DICE = 100
MAX_SIDES = 1000
_FORMULA = re.compile(r"(\d{0,4})d(\d{1,4})([+-]\d{1,4})?|(\d{1,4})", re.ASCII)


class Formula(NamedTuple):
    """Dice such as `2d6+1`. A flat number has no dice, only the bonus."""

    number: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        return self.dice + (f"{self.bonus:+}" if self.bonus else "") if self.number else str(self.bonus)

    @property
    def dice(self) -> str:
        return f"{self.number}d{self.sides}" if self.number else ""


NO_DICE = Formula(0, 1)
D6 = Formula(1, 6)
D20 = Formula(1, 20)


@lru_cache(maxsize=256)
def formula(text: str) -> Formula:
    """Reads `2d6`, `D8 + 1` or `3`. Raises ValueError."""
    found = _FORMULA.fullmatch("".join(text.lower().replace("−", "-").split()))
    if not found:
        raise ValueError(f"'{text[:60]}' is not dice. Write it like 1d6 or 2d4+1.")
    number, sides, bonus, flat = found.groups()
    if flat:
        return Formula(0, 1, int(flat))
    parsed = Formula(int(number or 1), int(sides), int(bonus or 0))
    if not (1 <= parsed.number <= MAX_DICE and 2 <= parsed.sides <= MAX_SIDES):
        raise ValueError(f"'{text}' is out of range: 1 to {MAX_DICE} dice, of 2 to {MAX_SIDES} sides.")
    return parsed


class Dice:
    """The dice of one command. The referee may have entered some faces, and `source(sides)` rolls the rest."""

    def __init__(self, source: Callable[[int], int], entered: Mapping[str, Sequence[int]]) -> None:
        self.source = source
        self.entered = dict(entered)

    def entered_for(self, key: str, dice: Formula) -> list[int]:
        """Returns the entered faces that a roll of these dice would use."""
        faces = list(self.entered.get(key, ())[: dice.number])
        for face in faces:
            if not 1 <= face <= dice.sides:
                raise Invalid(f"dice.{key}", f"A d{dice.sides} cannot show {face}.")
        return faces

    def roll(self, dice: Formula, entered: Sequence[int] = ()) -> list[int]:
        return [*entered, *map(self.source, [dice.sides] * (dice.number - len(entered)))]
