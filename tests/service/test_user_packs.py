"""The referee's own packs and sheet maps, in the data folder."""

from roundcaller.host.user_packs import UserPacks

MAP = 'label = "Home game"\n[facts]\nluck = "system.luck"\n'
PACK = 'title = "Luck"\n[facts.luck]\nlabel = "Luck"\ntype = "integer"\n'


def test_a_sheet_map_may_name_only_facts_that_the_packs_define(tmp_path):
    for folder in ("systems", "packs"):
        (tmp_path / folder).mkdir()
    (tmp_path / "systems" / "home.toml").write_text(MAP)
    shelf = UserPacks(tmp_path)
    (problem,) = shelf.problems
    assert "home.toml" in problem and "unknown fact 'luck'" in problem
    assert "home" not in shelf.library.systems and not shelf.refresh()

    (tmp_path / "packs" / "luck.toml").write_text(PACK)
    assert shelf.refresh()
    assert shelf.problems == [] and "home" in shelf.library.systems


def test_a_pack_that_notepad_saved_as_txt_is_reported_until_it_is_renamed(tmp_path):
    (packs := tmp_path / "packs").mkdir()
    for passed_over in ("notes.txt", "old.toml.bak", ".house.toml.txt"):
        (packs / passed_over).write_text(PACK)
    shelf = UserPacks(tmp_path)
    assert shelf.problems == []

    (packs / "house.toml.txt").write_text(PACK)
    assert shelf.refresh()
    (problem,) = shelf.problems
    assert problem.startswith("house.toml.txt: ") and "Rename it to house.toml " in problem
    assert "luck" not in shelf.library.book.facts

    (packs / "house.toml.txt").rename(packs / "house.toml")
    assert shelf.refresh()
    assert shelf.problems == [] and "luck" in shelf.library.book.facts
