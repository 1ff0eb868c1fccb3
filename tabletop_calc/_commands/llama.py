"""`calc llama`: runs in a dealt hand."""

from tabletop_calc import llama
from tabletop_calc._commands.wiring import Argument, Commands

commands = Commands("llama")
commands.add(llama.exact, "The exact chance of a llamable hand.", "--players 2..4 --fractions")
commands.add(
    llama.simulate,
    "Estimate the chance, after a fair shuffle or a few riffles.",
    "--shuffles 1..10 --start sorted --nb-try 100k",
)
commands.add(
    llama.compare,
    "Test the exact chances against a simulation.",
    "--players 2..4",
    "--shuffles 7 --riffle gsr",
)
commands.add(
    llama.hand,
    "Whether a hand is llamable, and how to play it.",
    "5 6 L 1",
    argument=Argument("cards", "CARD...", "1 to 6, or L for the Llama."),
)
