"""From the last player's click to the order showing on another player's page, on the stand-in for Foundry."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.table import Table, panel, press, sheet
from tests.standin import launch_chromium
from tests.support.process import Service

ROUNDS = 15
NOTE_CLICK = "addEventListener('click', () => { globalThis.clicked = Date.now(); }, true)"
AWAIT_ORDER = """() => {
    const rolled = () => document.querySelector("#combat li.active");
    const watch = (done) => (rolled() ? done(Date.now()) : requestAnimationFrame(() => watch(done)));
    globalThis.shown = new Promise(watch);
}"""


def measure(browser, service, combatants):
    table = Table(browser, service)
    with table.world:
        table.add("Mage", sheet(caster=True), player="First")
        for number in range(4):
            table.add(f"Fighter {number}", sheet(class_="fighter"), player="Second")
        table.add("Orc", sheet(), copies=combatants - 5)
        referee, mage, other = table.gather("First", "Second")
        orcs = [table.id(name) for name in table.tokens if name.startswith("Orc")]
        table.send("roster", set=[{"id": orc, "group": f"Band {index // 6}"} for index, orc in enumerate(orcs)])
        mage.evaluate(NOTE_CLICK)
        delays, writes = [], set()
        for action in ["startCombat"] + ["nextRound"] * (ROUNDS - 1):
            table.footer(referee, action)
            other.evaluate(AWAIT_ORDER)
            table.world.writes.clear()
            press(panel(mage), "Attack")
            delays.append(other.evaluate("shown") - mage.evaluate("clicked"))
            table.settle()
            writes.add(" + ".join(write.type for write in table.world.writes))
    return f"| {combatants} | {statistics.median(delays):.0f} ms | {'; '.join(writes)} |"


def main(parent):
    print("| Combatants | Median | Foundry's writes for the roll |\n| --- | --- | --- |")
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        for combatants in (20, 200):
            with tempfile.TemporaryDirectory(prefix="roundcaller-", dir=parent) as folder:
                service = Service(Path(folder) / "data")
                try:
                    print(measure(browser, service, combatants), flush=True)
                finally:
                    service.kill()
