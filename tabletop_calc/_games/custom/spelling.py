"""A term, written as a program would write it."""

from collections.abc import Mapping

from tabletop_calc._games.custom.blocks import Subsets
from tabletop_calc._games.custom.nodes import (
    CARD,
    FIRST_OUTCOME,
    Constant,
    Copies,
    Different,
    Either,
    HandVariable,
    Join,
    Keep,
    Listed,
    Measure,
    Only,
    Operation,
    Pull,
    Term,
    Trait,
    Variable,
    Without,
)

_DEEPEST = 5


def spelt(term: Term, names: Mapping[Term, str], depth: int = 0) -> str:
    """By the `names` where it can be. What lies very deep is left out."""

    def of(part: Term) -> str:
        return spelt(part, names, depth + 1)

    def within(part: Term) -> str:
        is_bare = part in names or not isinstance(part, Operation | Either)
        return of(part) if is_bare or of(part).endswith(")") else f"({of(part)})"

    if term in names:
        return names[term]
    match term if depth < _DEEPEST or not term.parts else None:
        case Variable(name) | HandVariable(name):
            return name
        case Constant(value) if value < FIRST_OUTCOME:
            return str(value)
        case Pull(rolled=rolled, place=place):
            return f"the {'roll' if rolled else 'draw'} of line {place.line}"
        case Trait(card, tag):
            return f'"{tag}"' if tag else "value" if card == CARD else "last"
        case Copies():
            return "copies"
        case Operation("if", (test, then, otherwise)) | Either(test, then, otherwise):
            return f"{within(then)} if {within(test)} else {within(otherwise)}"
        case Operation("not", (operand,)):
            return f"not {within(operand)}"
        case Operation("min" | "max" | "abs" | "number" | "undefined" as name, operands):
            return f"{name}({', '.join(map(of, operands))})"
        case Operation(name, (a, b)):
            return f"{within(a)} {name} {within(b)}"
        case Measure("sum", Keep(hand, _, _, _, Constant(skipped)), Trait(tag=None)):
            return f"nth({of(hand)}, {skipped + 1})"
        case Measure("sum", hand, Trait(tag=None)):
            return of(hand) if hand.most == 1 else f"sum({of(hand)})"
        case Measure(name, hand, Constant()):
            return f"{'count' if name == 'sum' else name}({of(hand)})"
        case Measure(name, hand, each):
            return f"{'count' if name == 'sum' and each.is_test else name}({of(hand)}, {of(each)})"
        case Only(hand, test):
            return f"only({of(hand)}, {of(test)})"
        case Keep(hand, size, highest):
            return f"{'highest' if highest else 'lowest'}({of(hand)}, {of(size)})"
        case Join() | Without():
            return f"{type(term).__name__.lower()}({', '.join(map(of, term.parts))})"
        case Subsets(_, arguments):
            return f"subsets({of(arguments[0])}, ...)"
        case Different(hand):
            return f"the values in {of(hand)}"
        case Listed(values):
            return f"[{', '.join(map(of, values))}]"
    return "..."
