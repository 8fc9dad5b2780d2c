"""The roster review: for each combatant, every fact that the rules use, and where it came from."""

from roundcaller.core.encounter import Encounter
from roundcaller.core.facts import Json
from roundcaller.core.modifiers import holds
from roundcaller.core.move import Move
from roundcaller.core.records import Combatant


def review(move: Move) -> Json:
    return {"review": {who.id: _review(move.fight, who) for who in move.fight.roster.values()}}


def _review(fight: Encounter, who: Combatant) -> Json:
    """Each fact's `source` is sheet, guessed, remembered, given, kept, declared, default or missing."""
    facts = fight.facts(who)
    sources = {name: source for source, found in fight.fact_sources(who).items() for name in found}
    guessed, unread = who.reading.get("guessed", {}), who.reading.get("unread", {})
    scope = fight.rules.variants | facts
    rows = {}
    for name, spec in fight.rules.book.facts.items():
        wanted = "needed_when" in spec and holds(spec["needed_when"], scope)
        needed = wanted and bool(who.owners or not spec.get("characters_only"))
        source = sources.get(name, "default" if name in facts else "missing")
        note = guessed.get(name) if source == "sheet" else None if name in sources else unread.get(name)
        rows[name] = {
            "value": facts.get(name),
            "source": "guessed" if source == "sheet" and note else source,
            "needed": needed,
            **({"note": note} if note else {}),
        }
    return rows
