"""Joins scripts and styles into a few files, since fetching each by itself is most of what a browser test costs."""

import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

ESBUILD = Path(__file__).parents[2] / "node_modules/.bin/esbuild"
_OUTPUT = TemporaryDirectory(prefix="roundcaller-bundles-")


@cache
def bundle(folder: Path, entries: tuple[str, ...]) -> Path:
    """Returns a folder with these files at their own paths. They share one copy of all that they import."""
    out = Path(_OUTPUT.name, str(bundle.cache_info().misses))
    options = ["--bundle", "--splitting", "--format=esm", "--keep-names", "--tree-shaking=false", "--log-level=error"]
    subprocess.run([ESBUILD, *entries, *options, "--outbase=.", f"--outdir={out}"], cwd=folder, check=True)
    return out
