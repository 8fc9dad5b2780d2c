"""The commands that cast a spell, or work a breath or a trap. Each puts a casting on the agenda."""

from typing import Annotated

from roundcaller.commands.check import old_school_tests, variants_for_tests
from roundcaller.commands.condition import Rounds, condition_labels, old_school_conditions
from roundcaller.model import CommandContext, Invalid, Record, replace
from roundcaller.model.agenda import Casting
from roundcaller.model.base import LARGEST, MAX_COMBATANTS, Accepts, Id, Ids, Name, Number
from roundcaller.model.book import Book
from roundcaller.model.combatant import Declaration
from roundcaller.model.outcome_specs import OutcomeSpec
from roundcaller.protocol.commands import SPELL_TRAITS, UNTIL_ENDED, WHEN_ACTING, Command, Form
from roundcaller.resolve.casting import as_reversed
from roundcaller.resolve.spells import no_cast_left
from roundcaller.turns import agenda
from roundcaller.turns.declarations import could_not_declare

_WHEN_ROLLED = [{"resolution": ["action-table"]}]
_LEVEL_FIELD = Form("Spell level", when=_WHEN_ROLLED, min=0, required=True)
DICE = ("damage", "heal", "save")
TARGETS_FIELD = Form("Targets", "combatants")
ON_SAVE = {"negates": "Nothing happens", "half": "Half damage"}


def save_labels(book: Book) -> dict[str, str]:
    """Any test that can be passed will do, and those that are saves come first."""
    tests = sorted(book.tests.items(), key=lambda test: test[1].roll != "save")
    return {name: spec.label for name, spec in tests if spec.good != "results"}


def tag_labels(book: Book) -> dict[str, str]:
    return book.situations[book.shipped("situations", "tags")].choices


def old_school_outcomes(book: Book) -> list[str]:
    saves = [f"save.{name}" for name in old_school_tests(book)]
    return ["reversed", *saves, *(f"condition.{name}" for name in old_school_conditions(book))]


SAVE_FIELD = Form("Save", choices=save_labels, choices_when=variants_for_tests)


class CastArgs(Record, frozen=True):
    item: Annotated[Id | None, Form("Spell", "spell", undeclared=True)] = None
    level: Annotated[int | None, Accepts(minimum=0, maximum=LARGEST), _LEVEL_FIELD] = None
    modifier: Annotated[Number, Form("Bonus or penalty", when=_WHEN_ROLLED, more=True)] = 0


class OutcomeArgs(Record, frozen=True, kw_only=True):
    save: Annotated[Name | None, "A test, which each target rolls.", SAVE_FIELD] = None
    on_save: Annotated[Name | None, "negates, or half.", Form("On a save", choices=lambda book: ON_SAVE)] = None
    damage: Annotated[Name | None, Form("Damage dice", values="damage")] = None
    heal: Annotated[Name | None, Form("Healing dice", values="damage")] = None
    condition: Annotated[Name | None, Form("Condition", choices=condition_labels)] = None
    rounds: Rounds = None

    def outcomes(self) -> OutcomeSpec:
        """Refuses the command if one argument lacks another that it needs."""
        if self.rounds and not self.condition:
            raise Invalid("args.rounds", "Only a condition lasts for rounds. Choose one, or leave out the rounds.")
        if self.on_save == "half" and not self.save:
            raise Invalid("args.save", "Half damage on a save needs a save. Choose one.")
        return OutcomeSpec(
            save=self.save,
            on_save="half" if self.on_save == "half" else None,
            damage=self.damage,
            heal=self.heal,
            condition=self.condition,
            rounds=self.rounds,
        )


class AffectArgs(OutcomeArgs, frozen=True, kw_only=True):
    targets: Annotated[Ids, TARGETS_FIELD]
    kind: Annotated[Name | None, "A tag, such as fire.", Form("Kind of damage", choices=tag_labels, more=True)] = None


class FigureArgs(OutcomeArgs, frozen=True, kw_only=True):
    no_effect: Annotated[bool, "It is spent, and the referee rules on it.", Form("No effect")] = False
    remember: Annotated[
        bool, "Makes these the spell's usual figures.", Form("Remember for this spell", referee=True)
    ] = False


class SpellArgs(FigureArgs, frozen=True, kw_only=True):
    targets: Annotated[list[Id], Accepts(maxItems=MAX_COMBATANTS), TARGETS_FIELD] = []
    reversed: Annotated[bool, "Casts its reversed form.", Form("Reversed", more=True)] = False
    unspent: Annotated[bool, "The sheet keeps the spell.", Form("Unspent", "boolean", when=[])] = False


def cast(ctx: CommandContext, args: CastArgs) -> None:
    """Casts the declared spell. If that is not a spell on the sheet, `item` says which is spent."""
    who, more = ctx.actor, ctx.args(SpellArgs)
    if could_not_declare(ctx.fight, who):
        ctx.fight.set_declaration(who, Declaration("cast"))
    if not ctx.fight.declared(who).item and not more.unspent:
        ctx.refuse(no_cast_left(who, args.item), who)
    casting = Casting(
        who.id, tuple(dict.fromkeys(more.targets)), args.item, args.level, args.modifier, more.outcomes(),
        more.remember, more.no_effect, unspent=more.unspent,
    )  # fmt: skip
    agenda.add(ctx, [as_reversed(ctx.fight, who, casting) if more.reversed else casting])


def affect_targets(ctx: CommandContext, args: AffectArgs) -> None:
    """Rolls a save for each target, and gives damage, healing or a condition."""
    if not args.outcomes():
        raise Invalid("args", "Give a save, damage, healing or a condition.")
    outcomes = replace(args.outcomes(), tags=(args.kind,) if args.kind else ())
    agenda.add(ctx, [Casting(None, tuple(dict.fromkeys(args.targets)), outcomes=outcomes)])


CAST = Command(
    "cast",
    "Cast",
    cast,
    WHEN_ACTING,
    subject="combatant",
    on_turn=True,
    traits=SPELL_TRAITS,
    button="always",
    dice=("cast", *DICE),
    dice_when={"cast": _WHEN_ROLLED},
    folded=old_school_outcomes,
    odds="cast_odds",
    extra_args=(SpellArgs,),
)
AFFECT = Command(
    "affect",
    "Spell, breath or trap",
    affect_targets,
    UNTIL_ENDED,
    referee=True,
    needs_clear_agenda=True,
    dice=DICE,
    folded=old_school_outcomes,
    button="rare",
    icon="burst",
)
