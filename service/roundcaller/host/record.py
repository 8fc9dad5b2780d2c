"""A fight's log, arranged for reading: round by round, with a count of the faces rolled."""

from roundcaller.core.dice import formula
from roundcaller.core.facts import Json
from roundcaller.core.journal import Entry


def fight_record(entries: list[tuple[int, Entry]]) -> Json:
    """`faces` maps a die's sides to how often the service rolled each face. Entered dice are not counted."""
    undone = {seq for _, entry in entries for seq in entry.get("undone", ())}
    rounds: dict[int, Json] = {}
    names: dict[str, str] = {}
    faces: dict[str, list[int]] = {}
    thrown: dict[tuple[str, str], list[int]] = {}

    def count(dice: str, rolled: list[int]) -> None:
        for face in rolled:
            sides = formula(dice).sides
            faces.setdefault(str(sides), [0] * sides)[face - 1] += 1

    def round_(number: int) -> Json:
        return rounds.setdefault(number, {"number": number, "order": [], "events": []})

    for at, entry in entries:
        request, changes = entry["request"], entry["changes"]
        names |= {one: who["name"] for one, who in changes.get("roster", {}).items() if who}
        order = [{**row, "name": names[row["id"]]} for row in changes.get("order", ())]
        if order and "round" in changes and entry["seq"] not in undone:
            round_(changes["round"]["number"])["order"] = order
        for line in entry["lines"]:
            event = {"seq": entry["seq"], "at": at, "user": request["user"]["id"], "command": request["type"], **line}
            event |= {"undone": entry["seq"] in undone, "override": request.get("override", False)}
            if line.get("announces_order"):
                event["order"] = order
            if (roll := line.get("roll")) and not roll.get("entered"):
                count(roll["dice"], roll["faces"])
            round_(line["round"])["events"].append(event)
        entered = {row["die"] for row in order if row.get("entered")}
        for number, known in changes.get("faces", {}).items():
            for key, rolled in known.items():
                dice, _, die = key.partition(" ")
                if (
                    (number, key) not in thrown
                    and die not in entered
                    and not (request["type"] == "throw" and "dice" in request)
                ):
                    count(dice, rolled)
                thrown[number, key] = rolled
    return {"id": entries[0][1]["request"]["encounter"], "rounds": [rounds[n] for n in sorted(rounds)], "faces": faces}
