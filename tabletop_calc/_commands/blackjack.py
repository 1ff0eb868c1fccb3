"""`calc blackjack`: rate, solve and play Blackjack21."""

from tabletop_calc import blackjack
from tabletop_calc._commands.blackjack_play import Playing, play
from tabletop_calc._commands.call import WITH_FRACTIONS
from tabletop_calc._commands.wiring import Commands

commands = Commands("blackjack")
add = commands.add

add(
    blackjack.exact,
    "The exact chances of each pair of policies.",
    "--first best-response --second median",
)
add(
    blackjack.simulate,
    "Estimate each pair's chances by playing games.",
    "--first threshold:17 --second median",
)
add(blackjack.compare, "Test the exact chances against a simulation.", "--seed 1")
add(blackjack.solve, "The value of the game when both play their best.", "--highest 8 --target 15")
add(
    blackjack.advise,
    "Draw or hold, and what each is worth.",
    "--hand 7,4,5 --shown 9 --moves draw,hold",
    options=WITH_FRACTIONS,
    charted=False,
)
add(
    blackjack.solve,  # For its keywords, which a duel takes too.
    "Play against the computer: d draws, h holds, q quits, ? helps.",
    "--opponent optimal --hints",
    name="play",
    but=["threads"],
    options=[Playing],
    run=play,
)
