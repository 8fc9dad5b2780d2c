"""Has a pack say that it is of format 3 once a form writes something that no earlier release could read."""

from collections.abc import Iterator
from contextlib import suppress

from roundcaller.editor.editing import Changes, Place, values_at
from roundcaller.editor.folder import Refused
from roundcaller.editor.pack import OpenPack
from roundcaller.packs import names_since
from roundcaller.toml_files import PackError

# This is the format that brought these keys, whatever the latest one is.
_FORMAT = 3
_NEW_KEYS = {"triggers", "unless", "percent", "maximum", "explode", "advantage"}
_PROSE = ("label", "hint", "status")


def in_format_for(pack: OpenPack, changes: Changes) -> OpenPack:
    """Returns the pack in a format that allows these changes. It refuses if the rest would then mean something else."""
    if pack.written.get("format", 1) >= _FORMAT:
        return pack
    own = {key.partition(".")[2] for key in pack.book.renamed}
    newer = _NEW_KEYS | (names_since(_FORMAT) - own)
    if not any(_is_newer(place, value, newer) for place, value in _written(changes)):
        return pack
    with suppress(PackError):
        if (raised := pack.changed({("format",): _FORMAT})).after == pack.after:
            return raised
    raise Refused(
        "This pack was written for an earlier release, and some of it would mean something else in the format that"
        " this change needs. Make this change in a new pack."
    )


def _written(changes: Changes) -> Iterator[tuple[Place, object]]:
    """Yields each value that the changes write. A list gives its items one by one."""
    for top, change in changes.items():
        for place, value in values_at(top, change) if change is not None else ():
            yield from ((place, one) for one in (value if isinstance(value, list) and value else [value]))


def _is_newer(place: Place, value: object, newer: set[str]) -> bool:
    key = place[-1]
    if not newer.isdisjoint(place):
        return True
    if key in ("rounds", "turns"):
        return isinstance(value, str) or (key, value) == ("rounds", 0)
    if key in ("dice", "damage", "heal") and isinstance(value, str):
        # These are sums of dice, and dice that are kept or explode.
        return value.count("d") > 1 or "k" in value or "x" in value
    return key not in _PROSE and value in newer
