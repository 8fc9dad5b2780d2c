"""A fight played in this process, through the path that the service takes: schema, table, store, view."""

import itertools
import random

import orjson

from roundcaller.core.errors import Refusal
from roundcaller.core.move import Library
from roundcaller.host import frames
from roundcaller.host.database import open_in_memory
from roundcaller.host.store import Store
from roundcaller.host.table import Table
from roundcaller.packs import shipped_book
from roundcaller.sheets import load_systems
from tests.support.frames import checked

_ids = itertools.count(1)


def new_table(seed=0):
    dice = random.Random(seed)
    return Table("test", Store(open_in_memory()), lambda sides: dice.randint(1, sides))


def pc(name, cls=None, *, leader=None, owner=None, **facts):
    """A player's character. Its owner is the player of the same name."""
    if cls:
        facts = {"class": cls, "level": 1, "dexterity": 10, "armor": "none", **facts}
    who = {"id": name, "name": name.title(), "side": "party", "owners": [owner or leader or name], "facts": facts}
    return {**who, "leader": leader} if leader else who


def foe(name, group=None, *, hidden=False, **facts):
    return {"id": name, "name": name.title(), "side": "hostile", "group": group, "hidden": hidden, "facts": facts}


class Fight:
    """The dice wait for `roll` unless `roll_when` is given, so that a test can enter them."""

    def __init__(self, preset, roster=(), *, table=None, book=None, **variants):
        self.table = table or new_table()
        self.library = Library(book or shipped_book(), load_systems([])[0])
        self.id = f"fight-{next(_ids)}"
        variants = {name.replace("_", "-"): value for name, value in {"roll_when": "referee", **variants}.items()}
        self.do("open", preset=preset, variants=variants)
        if roster:
            self.do("roster", set=list(roster))

    def frame(self, command, *, by=None, dice=None, override=False, expect=None, **args):
        user = {"id": by or "gm", "referee": by is None}
        frame = {"type": command, "id": str(next(_ids)), "encounter": self.id, "user": user, "args": args}
        if dice:
            frame["dice"] = {key: faces if isinstance(faces, list) else [faces] for key, faces in dice.items()}
        if override:
            frame["override"] = True
        return frame if expect is None else {**frame, "expect": expect}

    def send(self, frame):
        """A result or an error frame, as it would arrive."""
        try:
            frames.check_command(frame)
            reply = orjson.dumps(self.table.handle(orjson.loads(orjson.dumps(frame)), self.library)[0])
        except Refusal as refusal:
            reply = frames.error(refusal, frame)
        return checked(orjson.loads(reply))

    def do(self, command, **more):
        reply = self.send(self.frame(command, **more))
        assert reply["type"] == "result", reply
        self.last = reply
        return self

    def error(self, command, **more):
        reply = self.send(self.frame(command, **more))
        assert reply["type"] == "error", f"{command} {more} was accepted"
        return reply

    @property
    def view(self):
        return self.last["referee"]["view"]

    @property
    def totals(self):
        return {row["id"]: row["total"] for row in self.view["order"]}

    @property
    def active(self):
        return set(self.view["active"])

    def facts(self, combatant):
        return self.view["combatants"][combatant]["facts"]

    def rolls(self, kind):
        return [line["roll"] for line in self.last["referee"]["lines"] if line.get("roll", {}).get("kind") == kind]

    def roll(self, kind):
        (only,) = self.rolls(kind)
        return only

    def effects(self, kind):
        return [effect for effect in self.last["referee"]["effects"] if effect["kind"] == kind]
