"""Builds the catalogue from the rule book and the commands' declarations."""

from collections.abc import Iterator, Mapping, Sequence
from typing import get_args, get_type_hints

import msgspec

from roundcaller import sheets
from roundcaller.model import Record
from roundcaller.model.base import Json, Value
from roundcaller.model.book import Book
from roundcaller.model.combatant import BASIC_ACTIONS, DEFAULT_DECLARATION
from roundcaller.model.context import Library
from roundcaller.model.modifiers import alternatives
from roundcaller.model.specs import FactSpec
from roundcaller.protocol.catalogue import ActionInfo, Catalogue, CommandInfo, Field, SystemInfo
from roundcaller.protocol.commands import IS_ATTACK, IS_SPELL, Command, Form, forms, when_on
from roundcaller.registry import COMMANDS
from roundcaller.rules import ROLL_KINDS, RULES
from roundcaller.sheets.own import SCALES
from roundcaller.turns.declarations import ACTION_VARIANTS

_FIELD_TYPES = {int: "integer", bool: "boolean", str: "text"}
_ORDERING_VARIANTS = (
    "procedure", "roll-when", "own-dice", "ties", "shared-die", "declare-spells", "surprise-round", "steps"
)  # fmt: skip
_ICONS = {IS_ATTACK: "hand-fist", IS_SPELL: "wand-sparkles"}


def catalogue(library: Library, problems: list[str]) -> Catalogue:
    book = library.book
    return Catalogue(
        book=book.id,
        presets=book.presets,
        procedures=book.procedures,
        variants=book.variants,
        facts=book.facts,
        conditions=book.conditions,
        commands={name: _command_info(command, book) for name, command in COMMANDS.items()},
        declarations=[
            ActionInfo(action, label, _when_declared(action, book))
            for action, label in book.situations["action"].choices.items()
        ],
        default_action=DEFAULT_DECLARATION.action,
        marks={mark.name: mark.label for rule in RULES for mark in rule.marks},
        rolls={kind.name: kind.label for kind in ROLL_KINDS.values()},
        systems={name: _system_info(one, book) for name, one in library.systems.items()},
        scales=SCALES,
        problems=problems,
    )


def _system_info(system_map: Json, book: Book) -> SystemInfo:
    usual = {"variants": _variants_of_the_order(book)} if system_map.get("order_only") else {}
    return msgspec.convert(usual | sheets.describe(system_map), SystemInfo)


def _variants_of_the_order(book: Book) -> list[str]:
    """Returns the variants that the turns go by, and any that a modifier to initiative asks about."""
    names = {book.shipped("variants", name) for name in _ORDERING_VARIANTS}
    for spec in book.modifiers.values():
        if "initiative" in spec.rolls:
            names.update([spec.rule or ""], *alternatives(spec.when), *alternatives(spec.unless or {}))
    return [name for name in book.variants if name in names]


def _when_declared(action: str, book: Book) -> list[dict[str, list[Value]]]:
    if action in BASIC_ACTIONS:
        return when_on(*ACTION_VARIANTS.get(action, ())) or [{}]
    return [{"procedure": [name for name, procedure in book.procedures.items() if action in procedure.actions]}]


def _command_info(command: Command, book: Book) -> CommandInfo:
    return CommandInfo(
        label=command.label,
        subject=command.subject,
        referee=command.referee,
        query=command.query,
        action=command.button is not None,
        rule=command.variant,
        dice=command.dice,
        fields=[field for args in command.arg_types for field in _fields(args, book)],
        odds=command.odds,
        rare=command.button == "rare",
        group=command.group,
        judged=command.rolls_in_sheets_place,
        beyond_order=command.beyond_the_order,
        icon=command.icon or next(filter(None, map(_ICONS.get, command.traits)), None),
        needs=command.needs,
        dice_when={kind: when for kind, when in command.dice_when.items() if kind in command.dice} or None,
        folded=command.folded(book) if command.folded else None,
        folded_when=[{"resolution": ["action-table"]}] if command.folded else None,
    )


def _fields(args: type[Record], book: Book) -> Iterator[Field]:
    """What a form leaves unsaid comes from the argument's type, or from the pack's entry for its values."""
    hints, required = get_type_hints(args), {one.name for one in msgspec.structs.fields(args) if one.required}
    for name, form in forms(args).items():
        if form.type == "facts":
            yield from _declared_facts(name, book)
            continue
        if form.type == "actions":
            yield _further_actions(name, form.label, book)
            continue
        spec = form.spec(book)
        plain_type = (*get_args(hints[name]), hints[name])[0]
        yield Field(
            name=name,
            label=form.label or (spec.label if spec else name),
            type=form.type or (spec.type if spec else _FIELD_TYPES[plain_type]),
            referee=form.referee,
            choices=(spec and spec.choices) or None,
            when=_variants_needing(book.facts[form.fact], book)
            if form.fact
            else form.when or _offering_any(form, book) or form.when,
            actions=form.actions,
            options_from=form.options_from,
            fact=form.fact,
            cleared_by=form.cleared_by,
            min=form.min,
            required=form.required or name in required,
            more=form.more,
            pick=form.pick,
            undeclared=form.undeclared,
            choices_when=form.choices_when(book) if form.choices_when else None,
        )


def _further_actions(name: str, label: str, book: Book) -> Field:
    actions = {action: text for action, text in book.situations["action"].choices.items() if action != "aim"}
    when = [{"procedure": [key for key, procedure in book.procedures.items() if procedure.several_actions]}]
    return Field(name, label, "actions", referee=False, choices=actions, when=when, actions=list(actions))


def _declared_facts(prefix: str, book: Book) -> Iterator[Field]:
    for name, spec in book.facts.items():
        if spec.declared is not None:
            yield Field(
                name=f"{prefix}.{name}",
                label=spec.label,
                type=spec.type,
                referee=False,
                choices=spec.choices or None,
                when=_variants_needing(spec, book),
                actions=spec.declared,
                min=spec.min,
                max=spec.max,
            )


def _variants_needing(spec: FactSpec, book: Book) -> list[dict[str, tuple[Value, ...]]]:
    return [
        {name: wanted for name, wanted in all_of.items() if name in book.variants and isinstance(wanted, tuple)}
        for all_of in alternatives(spec.needed_when or {})
    ]


def _offering_any(form: Form, book: Book) -> list[Mapping[str, Sequence[Value]]]:
    """A field whose every choice needs some variant is shown only under those variants."""
    needs, spec = form.choices_when(book) if form.choices_when else {}, form.spec(book)
    return [one for each in needs.values() for one in each] if spec and needs.keys() == spec.choices.keys() else []
