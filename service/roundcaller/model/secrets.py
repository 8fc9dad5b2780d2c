"""What players may see of a roll. Each function lists what is shown, so a new field starts out secret."""

from roundcaller.model.combatant import Combatant
from roundcaller.model.encounter import Encounter
from roundcaller.model.modifiers import modifier, total
from roundcaller.model.outcomes import Roll


def is_open(who: Combatant | None) -> bool:
    """Whether the table may know all about this combatant, which is true of the players' own."""
    return bool(who and who.owners and not who.hidden)


def public_roll(fight: Encounter, roll: Roll) -> Roll:
    """Folds the modifiers that tell of the referee's combatants into one, so that the total still adds up."""
    roller, target = fight.roster[roll.combatant or ""], fight.roster.get(roll.target or "")
    shown = tuple(one for one in roll.modifiers if is_open(target if one.of_target else roller))
    return Roll(
        kind=roll.kind,
        dice=roll.dice,
        faces=roll.faces,
        modifiers=shown + modifier("referee", "Known to the referee", roll.total - total(roll.faces, shown)),
        total=roll.total,
        combatant=None if roller.hidden else roller.id,
        target=target.id if target and not target.hidden else None,
        outcome=roll.outcome,
        ac_hit=roll.ac_hit if is_open(roller) else None,
        entered=roll.entered,
    )


def is_led_openly(fight: Encounter, who: Combatant) -> bool:
    """Whether everyone above this follower is open. If not, the follower's count may carry a secret modifier."""
    while who.leader in fight.roster:
        who = fight.roster[who.leader]
        if not is_open(who):
            return False
    return True
