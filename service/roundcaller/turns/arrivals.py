"""Keeps a round in line with the roster, as combatants fall, leave and arrive after the dice."""

from roundcaller.model.base import replace
from roundcaller.model.combatant import Combatant
from roundcaller.model.context import CommandContext
from roundcaller.model.encounter import Encounter
from roundcaller.model.round import InitiativeEntry, Turn
from roundcaller.turns import queue
from roundcaller.turns.rolling import roll_entries, uncorrected_total


def follow_roster(ctx: CommandContext) -> None:
    fight = ctx.fight
    _restore_the_revived(fight)
    down_before = fight.round.fallen
    _note_the_fallen(fight)
    present = fight.roster.keys() - {one for one, state in fight.states.items() if state.retreated}
    staying = [entry for entry in fight.order if entry.id in present and is_current(fight, entry)]
    absent = present.difference(down_before, [entry.id for entry in staying])
    latecomers = [who for who in fight.in_the_order() if who.id in absent] if absent else []
    if not present.issuperset(fight.round.delayed):
        fight.round = replace(fight.round, delayed=tuple(one for one in fight.round.delayed if one in present))
    if latecomers or len(staying) < len(fight.order):
        _admit(ctx, staying, latecomers)


def is_current(fight: Encounter, entry: InitiativeEntry) -> bool:
    """Whether an entry still fits its combatant, who may have become a marker or been given another count."""
    count, was_marker = fight.roster[entry.id].count, entry.die.startswith("marker:")
    if count is None:
        return not was_marker
    return was_marker and uncorrected_total(entry) == count


def _restore_the_revived(fight: Encounter) -> None:
    """Foundry revives the victim of an undone blow only after the undo, and that must not cost them their turn."""
    now = fight.round
    if back := {one for one in now.revived_by_undo if one in fight.roster and not fight.roster[one].defeated}:
        fight.round = replace(
            now,
            fallen=tuple(one for one in now.fallen if one not in back),
            owed_last_turn=tuple(one for one in now.owed_last_turn if one not in back),
            revived_by_undo=tuple(one for one in now.revived_by_undo if one not in back),
        )


def _note_the_fallen(fight: Encounter) -> None:
    """Whoever falls to a turn that is simultaneous with their own still takes theirs."""
    now, known = fight.round, set(fight.round.fallen)
    if felled := [who.id for who in fight.roster.values() if who.defeated and who.id not in known]:
        waiting = _acting_simultaneously(fight)
        owed = [one for one in felled if one in waiting]
        fight.round = replace(now, fallen=(*now.fallen, *felled), owed_last_turn=(*now.owed_last_turn, *owed))


def _acting_simultaneously(fight: Encounter) -> set[str]:
    """Returns those who have yet to take a turn that is simultaneous with the one in play."""
    return {one for turn in simultaneous_turns(fight) for one in turn.combatants if one not in turn.finished}


def simultaneous_turns(fight: Encounter) -> list[Turn]:
    """Returns the turns that are tied with the one in play. A delayed turn is part of any tie in which it is taken."""
    in_play = fight.turn
    if in_play is None:
        return []
    tied = [turn for turn in fight.turns if turn.rank == in_play.rank and not turn.inserted]
    acting = {turn.team or turn.id for turn in (tied if in_play.inserted else [in_play])}
    return [turn for turn in tied if acting != {turn.team or turn.id}]


def _admit(ctx: CommandContext, staying: list[InitiativeEntry], latecomers: list[Combatant]) -> None:
    """Rolls for the latecomers alone. One whose turn has gone by is listed, and first acts next round."""
    fight, was_in_play = ctx.fight, ctx.fight.turn
    fight.order = tuple(staying)
    queue.set_order(ctx, staying + roll_entries(ctx, latecomers))
    in_play = fight.turn

    def has_gone_by(turn: Turn) -> bool:
        if in_play and in_play.inserted:
            return fight.turns.index(turn) < fight.turns.index(in_play)
        if in_play:
            return turn.rank < in_play.rank
        # The turn in play has left with its last combatant, so only its count says how far play had come.
        if was_in_play is None:
            return False
        if was_in_play.count is None or turn.count is None:
            return turn.rank < was_in_play.rank
        return turn.count < was_in_play.count if fight.rules.low_first else turn.count > was_in_play.count

    if latecomers:
        queue.finish(fight, {who.id for who in latecomers}, has_gone_by)
    for who in latecomers:
        has_no_step_left = fight.rules.procedure.steps and not queue.has_turn_left(fight, who.id)
        late = who.id in fight.finished or has_no_step_left
        text = "{who} joins on {count}, and first acts next round." if late else "{who} joins on {count}."
        if fight.rules.procedure.order != "sorted":
            text = "{who} joins, and first acts next round." if late else "{who} joins."
        ctx.log(text, who=who, count=fight.initiative[who.id].total)
