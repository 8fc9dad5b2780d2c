"""Loading maps, the referee's own, and what the module is told of them."""

import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from roundcaller import schema
from roundcaller.model.errors import Refusal
from roundcaller.sheets import combine, describe, load_systems, own_map
from roundcaller.sheets.systems import SHIPPED
from tests.sheets import samples as s
from tests.sheets.reading import read_as_json

MANUAL = Path(__file__).parents[2] / "docs" / "sheet-maps.md"


def test_the_shipped_maps_fit_the_schema_and_name_only_known_facts(book):
    Draft202012Validator.check_schema(schema.document("system"))
    systems, problems = load_systems(SHIPPED.glob("*.toml"), book)
    assert (sorted(systems), problems) == (
        [
            "acks",
            "basicfantasyrpg",
            "cairn",
            "dnd5e",
            "dolmenwood",
            "hellas",
            "hyp3e",
            "ose",
            "ose-dev",
            "pf2e",
            "shadowdark",
            "swords-wizardry",
        ],
        [],
    )


def test_a_new_system_is_one_file_as_the_manual_shows(tmp_path, book):
    path = tmp_path / "my-game.toml"
    path.write_text(re.search(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1], encoding="utf-8-sig")
    systems, problems = load_systems([path], book)
    sheet = s.actor("hero", [s.item("spell", "Sleep", uses=1)], calling="Thief 2", defense=14, **s.values(dex=13))
    reading = read_as_json(sheet, systems["my-game"], book)
    assert (reading["facts"], problems) == (
        {"class": "thief", "level": 2, "dexterity": 13, "ac": 5, "caster": True},
        [],
    )
    assert "my-game" not in load_systems([])[0]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b'label = "X', "is not valid TOML"),
        ('label = "X"'.encode("utf-16"), "is not UTF-8"),
        (b"", "'label' is missing"),
        (b'label = "X"\nmonster = []', "unknown key 'monster'. Did you mean 'monsters'?"),
        (b'label = "X"\nfacts.ac = "ac.value"', "facts.ac: must be a path like system.hp.value"),
        (b'label = "X"\nfacts.ac = { plus = 1 }', "facts.ac: 'path' is missing"),
        (b'label = "X"\nfacts.ac = [{ path = "system.ac", time = 1 }]', "facts.ac.#1: unknown key 'time'"),
        (b'label = "X"\nfacts.ac = { path = "system.ac", table = "t" }', "facts.ac: unknown table 't'"),
        (b'label = "X"\nfacts.ac = { path = "system.ac", times = "50%" }', "facts.ac.times: cannot be a percentage"),
        (b'label = "X"\nfacts.sped = "system.spd"', "facts: unknown fact 'sped'. Did you mean 'speed'?"),
        (
            b'label = "X"\nretainer = { system.hired = true }',
            "retainer: 'system' must be type, name, or a path in quotes",
        ),
        (b'label = "X"\nspells = { item = "s", slots = ["system.n"] }', "spells: 'used' is missing"),
        (b'label = "X"\nspells = { item = "s", left = "system.a", used = "system.b" }', "only one of left"),
    ],
)
def test_a_bad_file_is_left_out_with_its_fault(tmp_path, book, systems, content, problem):
    path = tmp_path / "ose.toml"
    path.write_bytes(content)
    loaded, [line] = load_systems([path], book)
    assert loaded == systems
    assert line.startswith("ose.toml: ")
    assert problem in line


def test_a_file_that_is_gone_is_a_problem_too(tmp_path):
    assert "cannot be read" in load_systems([tmp_path / "gone.toml"])[1][0]


@pytest.mark.parametrize(
    ("system", "hit_points", "spend", "ac_sum", "ac_setting"),
    [
        (
            "ose",
            {"path": "system.hp.value", "min": 0, "may_pass_min": True},
            {"item_path": "system.cast", "step": -1},
            19,
            "ose.ascendingAC",
        ),
        (
            "ose-dev",
            {"path": "system.hp.value", "min": 0, "may_pass_min": True},
            {"item_path": "system.cast", "step": -1},
            19,
            "ose-dev.ascendingAC",
        ),
        ("acks", {"path": "system.hp.value", "min": -99}, {"item_path": "system.cast", "step": 1}, 9, None),
        (
            "basicfantasyrpg",
            {"path": "system.hitPoints.value"},
            {"item_path": "system.prepared.value", "step": -1},
            20,
            None,
        ),
        (
            "swords-wizardry",
            {"path": "system.hp.value"},
            {"lists": [f"system.spellSlots.{level}.memorized" for level in range(1, 10)]},
            19,
            "swords-wizardry.useAscendingAC",
        ),
        ("hellas", {"path": "system.attributes.hitpoints.value"}, None, None, None),
    ],
)
def test_what_the_module_writes(systems, system, hit_points, spend, ac_sum, ac_setting):
    told = describe(systems[system])
    assert [told[key] for key in ("hit_points", "spend", "ac_sum", "ac_setting")] == [
        hit_points | {"max": hit_points["path"].replace(".value", ".max")},
        spend,
        ac_sum,
        ac_setting,
    ]


def test_the_module_copies_leaves_because_live_objects_serialise_empty(systems):
    for system_map in systems.values():
        paths = describe(system_map)["paths"]
        assert len(paths) == len(set(paths))
        assert not [path for path in paths if any(other.startswith(f"{path}.") for other in paths)]


@pytest.mark.parametrize(("system", "sheet"), [(name, one) for name, some in s.well_filled().items() for one in some])
def test_a_sheet_cut_down_to_the_listed_paths_reads_the_same(read, systems, system, sheet):
    assert read(system, s.cut_down(sheet, describe(systems[system]))) == read(system, sheet)


def test_the_referees_map_reads_a_system_that_has_none(book):
    fields = {"speed": "SPD", "armor": "Armour", "weapon": "Arme", "protection": "PR"}
    facts = {name: f"system.attributes.{key}.value" for name, key in fields.items()}
    system_map = combine(None, own_map({"facts": facts, "hit_points": "system.health.value"}, book))
    reading = read_as_json(
        s.worldbuilding_character(SPD="+2", Armour="Scale mail", Arme="Long bow", PR="@a + 1"), system_map, book
    )
    assert reading["facts"] == {"speed": 2, "armor": "medium", "weapon": "missile"}
    assert (sorted(reading["guessed"]), list(reading["unread"])) == (["armor", "weapon"], ["protection"])
    told = describe(system_map)
    assert (told["paths"], told["items"]) == (sorted(facts.values()), {})
    assert told["hit_points"] == {"path": "system.health.value"}
    assert schema.first_error(schema.validator(schema.document("system")), system_map) is None


def test_the_referees_fields_go_on_top_of_a_shipped_map(book, systems):
    own = own_map({"facts": {"dexterity": "system.agility", "damage": "system.hurt", "speed": ""}}, book)
    system_map = combine(systems["ose"], own)
    plain = s.ose_character(dex=9, items=[s.ose_weapon("Sword", "1d8")])
    reading = read_as_json(s.changed(plain, {"system.agility": 17, "system.hurt": "2d6"}), system_map, book)
    assert [reading["facts"][name] for name in ("class", "dexterity", "damage")] == ["fighter", 17, "2d6"]
    assert "damage" not in reading["weapons"][0]["facts"]
    assert read_as_json(plain, system_map, book) == read_as_json(plain, systems["ose"], book)
    assert "system.agility" not in describe(systems["ose"])["paths"]


def test_no_map_at_all_reads_nothing(book):
    assert read_as_json(s.ose_character(), combine(None, None), book)["facts"] == {}


@pytest.mark.parametrize(
    ("arg", "fault"),
    [
        ({"facts": {"sped": "system.spd"}}, "unknown fact 'sped'. Did you mean 'speed'?"),
        ({"facts": {"speed": "SPD"}}, "map.facts.speed"),
        ({"facts": ["speed"]}, "map.facts"),
        ({"hit_points": 7}, "map.hit_points"),
        ({"hitpoints": "system.hp"}, "Did you mean 'hit_points'?"),
    ],
)
def test_a_bad_choice_of_field_is_refused_by_name(book, arg, fault):
    with pytest.raises(Refusal, match=re.escape(fault)) as refusal:
        own_map(arg, book)
    assert refusal.value.code == "invalid"
