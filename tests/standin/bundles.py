"""Joins scripts and styles into a few files, since each request costs a tab more than its size does."""

import subprocess
from functools import cache
from os.path import relpath
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

ESBUILD = Path(__file__).parents[2] / "node_modules/.bin/esbuild"
_OUTPUT = TemporaryDirectory(prefix="roundcaller-bundles-")


def _esbuild(folder: Path, *args: str, text: str = "") -> str:
    argv = [ESBUILD, *args, "--bundle", "--format=esm", "--keep-names", "--tree-shaking=false", "--log-level=error"]
    return subprocess.run(argv, cwd=folder, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


@cache
def bundle_each(folder: Path, entries: tuple[str, ...]) -> Path:
    """Returns a folder with these scripts at their own paths. They share one copy of all that they import."""
    out = mkdtemp(dir=_OUTPUT.name)
    _esbuild(folder, *entries, "--splitting", "--outbase=.", f"--outdir={out}")
    return Path(out)


@cache
def bundle_into_first(folder: Path, entries: tuple[str, ...]) -> Path:
    """Returns the same, but the first script holds everything, and the others pass on what it exports."""
    out = Path(mkdtemp(dir=_OUTPUT.name))
    first, *others = (out / entry for entry in entries)
    _esbuild(folder, f"--outfile={first}", text="".join(f'export * from "./{entry}";' for entry in entries))
    for other in others:
        other.parent.mkdir(parents=True, exist_ok=True)
        other.write_text(f'export * from "./{Path(relpath(first, other.parent)).as_posix()}";')
    return out


@cache
def whole_style(file: Path) -> str:
    """Returns a style sheet with all that it imports."""
    return _esbuild(file.parent, file.name, "--external:../webfonts/*")
