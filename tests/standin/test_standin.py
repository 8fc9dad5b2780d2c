"""The stand-in is as strict as it claims, shown with a throwaway module."""

import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import Error

from tests.standin import World

PROBE = """
globalThis.seen = [];
const note = (...entry) => { seen.push(entry); };
Hooks.once("init", () => {
  note("init", game.user);
  game.settings.register("probe", "rule", { scope: "world", config: true, name: "PROBE.Rule", default: "a" });
  game.settings.register("probe", "secret", { scope: "client", default: "" });
  game.settings.set("probe", "rule", "early").catch(() => note("early set refused"));
  game.settings.registerMenu("probe", "menu", { name: "PROBE.Rule", label: "PROBE.Rule", restricted: true,
    type: class extends foundry.applications.api.ApplicationV2 {
      static DEFAULT_OPTIONS = { window: { title: "PROBE.Rule" } };
      async _renderHTML() { return "Inside"; }
      _replaceHTML(text, content) { content.textContent = text; }
    } });
  game.socket.on("module.probe", (...args) => note("socket", ...args));
  CONFIG.Combat.documentClass = class extends CONFIG.Combat.documentClass {
    built = true;
    _sortCombatants(a, b) {
      note("sort", this === undefined, a.parent.built ?? false);
      return Combat.prototype._sortCombatants(a, b);
    }
    async _onEndRound(context) { note("endRound"); return super._onEndRound(context); }
  };
});
for (const hook of ["preUpdateCombat", "updateCombat", "updateCombatant", "updateActor"]) {
  Hooks.on(hook, (_document, changed) => note(hook, changed));
}
Hooks.on("getCombatContextOptions", (_app, entries) => {
  if (game.world.id === "old-menu") entries.push({ name: "Old", callback: () => note("old menu") });
});
"""


@pytest.fixture
def start(tmp_path):
    """Makes a world in which Ann's thief (initiative 3) faces two orcs (5 and 1), the second of them hidden."""

    def start(socket=True, **options):
        manifest = {"id": "probe", "version": "1", "esmodules": ["probe.js"], "socket": socket}
        manifest["languages"] = [{"lang": "en", "path": "en.json"}]
        (tmp_path / "module.json").write_text(json.dumps(manifest))
        (tmp_path / "probe.js").write_text(PROBE)
        (tmp_path / "en.json").write_text('{"PROBE.Rule": "House rule"}')
        world = stack.enter_context(World(module=tmp_path, **options))
        world.ann = world.add_user("Ann")
        thief = world.add_actor("Thief", owner=world.ann, system={"scores": {"dex": {"value": 16}}})
        orc = world.add_actor("Orc", system={"hp": {"value": 5}}, items=[{"name": "Axe", "system": {"uses": 2}}])
        world.tokens = [world.add_token(thief), world.add_token(orc), world.add_token(orc, name="Lurker", hidden=True)]
        world.combat = world.add_combat(world.tokens, round=1, turn=0)
        for token, initiative in zip(world.tokens, (3, 5, 1), strict=True):
            world.update(world.combatant_of(token)["_id"], {"initiative": initiative})
        return world

    with ExitStack() as stack:
        yield start


def seen(seat, kind):
    return [rest for first, *rest in seat.evaluate("seen") if first == kind]


def run(seat, script):
    seat.evaluate(f"async () => {{ {script}; }}")
    seat.idle()


def test_start_up_withholds_what_foundry_withholds(start, browser):
    world = start()
    gm = world.join(browser, world.gm)
    assert seen(gm, "init") == [[None]]
    assert seen(gm, "early set refused")
    assert seen(gm, "sort")[0] == [True, False]
    assert gm.evaluate("typeof crypto.randomUUID") == "undefined"
    with pytest.raises(Error, match="not a registered"):
        run(gm, "game.settings.get('probe', 'unknown')")
    with pytest.raises(Error, match="not valid"):
        run(gm, "game.combat.getFlag('unknown', 'key')")


def test_the_pointer_follows_the_combatant(start, browser):
    world = start()
    gm = world.join(browser, world.gm)
    assert (gm.order(), gm.active()) == (["Orc", "Thief", "Lurker"], "Orc")
    gm.type_initiative("Orc", -7)
    assert (gm.order(), gm.active()) == (["Thief", "Lurker", "Orc"], "Orc")
    assert world.get(world.combat)["turn"] == 2
    assert gm.rows(gm.pop_out()) == gm.rows()
    gm.toggle_combat(world.tokens[0])
    assert (gm.order(), gm.active()) == (["Lurker", "Orc"], "Orc")


@pytest.mark.parametrize("nested", [False, True])
def test_one_write_sets_order_and_pointer(start, browser, nested):
    world = start(nested_combatant_hooks=nested)
    gm = world.join(browser, world.gm)
    run(gm, "await game.combat.update({round: 2, combatants: [{_id: game.combat.turns[1].id, initiative: 9}]})")
    assert (gm.order()[0], gm.active(), len(world.writes)) == ("Thief", "Thief", 1)
    assert len(seen(gm, "updateCombatant")) == nested


def test_players_are_refused_and_hooks_fire_where_they_should(start, browser):
    world = start()
    gm, ann = world.join(browser, world.gm), world.join(browser, world.ann)
    assert ann.order() == ["Orc", "Thief"]
    for forbidden in (
        "game.combat.update({turn: 1, 'flags.probe.x': 1})",
        "game.combat.turns[0].update({initiative: 0})",
        "game.combat.turns[1].update({hidden: true})",
        "game.combat.turns[0].actor.update({name: 'Mine'})",
        "game.settings.set('probe', 'rule', 'b')",
        "game.combat.delete()",
    ):
        with pytest.raises(Error, match="lacks permission"):
            run(ann, f"await {forbidden}")
    assert not world.writes

    run(gm, "Hooks.on('preUpdateCombat', async () => false)")
    gm.click_footer("nextTurn")
    ann.click_footer("nextTurn")
    world.settle()
    assert seen(gm, "preUpdateCombat") == [[{"_id": world.combat, "round": 1, "turn": 1}]]
    assert seen(gm, "updateCombat") == [[{"_id": world.combat, "turn": turn}] for turn in (1, 2)]
    assert [write.user for write in world.writes] == [world.gm, world.ann]
    assert ann.active() is None


def test_updates_merge_and_reach_only_that_token(start, browser):
    world = start()
    gm = world.join(browser, world.gm)
    run(gm, "await game.combat.setFlag('probe', 'x', {keep: 1, list: [1, 2], 'a.b': 1, gone: 1})")
    run(gm, "await game.combat.setFlag('probe', 'x', {list: [3]}); await game.combat.unsetFlag('probe', 'x.gone')")
    assert world.get(world.combat)["flags"]["probe"]["x"] == {"keep": 1, "list": [3], "a": {"b": 1}}

    run(gm, "globalThis.orc = fromUuidSync(game.combat.turns[0].actor.uuid); await orc.update({'system.hp.value': 2})")
    run(gm, "await orc.items.getName('Axe').update({'system.uses': 1}); await orc.update({'system.hp.value': 2})")
    assert len(seen(gm, "updateActor")) == 1
    assert gm.evaluate("[orc.isToken, orc.system.hp.value, orc.items.contents[0].system.uses]") == [True, 2, 1]
    assert [world.actor_of(token)["system"]["hp"]["value"] for token in world.tokens[1:]] == [2, 5]


@pytest.mark.parametrize("socket", [True, False])
def test_the_socket_names_the_sender_and_does_not_echo(start, browser, socket):
    world = start(socket=socket)
    gm, ann = world.join(browser, world.gm), world.join(browser, world.ann)
    run(ann, "game.socket.emit('module.probe', {n: 1, lost: undefined})")
    world.settle()
    assert seen(gm, "socket") == [[{"n": 1}, world.ann]] * socket
    assert not seen(ann, "socket")
    assert world.socket_log[0].received_by == (world.gm,) * socket


def test_two_tabs_of_one_referee_both_act(start, browser):
    world = start(system="ose")
    first, second = world.join(browser, world.gm), world.join(browser, world.gm)
    run(first, "await game.settings.set('probe', 'secret', 'shared')")
    second.page.wait_for_function("game.settings.get('probe', 'secret') === 'shared'")
    first.click_footer("nextRound")
    world.settle()
    assert seen(first, "endRound") == seen(second, "endRound") == [[]]
    assert world.world_time == second.evaluate("game.time.worldTime") == 10


def test_chat_expands_content_and_checks_rolls(start, browser):
    world = start()
    gm, ann = world.join(browser, world.gm), world.join(browser, world.ann)
    run(gm, "await ChatMessage.create({content: '<b>Orc</b> [[1d6]]'})")
    run(gm, "globalThis.roll = await new Roll('2d6 - 1').evaluate()")
    run(gm, "await ChatMessage.create({rolls: [Roll.fromJSON(JSON.stringify(roll))], whisper: [game.userId]})")
    world.settle()
    assert ann.messages.locator("b, .inline-roll").count() == 2
    assert "privately rolled" in ann.messages.last.inner_text()
    assert len(gm.sounds()) == 1
    with pytest.raises(Error, match="add up"):
        run(gm, "Roll.fromJSON(JSON.stringify({...roll.toJSON(), total: 99}))")


def test_windows_board_and_a_deleted_combat(start, browser):
    world = start()
    gm = world.join(browser, world.gm)
    assert gm.open_menu("probe.menu").locator(".window-title").inner_text() == "House rule"
    gm.control(*world.tokens[:2])
    gm.target(world.tokens[1])
    assert gm.evaluate("[canvas.tokens.controlled.length, game.user.targets.size]") == [2, 1]
    gm.click_row("Orc", "toggleDefeated")
    assert [row.defeated for row in gm.rows()] == [True, False, False]
    run(gm, "globalThis.saved = game.combat.toObject()")
    gm.click_footer("endCombat")
    gm.confirm()
    assert gm.rows() == []
    run(gm, "await Combat.create(saved, {keepId: true})")
    gm.reload()
    assert gm.evaluate("[game.combat.id, game.combat.turns.length]") == [world.combat, 3]


def test_mistakes_are_recorded(start, browser, tmp_path):
    world = start(id="old-menu", generation=14)
    gm = world.join(browser, world.gm)
    run(gm, "game.i18n.localize('PROBE.Typo'); await fetch('modules/probe/absent.js')")
    run(gm, "Hooks.on('boom', () => { throw new Error('in a hook'); }); Hooks.callAll('boom')")
    run(gm, "setTimeout(() => { throw new Error('uncaught'); }); game.socket.emit('module.probe', 1, 2)")
    for expected in ("needs label and onClick", "PROBE.Typo", "absent.js", "in a hook", "uncaught", "one JSON"):
        assert any(expected in error for error in world.errors), expected
    world.errors.clear()

    with pytest.raises(AssertionError, match="left over"), World(module=tmp_path) as other:
        other.errors.append("left over")
    (tmp_path / "probe.js").unlink()
    with pytest.raises(FileNotFoundError, match=r"probe\.js"):
        World(module=tmp_path)


def test_ose_resets_groups_and_hides_its_numbers_from_json(start, browser):
    world = start(system="ose")
    gm = world.join(browser, world.gm)
    read = "(({system}) => [JSON.stringify(system.scores), system.ac.value])(game.actors.getName('Thief'))"
    assert gm.evaluate(read) == ["{}", 7]
    gm.click_footer("nextRound")
    assert [row.initiative for row in gm.rows()] == [None] * 3
    gm.toggle_combat(world.tokens[0])
    gm.toggle_combat(world.tokens[0])
    assert gm.evaluate("game.combat.combatants.getName('Thief').group.name") == "green"


def test_acks_sorts_for_itself_and_moves_the_pointer_later(start, browser):
    world = start(system="acks")
    gm = world.join(browser, world.gm)
    assert not seen(gm, "sort")
    gm.click_footer("nextRound")
    assert [row.initiative for row in gm.rows()] == [None] * 3
    gm.load_dice(1, 6, 4)
    gm.click_header("rollAll")
    gm.page.wait_for_function("game.combat.turn === 0 && game.combat.combatant.initiative === 6")


def test_swords_and_wizardry_rerolls_by_side(start, browser):
    world = start(system="swords-wizardry")
    gm = world.join(browser, world.gm)
    gm.load_dice(6, 2)
    gm.click_footer("nextRound")
    assert [(row.name, row.initiative) for row in gm.rows()] == [("Thief", 6), ("Orc", 2), ("Lurker", 2)]
    assert not seen(gm, "endRound")


def test_a_system_script_loads_before_the_module(start, browser, tmp_path):
    script = tmp_path / "system.js"
    script.write_text("Hooks.once('init', () => { CONFIG.Combat.documentClass = class extends Combat { own = 1 }; });")
    world = start(system="ose", system_script=script, imitate_system=False)
    assert world.join(browser, world.gm).evaluate("[game.combat.own, game.combat.built]") == [1, True]
