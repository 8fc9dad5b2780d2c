"""Keeps conditions and the statuses on Foundry's tokens in step, in both directions."""

from collections.abc import Mapping

from roundcaller.commands.roster import ROSTER
from roundcaller.hooks import Rule
from roundcaller.model.book import Profile
from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.outcomes import EffectKind
from roundcaller.resolve import conditions


def shows(who: Combatant, status: str) -> bool:
    return status.casefold() in map(str.casefold, who.statuses or ())


def follow_token(ctx: CommandContext, was: Combatant | None, who: Combatant) -> None:
    """Only a status that has changed counts, since a token lags behind a condition that was just given or ended.

    When a token is first seen, it is right about all of them.
    """
    fight = ctx.fight
    for name, spec in fight.rules.book.conditions.items():
        if spec.status is None:
            continue
        present = shows(who, spec.status)
        is_news = was is None or was.statuses is None or shows(was, spec.status) != present
        if not is_news or present == (name in conditions.conditions_of(fight, fight.roster[who.id])):
            continue
        conditions.set_for_good(fight, who, name, present=present)
        if present:
            conditions.announce(ctx, [who], name, quiet=True)
            for rule in fight.hooks:
                rule.after_condition(ctx, fight.roster[who.id], name)
        else:
            conditions.end(fight, fight.roster[who.id], name)
            conditions.announce_end(ctx, [who], name, quiet=True)


class Statuses(Rule):
    def after_roster(self, ctx: CommandContext, before: Mapping[str, Combatant]) -> None:
        for who in list(ctx.fight.roster.values()):
            was = before.get(who.id)
            if who.statuses is not None and (was is None or was.statuses != who.statuses):
                follow_token(ctx, was, who)

    def after_everything(self, ctx: CommandContext, before: Mapping[str, Profile]) -> None:
        """However a condition came or went, an undo included, the token is told."""
        fight = ctx.fight
        for one, profile in () if before is fight.profiles else fight.profiles.items():
            who, had = fight.roster[one], before[one].conditions if one in before else {}
            for name in sorted(had.keys() ^ profile.conditions.keys()) if had or profile.conditions else ():
                spec, present = fight.rules.book.conditions.get(name), name in profile.conditions
                if not (spec and spec.status) or (
                    ctx.request.type == ROSTER.name and shows(who, spec.status) == present
                ):
                    continue
                text = "{who}: {condition}" if present else "{who}: no longer {condition}"
                kind: EffectKind = "condition" if present else "condition-ended"
                ctx.update_sheet(who, kind, text, status=spec.status, condition=spec.label)
