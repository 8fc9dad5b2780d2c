"""The page that a tab loads, and the files behind it."""

import json
import re
from pathlib import Path
from string import Template
from typing import Any

from .bundles import bundle_each, bundle_into_first, whole_style

CLIENT = Path(__file__).parent / "client"
# Foundry ships Font Awesome 6. The free icons are a part of its set.
ICONS = Path(__file__).parents[2] / "node_modules/@fortawesome/fontawesome-free"
_IMPORT = re.compile(r'@import "(.+)" layer\((\w+)\);')
SYSTEMS = {
    "ose": "ose.js",
    "ose-dev": "ose.js",
    "acks": "acks.js",
    "basicfantasyrpg": "basic-fantasy.js",
    "swords-wizardry": "swords-wizardry.js",
    "shadowdark": "shadowdark.js",
    "dolmenwood": "dolmenwood.js",
    "hyp3e": "hyperborea.js",
    "cairn": "cairn.js",
    "dnd5e": "dnd5e.js",
    "pf2e": "pf2e.js",
}


class Site:
    def __init__(self, module: Path, options: dict[str, Any], system_script: Path | None, imitate: bool) -> None:
        self.manifest = json.loads((module / "module.json").read_text(encoding="utf-8"))
        self.options = options
        prefix = f"modules/{self.manifest['id']}/"
        self.folders = {"client/": CLIENT, "fonts/": ICONS, "webfonts/": ICONS / "webfonts", prefix: module}
        self.bundles: dict[str, Path] = {}

        # A game system's scripts run before any module's.
        self.scripts = ["client/globals.js"]
        if imitate and options["system"] in SYSTEMS:
            self.scripts.append(f"client/systems/{SYSTEMS[options['system']]}")
        if system_script:
            self.folders["system/"] = system_script.parent
            self.scripts.append(f"system/{system_script.name}")
        self.scripts += [prefix + path for path in self.manifest.get("esmodules", [])]
        self.scripts.append("client/boot.js")

        styles = [{"src": style} if isinstance(style, str) else style for style in self.manifest.get("styles", [])]
        self.styles = {prefix + style["src"]: style.get("layer", "modules") for style in styles}
        languages = [prefix + language["path"] for language in self.manifest.get("languages", [])]
        if missing := [path for path in (*self.scripts, *self.styles, *languages) if not self.file(path)]:
            raise FileNotFoundError(f"The world cannot start without {', '.join(missing)}")

    def use_bundles(self, imported: tuple[str, ...]) -> None:
        """Puts the styles in the page. Of the module's scripts, only its own and `imported` can then be fetched."""
        prefix = f"modules/{self.manifest['id']}/"
        own = tuple(path.removeprefix("client/") for path in self.scripts if path.startswith("client/"))
        self.bundles["client/"] = bundle_each(CLIENT, own)
        self.bundles[prefix] = bundle_into_first(self.folders[prefix], (*self.manifest["esmodules"], *imported))

    def file(self, path: str) -> Path | None:
        for prefix, folder in (self.folders | self.bundles if path.endswith(".js") else self.folders).items():
            if path.startswith(prefix):
                file = (folder / path.removeprefix(prefix)).resolve()
                return file if file.is_file() and file.is_relative_to(folder.resolve()) else None
        return None

    def page(self) -> str:
        imports = (f'@import "{path}"{f" layer({layer})" if layer else ""};' for path, layer in self.styles.items())
        page = Template((CLIENT / "game.html").read_text(encoding="utf-8")).substitute(
            options=json.dumps(self.options | {"manifest": self.manifest}).replace("<", "\\u003c"),
            styles="\n".join(imports),
            scripts="\n".join(f'<script type="module" src="{path}"></script>' for path in self.scripts),
        )
        if not self.bundles:
            return page
        return _IMPORT.sub(lambda found: f"@layer {found[2]} {{{whole_style(self.file(found[1]))}}}", page)
