"""Seeded random fights under random rules. ROUNDCALLER_FIGHTS sets how many."""

import os

import pytest

from tests.support.random_play import RandomPlay, check_recovery

FIGHTS = int(os.environ.get("ROUNDCALLER_FIGHTS", "25"))
STEPS = int(os.environ.get("ROUNDCALLER_STEPS", "100"))


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_a_random_fight(seed):
    play = RandomPlay(seed)
    for step in range(1, STEPS + 1):
        play.step()
        if step % 25 == 0:
            check_recovery(play.fight)
