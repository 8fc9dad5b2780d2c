"""From round to round, a melee weapon that was used stays in hand, a missile is gone, and an aimed one is ready."""

from roundcaller.hooks import Rule
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter


class Readiness(Rule):
    def after_round(self, ctx: CommandContext, ended: Encounter) -> None:
        for who in ended.living():
            if ended.round.phase != "act" and not ended.state(who).declaration:
                continue
            facts, action = ended.facts(who), ended.declared(who).action
            ready = facts["ready"] or action == "aim"
            if action in ("attack", "disarm"):
                ready = ended.rules.book.look_up("stays_ready", facts["weapon"]) is not False
            in_hand = {"weapon": facts["weapon"], "ready": ready}
            if not in_hand.items() <= ctx.fight.facts(who).items():
                ctx.fight.set_facts(who, in_hand)
