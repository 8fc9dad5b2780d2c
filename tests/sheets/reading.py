from roundcaller.sheets import read_sheet
from tests.support.fight import as_json


def read_as_json(sheet, system_map, book):
    """What a sheet says, with its empty parts written out."""
    return {"facts": {}, "guessed": {}, "unread": {}, "spells": [], "weapons": [], "routines": []} | as_json(
        read_sheet(sheet, system_map, book)
    )
