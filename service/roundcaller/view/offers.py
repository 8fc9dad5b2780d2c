"""The commands open to a user now, and the reminders that go with them."""

from roundcaller.commands import COMMANDS, Command, moment
from roundcaller.core.encounter import Encounter
from roundcaller.core.facts import Json
from roundcaller.core.move import User
from roundcaller.core.records import Combatant
from roundcaller.rules import hiding, interruption

_OFFERED = {name: command for name, command in COMMANDS.items() if command.offered}


class Offers:
    """Each guard is asked once about each combatant, however many users there are."""

    def __init__(self, fight: Encounter) -> None:
        self.fight = fight
        self.open: list[tuple[str, Command, int]] = [
            (name, command, moment(name, fight))
            for name, command in _OFFERED.items()
            if fight.round.phase in command.phases and (not command.rule or fight.rules[command.rule])
        ]
        self.active = set(fight.round.active)
        self.allowed: dict[str, set[str]] = {}

    def to(self, user: User, theirs: list[Combatant]) -> Json:
        fight = self.fight
        ids = [who.id for who in theirs]
        acting = [who for who in theirs if who.id in self.active]
        off_turn = not user.referee and fight.round.phase == "act"
        offers = []
        for name, command, expect in self.open:
            waits_for_turn = command.on_turn and off_turn
            if (command.referee and not user.referee) or (waits_for_turn and not acting):
                continue
            if command.gate and any(command.gate(fight, user)):
                continue
            offer: Json = {"command": name, "expect": expect}
            if command.subject:
                among = [who.id for who in acting] if waits_for_turn else ids
                if command.guard:
                    allowed = self._allowed(name)
                    among = [one for one in among if one in allowed]
                if not among:
                    continue
                offer["combatants"] = among
            elif name == "next" and (question := self._uncast(acting)):
                offer["confirm"] = question
            offers.append(offer)
        return {"offers": offers, "cues": self._cues(user, acting)}

    def _allowed(self, name: str) -> set[str]:
        if name not in self.allowed:
            fight, guard = self.fight, COMMANDS[name].guard
            assert guard
            self.allowed[name] = {one for one, who in fight.roster.items() if next(guard(fight, who), None) is None}
        return self.allowed[name]

    def _uncast(self, acting: list[Combatant]) -> str | None:
        casters = [who.name for who in acting if self.fight.is_casting(who) and who.id in self._allowed("cast")]
        return f"{', '.join(casters)} declared a spell and has not cast it. Give it up?" if casters else None

    def _cues(self, user: User, acting: list[Combatant]) -> list[Json]:
        """What the rules' own author says that his table forgets."""
        fight = self.fight
        cues: list[Json] = []
        for who in acting if fight.rules[hiding.RULE] and not fight.round.pending else ():
            may_hide = who.id in self._allowed("hide") and not hiding.is_hiding(fight, who)
            if may_hide and not any(hiding.against_hiding_in_melee(fight, who)):
                text = f"{who.name} is before every enemy, and may hide in melee."
                cues.append({"text": text, "command": "hide", "args": {"combatant": who.id, "in_melee": True}})
        for one in fight.status if user.referee else ():
            if interruption.owes_save(fight, who := fight.roster[one]):
                text = f"{who.name} owes a save against spells, and has none on record. Enter the number to beat."
                args = {"combatant": who.id, "test": interruption.SAVE}
                cues.append({"text": text, "command": "check", "args": args, "needs": "score"})
        return cues
