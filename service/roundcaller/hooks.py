"""The base class of a rule, whose methods are the moments at which it can take part in play.

A rule overrides the hooks that it needs. They are called in the order of `rules.RULES`, whatever variants are on, so
a hook looks at its own variant first.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from typing import ClassVar, Literal, NamedTuple

from roundcaller.model.attack import Attack, Damage
from roundcaller.model.base import Json, Record
from roundcaller.model.combatant import Combatant, RuleState
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.model.errors import Reason
from roundcaller.model.outcomes import Outcome
from roundcaller.model.profile import Profile
from roundcaller.model.ruleset import Ruleset
from roundcaller.model.values import Facts
from roundcaller.protocol.commands import Check, Command, Extension, NoArgs
from roundcaller.protocol.views import Odds, RoundView


class RollKind(NamedTuple):
    """A kind of roll. Modifiers name it, and `label` stands beside the box in which its faces are entered."""

    name: str
    label: str
    has_target: bool = False
    takes_modifiers: bool = True


class Mark(NamedTuple):
    """A word on a combatant's row. Players see it on the referee's combatants only if it is `public`."""

    name: str
    label: str
    public: bool = False


@dataclass
class Choice:
    """One answer to a question: a command for these combatants. A user sees it only if that command is open to them.

    `label` is a template, with `{who}`, its own `values` and the question's.
    The flags are those of `protocol.views.Answer`.
    """

    label: str
    command: Command
    combatants: Sequence[Combatant] = ()
    args: Record = field(default_factory=NoArgs)
    _: KW_ONLY
    primary: bool = False
    pressed: bool | None = None
    needs: str | None = None
    options: bool = False
    values: Mapping[str, object] = field(default_factory=dict)


class Dismissal(NamedTuple):
    """The answer that only puts a question away. `remember` must change the fight so that it is not asked again."""

    label: str
    remember: Callable[[], None]


@dataclass
class Question:
    """A rule's side of a prompt. Each user who is asked, and has one of its choices open to them, gets the prompt.

    `text` is a template for `values`. The `id` must be unique in the fight, and must not name a hidden combatant.
    """

    id: str
    text: str
    choices: Sequence[Choice]
    values: Mapping[str, object] = field(default_factory=dict)
    _: KW_ONLY
    asks: Literal["referee", "players", "everyone"] = "referee"
    # The whole table sees the text, even those who cannot answer.
    public: bool = False
    urgent: bool = False
    quiet: bool = False
    # It is also listed among the view's cues.
    cue: bool = False
    dismissal: Dismissal | None = None


class Rule:
    """One rule of a game. It keeps its state in the fight and never in itself, so that Undo and the log reach it."""

    commands: ClassVar[Sequence[Command]] = ()
    # These are its additions to other commands, by their names.
    extends: ClassVar[Mapping[str, Extension]] = {}
    # These checks may forbid a combatant a command. Each key is a command's name or one of its traits.
    refusals: ClassVar[Mapping[str, Sequence[Check]]] = {}
    states: ClassVar[Sequence[type[RuleState]]] = ()
    rolls: ClassVar[Sequence[RollKind]] = ()
    marks: ClassVar[Sequence[Mark]] = ()

    # These hooks only look at the fight.

    def questions(self, fight: Encounter) -> Iterable[Question]:
        """Returns what the rule is asking now."""
        return ()

    def marked(self, fight: Encounter) -> Iterable[tuple[Combatant, Mark]]:
        """Returns who bears which of the rule's marks."""
        return ()

    def form_values(self, fight: Encounter) -> Iterable[tuple[Combatant, str, Json]]:
        """Returns arguments that a combatant's form for a command should open with. Its owners will see them."""
        return ()

    def pause(self, fight: Encounter) -> Reason | None:
        """Returns a reason, if play must wait until a question is answered."""
        return None

    def sitting_out(self, fight: Encounter) -> Iterable[str]:
        """Returns the ids of those who, for now, are not asked to declare and get no turn."""
        return ()

    def yet_to_roll(self, fight: Encounter) -> Sequence[Combatant]:
        """Returns those whose own dice must fall before initiative rolls itself."""
        return ()

    def notes_on_deed(self, fight: Encounter, who: Combatant) -> Iterable[str]:
        """Returns whole sentences to add to the report of this combatant's spell or check."""
        return ()

    def add_to_view(self, fight: Encounter, view: RoundView, *, public: bool) -> None:
        """Fills in a field of the view that only this rule knows."""

    def add_to_odds(self, fight: Encounter, attack: Attack, odds: Odds) -> Odds:
        """Adds to the referee's odds for an attack."""
        return odds

    def plan_attack(self, fight: Encounter, attack: Attack) -> None:
        """Adds to an attack's situation and notes. It is called for odds too, so it changes nothing else."""

    def change_damage(self, fight: Encounter, attack: Attack, damage: Damage) -> None:
        """Changes the damage of a blow, before the target's protection comes off."""

    # These hooks may change the fight.

    def after_declaration(self, ctx: CommandContext, who: Combatant) -> None:
        """Follows a declaration, and may still refuse it."""

    def before_attack(self, ctx: CommandContext, attack: Attack) -> bool:
        """May refuse the attack or add a contest. Returns True if the rule has put it aside, to roll it later."""
        return False

    def after_attack_roll(self, fight: Encounter, who: Combatant) -> None:
        """Follows any attack roll by this combatant, also one made in a contest."""

    def after_attack(self, ctx: CommandContext, attack: Attack) -> None:
        """Follows an attack, whether or not it landed."""

    def after_damage(self, ctx: CommandContext, who: Combatant, *, subdual: bool) -> None:
        """Follows any damage that the service deals."""

    def after_cast(self, ctx: CommandContext, who: Combatant, spell: str | None, outcome: Outcome | None) -> None:
        """Follows a spell, which has an outcome if it was rolled for. It may still refuse the command."""

    def after_spell_damage(self, ctx: CommandContext, who: Combatant) -> None:
        """Follows damage that came from no attack, but from a spell, breath or trap."""

    def after_condition(self, ctx: CommandContext, who: Combatant, name: str) -> None:
        """Follows the giving of a condition."""

    def take_check(self, ctx: CommandContext, who: Combatant, test: str, situation: Facts, score: int | None) -> bool:
        """Returns True if the rule was waiting for this check, and has rolled it itself."""
        return False

    def after_undo(self, ctx: CommandContext) -> None:
        """Follows an undo. The effects that it takes back are in `ctx.effects`."""

    def before_leaving(self, fight: Encounter, leaving: Sequence[Combatant]) -> None:
        """Comes before combatants are taken off the roster, and what play has done to them is forgotten."""

    def after_roster(self, ctx: CommandContext, before: Mapping[str, Combatant]) -> None:
        """Follows a change to the roster. `before` is the roster as it was."""

    def after_command(self, ctx: CommandContext) -> None:
        """Follows every command of the act phase, so that the rule can let go of what no longer holds."""

    def before_skipping(self, ctx: CommandContext) -> None:
        """Comes before play jumps to another round or turn, leaving any question unanswered."""

    def after_round(self, ctx: CommandContext, ended: Encounter) -> None:
        """Follows a round. `ended` is the fight as the round left it, and `ctx.fight` is ready for the next.

        If play jumps ahead, `ctx.fight` has the number of the last round that is passed over.
        """

    def after_end(self, ctx: CommandContext, ended: Encounter) -> None:
        """Follows the end of the fight. `ended` is the fight as it stood."""

    def after_everything(self, ctx: CommandContext, before: Mapping[str, Profile]) -> None:
        """Comes last in every command, when the turns are settled. `before` are the profiles that it found."""

    def after_rules_change(self, fight: Encounter, before: Ruleset) -> None:
        """Follows a change of the variants in force."""


@cache
def _overriding(rules: tuple[Rule, ...], hook: str) -> tuple[Rule, ...]:
    return tuple(rule for rule in rules if getattr(type(rule), hook) is not getattr(Rule, hook))


def rules_with(fight: Encounter, hook: Callable[..., object]) -> tuple[Rule, ...]:
    """Returns the rules that override this hook. Where every command calls it, that is quicker than all of them."""
    return _overriding(fight.hooks, hook.__name__)


@cache
def rule_checks(rules: tuple[Rule, ...], keys: tuple[str, ...]) -> tuple[Check, ...]:
    return tuple(check for rule in rules for key, checks in rule.refusals.items() if key in keys for check in checks)


def checks_for(rules: tuple[Rule, ...], command: Command) -> tuple[Check, ...]:
    """Returns every check of a command: its own, and then those of each rule."""
    return command.checks + rule_checks(rules, (command.name, *command.traits))


def reasons_against(fight: Encounter, who: Combatant, *keys: str) -> Iterator[Reason]:
    """Yields why the rules forbid this combatant a command with this name, or with these traits."""
    return filter(None, (check(fight, who) for check in rule_checks(fight.hooks, keys)))


def sitting_out(fight: Encounter) -> set[str]:
    return {one for rule in rules_with(fight, Rule.sitting_out) for one in rule.sitting_out(fight)}


def pause_reason(fight: Encounter) -> Reason | None:
    return next(filter(None, [rule.pause(fight) for rule in rules_with(fight, Rule.pause)]), None)
