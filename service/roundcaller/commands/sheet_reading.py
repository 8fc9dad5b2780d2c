"""Chooses the map with which a fight's sheets are read, and reads them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Annotated, Literal

import msgspec
from msgspec import UNSET, UnsetType

from roundcaller import sheets
from roundcaller.model import Combatant, CommandContext, Encounter, Invalid, Record, Refusal, replace
from roundcaller.model.base import Accepts, Json, Name, Number
from roundcaller.model.combatant import SheetData
from roundcaller.model.hand import OF_THE_HAND
from roundcaller.schema import suggest

SheetPath = Annotated[
    str, Accepts(title="a path such as system.attributes.speed.value", maxLength=200, pattern=r"^system\..+$(?!\n)")
]


class SheetFields(Record, frozen=True):
    """The fields of a sheet that the referee picked. Even with none, it says that there is a game system."""

    facts: Annotated[dict[Name, SheetPath] | None, Accepts(maxProperties=200)] = None
    hit_points: SheetPath | None = None
    fallbacks: Annotated[
        dict[Name, Annotated[list[SheetPath], Accepts(maxItems=7)]] | None,
        "For each fact, more fields to try on a sheet where the first is blank.",
        Accepts(maxProperties=200),
    ] = None
    scales: Annotated[
        dict[Name, Literal["score", "modifier", "ascending"]] | None,
        "What a field holds, where that is not the fact's own scale: a 3-18 score for a bonus, a modifier for a"
        " score, or ascending AC or an attack bonus for AC or THAC0.",
        Accepts(maxProperties=200),
    ] = None
    ac_sum: Annotated[Number | None, "Ascending plus descending AC. Without it, 19."] = None


def read_sheets_again(ctx: CommandContext) -> None:
    """Reads every sheet with the chosen book, unless that book has lost a fact which the referee's fields name."""
    fight, before = ctx.fight, ctx.fight.roster
    with suppress(Refusal):
        read_sheets(fight, before, choose_sheet_map(ctx))
        fight.roster = reusing(before, fight.roster)


def choose_sheet_map(
    ctx: CommandContext,
    given_system: str | UnsetType | None = UNSET,
    fields: SheetFields | UnsetType | None = UNSET,
    ascending_ac: bool | None = None,
) -> Json | None:
    """Notes any new way to read sheets, and returns the map that is then in force."""
    fight, systems = ctx.fight, ctx.library.systems
    system = (fight.system.system if given_system is UNSET else given_system) or ""
    own: Json | None = fight.system.map if fields is UNSET else msgspec.to_builtins(fields)
    if given_system and system not in systems and not own:
        raise Invalid("args.system", f"No map for '{system}'. {suggest(system, systems)} Or give a map.")
    book = fight.chosen.book
    picked = sheets.own_map(own, book) if own else None
    if given_system is not UNSET or fields is not UNSET or ascending_ac is not None:
        ac_sum = _ac_sum(systems.get(system, {}), picked or {}, ascending_ac)
        fight.system = replace(fight.system, system=system or None, map=own, ac_sum=ac_sum)
    sheet_map = None
    if system in systems or own:
        sheet_map = sheets.combine(sheets.in_terms_of(book, systems[system]) if system in systems else None, picked)
        sheet_map["ascending"] = fight.system.ac_sum is not None
    hit_points = sheet_map.get("hit_points", {}) if sheet_map else {}
    fight.system = replace(
        fight.system,
        fights_on_at_zero=bool(hit_points.get("fights_on_at_zero")),
        may_pass_min=bool(hit_points.get("may_pass_min")),
        writes_overflow=bool(hit_points.get("overflow")),
        order_only=bool(sheet_map and sheet_map.get("order_only")),
        statuses=sheet_map.get("statuses", {}) if sheet_map else {},
        read_with=f"{sheets.version(sheet_map)}-{book.id}" if sheet_map else None,
    )
    return sheet_map


def _ac_sum(system_map: Json, picked: Json, ascending: bool | None) -> int | None:
    """Returns ascending plus descending AC, or None if the table counts AC downwards."""
    if "ac_sum" not in system_map:
        return picked.get("ac_sum")
    if ascending is None:
        ascending = not system_map.get("ac_setting")
    return system_map["ac_sum"] if ascending else None


def read_sheets(fight: Encounter, ids: Iterable[str], sheet_map: Json | None) -> None:
    """Reads the copies of one sheet once."""
    book = fight.chosen.book

    @cache
    def read(text: bytes) -> tuple[Json | None, SheetData]:
        sheet, answers = msgspec.json.decode(text)
        return sheet, sheets.read_sheet(sheet, sheet_map, book, answers) if sheet and sheet_map else SheetData()

    updated = dict(fight.roster)
    answered = {who.stat_block_id: who.answers for who in updated.values() if who.answers}
    for one in ids:
        who = updated[one]
        answers = answered.get(who.stat_block_id, who.answers)
        sheet, data = read(msgspec.json.encode((who.sheet, answers)))
        updated[one] = noting_new_weapon(who, replace(who, sheet=sheet, sheet_data=data, answers=answers))
    fight.roster = updated


def noting_new_weapon(was: Combatant, who: Combatant) -> Combatant:
    """A newly given or equipped weapon replaces the one that play had put in hand."""

    def usual(one: Combatant) -> tuple[object, list[str]]:
        sheet = one.sheet_data
        return one.facts.get("weapon") or sheet.facts.get("weapon"), [weapon.id for weapon in sheet.weapons[:1]]

    return who if usual(was) == usual(who) else who.revised(OF_THE_HAND)


def reusing(old: Mapping[str, Combatant], new: Mapping[str, Combatant]) -> dict[str, Combatant]:
    """Returns `new` with the old object for each record that is unchanged, so that the log does not store it again."""
    return {one: old[one] if old.get(one) == who else who for one, who in new.items()}
