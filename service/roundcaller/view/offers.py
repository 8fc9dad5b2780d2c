"""The commands open to a user now, and the reminders that go with them."""

from functools import lru_cache

from roundcaller.commands import COMMANDS, Command, moment
from roundcaller.core.encounter import Encounter
from roundcaller.core.facts import Json
from roundcaller.core.records import Combatant, Phase
from roundcaller.core.ruleset import Ruleset
from roundcaller.rules import hiding, interruption


@lru_cache(maxsize=256)
def _possible(rules: Ruleset, phase: Phase) -> list[tuple[str, Command]]:
    return [
        (name, command)
        for name, command in COMMANDS.items()
        if command.offered and phase in command.phases and (not command.rule or rules[command.rule])
    ]


def _unopposed(fight: Encounter, who: Combatant) -> tuple[str, ...]:
    """The commands of this phase that a combatant's own facts and status allow."""
    return tuple(
        name
        for name, command in _possible(fight.rules, fight.round.phase)
        if command.subject and not command.candidates and not (command.guard and any(command.guard(fight, who)))
    )


class Offers:
    """Gates and guards are asked here, once, however many users there are."""

    def __init__(self, fight: Encounter) -> None:
        self.fight = fight
        self.active = set(fight.round.active)
        self.may = {one: fight.ask_once(_unopposed, who) for one, who in fight.roster.items()}
        self.for_referee: list[tuple[str, Command, int]] = []
        self.for_players: list[tuple[str, Command, int]] = []
        for name, command in _possible(fight.rules, fight.round.phase):
            # No gate stops the referee and lets a player by.
            if command.gate and any(command.gate(fight, True)):
                continue
            opening = name, command, moment(name, fight)
            self.for_referee.append(opening)
            if not command.referee and not (command.gate and any(command.gate(fight, False))):
                self.for_players.append(opening)
            for who in command.candidates(fight) if command.candidates else ():
                if not (command.guard and any(command.guard(fight, who))):
                    self.may[who.id] += (name,)

    def to(self, theirs: list[str], *, referee: bool) -> Json:
        may = self.may
        acting = [one for one in theirs if one in self.active]
        off_turn = not referee and self.fight.round.phase == "act"
        offers = []
        for name, command, expect in self.for_referee if referee else self.for_players:
            waits_for_turn = command.on_turn and off_turn
            if waits_for_turn and not acting:
                continue
            offer: Json = {"command": name, "expect": expect}
            if command.subject:
                offer["combatants"] = [one for one in (acting if waits_for_turn else theirs) if name in may[one]]
                if not offer["combatants"]:
                    continue
            elif name == "next" and (question := self._uncast(acting)):
                offer["confirm"] = question
            offers.append(offer)
        return {"offers": offers, "cues": self._cues(acting, referee)}

    def _uncast(self, acting: list[str]) -> str | None:
        able = [self.fight.roster[one] for one in acting if "cast" in self.may[one]]
        casters = [who.name for who in able if self.fight.is_casting(who)]
        return f"{', '.join(casters)} declared a spell and has not cast it. Give it up?" if casters else None

    def _cues(self, acting: list[str], referee: bool) -> list[Json]:
        """What the rules' own author says that his table forgets."""
        fight = self.fight
        cues: list[Json] = []
        for one in acting if fight.rules[hiding.RULE] and not fight.round.pending else ():
            who = fight.roster[one]
            may_hide = "hide" in self.may[one] and not hiding.is_hiding(fight, who)
            if may_hide and not any(hiding.against_hiding_in_melee(fight, who)):
                text = f"{who.name} is before every enemy, and may hide in melee."
                cues.append({"text": text, "command": "hide", "args": {"combatant": who.id, "in_melee": True}})
        for one in fight.status if referee else ():
            if interruption.owes_save(fight, who := fight.roster[one]):
                text = f"{who.name} owes a save against spells, and has none on record. Enter the number to beat."
                args = {"combatant": who.id, "test": interruption.SAVE}
                cues.append({"text": text, "command": "check", "args": args, "needs": "score"})
        return cues
