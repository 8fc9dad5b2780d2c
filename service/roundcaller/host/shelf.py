"""The referee's own packs and sheet maps, read again whenever the files change."""

from contextlib import suppress
from pathlib import Path

import orjson

from roundcaller.core.move import Library
from roundcaller.packs import load_book
from roundcaller.sheets import load_systems
from roundcaller.view.catalogue import catalogue


def toml_files(folder: Path) -> list[Path]:
    """Hidden files are editors' and file managers' own."""
    return sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() == ".toml")


class Shelf:
    def __init__(self, data: Path | None) -> None:
        self.data = data
        self._stamps = self._look()
        self._load()

    def refresh(self) -> bool:
        """Whether anything changed."""
        stamps, self._stamps = self._stamps, self._look()
        if stamps != self._stamps:
            self._load()
        return stamps != self._stamps

    def _files(self, folder: str) -> list[Path]:
        return toml_files(self.data / folder) if self.data else []

    def _look(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for path in self._files("packs") + self._files("systems"):
            with suppress(OSError):  # An editor may be replacing it at this moment.
                stamps[path] = (stat := path.stat()).st_mtime_ns, stat.st_size
        return stamps

    def _load(self) -> None:
        book, pack_problems = load_book(self._files("packs"))
        systems, map_problems = load_systems(self._files("systems"), book)
        self.library = Library(book, systems)
        # A file's name need not be valid Unicode, and a frame must be.
        self.problems = [problem.encode(errors="replace").decode() for problem in pack_problems + map_problems]
        self.catalogue = orjson.Fragment(orjson.dumps(catalogue(self.library, self.problems)))
