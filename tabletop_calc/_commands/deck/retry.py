"""The user's own command, changed so that it works where exact play is out of reach."""

import shlex
from collections.abc import Sequence

from tabletop_calc._inputs.errors import CalcError, OutOfReachError

_KEPT_VERBS = ("advise", "replay", "simulate")
_DROPPED = {"--play": 1, "--alpha": 1, "--chance": 1, "--fractions": 0}
"""Options that the new command does not take as they are, with the number of their values."""


def with_a_way_out(error: CalcError, words: Sequence[str]) -> CalcError:
    if not isinstance(error, OutOfReachError) or words[1] == "best":
        return error
    kept, rest = list[str](), iter(words[2:])
    for word in rest:
        option, equals, _ = word.partition("=")
        if option not in _DROPPED:
            kept.append(word)
        elif _DROPPED[option] and not equals:
            next(rest, None)
    verb = words[1] if words[1] in _KEPT_VERBS else "simulate"
    command = ["calc", "deck", verb, "--play", "learned", *kept]
    changed = OutOfReachError(f"{error.wording}:\n    {shlex.join(command)}", error.setting)
    changed.notes = error.notes
    return changed
