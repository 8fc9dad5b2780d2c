"""How rolls are made and judged: tests, attacks and damage."""
