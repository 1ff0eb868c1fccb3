"""`calc ndice`: skill checks and damage on the normal distribution."""

from tabletop_calc import ndice
from tabletop_calc._commands.wiring import Commands

_BLOW = "--attack 10 --attack-sigma 3 --defense 6"
_FIGHT, _RIVALS = f"{_BLOW} --hp 20", "--skill competent --versus amateur"

commands = Commands(
    "ndice",
    damage="Damage: attack minus defence, never below 0.",
    opposed="Both roll, and the lower die minus skill wins.",
    fight="How many blows it takes to bring a target down.",
)
add = commands.add

add(
    ndice.exact,
    "The exact chance of each outcome of a check.",
    "--skill 0.45 --difficulty 0.7",
    "--skill all",
)
add(
    ndice.simulate,
    "Estimate the chance of each outcome by rolling.",
    "--skill competent --difficulty hard --nb-try 10M",
)
add(ndice.compare, "Test the exact chances against a simulation.", "--seed 1")
add(ndice.roll, "Roll one check.", "--skill amateur --difficulty easy")
add(ndice.needed, "The skill that reaches a chance.", "--chance 75% --difficulty hard")
add(ndice.levels, "The named skills and difficulties.", "")

add(ndice.damage_exact, "The exact chance of each amount, and the mean.", _BLOW)
add(ndice.damage_simulate, "Estimate the damage by rolling attack and defence.", _BLOW)
add(ndice.damage_compare, "Test the exact chances and mean against a simulation.", _BLOW)
add(ndice.damage_roll, "Roll one blow.", _BLOW)

add(ndice.opposed_exact, "The exact chance to win.", _RIVALS)
add(ndice.opposed_simulate, "Estimate the chance by rolling for both.", _RIVALS)
add(ndice.opposed_compare, "Test the exact chances against a simulation.", _RIVALS)

add(ndice.fight_exact, "The chance that the target is down within so many blows.", _FIGHT)
add(ndice.fight_simulate, "Estimate the chances by fighting.", _FIGHT)
add(ndice.fight_compare, "Test the exact chances against a simulation.", _FIGHT)
