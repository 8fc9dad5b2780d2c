"""The catalogue: presets, variants, facts, commands and their fields, so that a client needs to know no rule."""

from roundcaller import sheets
from roundcaller.commands import COMMANDS, attack, declare
from roundcaller.core.book import Book
from roundcaller.core.facts import Json
from roundcaller.core.modifiers import alternatives
from roundcaller.core.move import Library
from roundcaller.view.combatants import MARKS

# The dice that a referee may enter with each command.
_DICE = {
    "attack": ("attack", "damage", "intercept", "morale", "save"),
    "intercept": ("attack", "intercept", "damage", "morale", "save"),
    "resolve": ("attack", "damage", "save"),
    "cast": ("cast",),
    "hide": ("hide",),
    "check": ("check", "save", "morale"),
    "disturb": ("save",),
}
# The commands on a combatant's own row of buttons, in the order in which they are drawn.
_ACTIONS = ("attack", "cast", "hide", "retreat", "guard", "check", "disturb", "ask", "surprise", "rest")


def catalogue(library: Library, problems: list[str]) -> Json:
    book = library.book
    fields = _fields(book)
    commands = {}
    for name in dict.fromkeys([*_ACTIONS, *COMMANDS]):
        command = COMMANDS[name]
        commands[name] = {
            "label": command.label,
            "subject": command.subject,
            "referee": command.referee,
            "query": command.query,
            "action": name in _ACTIONS,
            "rule": command.rule,
            "dice": _DICE.get(name, ()),
            "fields": [{**field, "referee": field["name"] in command.referee_args} for field in fields.get(name, ())],
        }
    return {
        "book": book.id,
        "presets": book.presets,
        "procedures": book.procedures,
        "variants": book.variants,
        "facts": book.facts,
        "commands": commands,
        "declarations": _declarations(book),
        "marks": MARKS,
        "systems": {name: sheets.describe(system) for name, system in library.systems.items()},
        "problems": problems,
    }


def _field(name: str, label: str, kind: str, **more: object) -> Json:
    """`when` lists sets of variants, of which one must hold; `actions` are the declarations that it belongs to."""
    return {"name": name, "label": label, "type": kind, **more}


def _on(*variants: str) -> list[Json]:
    return [{variant: [True]} for variant in variants]


def _fields(book: Book) -> dict[str, list[Json]]:
    def choice(name: str, spec: Json, **more: object) -> Json:
        return _field(name, spec["label"], "choice", choices=spec["choices"], **more)

    def of_variants(when: Json | list[Json]) -> list[Json]:
        return [{key: value for key, value in one.items() if key in book.variants} for one in alternatives(when)]

    armed = ["attack", "disarm", "aim"]
    by_table, by_ac = [{"resolution": ["action-table"]}], [{"resolution": ["armor-class"]}]
    modifier = _field("modifier", "Bonus or penalty", "integer", more=True)
    off_hand = _field("off_hand", "Off-hand", "boolean", when=_on("off-hand"))
    morale = _field("morale", "A retainer checks morale", "boolean", more=True)
    morale["when"] = [{"intercept": [True], "intercept-morale": ["on-request"]}]
    declaring = [
        _field("action", "Action", "action"),
        _field("item", "Spell", "spell", actions=["cast"], pick=True),
        _field("spell", "Spell name", "text", actions=["cast"]),
        choice("mode", book.situations["mode"], actions=["cast"], when=_on("spell-speed"), pick=True),
        _field("rounds", "Rounds to cast", "integer", actions=["cast"], min=1),
        _field("target", "Target", "combatant", actions=["aim"], required=True),
        choice("weapon", book.facts["weapon"], actions=armed, when=book.facts["weapon"]["needed_when"]),
        _field("ready", "Already in hand", "boolean", actions=armed, when=book.facts["ready"]["needed_when"]),
        *(
            _field(f"facts.{name}", spec["label"], spec["type"], actions=spec["declared"])
            | {"choices": spec.get("choices"), "when": of_variants(spec.get("needed_when", {}))}
            | {limit: spec[limit] for limit in ("min", "max") if limit in spec}
            for name, spec in book.facts.items()
            if "declared" in spec
        ),
        _field("standing", "The same every round", "boolean", actions=[*armed, "other"]),
    ]
    attacking = [
        _field("target", "Target", "combatant", required=True),
        _field("item", "Weapon", "weapon"),
        choice("location", book.situations["location"], when=_on(attack.NEEDS_RULE["location"])),
        _field("disarm", "Disarm", "boolean", when=_on(attack.NEEDS_RULE["disarm"])),
        off_hand,
        choice("subdual", book.situations["subdue_with"], when=_on(attack.NEEDS_RULE["subdual"]), more=True),
        modifier,
        _field("damage", "Damage dice", "dice", when=by_ac, more=True),
    ]
    return {
        "declare": declaring,
        "odds": [*declaring, _field("compare", "Other declarations", "list")],
        "attack": [*attacking, _field("interceptor", "Intercepted by", "interceptor", when=_on("intercept")), morale],
        "attack_odds": attacking,
        "intercept": [morale],
        "guard": [_field("target", "Only this ally", "ally"), _field("clear", "Stand down", "boolean")],
        "cast": [
            _field("item", "Spell", "spell", undeclared=True),
            _field("level", "Spell level", "integer", when=by_table, min=0),
            {**modifier, "when": by_table},
        ],
        "hide": [_field("in_melee", "In melee", "boolean", required=True)],
        "check": [
            choice("test", book.situations["test"], required=True),
            _field("score", "Score, if not the sheet's", "integer"),
            off_hand,
            modifier,
        ],
        "surprise": [_field("clear", "No longer surprised", "boolean")],
    }


def _declarations(book: Book) -> list[Json]:
    return [
        {"action": action, "label": label, "when": _on(*declare.NEEDS_RULE.get(action, ())) or [{}]}
        for action, label in book.situations["action"]["choices"].items()
    ]
