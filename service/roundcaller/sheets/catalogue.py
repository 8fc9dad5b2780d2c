"""What the Foundry module needs to know of a map: which fields to copy, and which to write."""

from collections.abc import Iterator
from typing import Any

from roundcaller.model.base import Json
from roundcaller.sheets.sources import spelled_out

ACTOR = ""
Field = tuple[str, str]  # an item type or ACTOR, and a path


def describe(system_map: Json) -> Json:
    kinds = (system_map[section]["item"] for section in ("armor", "weapons", "spells") if section in system_map)
    copied: dict[str, set[str]] = {kind: set() for kind in (ACTOR, *kinds)}
    for kind, path in _fields(system_map):
        paths = copied.setdefault(kind, set())
        if path.startswith("system."):  # the module always copies `type` and `name`
            paths.add(path.partition("[")[0])  # a list is copied whole
    return {
        "label": system_map["label"],
        "paths": sorted(copied.pop(ACTOR)),
        "items": {kind: sorted(paths) for kind, paths in copied.items()},
        "hit_points": system_map.get("hit_points"),
        "spend": _spend(system_map.get("spells", {})),
        "ac_sum": system_map.get("ac_sum"),
        "ac_setting": system_map.get("ac_setting"),
    }


def sources_in(system_map: Json) -> Iterator[tuple[str, str, Json]]:
    """Every source and term in a map, after its key and the type of document that its path starts at."""
    armor, weapons = system_map.get("armor", {}), system_map.get("weapons", {})
    groups: list[tuple[str, str, Json]] = [
        ("facts", ACTOR, system_map.get("facts", {})),
        ("armor", ACTOR, _only(armor, "ac_bonus")),
        ("armor", armor.get("item"), _only(armor, "ac", "shield_bonus")),
        ("weapons.facts", weapons.get("item"), weapons.get("facts", {})),
        ("weapons.in_melee", ACTOR, weapons.get("in_melee", {})),
        ("weapons.at_range", ACTOR, weapons.get("at_range", {})),
    ]
    for section, start, entries in groups:
        for name, sources in entries.items():
            for source in spelled_out(sources):
                for part in (source, *spelled_out(source.get("add", []))):
                    yield f"{section}.{name}", part.get("item", start), part


def _fields(system_map: Json) -> Iterator[Field]:
    armor, weapons, spells = (system_map.get(section, {}) for section in ("armor", "weapons", "spells"))
    for _, kind, source in sources_in(system_map):
        yield from ((ACTOR, path) for path in source.get("when", {}))
        yield from ((kind, path) for path in (*_only(source, "path").values(), *source.get("where", {})))
        if "[level]" in source.get("path", ""):
            yield kind, "system.level"
        if "id" in source and weapons:
            yield weapons["item"], source["id"]
    for section in (armor, weapons):
        for condition in _only(section, "worn", "shield", "equipped", "melee", "missile", "two_handed").values():
            yield from ((section["item"], path) for path in condition)
    yield from ((spells["item"], path) for path in _only(spells, "level", "left", "used").values())
    yield from ((ACTOR, path) for path in (*spells.get("lists", []), *spells.get("slots", [])))
    yield from ((ACTOR, path) for path in (*system_map.get("retainer", {}), *_only(system_map, "employer").values()))


def _spend(spells: Json) -> Json | None:
    if "left" in spells:
        return {"item_path": spells["left"], "step": -1}
    if "used" in spells:
        return {"item_path": spells["used"], "step": 1}
    return _only(spells, "lists") or None


def _only(table: Json, *keys: str) -> dict[str, Any]:
    return {key: table[key] for key in keys if key in table}
