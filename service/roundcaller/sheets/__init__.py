"""From a Foundry actor to facts, by one TOML map a game system. `docs/game-systems.md` describes the maps."""

from roundcaller.sheets.catalogue import describe
from roundcaller.sheets.own import combine, own_map
from roundcaller.sheets.reader import read_sheet
from roundcaller.sheets.systems import load_systems

__all__ = ["combine", "describe", "load_systems", "own_map", "read_sheet"]
