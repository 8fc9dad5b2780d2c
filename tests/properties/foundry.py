"""A small fake of Foundry's sheets, and of the module that keeps them in step with the service."""

import copy
import random
from dataclasses import dataclass, field

import orjson

from roundcaller.host import frames
from roundcaller.model.errors import Refusal
from tests.support.fight import Fight, new_table

WOUNDS_REMEMBERED = 10


@dataclass
class Actor:
    """An Old-School Essentials actor, whose hit points stop at 0 unless an effect says otherwise."""

    sheet: dict
    hit_points: int
    maximum: int
    statuses: set = field(default_factory=set)
    defeated: bool = False
    wounds: list = field(default_factory=list)
    spent: dict = field(default_factory=dict)

    def spell(self, item):
        return next((one["system"] for one in self.sheet["items"] if one["_id"] == item), None)

    @property
    def shown(self):
        casts = {one["_id"]: one["system"]["cast"] for one in self.sheet["items"] if one["type"] == "spell"}
        return {"hp": self.hit_points, "casts": casts, "statuses": sorted(self.statuses), "defeated": self.defeated}

    def described(self):
        return {
            "hit_points": self.hit_points,
            "min_hit_points": 0,
            "max_hit_points": self.maximum,
            "applied": self.wounds[-WOUNDS_REMEMBERED:],
            "statuses": sorted(self.statuses),
            "defeated": self.defeated,
            "sheet": self.sheet,
        }

    def apply(self, effect, encounter):
        """Returns whether the sheet is now as the effect says."""
        match effect["kind"]:
            case "damage" | "heal":
                loss = effect["amount"] if effect["kind"] == "damage" else -effect["amount"]
                if "reverses" not in effect and not effect.get("passes_min"):
                    loss = max(min(loss, max(self.hit_points, 0)), min(self.hit_points - self.maximum, 0))
                self.hit_points -= loss
                others = [one for one in self.wounds if one["id"] != effect.get("reverses")]
                self.wounds = [*others, {"id": effect["id"], "encounter": encounter, "amount": loss}]
            case "spell-cast" | "spell-lost":
                if not (spell := self.spell(effect.get("item"))) or spell["cast"] < 1:
                    return False
                spell["cast"] -= 1
                self.spent[effect["id"]] = effect["item"]
            case "spell-restored" if effect["reverses"] in self.spent:
                self.spell(self.spent.pop(effect["reverses"]))["cast"] += 1
            case "condition":
                self.statuses.add(effect["status"])
            case "condition-ended":
                self.statuses.discard(effect["status"])
            case "defeated":
                self.defeated = True
            case "revived":
                if self.hit_points <= 0 and "reverses" not in effect:
                    return False
                self.defeated = False
        return True


class Foundry:
    """One table. `trackers` lists the rows of each fight, and `pace` is how soon the referee confirms a wound."""

    def __init__(self, preset, actors, trackers, pace="at once", **variants):
        self.actors, self.trackers, self.pace = copy.deepcopy(actors), trackers, pace
        self.table, self.delays = new_table(), random.Random(0)
        self.fights = [Fight(preset, table=self.table, acknowledge=True, **variants) for _ in trackers]
        self.sent = [{} for _ in trackers]
        self.replies, self.applied_late = [], 0
        for fight in self.fights:
            fight.do("roster", system="ose")
        self.send_rosters()

    def actor(self, at, row):
        return self.actors[self.character(at, row)]

    def character(self, at, row):
        return next(one["character"] for one in self.trackers[at] if one["id"] == row)

    def send(self, at, command, **more):
        """Returns whether the command was accepted. To save time, the reply is not checked against the schema."""
        fight = self.fights[at]
        request = frames.read_command(orjson.loads(orjson.dumps(fight.frame(command, **more))))
        try:
            fight.last = orjson.loads(self.table.handle(request, fight.library)[0])
        except Refusal as refusal:
            assert refusal.code in ("refused", "forbidden"), refusal
            return False
        self.replies.append(fight.last)
        return True

    def send_rosters(self):
        """Sends each field that differs from what was last sent."""
        for at, rows in enumerate(self.trackers):
            entries = []
            for row in rows:
                fields, sent = row | self.actors[row["character"]].described(), self.sent[at].setdefault(row["id"], {})
                if news := {name: value for name, value in fields.items() if name not in sent or sent[name] != value}:
                    entries.append({"id": row["id"], **news})
                    sent |= copy.deepcopy(news)
            if entries:
                assert self.send(at, "roster", set=entries)

    def waiting(self, at):
        return self.fights[at].view["effects"]

    def apply(self, at, effects):
        fight = self.fights[at]
        skipped = [one["id"] for one in effects if not self.actors[one["character"]].apply(one, fight.id)]
        self.send_rosters()
        assert self.send(at, "acknowledge", effects=[one["id"] for one in effects], skipped=skipped)

    def apply_what_is_due(self, pace=None):
        """Applies all that waits for nothing, and the wounds that the referee confirms."""
        pace, odds = pace or self.pace, {"at once": 1, "late": 0.2, "never": 0}
        is_confirmed = self.delays.random() < odds[pace]
        busy = True
        while busy:
            busy = False
            for at in range(len(self.fights)):
                effects = self.waiting(at)
                due = [one for one in effects if "waits_for" not in one]
                wounds = [one for one in effects if one.get("waits_for") == "referee"]
                if not due and wounds and is_confirmed:
                    due = wounds if pace == "at once" else [self.delays.choice(wounds)]
                    is_confirmed = pace == "at once" or self.delays.random() < 0.5
                    self.applied_late += pace == "late"
                if due:
                    self.apply(at, due)
                    busy = True

    def wound_by_hand(self, character, amount):
        actor = self.actors[character]
        actor.hit_points = max(actor.hit_points - amount, 0)
        self.send_rosters()

    def play(self, move, dice):
        """Makes one move, with dice that depend on nothing but the text `dice`. Returns whether it was accepted."""
        at, command, more = move
        faces = random.Random(dice)
        self.table.source = lambda sides: faces.randint(1, sides)
        accepted = True
        if command == "by hand":
            self.wound_by_hand(**more)
        else:
            accepted = self.send(at, command, **more)
        self.apply_what_is_due("never")
        # A fight hears of a wound that waits in another only with its own next command.
        for other in range(len(self.fights)):
            if other != at:
                assert self.send(other, "roster")
        self.apply_what_is_due()
        return accepted

    def mark_the_fallen(self):
        """The referee answers Defeated for all who have no hit points left."""
        for at, fight in enumerate(self.fights):
            if fallen := fight.offered("fall"):
                assert self.send(at, "fall", combatants=fallen)
                self.apply_what_is_due()

    @property
    def sheets(self):
        return {name: actor.shown for name, actor in self.actors.items()}
