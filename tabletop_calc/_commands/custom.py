"""`calc custom`: any game of cards and dice."""

from functools import partial

from tabletop_calc import custom
from tabletop_calc._commands.call import WITH_FRACTIONS, Call
from tabletop_calc._commands.wiring import Argument, Commands
from tabletop_calc._inputs.documents import standard_input


def _answer(call: Call) -> None:
    if call.keywords.get("file") == "-":
        call.keywords["file"] = standard_input()
    call.answer()


_PROGRAM = Argument(
    "program", "[PROGRAM]", "Such as 'highest(4d6, 3)'. With --file -, it follows stdin."
)
commands = Commands("custom")
add = partial(commands.add, argument=_PROGRAM, run=_answer)

add(
    custom.exact,
    "The exact chance of each value of each output.",
    "'highest(4d6, 3)'",
    "'d = standard(); draw(d, 2) > draw(d, 1)'",
    "'count(roll(n, d10), value >= 8)' --let n=1..6",
)
add(
    custom.simulate, "Estimate the chances by dealing and rolling.", "--file duel.calc --nb-try 10M"
)
add(
    custom.compare,
    "Test the exact chances and means against a simulation.",
    "'count(draw_until(standard(), last == A))'",
)
add(
    custom.policy,
    "How to play each choice: a rule, a grid, or what each move is worth.",
    "'r = d6; maximize(d6 if choose(0, 1) else r)'",
    options=WITH_FRACTIONS,
)
