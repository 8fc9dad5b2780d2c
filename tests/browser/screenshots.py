"""Takes the manual's screenshots: `python -m tests.browser.screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.table import Table, panel, press, prompt, sheet
from tests.standin import launch_chromium
from tests.support.process import Service

IMAGES = Path(__file__).parents[2] / "docs/images"


def take(browser, service):
    table = Table(browser, service)
    with table.world:
        table.add("Fighter", sheet(class_="fighter", level=2, armor="heavy", ac=2, dexterity=9), player="Player")
        table.add_party()
        table.combat = table.world.add_combat(table.tokens.values())
        referee = table.referee = table.seat_referee(viewport={"width": 1280, "height": 720})
        table.begin()
        table.send("declare", combatants=[table.id("Mage")], action="cast", spell="Sleep")
        table.roll(Thief=2, Mage=2, Fighter=4, Orc_1=3)
        table.send("attack", combatant=table.id("Thief"), target=table.id("Orc 2"), dice={"attack": [15]})
        table.press(panel(referee), "Apply")
        table.footer(referee, "nextTurn")
        table.send("attack", combatant=table.id("Orc 1"), target=table.id("Mage"))
        referee.page.screenshot(path=IMAGES / "round.png")

        table.send("resolve")
        table.choose("talislanta")
        table.footer(referee, "nextRound")
        mage = table.seat("Second")
        table.press(mage.open_hud(table.tokens["Mage"]), "Cast")
        prompt(mage).screenshot(path=IMAGES / "declare.png")
        table.send("roll")

        page = browser.new_page(viewport={"width": 800, "height": 720})
        page.goto(service.link)
        page.get_by_text("Foundry is connected").wait_for()
        press(page.locator("nav"), "Record")
        page.locator(".bars").first.wait_for()
        page.screenshot(path=IMAGES / "record.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        running = Service(Path(folder) / "data")
        try:
            take(launch_chromium(playwright), running)
        finally:
            running.kill()
