"""What is said before the dice fall: declarations and surprise."""

from collections.abc import Iterator

from roundcaller.core.book import read_facts
from roundcaller.core.encounter import Encounter
from roundcaller.core.errors import Refusal
from roundcaller.core.move import Move, names
from roundcaller.core.records import Combatant, Declaration
from roundcaller.rules import aim, declarations, readiness

# The actions that need a rule, and the variants of which one must be on.
NEEDS_RULE = {"disarm": ("disarm", "disarm-slows"), "aim": ("taking-aim",)}


def while_locked(fight: Encounter, referee: bool) -> Iterator[Refusal]:
    if fight.round.locked and not referee:
        yield Refusal("refused", "This round's dice have been seen, so only the referee can change a declaration.")


def declare(move: Move) -> None:
    fight, action = move.fight, move.args["action"]
    needed = NEEDS_RULE.get(action, ())
    if needed and not any(fight.rules[variant] for variant in needed):
        move.obey(fight.rules.off(needed[0]))
    if action == "aim" and "target" not in move.args:
        raise Refusal("invalid", "args.target: taking aim needs a target.")
    if action == "cast" and move.args.get("standing"):
        raise Refusal("refused", "A spell cannot be a standing declaration: it is declared each round.")
    for who in move.subjects:
        set_declaration(move, who)
        for refusal in aim.against_aiming(fight, who) if action == "aim" else ():
            move.obey(refusal)
    text = declarations.describe(fight, fight.declared(move.subjects[0]))
    move.tell(f"{names(move.subjects)}: {text}.", public=False, quiet=True)


def set_declaration(move: Move, who: Combatant) -> None:
    fight, args, book = move.fight, move.args, move.fight.rules.book
    declared: Declaration = {"action": args["action"]}
    mode = move.choice("mode", book.situations["mode"]) if "mode" in args else None
    if args["action"] == "cast":
        names_by_item = {spell["id"]: spell["name"] for spell in who.reading.get("spells", ())}
        if spell := args.get("spell") or names_by_item.get(args.get("item", "")):
            declared["spell"] = spell
        if "item" in args:
            declared["item"] = args["item"]
        if mode:
            declared["mode"] = mode
        if args.get("rounds", 1) > 1:
            declared["rounds"] = args["rounds"]
    if "target" in args:
        declared["target"] = move.named("target").id
    if args.get("standing"):
        declared["standing"] = True

    facts = read_facts(book, args.get("facts", {}), "args.facts")
    for name in facts:
        if "declared" not in book.facts[name]:
            raise Refusal("invalid", f"args.facts.{name}: this fact cannot be part of a declaration.")
    if fight.status_of(who).declaration:  # The weapon is compared with the one held, not with an earlier answer.
        fight.mark(who, declaration=None)
    weapon = move.choice("weapon", book.facts["weapon"]) if "weapon" in args else None
    facts = {name: value for name, value in facts.items() if value is not None}
    if facts := facts | readiness.declared_weapon(fight.facts(who), weapon, args.get("ready")):
        declared["facts"] = facts
    fight.mark(who, declaration=declared)


def against_asking(fight: Encounter, who: Combatant) -> Iterator[Refusal]:
    if not fight.declared(who).get("standing"):
        yield Refusal("refused", f"{who.name} has no standing declaration.")


def ask(move: Move) -> None:
    """Rounds in which everyone stands roll at once, so there must be a way out during the act phase."""
    for who in move.subjects:
        move.fight.mark(who, declaration={**move.fight.declared(who), "standing": False})
    move.tell(f"{names(move.subjects)} will be asked again next round.", public=False, quiet=True)


def surprise(move: Move) -> None:
    surprised = not move.args.get("clear")
    for who in move.subjects:
        move.fight.mark(who, surprised=surprised)
    move.tell(f"{names(move.subjects)}: {'surprised' if surprised else 'not surprised'}.", public=False, quiet=True)
