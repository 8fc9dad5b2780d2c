"""A strict stand-in for Foundry VTT 13 and 14: one world on loopback, and any number of browser tabs in it.

It is written from Foundry's public API documentation and holds none of Foundry's code. Where the documentation is
silent, it takes the reading that is hardest on a module.

    with World(system="ose") as world:  # Leaving the block fails the test if any page reported an error.
        ann = world.add_user("Ann")
        thief = world.add_token(world.add_actor("Thief", owner=ann))
        world.add_combat([thief])
        referee = world.join(browser, world.gm)
        referee.click_footer("startCombat")
"""

from .chromium import launch_chromium
from .records import SocketMessage, Write
from .seat import Row, Seat
from .world import World

__all__ = ["Row", "Seat", "SocketMessage", "World", "Write", "launch_chromium"]
