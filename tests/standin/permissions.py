"""What a user may write. Everybody may read everything, as in Foundry."""

from typing import Any

from .store import Refused, Source, Store

ROLES = {"player": 1, "trusted": 2, "assistant": 3, "gm": 4}
OWNER = 3

PLAYER_FIELDS = {
    "Combat": {"_id", "round", "turn"},
    "Combatant": {"_id", "initiative", "flags", "defeated", "system"},
    "User": {"_id", "character", "flags"},
}


def is_gm(user: Source) -> bool:
    return user["role"] >= ROLES["assistant"]


def check(store: Store, user: Source, type: str, action: str, data: list[Any], parent: str | None) -> None:
    if is_gm(user):
        return
    for entry in data:
        id = entry if action == "delete" else entry["_id"]
        document = entry if action == "create" else store.get(".".join(filter(None, (parent, type, id))))
        forbidden = action == "update" and type in PLAYER_FIELDS and set(entry) - PLAYER_FIELDS[type]
        if forbidden or not _player_may(store, user["_id"], type, action, document, parent):
            raise Refused(f"User {user['name']} lacks permission to {action} {type} [{id}]")


def _player_may(store: Store, user: str, type: str, action: str, document: Source, parent: str | None) -> bool:
    match type:
        case "Combat":
            return action == "update"
        case "User":
            return action == "update" and document["_id"] == user
        case "Actor":
            return action == "update" and _owns(user, document)
        case "Item" | "ActiveEffect":
            return _owns(user, store.get(parent))
        case "Token":
            return action == "update" and _owns_actor_of(store, user, document)
        case "Combatant":
            return _owns_actor_of(store, user, document)
        case "ChatMessage":
            return document["author"] == user
        case "Setting":
            return document.get("user") == user
    return False


def _owns_actor_of(store: Store, user: str, document: Source) -> bool:
    return any(_owns(user, actor) for actor in store.collections["Actor"] if actor["_id"] == document.get("actorId"))


def _owns(user: str, actor: Source) -> bool:
    levels = actor.get("ownership", {})
    return levels.get(user, levels.get("default", 0)) >= OWNER
