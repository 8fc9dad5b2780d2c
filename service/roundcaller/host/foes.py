"""Works out whom a fight is against, for its title in the list of fights."""

from roundcaller.model.base import Record
from roundcaller.model.journal import Changes
from roundcaller.model.round import Phase


class Foes(Record, frozen=True):
    """`names` holds, by id, everyone who has taken part and was not of the party."""

    names: dict[str, str] = {}
    title: str = ""

    def after(self, changes: Changes, phase: Phase) -> "Foes":
        """Once the fight has begun, a foe who is removed or changes sides still counts."""
        if not changes.roster:
            return self
        names = dict(self.names)
        for one, who in changes.roster.items():
            if who and who.side != "party":
                names[one] = who.name
            elif phase == "setup":
                names.pop(one, None)
        distinct = list(dict.fromkeys(names.values()))
        return Foes(names, ", ".join(distinct[:3]) + ", …" * (len(distinct) > 3))
