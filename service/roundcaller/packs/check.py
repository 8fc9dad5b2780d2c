"""Checks what a schema cannot: that every name and value in the merged packs means something."""

from collections.abc import Iterable
from typing import Any

import msgspec

from roundcaller.model.base import LARGEST, Json, Value
from roundcaller.model.book import band
from roundcaller.model.dice import D20, formula
from roundcaller.model.modifiers import PLACEHOLDER
from roundcaller.packs import tables
from roundcaller.packs.abilities import check_ability
from roundcaller.packs.conditions import check_condition, check_spell
from roundcaller.packs.implied import fill_in
from roundcaller.packs.outcomes import (
    WITH_ANOTHER,
    check_can_fire,
    check_consistent,
    check_ends,
    check_outcome,
    check_trigger,
)
from roundcaller.packs.procedures import check_procedure
from roundcaller.packs.read import alternatives
from roundcaller.packs.references import DICE, Sections, known, number_fact, value
from roundcaller.packs.situations import KNOWN_TO, STEPS, known_to
from roundcaller.packs.words import check_words
from roundcaller.rules import ROLL_KINDS
from roundcaller.toml_files import PackError

WITH_A_TARGET = [kind.name for kind in ROLL_KINDS.values() if kind.has_target]
OF_TARGET = ("side", "role", "hit_points", "hit_points_percent")
# These are what referees call some of the names, too unlike them for a guess by spelling.
_MEANT = {"roll": "natural", "die": "natural", "critical": "natural", "hp": "hit_points", "hd": "hit_dice"}


def check_book(written: Sections, shipped: Sections | None) -> Sections:
    """Returns the merged packs with what may be left out filled in, and every value in its proper form."""
    # This makes a deep copy, many times faster than `deepcopy` does.
    sections: Sections = msgspec.to_builtins(written)
    fill_in(sections)
    _Checker(sections, shipped).check()
    check_words(sections)
    return sections


def _check_has_target(key: str, rolls: list[str]) -> None:
    if set(rolls).isdisjoint((*WITH_A_TARGET, *WITH_ANOTHER)):
        raise PackError(f"{key}: only these rolls have a target: {', '.join(WITH_A_TARGET)}.")


def _check_min_and_max(key: str, entry: Json) -> None:
    if entry.get("min", -LARGEST) > entry.get("max", LARGEST):
        raise PackError(f"{key}: 'min' is above 'max'. Swap them.")


def _check_reachable(key: str, wanted: Json, spec: Json) -> None:
    least, most = spec.get("min", -LARGEST), spec.get("max", LARGEST)
    if wanted.get("min", least) > most or wanted.get("max", most) < least:
        raise PackError(f"{key}: is always from {least} to {most}, so this could never hold.")


class _Checker:
    """Each method checks one kind of thing, and puts its values in their proper form. `key` says where it is."""

    def __init__(self, sections: Sections, shipped: Sections | None) -> None:
        self.sections = sections
        self.shipped = shipped
        self.facts, self.variants, self.tables = sections["facts"], sections["variants"], sections["tables"]
        self.names = {**self.facts, **sections["situations"], **self.variants}
        basics = [sections["renamed"].get(f"situations.{name}", name) for name in OF_TARGET]
        self.of_target = self.facts | {name: self.names[name] for name in basics}
        self.not_yet_looked_up = {name for name, spec in self.facts.items() if "default_from" in spec}

    def situations(self, key: str, names: Iterable[str], rolls: list[str]) -> None:
        for name in names:
            if name in self.sections["situations"] and not known_to(name, rolls):
                known_by = KNOWN_TO[name.removesuffix("-shipped")]
                places = STEPS if STEPS in known_by else f"these rolls and moments: {', '.join(known_by)}"
                raise PackError(f"{key}: '{name}' is known only to {places}.")

    def check(self) -> None:
        # A roll carries its situational bonus under this name, beside its facts.
        seen = {"modifier"}
        for section in ("situations", "variants", "facts"):
            for name, spec in self.sections[section].items():
                if name in seen:
                    raise PackError(f"{section}.{name}: a fact, variant or situation has that name. Choose another.")
                seen.add(name)
                self.type_and_default(section, name, spec)
        for spec in self.facts.values():
            if spec["type"] == "dice" and (name := spec.get("default_from", {}).get("table")) in self.tables:
                self.tables[name] = tables.as_dice(self.tables[name])
        for name, rows in self.tables.items():
            tables.check_table(name, rows, self.shipped["tables"].get(name) if self.shipped else None, self.names)
        for section, check in (
            ("facts", self.fact),
            ("variants", self.variant),
            ("modifiers", self.modifier),
            ("tests", self.test),
            ("procedures", self.procedure),
            ("presets", self.preset),
            ("conditions", self.condition),
            ("spells", self.spell),
            ("triggers", self.trigger),
            ("abilities", self.ability),
            ("turning", self.turning),
        ):
            for name, entry in self.sections[section].items():
                check(f"{section}.{name}", entry)

    def type_and_default(self, section: str, name: str, spec: Json) -> None:
        key = f"{section}.{name}"
        # The rules written in Python rely on these.
        before = self.shipped[section].get(name, spec) if self.shipped else spec
        for fixed in ("type", "kept"):
            if before.get(fixed) != spec.get(fixed):
                raise PackError(f"{key}.{fixed}: cannot be changed for a shipped entry. Add one with a new name.")
        if (spec["type"] in ("choice", "set")) != bool(spec.get("choices")):
            raise PackError(f"{key}: 'choices' goes with type = \"choice\", and only with it.")
        if spec["type"] != "integer" and spec.keys() & {"min", "max"}:
            raise PackError(f"{key}: 'min' and 'max' go only with type = \"integer\".")
        _check_min_and_max(key, spec)
        if spec.get("kept") and "default" not in spec:
            raise PackError(f"{key}: a kept fact needs a 'default'.")
        for alias, meaning in spec.get("aliases", {}).items():
            spec["aliases"][alias] = value(f"{key}.aliases.{alias}", {**spec, "aliases": {}}, meaning)
        if "default" in spec:
            spec["default"] = value(f"{key}.default", spec, spec["default"])

    def fact(self, key: str, spec: Json) -> None:
        for action in spec.get("declared", ()):
            value(f"{key}.declared", self.names["action"], action)
        self.when(f"{key}.needed_when", spec.get("needed_when", {}))
        if source := spec.get("default_from"):
            # Defaults are looked up once, from the top down.
            if late := [name for name in source["by"] if name in self.not_yet_looked_up]:
                raise PackError(f"{key}.default_from.by: '{late[0]}' comes from a table too, so define it first.")
            for where, cell in self.lookup(f"{key}.default_from", source, self.facts):
                if (proper := value(where, spec, cell)) != cell or type(proper) is not type(cell):
                    raise PackError(f"{where}: write it as {str(proper).lower()}, which is how {key} spells it.")
        self.not_yet_looked_up.discard(key.removeprefix("facts."))

    def variant(self, key: str, spec: Json) -> None:
        if "under" in spec and "under" in known(f"{key}.under", spec["under"], self.variants, "variant"):
            raise PackError(f"{key}.under: '{spec['under']}' is itself an option. Name the rule above it.")
        if spec["type"] != "boolean" and spec.keys() & {"written_for", "asks_everyone"}:
            raise PackError(f"{key}: 'written_for' and 'asks_everyone' go only with an on/off variant.")
        if "written_for" in spec:
            spec["written_for"] = value(f"{key}.written_for", DICE, spec["written_for"])

    def lookup(self, key: str, term: Json, among: dict[str, Json]) -> Iterable[tuple[str, Any]]:
        where = f"tables.{term['table']}"
        rows = known(f"{key}.table", term["table"], self.tables, "table")
        specs = [known(f"{key}.by", name, among, "fact") for name in term["by"]]
        if tables.depth(rows) != len(specs):
            raise PackError(f"{key}.by: the table '{term['table']}' is looked up by {tables.depth(rows)} name(s).")
        tables.check_rows(where, rows, specs)
        return tables.cells(where, rows)

    def when(self, key: str, when: Json | list[Json]) -> None:
        for conditions in alternatives(when):
            for name, wanted in conditions.items():
                if name not in self.names and name in ("condition", *self.sections["conditions"]):
                    meant = wanted if name == "condition" else name
                    raise PackError(
                        f"{key}: cannot ask about a condition. A modifier does so on a line of its own:"
                        f' condition = "{meant if isinstance(meant, str) else "…"}".'
                    )
                if name in _MEANT and name not in self.names:
                    raise PackError(f"{key}: there is no fact '{name}'. Did you mean '{_MEANT[name]}'?")
                spec = known(key, name, self.names, "fact, situation or variant")
                if isinstance(wanted, dict):
                    number_fact(f"{key}.{name}", name, self.names)
                    _check_min_and_max(f"{key}.{name}", wanted)
                    if name in self.sections["situations"]:
                        _check_reachable(f"{key}.{name}", wanted, spec)
                elif spec["type"] == "integer" and isinstance(wanted, str) and band(wanted[:60]):
                    raise PackError(f"{key}.{name}: write a range here with min and max, like {{ min = 13 }}.")
                else:
                    each = wanted if isinstance(wanted, list) else [wanted]
                    conditions[name] = [self.wanted(f"{key}.{name}", name, one) for one in each]

    def wanted(self, key: str, name: str, raw: object) -> Value:
        try:
            return value(key, self.names[name], raw)
        except PackError as fault:
            if name == "weapon" and raw in self.sections["words"]["tag"]:
                raise PackError(f"{key}: '{raw}' is a tag. Write tags = \"{raw}\".") from None
            if name == "weapon" and raw == "melee":
                raise PackError(f'{key}: for melee, write unless = {{ weapon = ["missile", "thrown"] }}.') from None
            if name in ("tags", "traits"):
                raise PackError(f"{fault} A new one goes under [words.{name[:-1]}].") from None
            raise

    def when_and_unless(self, key: str, spec: Json, rolls: list[str]) -> None:
        for part in [part for part in ("when", "unless") if part in spec]:
            if part == "unless" and not all(alternatives(spec[part])):
                raise PackError(f"{key}.unless: tests nothing, and so would always hold. Fill it in, or remove it.")
            self.when(f"{key}.{part}", spec[part])
            for tests in alternatives(spec[part]):
                self.situations(f"{key}.{part}", tests, rolls)

    def who_and_when(self, key: str, spec: Json, rolls: list[str]) -> None:
        """Checks the keys that modifiers and triggers share."""
        self.when_and_unless(key, spec, rolls)
        if "rule" in spec and known(f"{key}.rule", spec["rule"], self.variants, "variant")["type"] != "boolean":
            raise PackError(f"{key}.rule: '{spec['rule']}' is not an on/off variant. Test it under 'when'.")
        if "target" in spec:
            self.target(f"{key}.target", spec, rolls)
        for part in spec.keys() & {"condition", "target_condition"}:
            known(f"{key}.{part}", spec[part], self.sections["conditions"], "condition")
        if "target_condition" in spec:
            _check_has_target(f"{key}.target_condition", rolls)

    def trigger(self, key: str, spec: Json) -> None:
        moments = check_trigger(key, spec, self.sections)
        self.who_and_when(key, spec, moments)
        self.limits(f"{key}.then", spec["then"])
        check_can_fire(key, spec, moments)
        for where, amount in (("uses", spec.get("uses")), ("then.times", spec["then"].get("times"))):
            if isinstance(amount, dict):
                self.own_amount(f"{key}.{where}", amount, moments)

    def ability(self, key: str, spec: Json) -> None:
        check_ability(key, spec, self.sections)
        if "times" in spec.get("breath", {}):
            self.own_amount(f"{key}.breath.times", spec["breath"]["times"], ["damage"])

    def limits(self, key: str, outcome: Json) -> None:
        for part in outcome.keys() & {"affects", "spares", "or_one", "opposite_for", "when"}:
            if part == "spares" and not all(alternatives(outcome[part])):
                raise PackError(f"{key}.spares: tests nothing, and so would spare everyone. Fill it in, or remove it.")
            self.when(f"{key}.{part}", outcome[part])
            for name in (name for tests in alternatives(outcome[part]) for name in tests):
                if name not in self.of_target:
                    raise PackError(f"{key}.{part}: '{name}' is no fact of the target.")

    def turning(self, key: str, spec: Json) -> None:
        for part in ("dice", "number", "damage", "rounds", "turns"):
            if part in spec:
                spec[part] = value(f"{key}.{part}", DICE, spec[part])
        if "rounds" in spec and "turns" in spec:
            raise PackError(f"{key}: give 'rounds' or 'turns', and not both.")
        for name, column in spec.get("columns", {}).items():
            if not column.keys() >= {"label", "results"}:
                raise PackError(f"{key}.columns.{name}: a column needs a 'label' and 'results'.")

    def own_amount(self, key: str, term: Json, rolls: list[str]) -> None:
        if "of" in term:
            raise PackError(f"{key}.of: goes only in a modifier. Remove it.")
        self.amount(key, term, rolls)

    def modifier(self, key: str, spec: Json) -> None:
        self.who_and_when(key, spec, spec["rolls"])
        from_facts = spec.keys() & {"dice_from", "less_dice_from"}
        for part in from_facts:
            if known(f"{key}.{part}", spec[part], self.names, "fact")["type"] != "dice":
                raise PackError(f"{key}.{part}: '{spec[part]}' does not hold dice. Put a number under 'add'.")
        amounts = ("add", "advantage", "maximum", "explode", *from_facts)
        if "dice" in spec:
            if spec.keys() & {"value", "add", "min", "max"}:
                raise PackError(f"{key}.dice: goes with no 'value', 'add', 'min' or 'max'. Use a second modifier.")
            sign = "-" if spec["dice"].startswith(("-", "−")) else ""
            spec["dice"] = f"{sign}{value(f'{key}.dice', DICE, spec['dice'].lstrip('+-−'))}"
        elif not (spec.keys() & {"value", "percent"} or any(map(spec.get, amounts))):
            raise PackError(f"{key}: give it a 'value', or amounts under 'add'.")
        for part in spec.keys() & {"percent", "maximum", "explode"}:
            if spec["rolls"] != ["damage"]:
                raise PackError(f'{key}.{part}: goes only with rolls = ["damage"].')
        if spec.get("of_weapon_alone") and "percent" not in spec:
            raise PackError(f"{key}.of_weapon_alone: does nothing without 'percent'.")
        if isinstance(spec.get("percent"), dict):
            self.amount(f"{key}.percent", spec["percent"], spec["rolls"])
        if len(set(spec["rolls"])) < len(spec["rolls"]):
            raise PackError(f"{key}.rolls: a roll is listed twice, and would count twice. Remove one.")
        _check_min_and_max(key, spec)
        for name in PLACEHOLDER.findall(spec["label"]):
            known(f"{key}.label", name, self.names, "fact")
        for term in spec.get("add", ()):
            self.amount(f"{key}.add", term, spec["rolls"])

    def target(self, key: str, spec: Json, rolls: list[str]) -> None:
        _check_has_target(key, rolls)
        self.when(key, spec["target"])
        for name in (name for tests in alternatives(spec["target"]) for name in tests):
            if name not in self.of_target:
                raise PackError(f"{key}: '{name}' is no fact of the target. Test it under 'when'.")

    def amount(self, key: str, term: Json, rolls: list[str]) -> None:
        if ("fact" in term) == ("table" in term) or ("table" in term) != ("by" in term):
            raise PackError(f"{key}: each amount has either 'fact', or 'table' and 'by'.")
        if "of" in term:
            _check_has_target(f"{key}.of", rolls)
        self.situations(key, term.get("by") or [term["fact"]], rolls)
        among = self.of_target if "of" in term else self.names
        if "fact" in term:
            number_fact(f"{key}.fact", term["fact"], among)
            return
        for where, cell in self.lookup(key, term, among):
            if type(cell) is not int:
                raise PackError(f"{where}: must be a whole number, since {key} adds it to a roll.")

    def test(self, key: str, spec: Json) -> None:
        spec["dice"] = value(f"{key}.dice", DICE, spec["dice"])
        if not formula(spec["dice"]).is_sum:
            raise PackError(f"{key}.dice: use dice that are added up, like 2d6.")
        if "fact" in spec:
            number_fact(f"{key}.fact", spec["fact"], self.facts)
        elif spec["good"] in ("low", "high"):
            raise PackError(f"{key}: 'fact' is missing. Name the score that the dice are compared with.")
        if (spec["good"] == "results") != bool(spec.get("results")):
            raise PackError(f"{key}: 'results' goes with good = \"results\", and only with it.")
        if "results" in spec:
            tables.check_results(f"{key}.results", spec["results"])
            for totals, row in spec["results"].items():
                if isinstance(row, dict):
                    check_outcome(f"{key}.results.{totals}", row, self.sections, allowed=("cancel",))
                    check_consistent(f"{key}.results.{totals}", row)
                    self.limits(f"{key}.results.{totals}", row)
                    if "times" in row:
                        self.own_amount(f"{key}.results.{totals}.times", row["times"], ["check"])
            check_ends(key, key.removeprefix("tests."), self.sections["tests"])
        if spec["good"] == "action-table" and spec["dice"] != D20.dice:
            raise PackError(f"{key}.dice: the Action Table is always rolled on {D20.dice}.")

    def procedure(self, key: str, spec: Json) -> None:
        check_procedure(key, spec, self.sections, lambda key, part: self.when_and_unless(key, part, [STEPS]))
        for place, step in enumerate(spec.get("steps", ())):
            self.when(f"{key}.steps.{step.get('name', place + 1)}.weapons", step.get("weapons", {}))

    def condition(self, key: str, spec: Json) -> None:
        check_condition(key, spec, self.sections)

    def spell(self, key: str, spec: Json) -> None:
        check_spell(key, spec, self.sections)
        self.limits(key, spec)
        for part in spec.keys() & {"times", "plus"}:
            self.amount(f"{key}.{part}", spec[part], ["cast"])
            for name in spec[part].get("by") or [spec[part]["fact"]]:
                known(f"{key}.{part}", name, self.facts, "fact")
        for part in ("lasts", "budget"):
            for one in spec.get(part, ()):
                self.limits(f"{key}.{part}", one)

    def preset(self, key: str, spec: Json) -> None:
        for name, raw in spec["variants"].items():
            variant = known(f"{key}.variants", name, self.variants, "variant")
            spec["variants"][name] = value(f"{key}.variants.{name}", variant, raw)
