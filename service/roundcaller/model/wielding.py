"""Matches what a combatant has in hand to the weapons on their sheet, and gives their facts with it."""

from roundcaller.model.base import Value, replace
from roundcaller.model.book import Book
from roundcaller.model.combatant import ChangedFacts, Combatant, CombatantState, Declaration, Weapon
from roundcaller.model.hand import RANGED, UNARMED, Hand
from roundcaller.model.profile import Characters, Profile, facts_by_source, imposed_by, merged_facts, shared_profile
from roundcaller.model.values import Facts, WordSet


def wielding(
    book: Book,
    who: Combatant,
    changed: ChangedFacts,
    declared: Declaration | None,
    characters: Characters,
    conditions: tuple[str, ...],
    hand: Hand | None,
) -> tuple[Hand, Profile]:
    """Without a `hand`, they hold their usual weapon."""
    sources = facts_by_source(book, who, changed, declared, characters)
    own = merged_facts(sources)
    usual = usual_hand(book, own)
    hand = _as_on_sheet(who, hand or usual, usual, imposed_by(book, conditions).get("weapon"))
    of_weapon = {**_weapon_facts(book, who, own, hand, usual), **sources.get("declared", {})}
    if hand.item in who.sheet_data.left_off and (traits := book.shipped("facts", "traits")) in own:
        of_weapon[traits] = str(WordSet.of({*WordSet(own[traits]).words} - {*who.sheet_data.left_off[hand.item]}))
    own |= {"weapon": hand.kind, "ready": hand.ready}
    return hand, shared_profile(book, tuple(own.items()), tuple(of_weapon.items()), conditions)


def find_weapon(who: Combatant, item: str | None) -> Weapon | None:
    return next((weapon for weapon in who.sheet_data.weapons if weapon.id == item), None)


def stays_ready(book: Book, kind: str) -> bool:
    """Whether this kind of weapon is ready unless something says otherwise. An arrow is not."""
    return book.look_up("stays_ready", kind) is not False


def usual_hand(book: Book, facts: Facts) -> Hand:
    """Returns the weapon that someone with these facts holds, until they take up another."""
    kind = str(facts.get("weapon") or book.fact_defaults["weapon"])
    return Hand(kind, bool(facts["ready"]) if "ready" in facts else stays_ready(book, kind))


def taken_in_hand(book: Book, who: Combatant, state: CombatantState) -> Hand | None:
    """Returns what play has put in their hand, unless the roster has since given them another weapon."""
    (weapon_then, ready_then), (weapon_now, ready_now) = state.hand_revisions, who.hand_revisions
    if state.hand is None or weapon_then != weapon_now:
        return None
    if ready_then == ready_now:
        return state.hand
    return replace(state.hand, ready=bool(who.facts.get("ready", stays_ready(book, state.hand.kind))))


def _as_on_sheet(who: Combatant, hand: Hand, usual: Hand, imposed: Value | None) -> Hand:
    """Returns the hand with its weapon's id, if the sheet has one. A condition may have `imposed` another kind."""
    named, weapons = find_weapon(who, hand.item), who.sheet_data.weapons
    if named and imposed in (None, named.facts.get("weapon")):
        return hand
    kind = str(imposed or hand.kind)
    fitting = weapons if kind == usual.kind else [one for one in weapons if one.facts.get("weapon") == kind]
    return Hand(kind, hand.ready or imposed == UNARMED, fitting[0].id if fitting else None)


def _weapon_facts(book: Book, who: Combatant, own: Facts, hand: Hand, usual: Hand) -> dict[str, Value | None]:
    """Returns the facts that replace the wielder's `own`, with None for those that no longer count."""
    sheet, weapon = who.sheet_data, find_weapon(who, hand.item)
    if weapon is None:
        if hand.kind == usual.kind:
            return {}
        if hand.kind == UNARMED:
            return _bare_hands(book, who, own)
        return _not_on_sheet(book, who, hand, usual)
    # The first weapon's numbers are the wielder's own already, with the referee's corrections on top.
    is_first = weapon is sheet.weapons[0]
    facts = {} if is_first else {name: value for name, value in weapon.facts.items() if name != "weapon"}
    if hand.ranged != ((usual.kind if is_first else weapon.facts.get("weapon", hand.kind)) in RANGED):
        sign, usually = 1 if hand.ranged else -1, own | facts
        facts |= {name: int(usually.get(name, 0)) + sign * more for name, more in sheet.at_range.items()}
    return dict(facts)


def _not_on_sheet(book: Book, who: Combatant, hand: Hand, usual: Hand) -> dict[str, Value | None]:
    """Such a weapon has only the bonuses that the sheet gives for any weapon. Its damage is asked for."""
    sheet = who.sheet_data
    dropped = [name for name, spec in book.facts.items() if spec.of_weapon and spec.type == "boolean"]
    # A bonus in melee says nothing of one at range.
    if hand.ranged != usual.ranged:
        dropped += ["attack_bonus", "damage_bonus"]
    at_range = {name: int(sheet.bare_hands.get(name, 0)) + more for name, more in sheet.at_range.items()}
    return {**dict.fromkeys(dropped), **sheet.bare_hands, **(at_range if hand.ranged else {})}


def _bare_hands(book: Book, who: Combatant, own: Facts) -> dict[str, Value | None]:
    facts = book.fact_defaults | own
    return {
        **dict.fromkeys(name for name, spec in book.facts.items() if spec.of_weapon),
        **who.sheet_data.bare_hands,
        "damage": facts[book.shipped("facts", "unarmed_damage")],
        "damage_rating": facts[book.shipped("facts", "unarmed_rating")],
    }
