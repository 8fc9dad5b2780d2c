"""Writes the files that follow from the Python declarations. Run it with `scripts/generate`."""

from pathlib import Path

from roundcaller.generate import manual, schemas, typescript


def generated_files(root: Path) -> dict[Path, str]:
    """Returns what each generated file of a checkout should hold."""
    protocol_page = root / "docs/protocol.md"
    return {
        root / "schemas/client.schema.json": schemas.as_text(schemas.client()),
        root / "schemas/server.schema.json": schemas.as_text(schemas.server()),
        root / "schemas/pack.schema.json": schemas.as_text(schemas.pack()),
        root / "types/protocol.d.ts": typescript.declarations(schemas.read_by_the_module()),
        protocol_page: manual.with_command_table(protocol_page.read_text(encoding="utf-8")),
    }
