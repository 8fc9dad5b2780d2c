"""Procedures that are not shipped, and a way to load one."""

from pathlib import Path
from tempfile import TemporaryDirectory

from roundcaller.packs import load_book

ALTERNATING = """
procedures.alternating = { label = "By turns", dice = "1d6", dice_for = "side", first = "high", order = "alternating" }
presets.alternating = { label = "By turns", variants = { procedure = "alternating" } }
"""


def book_with(pack):
    with TemporaryDirectory() as folder:
        path = Path(folder, "house.toml")
        path.write_text(pack, encoding="utf-8")
        book, problems = load_book([path])
    assert problems == []
    return book
