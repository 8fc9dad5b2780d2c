"""What a command changed, as the log holds it; and the way back from the log, which runs no rule."""

from collections.abc import Callable
from typing import Any, NotRequired, TypedDict

from roundcaller.core.book import Book
from roundcaller.core.encounter import NO_FACTS, Encounter, Step
from roundcaller.core.facts import Facts, Json
from roundcaller.core.records import Combatant, Effect, Line, Round, Setting, Status
from roundcaller.core.ruleset import Ruleset, shared_rules

_RULES = ("rules", "chosen")
# Each field of an encounter that is stored, and how its JSON becomes a record again.
_WHOLE: dict[str, Callable[[Any], Any]] = {
    "setting": lambda record: Setting(**record),
    "round": lambda record: Round(**record),
    "order": list,
}
_BY_KEY: dict[str, Callable[[Any], Any]] = {
    "roster": lambda record: Combatant(**record),
    "status": lambda record: Status(**record),
    "faces": dict,
    "unapplied": dict,
}


class Entry(TypedDict):
    """One accepted command: a row of the log."""

    seq: int
    request: Json
    lines: list[Line]
    public: list[Line]
    effects: list[Effect]
    changes: Json
    characters: dict[str, list[Facts]]  # character → [before, after]
    label: NotRequired[str]  # only on a command that can be undone
    shown: NotRequired[str]
    undone: NotRequired[list[int]]  # the `seq` of each command that this one undid


def changes(before: Encounter | None, after: Encounter) -> Json:
    """The records that were replaced. None stands for one that was removed."""
    found: Json = {}
    for name in (*_RULES, *_WHOLE, *_BY_KEY):
        old, new = getattr(before, name, None), getattr(after, name)
        if old is new:
            continue
        if name in _BY_KEY:
            old = old or {}
            found[name] = {key: record for key, record in new.items() if old.get(key) is not record}
            found[name] |= dict.fromkeys(old.keys() - new.keys())
        else:
            found[name] = new.record() if name in _RULES else new
    return found


def character_changes(before: dict[str, Facts], after: dict[str, Facts]) -> dict[str, list[Facts]]:
    if before is after:
        return {}
    return {key: [before.get(key, NO_FACTS), facts] for key, facts in after.items() if before.get(key) is not facts}


def history_after(before: Encounter | None, entry: Entry) -> Step | None:
    if before is None:
        return None
    step = before.history
    if "label" in entry:
        play = before.rules, before.round, before.order, before.status
        characters = {} if entry["request"]["type"] == "roster" else entry["characters"]
        return Step(entry["seq"], entry["label"], entry.get("shown"), *play, entry["effects"], characters, step)
    while step and step.seq in entry.get("undone", ()):
        step = step.previous
    return step


def replay(before: Encounter | None, entry: Entry, book: Callable[[str], Book]) -> Encounter:
    """The encounter after a stored entry."""

    def rules(record: Json) -> Ruleset:
        return shared_rules(book(record["book"]), record["preset"], tuple(record["variants"].items()))

    changed = entry["changes"]
    after = before.draft() if before else Encounter(rules(changed["rules"]), rules(changed["chosen"]))
    for name, record in changed.items():
        if name in _BY_KEY:
            loaded = {key: None if one is None else _BY_KEY[name](one) for key, one in record.items()}
            setattr(after, name, {key: one for key, one in (getattr(after, name) | loaded).items() if one is not None})
        else:
            setattr(after, name, rules(record) if name in _RULES else _WHOLE[name](record))
    after.seq = entry["seq"]
    after.history = history_after(before, entry)
    return after
