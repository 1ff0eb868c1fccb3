"""Scenarios as a picture, in Graphviz's DOT language. A scenario is drawn once, however used."""

from collections.abc import Sequence
from itertools import count

from tabletop_calc._games.deck.language.expressions import (
    CanPay,
    Chain,
    Damage,
    Expression,
    Name,
    names_in,
    operands_of,
)
from tabletop_calc._games.deck.study.scenarios import Scenario
from tabletop_calc._runtime.recursion import Deep, each, unwind


def with_its_parts(scenario: Scenario, scenarios: Sequence[Scenario]) -> list[Scenario]:
    """The scenario, after the earlier ones that it is built from."""
    wanted, found = {scenario.name}, []
    for earlier in reversed(scenarios):
        if earlier.name in wanted:
            found.append(earlier)
            wanted.update(name.text for name in names_in([earlier.expression], "scenario"))
    return found[::-1]


def dot(scenarios: Sequence[Scenario]) -> str:
    lines: list[str] = []
    numbers = count()
    drawn: dict[str, str] = {}

    def node(label: str, look: str, operands: Sequence[str] = ()) -> str:
        name = f"n{next(numbers)}"
        lines.append(f'  {name} [label="{_escaped(label)}", {look}];')
        lines.extend(f"  {name} -> {operand};" for operand in operands)
        return name

    def draw(expression: Expression) -> Deep[str]:
        match expression:
            case Name("card", text):
                return node(text, "shape=note")
            case Name(_, text):
                return drawn.get(text) or node(text, "shape=folder")
            case CanPay() | Damage():
                return node(expression.words, "shape=note")
            case Chain(first, links):
                run, operator = [(yield draw(first))], links[0].operator
                for link in links:
                    if link.operator != operator or (operator == "XOR" and len(run) == 2):
                        run, operator = [node(operator, "shape=oval", run)], link.operator
                    run.append((yield draw(link.operand)))
                return node(operator, "shape=oval", run)
            case _:
                operands = yield each(map(draw, operands_of(expression)))
                return node(expression.words, "shape=oval", operands)

    for scenario in scenarios:
        look = f"shape=box, style={'bold' if scenario.display else 'dashed'}"
        drawn[scenario.name] = node(scenario.name, look, [unwind(draw(scenario.expression))])
    return "\n".join(["digraph scenarios {", "  ordering=out;", *lines, "}", ""])


def _escaped(label: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in label)
    return printable.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
