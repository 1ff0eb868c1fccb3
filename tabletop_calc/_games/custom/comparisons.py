"""Comparisons, and `in`."""

import ast
from collections.abc import Mapping
from itertools import pairwise, permutations

from tabletop_calc._games.custom.building import FALSE, ZERO
from tabletop_calc._games.custom.expressions import Reader, operator_of
from tabletop_calc._games.custom.faces import face_of
from tabletop_calc._games.custom.names import Binding, Thing
from tabletop_calc._games.custom.nodes import (
    CARD,
    UNBOUNDED,
    Cards,
    Constant,
    Listed,
    Quantity,
    Trait,
)
from tabletop_calc._games.custom.outline import quoted
from tabletop_calc._games.custom.places import Place
from tabletop_calc._games.custom.slips import is_misspelling
from tabletop_calc._inputs.names import hint

Things = Mapping[ast.expr, Thing]
"""What each side is, unless it is a word in quotes."""


def compared(reader: Reader, node: ast.Compare, place: Place) -> Quantity:
    nodes = [node.left, *node.comparators]
    if len(nodes) == 2 and isinstance(node.ops[0], ast.In | ast.NotIn):
        found = _is_in(reader, nodes[0], nodes[1], place)
        is_in = isinstance(node.ops[0], ast.In)
        return found if is_in else reader.make.operation("not", [found], place)
    names = [operator_of(op, place) for op in node.ops]
    return _chain(reader, names, nodes, _things(reader, nodes), place)


def _things(reader: Reader, nodes: list[ast.expr]) -> dict[ast.expr, Thing]:
    return {each: reader.thing(each) for each in nodes if not quoted(each)}


def _chain(
    reader: Reader, names: list[str], nodes: list[ast.expr], things: Things, place: Place
) -> Quantity:
    make, is_equality = reader.make, {*names} <= {"==", "!="}
    word, (side, *_) = "".join(map(quoted, nodes)), [*things.values(), None]
    if word and len(nodes) == 2 and is_equality and isinstance(side, Trait) and not side.tag:
        if side.card == reader.context.sights[-1].card:
            sign = "==" if names == ["!="] else "!="
            return make.operation(sign, [reader.tag(word, place), ZERO], place)
        raise place.error(f'within the test of another card, nothing is "{word}" but its value')
    read = reader.as_value if is_equality else reader.as_number
    known = {each: read(thing, reader.place(each)) for each, thing in things.items()}
    is_named = any(value.outcomes != {None} for value in known.values())
    for each in filter(quoted, nodes):
        thing = reader.outcome(quoted(each)) if is_named else reader.thing(each)
        known[each] = read(thing, reader.place(each))
    values = [known[each] for each in nodes]
    for one, other in permutations(range(len(nodes)), 2):
        if abs(one - other) == 1:
            _judge_outcome(reader, nodes[one], values[one], values[other])
            _judge_list(reader, nodes[one], nodes[other], things, is_equality)
    pairs = zip(names, pairwise(values), strict=True)
    return make.chained("and", [make.operation(n, p, place) for n, p in pairs], place)


def _is_in(reader: Reader, one: ast.expr, among: ast.expr, place: Place) -> Quantity:
    make, own = reader.make, _things(reader, [one])
    match among:
        case ast.Tuple(nodes) | ast.List(nodes):
            pairs = (([one, each], own | _things(reader, [each])) for each in nodes)
            tests = [_chain(reader, ["=="], *pair, place) for pair in pairs]
            return make.chained("or", tests or [FALSE], place)
        case ast.Call(ast.Name("range"), [*starts, stop], []) if len(starts) < 2:
            nodes = [*(starts or [ast.copy_location(ast.Constant(0), among)]), one, stop]
            return _chain(reader, ["<=", "<"], nodes, _things(reader, nodes[::2]) | own, place)
    hand = reader.hand(among)
    if quoted(one):
        return make.at(place)(">", make.total(hand, place, reader.card_test(one, hand)), ZERO)

    def has(given: Mapping[str, Binding]) -> Quantity:
        value, cards = (each.thing for each in given.values())
        assert isinstance(value, Quantity)
        assert isinstance(cards, Cards)
        is_equal = make.operation("==", [face_of(CARD, cards, make, place), value], place)
        return make.operation(">", [make.total(cards, place, is_equal), ZERO], place)

    wanted = reader.as_value(own[one], place)
    is_slip = isinstance(left := own[one], Cards) and 1 < left.most < UNBOUNDED
    meant = "write sum(...) in b, or for all of its cards count(without(a, b)) == 0"
    reader.slips.judge(place, "in", is_slip, f"this looks for the sum of a hand; {meant}")
    given = {"value": Binding(wanted), "hand": Binding(hand)}
    return reader.as_one_term(has, given, place) if CARD in wanted.sees else has(given)


def _judge_outcome(reader: Reader, node: ast.expr, value: Quantity, other: Quantity) -> None:
    """One that the program has elsewhere may be out of reach, and a setting may be fixed."""
    if not (text := quoted(node)) or not isinstance(value, Constant):
        return
    possible = [word for word, code in reader.outcomes.items() if code in other.outcomes]
    is_slip = text not in reader.outline.outcomes or not possible
    if possible and isinstance(other, Constant):
        is_slip = is_slip and is_misspelling(text, possible[0])
    advice = hint(text, possible) or f"; it is one of: {', '.join(possible)}"
    advice = advice if possible else f'; for a tag, write count(hand, "{text}")'
    is_slip = is_slip and text not in possible
    reader.slips.judge(reader.place(node), "outcome", is_slip, f'this is never "{text}"{advice}')


def _judge_list(
    reader: Reader, node: ast.expr, other: ast.expr, things: Things, is_equality: bool
) -> None:
    hand, rival = things.get(node), things.get(other)
    is_slip = isinstance(hand, Listed) and hand.most > 1 and isinstance(rival, Cards)
    if isinstance(node, ast.List):
        is_slip = len(node.elts) != 1 and not isinstance(rival, Constant)
    meant = "for the same cards, write count(a) == count(b) and count(without(a, b)) == 0"
    problem = f"this compares the sums of hands; if that is meant write sum(...), and {meant}"
    is_slip = is_slip and (is_equality or isinstance(node, ast.List))
    reader.slips.judge(reader.place(node), "list", is_slip, problem)
