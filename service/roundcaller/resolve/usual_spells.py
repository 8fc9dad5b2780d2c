"""Works out what a named spell usually does, from the packs and from what this table last used for it."""

from functools import lru_cache
from typing import Any

import msgspec

from roundcaller.model import Combatant, CommandContext, Encounter, Reason, replace
from roundcaller.model.book import Book
from roundcaller.model.combatant import Spell
from roundcaller.model.dice import formula
from roundcaller.model.modifiers import amount_of, holds
from roundcaller.model.outcome_specs import OutcomeSpec, SpellSpec
from roundcaller.model.values import Facts, without_none
from roundcaller.resolve.spells import find_spell, game_of, reversed_name, spell_key

# This stands for a part of the pack's spell that the table left out.
_LEFT_OUT = ""
_PACKS = "packs"
NO_EFFECT = "no_effect"
# The Cast form has these parts of an outcome.
_IN_THE_FORM = ("save", "on_save", "damage", "heal", "condition", "rounds")


@lru_cache(maxsize=32)
def _by_key(book: Book, game: str) -> dict[str, SpellSpec]:
    """A spell that names no game is the referee's, and beats the game's own."""
    specs = [one for one in book.spells.values() if game in one.games]
    specs += [one for one in book.spells.values() if not one.games]
    named = {spell_key(name): spec for spec in specs for name in (spec.label, *spec.also_called)}
    reverses = {
        spell_key(reversed_name(name)): named[spell_key(spec.reverse)]
        for spec in specs
        for name in (spec.label, *spec.also_called)
        if spec.reverse and spell_key(spec.reverse) in named
    }
    return reverses | named


def spec_of(fight: Encounter, spell: str) -> SpellSpec | None:
    return _by_key(fight.rules.book, game_of(fight)).get(spell_key(spell))


def is_reverse_of(fight: Encounter, name: str, spell: Spell) -> bool:
    reverse, spec = reversed_name(spell.name), spec_of(fight, name)
    return spell_key(name) == spell_key(reverse) or (spec is not None and spec is spec_of(fight, reverse))


def on_the_sheet(fight: Encounter, who: Combatant, item: str | None, name: str | None) -> tuple[str | None, str | None]:
    """Returns the name and the id of a declared spell. A reversed form keeps its name, and spends the straight one."""
    spells = who.sheet_data.spells + who.sheet_data.spent_spells
    known = find_spell(spells, item, name)
    for spell in [known] if known else [] if item else spells:
        if name and is_reverse_of(fight, name, spell):
            return name, spell.id
    return (known.name, known.id) if known else (name, item)


def _memory_of(spell: str) -> str:
    """Returns the key under which a spell is remembered among the characters, whose own ids have no space."""
    return f"spell {spell_key(spell)}"


def for_caster(fight: Encounter, caster: Combatant, spec: SpellSpec) -> SpellSpec:
    """Works out the spell's dice and its time. Whatever depends on a fact that the caster lacks is left out."""
    book, facts = fight.rules.book, fight.facts(caster)
    times, plus = (amount_of(book, one, facts) if one else usual for one, usual in ((spec.times, 1), (spec.plus, 0)))
    spec = spec.repeated(None if times is None or plus is None else max(times, 1), plus or 0)
    lasts = next((one for one in spec.lasts if holds(one.when, fight.rules.variants | facts)), None)
    if spec.turns or spec.rounds is not None or not lasts or (lasts.per_level and "level" not in facts):
        return spec
    time = lasts.turns or lasts.rounds or 0
    if lasts.per_level:
        more = lasts.per_level * max(int(facts["level"]), 1)
        time = time + more if isinstance(time, int) else f"{time}+{more}"
    return replace(spec, rounds=time) if lasts.turns is None else replace(spec, turns=time)


def _from_packs(fight: Encounter, caster: Combatant, spell: str) -> Facts:
    if (spec := spec_of(fight, spell)) is None:
        return {}
    spec = for_caster(fight, caster, spec)
    # A time that is dice, or the rest of the round, has no number for the form.
    time = spec.turns or spec.rounds
    rounds = spec.in_rounds(time, fight.rules.procedure.rounds_per_turn) if time and isinstance(time, int) else None
    return without_none(_in_the_form(replace(spec, rounds=rounds)))


def _in_the_form(outcome: OutcomeSpec) -> dict[str, Any]:
    return {name: getattr(outcome, name) for name in _IN_THE_FORM}


def with_the_rest(fight: Encounter, caster: Combatant, spell: str, used: OutcomeSpec) -> OutcomeSpec:
    """Adds what the packs say of a spell, and the form has no field for."""
    if (spec := spec_of(fight, spell)) is None:
        return used
    spec = for_caster(fight, caster, spec)
    time = spec.turns or spec.rounds
    is_unlisted = used.rounds is None and used.condition == spec.condition and (time == 0 or isinstance(time, str))
    whole = {name: getattr(spec, name) for name in OutcomeSpec.__struct_fields__} | _in_the_form(used)
    return replace(
        OutcomeSpec(**whole),
        rounds=spec.rounds if is_unlisted else used.rounds,
        turns=spec.turns if is_unlisted else 0,
    )


def _edition(fight: Encounter, spell: str) -> str:
    """Returns what the packs say of a spell, as text. What was remembered under other packs no longer counts."""
    spec = spec_of(fight, spell)
    return "null" if spec is None else f"in place of {msgspec.json.encode(spec).decode()}"


def _remembered(fight: Encounter, spell: str) -> Facts:
    kept = fight.characters.get(_memory_of(spell))
    if not kept or kept.get(_PACKS) != _edition(fight, spell):
        return {}
    return {name: value for name, value in kept.items() if name != _PACKS}


def usual_outcomes(fight: Encounter, caster: Combatant, spell: str) -> Facts:
    """Returns the arguments of a cast. Dice that depend on a fact which the caster lacks are left out."""
    book, both = fight.rules.book, _from_packs(fight, caster, spell) | _remembered(fight, spell)
    if not both:
        return {}
    if both.get(NO_EFFECT):
        return {NO_EFFECT: True}
    still_exists = {"save": both.get("save") in book.tests, "condition": both.get("condition") in book.conditions}
    return {name: value for name, value in both.items() if value != _LEFT_OUT and still_exists.get(name, True)}


def _levels_of(caster: Combatant) -> str:
    """Returns the key under which the levels that a character casts at are remembered."""
    return f"levels {caster.character_id}"


def _level_on_sheet(fight: Encounter, caster: Combatant, spell: str) -> int | None:
    if fight.rules["resolution"] != "action-table":
        return None
    known = find_spell(caster.sheet_data.spells, None, spell)
    return known.level if known else None


def usual_level(fight: Encounter, caster: Combatant, spell: str) -> Facts:
    """Returns the argument `level`: the one that this character last gave for the spell, or else the sheet's."""
    given = fight.characters.get(_levels_of(caster), {}).get(spell_key(spell))
    level = _level_on_sheet(fight, caster, spell) if given is None else given
    return {} if level is None else {"level": level}


def remember_level(fight: Encounter, caster: Combatant, spell: str, level: int | None) -> None:
    is_the_sheets = level == _level_on_sheet(fight, caster, spell)
    fight.remember(_levels_of(caster), {spell_key(spell): None if is_the_sheets else level})


def _times_of(caster: Combatant) -> str:
    """Returns the key under which casting times are kept. A cleric's may differ from a magic-user's."""
    return f"casting times {caster.character_id}"


def usual_casting_time(fight: Encounter, caster: Combatant, spell: str, item: str | None) -> int | None:
    """Returns the time that was last given for the spell, or else the sheet's, or else the packs'."""
    known, spec = find_spell(caster.sheet_data.spells, item, None), spec_of(fight, spell)
    kept = fight.characters.get(_times_of(caster), {}).get(spell_key(spell))
    times = (kept, known and known.casting_time, spec.casting_time if spec else None)
    return next((time for time in times if isinstance(time, int)), None)


def remember_casting_time(fight: Encounter, caster: Combatant, spell: str, time: int) -> None:
    fight.remember(_times_of(caster), {spell_key(spell): time})


def check_level(fight: Encounter, caster: Combatant, spell: str, used: OutcomeSpec) -> None:
    """Refuses the command if no dice were given, and the spell's own depend on a fact that the caster lacks."""
    spec = spec_of(fight, spell)
    for amount in filter(None, (spec.times, spec.plus)) if spec and not (used.damage or used.heal) else ():
        for fact in amount.by or [amount.fact or ""]:
            if fact not in fight.facts(caster):
                fight.number(caster, fact)


def check_one_target(ctx: CommandContext, caster: Combatant, spell: str, used: OutcomeSpec) -> None:
    """Refuses to give each of several targets the dice that are meant for one. Other dice are taken as a share."""
    spec, whole = spec_of(ctx.fight, spell), usual_outcomes(ctx.fight, caster, spell)
    if spec and spec.target == "one" and (used.damage, used.heal) == (whole.get("damage"), whole.get("heal")):
        text = "The dice of {spell} are for one target. Choose one, or give each target's share in the Cast form."
        ctx.refuse(Reason(text, values={"spell": spec.label}))


def remember_outcomes(fight: Encounter, caster: Combatant, spell: str, used: OutcomeSpec, targets: int) -> None:
    """Keeps what differs from the packs, but no amount that follows the caster's level, is a share or has no dice."""
    shipped, spec = _from_packs(fight, caster, spell), spec_of(fight, spell)
    if spec and ((spec.heal and used.damage and not used.heal) or (spec.damage and used.heal and not used.damage)):
        # It was cast reversed, and the next cure must not wound.
        return
    changes = {
        name: None if value == shipped.get(name) else value or _LEFT_OUT for name, value in _in_the_form(used).items()
    }
    for_this_cast = spec and (spec.times or spec.plus or (spec.target == "one" and targets > 1))
    for name, amount in (("damage", used.damage), ("heal", used.heal)):
        if for_this_cast or (amount and not formula(amount).number):
            changes[name] = _remembered(fight, spell).get(name)
    changes[NO_EFFECT] = None
    edition = _edition(fight, spell) if without_none(changes) else None
    fight.remember(_memory_of(spell), changes | {_PACKS: edition})


def remember_no_effect(fight: Encounter, spell: str) -> None:
    fight.remember(_memory_of(spell), {**dict.fromkeys(_IN_THE_FORM), NO_EFFECT: True, _PACKS: _edition(fight, spell)})
