"""The commands that every game has. `registry.py` lists them, together with those of the rules."""
