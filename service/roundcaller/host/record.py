"""A fight's log, arranged for reading: round by round, with a count of the faces rolled."""

from collections.abc import Iterator

from roundcaller.core.dice import formula
from roundcaller.core.facts import Json
from roundcaller.core.initiative import entered_mark
from roundcaller.core.journal import Entry


def fight_record(entries: list[tuple[int, Entry]]) -> Json:
    """Each round has its `events`, and its `order` as it stands after corrections and undos.

    An event has `order` if it is the roll for initiative, and `placed` if it brought rows into an order or changed
    them. `faces` maps a die's sides to how often the service rolled each face. Entered dice are not counted.
    """
    undone = {seq for _, entry in entries for seq in entry.get("undone", ())}
    rounds: dict[int, Json] = {}
    names: dict[str, str] = {}
    order: list[Json] = []
    now: Json = {"number": 0, "phase": "setup"}

    def round_(number: int) -> Json:
        return rounds.setdefault(number, {"number": number, "order": [], "events": []})

    for at, entry in entries:
        changes, before = entry["changes"], order
        names |= {one: who["name"] for one, who in changes.get("roster", {}).items() if who}
        if "order" in changes:
            order = [{**row, "name": names[row["id"]]} for row in changes["order"]]
        now = changes.get("round", now)
        for event in _events(at, entry, entry["seq"] in undone, before, order):
            round_(event["round"])["events"].append(event)
        for number in rounds if "undone" in entry else ():
            if number > now["number"] or (number == now["number"] and now["phase"] != "act"):
                rounds[number]["order"] = []
        # Whoever leaves mid-round keeps their place in its story.
        if now["phase"] == "act" and not _ids(order) < _ids(round_(now["number"])["order"]):
            round_(now["number"])["order"] = order
    encounter = entries[0][1]["request"]["encounter"]
    return {"id": encounter, "rounds": [rounds[number] for number in sorted(rounds)], "faces": _face_counts(entries)}


def _ids(order: list[Json]) -> set[str]:
    return {row["id"] for row in order}


def _events(at: int, entry: Entry, undone: bool, before: list[Json], order: list[Json]) -> list[Json]:
    request = entry["request"]
    common = {"seq": entry["seq"], "at": at, "user": request["user"]["id"], "command": request["type"]}
    marks = {"undone": undone, "override": request.get("override", False)}
    events: list[Json] = [{**common, **line, **marks} for line in entry["lines"]]
    announcing = [event for event in events if event.get("announces_order")]
    for event in announcing:
        event["order"] = order
    if events and not announcing and order is not before and "undone" not in entry:
        known = {row["id"]: _reckoning(row) for row in before}
        if placed := [row for row in order if known.get(row["id"]) != _reckoning(row)]:
            events[-1]["placed"] = placed
    return events


def _reckoning(row: Json) -> tuple[object, ...]:
    return row["faces"], row["modifiers"], row.get("roll_off")


def _face_counts(entries: list[tuple[int, Entry]]) -> dict[str, list[int]]:
    counts: dict[int, list[int]] = {}
    for dice, faces in _rolled(entries):
        for face in faces:
            sides = formula(dice).sides
            counts.setdefault(sides, [0] * sides)[face - 1] += 1
    return {str(sides): counts[sides] for sides in sorted(counts)}


def _rolled(entries: list[tuple[int, Entry]]) -> Iterator[tuple[str, list[int]]]:
    """An initiative die counts once, however many share it and however often an undo brings it back."""
    seen: set[tuple[str, str]] = set()
    for _, entry in entries:
        for line in entry["lines"]:
            if (roll := line.get("roll")) and not roll.get("entered"):
                yield roll["dice"], roll["faces"]
        for number, known in entry["changes"].get("faces", {}).items():
            for key, faces in (known or {}).items():
                if (number, key) not in seen and entered_mark(key) not in known:
                    yield key.partition(" ")[0], faces
                seen.add((number, key))
