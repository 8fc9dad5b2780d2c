"""Reads the rows of a fight's log, and upgrades those that an earlier release wrote. The rows stay as they are."""

from itertools import groupby

import msgspec

from roundcaller.model.base import Json, Record
from roundcaller.model.journal import FORMAT, Entry


class _Versioned(Record, frozen=True):
    format: int = 1


_read_version = msgspec.json.Decoder(_Versioned).decode
_read_entry = msgspec.json.Decoder(Entry).decode

# Format 1 kept these in a combatant's own state. Each is now a field in the state of one rule.
_MOVED_TO_RULES = {
    "guards": ("intercept", "guards"),
    "free_intercept_used": ("intercept", "free_try_used"),
    "aimed_at": ("aim", "target"),
    "hid_in": ("hiding", "round"),
    "saved": ("interruption", "saved"),
}


class EntryReader:
    """Reads the rows of one fight, which must be given oldest first."""

    def __init__(self) -> None:
        self._latest: Json = {"order": [], "round": {}}

    def read(self, row: bytes) -> Entry:
        """Raises msgspec.DecodeError for a damaged row."""
        if _read_version(row).format == FORMAT:
            return _read_entry(row)
        return msgspec.convert(_from_format_1(msgspec.json.decode(row), self._latest), Entry)


def _from_format_1(entry: Json, latest: Json) -> Json:
    """`latest` carries the order and the round from row to row, since the turns are worked out from both."""
    changes = entry["changes"]
    for state in filter(None, changes.get("status", {}).values()):
        _move_to_rules(state)
    if pending := changes.get("round", {}).get("pending"):
        args = pending["args"]
        waiting = {**pending, "attacker": args["combatant"], "morale": args.get("morale", False)}
        changes["round"]["rules"] = {"waiting-attack": {"attack": waiting}}
    if changes.keys() & latest.keys():
        latest.update({key: changes[key] for key in latest if key in changes})
        changes["turns"] = _turns(latest["order"], latest["round"])
    return entry | {"format": FORMAT}


def _move_to_rules(state: Json) -> None:
    rules = state["rules"] = {}
    for old, (rule, new) in _MOVED_TO_RULES.items():
        if state[old]:
            rules.setdefault(rule, {})[new] = state[old]
    if state["spell"] == "save-owed":
        rules.setdefault("interruption", {})["owes_save"] = True
    if state["spell"] not in (None, "cast"):
        state["spell"] = "stopped"


def _turns(order: list[Json], round: Json) -> list[Json]:
    """Format 1 had no turns. Its order numbered them, and its round listed everyone who had finished."""
    turns = []
    for _, together in groupby(order if round.get("phase") in ("act", "ended") else (), lambda row: row["turn"]):
        first, *_ = rows = list(together)
        ids = [row["id"] for row in rows]
        turn = {"id": f"{first['total']} {first['die']}", "rank": first["rank"], "count": first["total"]}
        turns.append(turn | {"combatants": ids, "finished": [one for one in ids if one in round["finished"]]})
    return turns
