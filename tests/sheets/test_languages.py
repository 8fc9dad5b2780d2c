"""Sheets are read in every language that Old-School Essentials ships, and a pack can add words."""

import pytest

from roundcaller.packs import load_book
from roundcaller.sheets import combine, own_map
from tests.sheets import samples as s
from tests.sheets.reading import read_as_json

# Each has the four classes, a bow, the tag for two hands, chain mail and the thief's skill.
LANGUAGES = {
    "ca": "Guerrer; Clergue; Lladre; Mag; Arc llarg; A dues mans; Cota de malla; Amagar-se a les ombres",
    "de": "Kämpfer; Klerikerin; Dieb; Magier; Langbogen; Zweihänder; Kettenhemd; Im Schatten verstecken",
    "es": "Guerrero; Clérigo; Ladron; Mago; Ballesta; Dos manos; Cota de mallas; Ocultarse en las sombras",
    "fr": "Guerrier; Clerc; Voleur; Magicien; Arbalete; Deux-mains; Cotte de mailles; Se cacher dans l’ombre",
    "it": "Guerriero; Chierico; Ladro; Mago; Arco lungo; A Due Mani; Cotta di maglia; Nascondersi nelle ombre",
    "ko": "전사; 성직자; 도적; 마법사; 장궁; 양손 무기; 사슬 갑옷; 그림자에 숨기",
    "pl": "Wojownik; Kaplan; Złodziej; Mag; Długi łuk; Dwuręczny; Kolczuga; Ukrywanie się w cieniu",
    "pt": "Guerreiro; CLERIGO; Ladrão; Usuário de Magia; Besta; Duas mãos; Cota de malha; Esconder-se nas sombras",
    "ru": "Воин; Жрец; Вор; Маг; Длинный лук; Двуручный; Кольчуга; Прятаться в тенях",  # noqa: RUF001
    "sv": "Krigare; Präst; Tjuv; Magiker; Långbåge; Tvåhandat; Ringbrynja; Gömma sig i skuggor",
    "zh": "战士; 牧师; 盗贼; 魔法师; 长弓; 双手; 链甲; 阴影躲藏",
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_sheet_in_the_tables_language(read, language):
    *classes, bow, tag, chain, hide = LANGUAGES[language].split("; ")
    readings = [read("ose", s.ose_character(name)) for name in classes]
    assert [one["facts"]["class"] for one in readings] == ["fighter", "cleric", "thief", "magic-user"]
    assert not any(one["guessed"] for one in readings)
    skill = s.item("ability", hide, roll="1d100", rollTarget=35)
    items = [s.ose_weapon("X", tags=[tag]), s.ose_weapon(bow), s.ose_armor(chain, 3), skill]
    reading = read("ose", s.ose_character(items=items))
    assert [weapon["facts"]["weapon"] for weapon in reading["weapons"]] == ["two-handed", "missile"]
    assert (reading["facts"]["armor"], reading["facts"]["hide_chance"]) == ("medium", 35)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("dagger", "one-handed"),
        ("club", "one-handed"),
        ("Javelin", "thrown"),
        ("Great sword", "two-handed"),
        ("Épée à deux mains", "two-handed"),
        ("Epee", "one-handed"),
        ("Elbow", None),
    ],
)
def test_a_weapon_that_a_field_names(book, name, kind):
    system_map = combine(None, own_map({"facts": {"weapon": "system.attributes.arm.value"}}, book))
    assert read_as_json(s.worldbuilding_character(arm=name), system_map, book)["facts"].get("weapon") == kind


@pytest.fixture
def with_pack(tmp_path):
    def load(text):
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return load_book([tmp_path / "mine.toml"])

    return load


def test_a_pack_adds_words_and_takes_one_over(with_pack, systems):
    book, problems = with_pack('[words.class]\nthief = ["Varas"]\nillusionist = ["MAGO"]')
    written = {"varas": "thief", "Voleur": "thief", "Mago": "illusionist"}
    found = {name: read_as_json(s.ose_character(name), systems["ose"], book)["facts"]["class"] for name in written}
    assert (found, problems) == (written, [])


@pytest.mark.parametrize(
    ("pack", "meant"),
    [
        ('facts.class.choices.clerigo = "Battle priest"', "clerigo"),
        ('facts.class.choices.monk = "Clérigo"', "monk"),
        ('facts.class.aliases.clerigo = "druid"', "druid"),
    ],
)
def test_an_older_packs_own_class_wins_over_a_shipped_word(with_pack, systems, pack, meant):
    assert read_as_json(s.ose_character("Clérigo"), systems["ose"], with_pack(pack)[0])["facts"]["class"] == meant


@pytest.mark.parametrize(
    ("pack", "problem"),
    [('words.class.theif = ["varas"]', "Did you mean 'thief'?"), ('words.armour.light = ["x"]', "mean 'armor'?")],
)
def test_a_list_that_nothing_would_read_is_refused(with_pack, pack, problem):
    assert problem in with_pack(pack)[1][0]
