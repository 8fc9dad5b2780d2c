"""The referee's own packs and sheet maps, in the data folder."""

from roundcaller.host.shelf import Shelf

MAP = 'label = "Home game"\n[facts]\nluck = "system.luck"\n'
PACK = 'title = "Luck"\n[facts.luck]\nlabel = "Luck"\ntype = "integer"\n'


def test_a_sheet_map_may_name_only_facts_that_the_packs_define(tmp_path):
    for folder in ("systems", "packs"):
        (tmp_path / folder).mkdir()
    (tmp_path / "systems" / "home.toml").write_text(MAP)
    shelf = Shelf(tmp_path)
    (problem,) = shelf.problems
    assert "home.toml" in problem and "unknown fact 'luck'" in problem
    assert "home" not in shelf.library.systems and not shelf.refresh()

    (tmp_path / "packs" / "luck.toml").write_text(PACK)
    assert shelf.refresh()
    assert shelf.problems == [] and "home" in shelf.library.systems
