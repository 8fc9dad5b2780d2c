"""Puts rows in order: turns by their total, and tied turns by the table's tie rule."""

from roundcaller.core.dice import Formula
from roundcaller.core.initiative import remembered_faces
from roundcaller.core.move import Move
from roundcaller.core.records import Place

Turn = list[Place]
_ROLL_OFF = Formula(1, 6)


def turn_of(row: Place) -> str:
    return f"{row['total']} {row['die']}"


def ranked(move: Move, rows: list[Place]) -> list[Place]:
    """The rows, first to act first, each with its turn and rank."""
    turns: dict[tuple[int, str], Turn] = {}
    for row in rows:
        turns.setdefault((row["total"], row["die"]), []).append(row)
    by_total: dict[int, list[Turn]] = {}
    for (total, _), turn in turns.items():
        by_total.setdefault(total, []).append(turn)
    order: list[Place] = []
    number = rank = 0
    for total in sorted(by_total, reverse=not move.fight.rules.low_first):
        for simultaneous in _separate(move, by_total[total]):
            for turn in simultaneous:
                order += [{**row, "turn": number, "rank": rank} for row in turn]
                number += 1
            rank += 1
    return order


def _separate(move: Move, tied: list[Turn]) -> list[list[Turn]]:
    if len(tied) == 1:
        return [tied]

    def is_party(turn: Turn) -> bool:
        return "party" in [move.fight.roster[row["id"]].side for row in turn]

    tied.sort(key=is_party, reverse=True)
    match move.fight.rules["ties"]:
        case "players-first":
            return _best_first(tied, [is_party(turn) for turn in tied])
        case "quicker":
            known = [[row["quickness"] for row in turn if "quickness" in row] for turn in tied]
            # A turn of unknown quickness is simultaneous with each of the others, and so they all are.
            return _best_first(tied, [max(scores) for scores in known]) if all(known) else [tied]
        case "reroll":
            return _roll_off(move, [[{**row, "roll_off": []} for row in turn] for turn in tied], 0)
        case _:
            return [tied]


def _best_first(turns: list[Turn], scores: list[int]) -> list[list[Turn]]:
    best = sorted(set(scores), reverse=True)
    return [[turn for turn, score in zip(turns, scores, strict=True) if score == wanted] for wanted in best]


def _roll_off(move: Move, tied: list[Turn], attempt: int) -> list[list[Turn]]:
    if len(tied) == 1:
        return [tied]
    keys = [f"roll-off {attempt} {turn_of(turn[0])}" for turn in tied]
    faces = [face for (face,) in remembered_faces(move, _ROLL_OFF, keys).values()]
    for turn, face in zip(tied, faces, strict=True):
        for row in turn:
            row["roll_off"].append(face)
    scores = [-face for face in faces] if move.fight.rules.low_first else faces
    return [rank for still_tied in _best_first(tied, scores) for rank in _roll_off(move, still_tied, attempt + 1)]
