"""A table in Foundry's stand-in, paired with the real service. Combatants, tokens and seats go by name."""

import json
import time
from itertools import count
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from tests.browser import internals
from tests.standin import World
from tests.support.frames import checked

_ids = count()
FACTS = ["class", "level", "dexterity", "armor", "ac", "thac0", "caster", "weapon"]
FACTS += ["speed", "attack_rating", "defense_rating", "damage_rating", "protection"]
SHEET_MAP = {
    "facts": {fact: f"system.attributes.{fact}.value" for fact in FACTS},
    "hit_points": "system.health.value",
}


def sheet(hp=10, **facts):
    """A Simple Worldbuilding actor's, for `SHEET_MAP`."""
    attributes = {name.rstrip("_"): {"value": value} for name, value in facts.items()}
    return {"system": {"attributes": attributes, "health": {"value": hp, "max": hp}}}


def until(holds, seconds=20):
    deadline = time.monotonic() + seconds
    while not (found := holds()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.05)
    return found


def press(place, label):
    """The button whose first line is this."""
    place.get_by_role("button").filter(has=place.page.locator(f"xpath=self::*[text()[1]={json.dumps(label)}]")).click()


def panel(seat):
    """Opens the Combat tab, which takes the panel from the call bar."""
    return seat.tracker.locator(".rc-panel")


def bar(seat):
    return seat.page.locator(".rc-bar")


def status(seat):
    """The call bar's sentence."""
    return bar(seat).get_by_role("status").inner_text()


def open_more(seat, place=None):
    """Opens the menu of the panel in the tracker, or of another place, and returns it."""
    place = place or panel(seat)
    if not place.locator(".rc-menu").is_visible():
        press(place, "More")
    return place.locator(".rc-menu")


def prompt(seat):
    """The window that a button of the HUD opens."""
    return seat.page.locator("#roundcaller-prompt")


class Table:
    def __init__(self, browser, service, preset="pahvelorn", variants=None, **options):
        self.browser, self.service = browser, service
        self.world = World(**options)
        self.users, self.actors, self.tokens = {}, {}, {}
        self.combat = None
        self.choose(preset, variants)
        if "system" not in options:
            self.world.set_setting("roundcaller.sheetMap", SHEET_MAP)

    def choose(self, preset, variants=None):
        self.world.set_setting("roundcaller.rules", {"preset": preset, "variants": variants or {}})

    # The cast

    def add(self, name, actor, *, player=None, copies=0, **token):
        """With `copies`, unlinked tokens of one actor: `Orc 1`, `Orc 2`…"""
        if player and player not in self.users:
            self.users[player] = self.world.add_user(player)
        self.actors[name] = self.world.add_actor(name, owner=self.users.get(player), **actor)
        for one in [f"{name} {number + 1}" for number in range(copies)] or [name]:
            self.tokens[one] = self.world.add_token(self.actors[name], name=one, **token)

    def add_party(self):
        """Two players and three orcs."""
        self.add("Thief", sheet(class_="thief", level=3, dexterity=16, armor="light", speed=3), player="First")
        self.add("Mage", sheet(class_="magic-user", level=3, dexterity=10, armor="heavy", speed=1), player="Second")
        self.add("Orc", sheet(hp=8, ac=6, thac0=19, speed=0), copies=3)

    def id(self, name):
        return self.world.combatant_of(self.tokens[name])["_id"]

    def hit_points(self, name):
        return self.world.actor_of(self.tokens[name])["system"]["health"]["value"]

    # Seats

    def seat_referee(self, user=None, link=None, **options):
        links = {"roundcaller.links": {"test-world": link or self.service.link}}
        seat = self.world.join(self.browser, user or self.world.gm, client_settings=links, **options)
        until(lambda: seat.evaluate(internals.HAS_TRIED_LINK))
        self.settle()
        return seat

    def seat(self, player, **options):
        seat = self.world.join(self.browser, self.users[player], **options)
        self.settle()
        return seat

    def gather(self, *players):
        """Puts every token into a combat, and returns the referee's seat and these players'."""
        self.combat = self.world.add_combat(self.tokens.values())
        self.referee = self.seat_referee()
        return [self.referee, *map(self.seat, players)] if players else self.referee

    def knows(self, seat, expression):
        return seat.evaluate(internals.reading(expression))

    def settle(self):
        """Until nothing is on its way between any tab, Foundry's server and the service."""
        before = None
        while before != (before := self.world.traffic):
            for seat in self.world.seats:
                seat.evaluate(internals.CATCH_UP)

    def press(self, place, label):
        press(place, label)
        self.settle()

    def footer(self, seat, action):
        seat.click_footer(action)
        self.settle()

    def reload(self, seat):
        seat.reload()
        self.wait_for_service(seat)

    def wait_for_service(self, seat):
        until(lambda: seat.evaluate(internals.IS_ONLINE))
        self.settle()

    def relay(self, seat, request, times=None):
        """Sends any request through Foundry's socket, as a player's console could, and returns the reply."""
        replies = seat.evaluate(internals.RELAY, [f"test-world.{self.combat}", request, times or 1])
        self.settle()
        return replies if times else replies[0]

    def request(self, seat, command, **args):
        """Sends a command as this seat's screens do, and returns the reply without waiting for anything else."""
        return seat.evaluate(internals.SEND, [f"test-world.{self.combat}", {"type": command, "args": args}])

    # The service, by a connection of the test's own

    def send(self, command, *, combat=None, dice=None, **args):
        encounter = f"test-world.{combat or self.combat}"
        frame = {"type": command, "id": f"test{next(_ids)}", "encounter": encounter, "args": args}
        frame |= {"user": {"id": "test", "referee": True}} | ({"dice": dice} if dice else {})
        with connect(f"ws://127.0.0.1:{self.service.port}/ws", max_size=None, proxy=None, compression=None) as socket:
            socket.send(json.dumps({"type": "hello", "protocol": 1, "token": self.service.token}))
            socket.recv()
            socket.send(json.dumps(frame))
            while (reply := checked(json.loads(socket.recv()))).get("id") != frame["id"]:
                pass
        assert reply["type"] == "result", reply
        if command != "sync":
            self.settle()
        return reply["referee"]["view"]

    @property
    def view(self):
        return self.send("sync")

    def events(self):
        """Everything in the fight's record."""
        url = f"{self.service.url}/api/fights/test-world.{self.combat}"
        request = Request(url, headers={"Authorization": f"Bearer {self.service.token}"})
        with build_opener(ProxyHandler({})).open(request) as response:
            return [event for round in json.load(response)["rounds"] for event in round["events"]]

    def begin(self):
        """Opens round 1 and holds its dice."""
        self.send("hold")
        self.footer(self.referee, "startCombat")

    def roll(self, **faces):
        """`Orc_1=4` gives the die that Orc 1 uses."""
        self.send("roll", dice={self.id(name.replace("_", " ")): [face] for name, face in faces.items()})

    def totals(self, seat):
        return [(row.name, row.initiative) for row in seat.rows()]

    def cards(self, seat):
        return seat.messages.locator(".rc-card").all_inner_texts()
