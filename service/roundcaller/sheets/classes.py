"""A class as players write it: `Thief 3`, `Magic User (5)`, `Halfling thief`, `Fighter/Cleric`."""

import re
from difflib import get_close_matches

from roundcaller.model.specs import FactSpec
from roundcaller.model.values import slug
from roundcaller.sheets.fields import quoted
from roundcaller.sheets.findings import Findings
from roundcaller.sheets.sources import Found

_LEVEL = re.compile(
    r"(?:\b(?:level|lvl|lv|l)\W*)?(?<![0-9])([0-9]{1,2})(?![0-9])(?:st|nd|rd|th)?(?:\W*(?:level|lvl)\b)?", re.IGNORECASE
)
_BETWEEN_CLASSES = re.compile(r"[/,&+(]|\band\b", re.IGNORECASE)
_LONGEST_NAME = 3  # words
_NEAR_ENOUGH = 0.85


def note_class(findings: Findings, found: Found) -> None:
    names = _names(findings.book.facts["class"])
    written = _LEVEL.sub(" ", found.value)
    if known := names.get(slug(written)):
        findings.note("class", known, found.guess)
    elif likely := _mentioned(written, names) or _misspelled(written, names):
        findings.note("class", likely, f"from {quoted(found.value)}")
    else:
        findings.note("class", found.value)


def note_level(findings: Findings, written: str) -> None:
    """The level written beside a class. A sheet's own level wins, unless it is the 1 that new sheets start with."""
    beside = _LEVEL.search(written)
    level = findings.facts.get("level")
    if beside and level in (None, 1) and int(beside[1]) != level:
        findings.note("level", beside[1], None if level is None else f"from {quoted(written)}, though the level is 1")


def _names(spec: FactSpec) -> dict[str, str]:
    return {slug(name): name for name in spec.choices} | {
        slug(alias): str(name) for alias, name in spec.aliases.items()
    }


def _mentioned(written: str, names: dict[str, str]) -> str | None:
    """Of several classes, the first. Of a race and a class (`Elf thief`), the last."""
    for part in _BETWEEN_CLASSES.split(written):
        words = slug(part).split("-")
        for end in range(len(words), 0, -1):
            for start in range(max(end - _LONGEST_NAME, 0), end):
                if known := names.get("-".join(words[start:end])):
                    return known
    return None


def _misspelled(written: str, names: dict[str, str]) -> str | None:
    near = get_close_matches(slug(written), names, n=1, cutoff=_NEAR_ENOUGH)
    return names[near[0]] if near else None
