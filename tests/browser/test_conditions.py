"""Conditions, healing and defeat, as they pass between the service and Foundry's sheets."""

from tests.browser.table import panel


def statuses(table, name):
    effects = table.world.actor_of(table.tokens[name]).get("effects", [])
    return sorted(status for effect in effects for status in effect["statuses"])


def conditions(table, name):
    return [one["name"] for one in table.view["combatants"][table.id(name)].get("conditions", [])]


def toggle(table, name, status, active):
    script = """async ([id, status, active]) => {
        await canvas.scene.tokens.get(id).actor.toggleStatusEffect(status, { active });
    }"""
    table.referee.evaluate(script, [table.tokens[name], status, active])
    table.settle()


def test_statuses_and_conditions_follow_each_other_with_no_echo(table):
    referee = table.gather()
    table.begin()
    table.roll(Thief=1, Mage=1, Orc_1=6)
    toggle(table, "Orc 1", "sleep", True)
    toggle(table, "Orc 1", "prone", True)
    assert (conditions(table, "Orc 1"), conditions(table, "Orc 2")) == (["asleep"], [])
    table.send("condition", combatants=[table.id("Orc 1")], name="asleep", clear=True)
    assert statuses(table, "Orc 1") == ["prone"]
    table.send("undo")
    assert (statuses(table, "Orc 1"), conditions(table, "Orc 1")) == (["prone", "sleep"], ["asleep"])
    toggle(table, "Orc 1", "sleep", False)
    assert conditions(table, "Orc 1") == []

    cards = len(table.cards(referee))
    table.send("condition", combatants=[table.id("Thief"), table.id("Orc 2")], name="blessed", rounds=1)
    assert (statuses(table, "Thief"), statuses(table, "Orc 2"), len(table.cards(referee))) == (
        ["bless"],
        ["bless"],
        cards + 1,
    )
    table.footer(referee, "nextRound")
    assert (statuses(table, "Thief"), conditions(table, "Thief")) == ([], [])

    # A game system without the status keeps the condition, also when the roster is sent again.
    referee.page.add_init_script("addEventListener('load', () => CONFIG.statusEffects.splice(1))")
    referee.evaluate("void CONFIG.statusEffects.splice(1)")
    table.send("condition", combatants=[table.id("Mage")], name="blinded")
    table.reload(referee)
    assert (statuses(table, "Mage"), conditions(table, "Mage"), table.view["effects"]) == ([], ["blinded"], [])


def test_a_condition_reaches_a_token_out_of_combat(table):
    referee = table.seat_referee()
    referee.open_hud(table.tokens["Orc 1"]).locator(".rc-hud-toggle").click()
    table.settle()
    table.send("condition", combat="standing", combatants=[table.world.uuid(table.tokens["Orc 1"])], name="stunned")
    assert (statuses(table, "Orc 1"), statuses(table, "Orc 2")) == (["stun"], [])
    table.combat = table.world.add_combat(table.tokens.values())
    table.settle()
    assert (statuses(table, "Orc 1"), conditions(table, "Orc 1")) == (["stun"], ["stunned"])


def test_a_blast_is_one_card_and_one_confirmation_and_healing_and_defeat_can_be_undone(table):
    referee = table.gather()
    orcs = ["Orc 1", "Orc 2", "Orc 3"]
    table.send("affect", targets=[table.id(name) for name in orcs], damage="1d6", dice={"damage": [5]})
    assert len(table.cards(referee)) == 1
    table.send("affect", targets=[table.id("Orc 1")], heal="7")
    assert table.hit_points("Orc 1") == 8
    table.press(panel(referee), "Apply all")
    assert [table.hit_points(name) for name in orcs] == [8, 3, 3]
    table.send("undo")
    assert table.hit_points("Orc 1") == 3

    table.world.set_setting("roundcaller.damage", "auto")
    table.send("affect", targets=[table.id("Orc 2")], damage="1d6", dice={"damage": [4]})
    table.press(panel(referee), "Defeated")
    assert (table.world.combatant_of(table.tokens["Orc 2"])["defeated"], statuses(table, "Orc 2")) == (True, ["dead"])
    table.send("undo")
    assert (table.world.combatant_of(table.tokens["Orc 2"])["defeated"], statuses(table, "Orc 2")) == (False, [])
