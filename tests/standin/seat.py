"""One user's browser tab, driven as they would drive it."""

from typing import Any, NamedTuple

from playwright.sync_api import Locator, Page

READ_ROWS = """rows => rows.map(row => [
    row.dataset.combatantId,
    row.querySelector(".token-name .name").textContent,
    row.querySelector(".token-initiative input")?.value
        ?? row.querySelector(".token-initiative > span")?.textContent ?? "",
    ...["active", "hide", "defeated"].map(name => row.classList.contains(name)),
])"""

BECOMES_READY = """() => globalThis.game?.ready || new Promise(resolve => {
    globalThis.Hooks?.once("ready", () => resolve(true));
    setTimeout(resolve, 15_000, false);
})"""

# An observer reports once the browser has laid the tab out, and after every observer that was made before it.
OPEN_TAB = """async name => {
    if (ui[name].active && ui.sidebar.expanded) return;
    ui[name].activate();
    await new Promise(resolve => new IntersectionObserver((_, observer) => resolve(observer.disconnect()))
        .observe(document.getElementById(name)));
}"""


class Row(NamedTuple):
    id: str
    name: str
    initiative: float | None
    active: bool
    hidden: bool
    defeated: bool


class Seat:
    """Readers return what is on screen now. Actions wait for this tab only; `World.settle` waits for all."""

    def __init__(self, page: Page, user: str, tab: int, errors: list[str]) -> None:
        self.page = page
        self.user = user
        self.tab = tab
        self._errors = errors

    def evaluate(self, script: str, argument: Any = None) -> Any:
        return self.page.evaluate(script, argument)

    def idle(self) -> None:
        self.evaluate("globalThis.standin?.idle()")

    def wait_until_ready(self) -> None:
        assert self.evaluate(BECOMES_READY), f"The page never became ready: {self._errors}"
        self.idle()

    def reload(self) -> None:
        self.idle()
        self.page.reload()
        self.wait_until_ready()

    def close(self) -> None:
        self.idle()
        self.page.close()

    def set_theme(self, theme: str) -> None:
        self.evaluate("theme => standin.setTheme(theme)", theme)

    # The sidebar

    def open_tab(self, name: str) -> Locator:
        """Bring "chat" or "combat" on view, in place of the other."""
        self.evaluate(OPEN_TAB, name)
        return self.page.locator(f"#{name}")

    @property
    def tab_on_view(self) -> str:
        return self.evaluate("ui.sidebar.tabGroups.primary")

    @property
    def messages(self) -> Locator:
        """Opens the Chat tab."""
        return self.open_tab("chat").locator(".chat-message")

    @property
    def tracker(self) -> Locator:
        """Opens the Combat tab, as does all that acts on the tracker. `rows`, `order` and `active` only read it."""
        return self.open_tab("combat")

    # The tracker

    def rows(self, tracker: Locator | None = None) -> list[Row]:
        cells = (tracker or self.page.locator("#combat")).locator("li.combatant").evaluate_all(READ_ROWS)
        return [Row(id, name, float(total) if total else None, *marks) for id, name, total, *marks in cells]

    def order(self) -> list[str]:
        return [row.name for row in self.rows()]

    def active(self) -> str | None:
        return next((row.name for row in self.rows() if row.active), None)

    def row(self, combatant: str) -> Locator:
        """By combatant id or exact name."""
        by_name = self.tracker.locator("li.combatant").filter(
            has=self.page.locator(".token-name .name").and_(self.page.get_by_text(combatant, exact=True))
        )
        return self.tracker.locator(f"li.combatant[data-combatant-id={combatant!r}]").or_(by_name)

    def click_footer(self, action: str) -> None:
        """startCombat, previousRound, previousTurn, endCombat, nextTurn (a player's End Turn) or nextRound."""
        self._click(self.tracker.locator(f"nav.combat-controls > [data-action={action}]"))

    def click_header(self, action: str) -> None:
        """createCombat, rollAll or rollNPC."""
        self._click(self.tracker.locator(f".combat-tracker-header [data-action={action}]"))

    def click_row(self, combatant: str, action: str) -> None:
        """rollInitiative, toggleHidden or toggleDefeated."""
        self._click(self.row(combatant).locator(f"[data-action={action}]"))

    def type_initiative(self, combatant: str, value: float | str) -> None:
        cell = self.row(combatant).locator(".token-initiative input")
        cell.fill(str(value))
        cell.blur()
        self.idle()

    def encounter_menu(self) -> Locator:
        """Open the encounter's context menu, and return its entries."""
        self.tracker.locator(".encounter-context-menu").click()
        return self.page.locator("#context-menu .context-item")

    def pop_out(self) -> Locator:
        self.evaluate("async () => { await ui.combat.renderPopout(); }")
        return self.page.locator("#combat-popout")

    # The board

    def token(self, token: str) -> Locator:
        return self.page.locator(f'#board [data-token-id="{token}"]')

    def control(self, *tokens: str) -> None:
        self.evaluate("canvas.tokens.releaseAll()")
        for token in tokens:
            self.token(token).click(modifiers=["Shift"])

    def target(self, *tokens: str) -> None:
        """Target exactly these. By hand it is Alt-click."""
        self.evaluate("ids => canvas.tokens.setTargets(ids)", list(tokens))
        self.idle()

    def open_hud(self, token: str) -> Locator:
        self.evaluate("async () => { await canvas.tokens.hud.close(); }")
        self.token(token).click(button="right")
        hud = self.page.locator("#token-hud")
        hud.wait_for()
        return hud

    def toggle_combat(self, token: str) -> None:
        self._click(self.open_hud(token).locator("[data-action=combat]"))
        self.page.keyboard.press("Escape")

    def view_scene(self, scene: str) -> None:
        self._click(self.page.locator(f'#navigation [data-scene-id="{scene}"]'))

    # Windows and notices

    def open_settings(self) -> Locator:
        self.page.locator("#navigation [data-action=settings]").click()
        window = self.page.locator("#settings-config")
        window.wait_for()
        return window

    def open_menu(self, key: str) -> Locator:
        """Open the settings menu `namespace.key`, and return its window."""
        self._click(self.open_settings().locator(f'button[data-key="{key}"]'))
        id = self.evaluate("async () => (await standin.lastMenu).id")
        # The menu may be covering the settings window's close button.
        self.page.locator("#settings-config [data-action=close]").dispatch_event("click")
        return self.page.locator(f'[id="{id}"]')

    def confirm(self, yes: bool = True) -> None:
        self._click(self.page.locator(f"dialog.application [data-action={'yes' if yes else 'no'}]").last)

    def notifications(self, level: str | None = None) -> list[str]:
        """All since the page loaded, faded or not. Levels: info, warning, error, success."""
        return [each["text"] for each in self.evaluate("standin.notifications") if level in (None, each["level"])]

    def sounds(self) -> list[str]:
        return self.evaluate("standin.sounds")

    def load_dice(self, *faces: int) -> None:
        """Fix the next faces that Foundry or the game system rolls in this tab."""
        self.evaluate("faces => { standin.faces.push(...faces); }", list(faces))

    def _click(self, control: Locator) -> None:
        control.click()
        self.idle()
