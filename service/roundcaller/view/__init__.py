"""What each user sees. A view lists what may be seen; it never copies everything and blanks parts."""

from roundcaller.commands import flow
from roundcaller.core.encounter import Encounter
from roundcaller.core.facts import Json
from roundcaller.core.initiative import dice_to_roll
from roundcaller.core.journal import Entry
from roundcaller.core.move import User
from roundcaller.core.secrets import is_open, public_order
from roundcaller.rules import declarations, intercept
from roundcaller.view.combatants import faces_of
from roundcaller.view.offers import Offers


def result(fight: Encounter, entry: Entry | None, user: User, answer: Json) -> Json:
    """The three audiences of a result. A query's `answer` goes to the referee, and to the player who asked."""
    faces = faces_of(fight)
    waiting, throwing = declarations.waiting(fight), flow.yet_to_throw(fight)
    offers = Offers(fight)
    this = fight.round
    dice_fell = this.phase == "act"
    common = {
        "phase": this.phase,
        "round": this.number,
        "moment": this.moment,
        "held": this.held or fight.rules["roll-when"] == "referee",
        "first": fight.rules.procedure["first"],
        "preset": fight.rules.preset,
        "variants": fight.rules.variants,
        "throwing": [who.id for who in throwing],
    }

    referee = common | {
        "waiting": [who.id for who in waiting],
        "dice": dice_to_roll(fight),
        "order": fight.order if dice_fell else [],
        "active": this.active,
        "pending": _pending(fight, public=False),
        "combatants": {one: face.referee for one, face in faces.items()},
        **offers.to(list(fight.roster), referee=True),
        "undo": fight.history and fight.history.label,
        "effects": list(fight.unapplied.values()),
        "warnings": fight.rules.warnings,
        "chosen": fight.chosen.record() if fight.chosen.record() != fight.rules.record() else None,
        "book": fight.rules.book.id,
    }
    active = [one for one in this.active if not fight.roster[one].hidden]
    public = common | {
        "waiting": [who.id for who in waiting if is_open(who)],
        "waiting_for_referee": not all(map(is_open, waiting)),
        "order": public_order(fight) if dice_fell else [],
        "active": active,
        "pending": _pending(fight, public=True),
        "combatants": {one: face.public for one, face in faces.items() if face.public},
    }

    owned: dict[str, list[str]] = {}
    for who in fight.roster.values():
        for owner in who.owners if not who.hidden else ():
            owned.setdefault(owner, []).append(who.id)
    players = {}
    for owner, theirs in owned.items():
        own = {"combatants": {one: faces[one].owner for one in theirs}, **offers.to(theirs, referee=False)}
        players[owner] = {"view": own, "lines": [], "effects": []}
    if answer and user.id in players:
        players[user.id] |= {} if user.referee else answer

    lines, shown, effects = (entry["lines"], entry["public"], entry["effects"]) if entry else ([], [], [])
    return {
        "seq": entry["seq"] if entry else fight.seq,
        "latest": fight.seq,
        "referee": {"view": referee, "lines": lines, "effects": effects, **answer},
        "public": {"view": public, "lines": shown, "effects": []},
        "players": players,
    }


def _pending(fight: Encounter, *, public: bool) -> Json | None:
    if not fight.round.pending:
        return None
    attacker, target = fight.involved(fight.round.pending)
    return {
        "combatant": None if public and attacker.hidden else attacker.id,
        "target": None if public and target.hidden else target.id,
        "interceptors": [who.id for who in intercept.eligible(fight, attacker, target) if is_open(who) or not public],
    }
