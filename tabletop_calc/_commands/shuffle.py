"""`calc shuffle`: how mixed a deck is."""

from tabletop_calc import shuffle
from tabletop_calc._commands.call import WITH_FRACTIONS
from tabletop_calc._commands.wiring import Commands

commands = Commands()
commands.add(
    shuffle.measure,
    "How well riffling mixes a deck.",
    "--cards 52 --shuffles 1..10 --riffle gsr",
    name="shuffle",
    options=WITH_FRACTIONS,
)
