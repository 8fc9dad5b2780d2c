"""A world for one test: seed it, join it, and see what was written."""

import json
import re
import time
from collections.abc import Iterable
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import Any, Self

from playwright.sync_api import Browser, BrowserContext

from .hub import Hub
from .permissions import OWNER, ROLES
from .records import Write
from .seat import Seat
from .server import Server
from .site import Site
from .store import Source, expand

MODULE = Path(__file__).parents[2] / "foundry-module"
DISPOSITIONS = {"secret": -2, "hostile": -1, "neutral": 0, "friendly": 1}
GRID = 100
VIEWPORT = {"width": 1400, "height": 900}
STORE_SETTINGS = """(origin, settings) => {
    if (location.origin !== origin) return;
    for (const [key, value] of Object.entries(settings)) localStorage[key] ??= JSON.stringify(value);
}"""


class World:
    """Starts with one referee, `gm`, and one active scene, `scene`.

    Seeding works before or after tabs join. It reaches them as the referee's write, and is left out of `writes`.
    Every `add_` method returns the new document's id, and takes further fields of it as keywords.
    """

    def __init__(
        self,
        *,
        system: str = "worldbuilding",
        generation: int = 13,
        module: Path = MODULE,
        id: str = "test-world",
        nested_combatant_hooks: bool = False,
        system_script: Path | None = None,
        imitate_system: bool = True,
        bundled_with: tuple[str, ...] | None = None,
    ) -> None:
        """
        `nested_combatant_hooks`: whether `combat.update({combatants})` also fires `updateCombatant`.
        `system_script`: an ES module to load after the stand-in system, or with `imitate_system=False` in its place.
        `bundled_with`: if given, scripts are served as bundles, and these are the module's that a test may import.
        """
        options = {"system": system, "generation": generation, "world": id, "nestedHooks": nested_combatant_hooks}
        site = Site(Path(module), options, system_script and Path(system_script), imitate_system)
        if bundled_with is not None:
            site.use_bundles(bundled_with)
        self._hub = Hub(site.manifest)
        self._server = Server(site, self._hub)
        self._serials = count(1)
        self._tabs = count(1)
        self._contexts: dict[str, BrowserContext] = {}
        self._seats: list[Seat] = []

        self.url = self._server.url
        self.writes = self._hub.writes
        self.refusals = self._hub.refusals
        self.socket_log = self._hub.socket_log
        self.errors = self._hub.errors
        self.uploaded = self._hub.uploaded

        self.gm = self._new_id("Referee")
        self.add_user("Referee", role="gm", _id=self.gm)
        self.scene = self.add_scene("Dungeon", active=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self.close()
        if self.errors and not failure:
            raise AssertionError("The stand-in recorded errors:\n" + "\n".join(self.errors))

    def close(self) -> None:
        try:
            for seat in self.seats:
                seat.idle()
            for context in self._contexts.values():
                context.close()
        finally:
            self._server.close()

    # Tabs

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self._seats if not seat.page.is_closed()]

    def join(
        self, browser: Browser, user: str, *, theme: str = "dark", client_settings: Source | None = None, **options: Any
    ) -> Seat:
        """Open a tab and wait for `ready`. A user's tabs share one browser context, which the first one configures."""
        if user not in self._contexts:
            context = self._contexts[user] = browser.new_context(**{"viewport": VIEWPORT} | options)
            context.set_default_timeout(15_000)
            if client_settings:
                # Playwright's `storage_state` would open a further tab to do this.
                context.add_init_script(f"({STORE_SETTINGS})({json.dumps(self.url)}, {json.dumps(client_settings)})")
        seat = Seat(self._contexts[user].new_page(), user, next(self._tabs), self.errors)
        seat.page.goto(f"{self.url}/game?user={user}&tab={seat.tab}&theme={theme}")
        seat.wait_until_ready()
        self._seats.append(seat)
        return seat

    @property
    def traffic(self) -> int:
        """A count that rises whenever the server passes anything on."""
        return self._hub.traffic

    def delay(self, milliseconds: float) -> None:
        """From now on a message takes this long from a tab to the server and back."""
        self._hub.round_trip = milliseconds / 1000

    def settle(self) -> None:
        """Wait until every tab has handled all that was sent. Timers and outside services are not waited for."""
        for _ in range(100):
            before = self._hub.traffic
            for seat in self.seats:
                seat.idle()
            if self._hub.traffic == before:
                return
        raise AssertionError("The tabs never stop writing")

    # Seeding

    def add_user(self, name: str, *, role: str = "player", character: str | None = None, **fields: Any) -> str:
        return self._create("User", {"name": name, "role": ROLES[role], "character": character} | fields)

    def add_scene(self, name: str, **fields: Any) -> str:
        return self._create("Scene", {"name": name, "tokens": []} | fields)

    def add_actor(self, name: str, *, owner: str | None = None, items: Iterable[Source] = (), **fields: Any) -> str:
        """An owned actor is a `character`, and becomes its owner's character if they have none. Others are monsters."""
        source = {
            "name": name,
            "type": "character" if owner else "monster",
            "system": {},
            "flags": {},
            "items": [{"_id": self._new_id(item["name"])} | item for item in items],
            "ownership": {"default": 0} | ({owner: OWNER} if owner else {}),
        }
        id = self._create("Actor", source | fields)
        if owner and not self.get(owner)["character"]:
            self.update(owner, {"character": id})
        return id

    def add_token(
        self,
        actor: str,
        *,
        scene: str | None = None,
        linked: bool | None = None,
        disposition: str | int | None = None,
        **fields: Any,
    ) -> str:
        """By default a player's token is linked and friendly, and any other is unlinked and hostile."""
        base = self.get(actor)
        owned = OWNER in base["ownership"].values()
        scene = scene or self.scene
        disposition = ("friendly" if owned else "hostile") if disposition is None else disposition
        source = {
            "name": base["name"],
            "actorId": actor,
            "actorLink": owned if linked is None else linked,
            "disposition": DISPOSITIONS.get(disposition, disposition),
            "hidden": False,
        }
        row, column = divmod(len(self.get(scene)["tokens"]), 6)
        place = {"x": (column + 1) * GRID, "y": (row + 1) * GRID}
        return self._create("Token", source | place | fields, self.uuid(scene))

    def add_combat(self, tokens: Iterable[str] = (), **fields: Any) -> str:
        combatants = [self._combatant(token) for token in tokens]
        scene = combatants[0]["sceneId"] if combatants else self.scene
        source = {"scene": scene, "active": True, "round": 0, "turn": None, "flags": {}, "combatants": combatants}
        return self._create("Combat", source | fields)

    def add_combatant(self, combat: str, token: str, **fields: Any) -> str:
        """Only a tab can sort, so here `turn` keeps its index. `Seat.toggle_combat` moves it as Foundry does."""
        return self._create("Combatant", self._combatant(token) | fields, self.uuid(combat))

    def update(self, document: str, changes: Source) -> None:
        *parent, type, id = self.uuid(document).split(".")
        self._commit(type, "update", expand(changes) | {"_id": id}, ".".join(parent) or None)

    def delete(self, document: str) -> None:
        *parent, type, id = self.uuid(document).split(".")
        self._commit(type, "delete", id, ".".join(parent) or None)

    def set_setting(self, key: str, value: Any) -> None:
        if stored := self._setting(key):
            self.update(f"Setting.{stored['_id']}", {"value": json.dumps(value)})
        else:
            self._create("Setting", {"key": key, "value": json.dumps(value), "user": None})

    def pause(self, paused: bool = True) -> None:
        self._server.call(lambda: self._hub.pause(paused, self.gm))

    def relaunch(self) -> None:
        """Start the server's clock again from 0. A tab learns of it when it reloads."""
        self._hub.launched = time.monotonic()

    # Reading

    def uuid(self, document: str) -> str:
        """Wherever a document is named, its id or its UUID will do."""
        return document if "." in document else self._server.call(lambda: self._hub.store.uuid_of(document))

    def get(self, document: str) -> Source:
        uuid = self.uuid(document)
        return self._server.call(lambda: deepcopy(self._hub.store.get(uuid)))

    def all(self, type: str) -> list[Source]:
        return self._server.call(lambda: deepcopy(self._hub.store.collections[type]))

    def actor_of(self, token: str) -> Source:
        source = self.get(token)
        return self._server.call(lambda: deepcopy(self._hub.store.actor_of(source)))

    def combatant_of(self, token: str) -> Source:
        return next(each for combat in self.all("Combat") for each in combat["combatants"] if each["tokenId"] == token)

    def setting(self, key: str) -> Any:
        stored = self._setting(key)
        return json.loads(stored["value"]) if stored else None

    @property
    def paused(self) -> bool:
        return self._hub.paused

    @property
    def world_time(self) -> float:
        return self._hub.world_time

    def _setting(self, key: str) -> Source | None:
        return next((each for each in self.all("Setting") if each["key"] == key and not each["user"]), None)

    def _combatant(self, token: str) -> Source:
        source = self.get(token)
        return {
            "_id": self._new_id(source["name"]),
            "tokenId": token,
            "sceneId": self.uuid(token).split(".")[1],
            "actorId": source["actorId"],
            "hidden": source["hidden"],
            "defeated": False,
            "initiative": None,
            "flags": {},
        }

    def _new_id(self, name: str) -> str:
        """Sixteen letters and digits, as Foundry's are, that sort in the order made and can be read in a failure."""
        return f"x{next(self._serials):04}{re.sub('[^A-Za-z0-9]', '', name)}"[:16].ljust(16, "0")

    def _create(self, type: str, source: Source, parent: str | None = None) -> str:
        id = source.get("_id") or self._new_id(source.get("name", type))
        self._commit(type, "create", source | {"_id": id}, parent)
        return id

    def _commit(self, type: str, action: str, entry: Any, parent: str | None) -> None:
        self._server.call(lambda: self._hub.commit(Write(self.gm, 0, type, action, [entry], parent, {})))
