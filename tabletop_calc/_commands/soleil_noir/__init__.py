"""Soleil Noir's commands, which stand at the root: `calc exact`."""

from tabletop_calc import soleil_noir
from tabletop_calc._commands.call import WITH_FRACTIONS, Shown
from tabletop_calc._commands.soleil_noir import tables
from tabletop_calc._commands.soleil_noir.tables import Against, Config, Export
from tabletop_calc._commands.wiring import Argument, Commands

commands = Commands(opposed="Soleil Noir: one draw against another.")
add = commands.add

add(
    soleil_noir.exact,
    "Soleil Noir: the exact chance of each draw.",
    "--strategy advantage",
    "--difficulties 2xA,3xJ --fractions",
    options=(Export, Shown, Config),
    run=tables.tabulate,
)
add(
    soleil_noir.simulate,
    "Soleil Noir: estimate each draw's chance by dealing.",
    "--nb-try 10000000",
    "--independent --seed 1",
    options=(Export, Shown, Config),
    run=tables.tabulate,
)
add(
    soleil_noir.compare,
    "Soleil Noir: test the exact table against a simulation.",
    "",
    "--against soleil-noir-statistics_default_1000.csv",
    options=(Export, Shown, Against, Config),
    run=tables.compare,
)
add(
    soleil_noir.needed,
    "Soleil Noir: the fewest cards that reach a chance.",
    "--difficulties 3xJ --chance 75%",
    options=(*WITH_FRACTIONS, Config),
    run=tables.needed,
    charted=False,
)
add(
    soleil_noir.worth,
    "Soleil Noir: what each strategy is worth, in points and in cards.",
    "--strategy advantage --hand-size 3..6",
    options=WITH_FRACTIONS,
)
add(
    soleil_noir.outcomes,
    "Soleil Noir: the chance of each score.",
    "--hand-size 5 --strategy advantage",
    options=WITH_FRACTIONS,
)
add(
    soleil_noir.hand,
    "Soleil Noir: what one hand scores, and why.",
    "Kh Jc 2c joker",
    "10♥ K♥ --suit hearts",
    argument=Argument("cards", "CARD...", "Such as Kh, K♥, 10c, 0c or joker."),
)
add(soleil_noir.draw, "Soleil Noir: deal a hand, and score it.", "--hand-size 5 --difficulties 2xJ")

_HANDS = "--hand-size 3..6 --versus 5"
add(soleil_noir.opposed_exact, "The exact chance of a win, a tie and a loss.", _HANDS)
add(soleil_noir.opposed_simulate, "Estimate the chances by dealing both hands.", _HANDS)
add(soleil_noir.opposed_compare, "Test the exact chances against a simulation.", _HANDS)
