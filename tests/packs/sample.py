"""A pack with something in every section."""

HOUSE = """\
title = "Thursday’s rules"

[facts.burden]
label = "Burden"
choices = { slight = "Slight", crushing = "Crushing" }
default = "slight"
needed_when = { encumbrance = true }

[facts.luck]
label = "Luck"
type = "integer"
min = 3
max = 18

[facts.haste]
label = "Haste"
type = "integer"
min = 0
max = 2
declared = ["attack"]
needed_when = { procedure = "octagon" }

[situations.location.choices]
wing = "Wing"

[variants.encumbrance]
label = "Encumbrance"
hint = "A burden slows you."

[tables.burden_penalty]
slight = 0
crushing = -3

[tables.luck_bonus]
"8 or less" = -1
9-12 = 0
"13+" = 1

[tables.called_shots]
wing = -2
head = -4

[modifiers.encumbrance]
label = "{burden} burden"
rule = "encumbrance"
rolls = ["initiative", "attack"]
add = [{ table = "burden_penalty", by = ["burden"] }]

[modifiers.luck]
label = "Luck"
rolls = ["save"]
when = [{ class = ["thief", "magic-user"], level = { min = 2 } }, { surprised = true }]
add = [{ table = "luck_bonus", by = ["luck"], times = 2 }]

[modifiers.haste]
label = "Haste"
rolls = ["initiative"]
add = [{ fact = "haste" }]

[modifiers.off-hand]
value = -2

[tests.fortune]
label = "Fortune"
roll = "check"
dice = "3d6"
good = "low"
fact = "luck"

[procedures.octagon]
label = "Eight sides"
dice = "1d8"
first = "high"
dice_for = "each"

[presets.thursday]
label = "Thursday"
variants = { procedure = "octagon", encumbrance = true, called-shots = true, off-hand = true }
"""
