"""The words that leave something to the player."""

import ast

from tabletop_calc._games.custom.blocks import Choice
from tabletop_calc._games.custom.bounds import Bounds
from tabletop_calc._games.custom.building import ONE
from tabletop_calc._games.custom.expressions import Reader
from tabletop_calc._games.custom.names import Thing
from tabletop_calc._games.custom.nodes import Cards, Constant, HandVariable, Supply, Term, Variable
from tabletop_calc._games.custom.reader import all_arguments, arguments_of

_NOT_IN_AN_OPTION = "an option cannot roll or draw; choose a named outcome, and then act on it"


def choose(reader: Reader, call: ast.Call) -> Thing:
    reader.allow("choose", place := reader.place(call))
    nodes = all_arguments(reader, call, 1, 'choose("stay", "hit")')
    with reader.forbidding(("roll", "draw"), _NOT_IN_AN_OPTION):
        things = list(map(reader.thing, nodes))
    text, names = reader.script.text_of(call), _names(reader)
    labels = tuple(
        str(node.value) if isinstance(node, ast.Constant) else reader.script.text_of(node)
        for node in nodes
    )

    def choice(home: int) -> Choice:
        variable = Variable(text, home, Bounds(0, len(nodes) - 1))
        return Choice(variable, text, names, _known(reader), labels)

    found: Thing = reader.flow.among(things, place, reader.flow.choose(choice, place))
    return found


def pick(reader: Reader, call: ast.Call) -> Cards:
    reader.allow("choose", place := reader.place(call))
    given, text = arguments_of(reader, call, ["hand"], ["n", "where"]), reader.script.text_of(call)
    hand = reader.hand(given["hand"])
    size = reader.size(given["n"]) if "n" in given else None
    if size:
        is_short = reader.make.operation(">", [size, reader.make.total(hand, place, ONE)], place)
        reader.check(is_short, "this can pick more cards than there are", place)
    names = _names(reader) | {hand: reader.script.text_of(given["hand"])}

    def choice(home: int) -> Choice:
        variable = HandVariable(text, home, hand.supplies)
        where = reader.part_test(given["where"], variable) if "where" in given else None
        return Choice(variable, text, names, _known(reader), (), hand, size, where)

    picked: Cards = reader.flow.choose(choice, place)
    return picked


def _known(reader: Reader) -> tuple[str, ...]:
    names = reader.flow.path.names.items()
    own = ((name, thing) for name, (thing, *_) in names if not name.owner and name.frame >= 0)
    return tuple({n.text for n, t in own if isinstance(t, Term) and t.leaves and n.text != "_"})


def _names(reader: Reader) -> dict[Term, str]:
    """Of several names for one term, the program's own and then the earliest counts."""
    path, found = reader.flow.path, dict[Term, str]()
    in_order = sorted(path.names.items(), key=lambda each: each[0].owner is not None)
    for name, (thing, *_) in in_order:
        if isinstance(thing, Term) and not isinstance(thing, Constant):
            found.setdefault(thing, name.text)
    for name, (thing, *_) in in_order:
        if isinstance(thing, Supply) and thing in path.stocks:
            found.setdefault(reader.flow.out_of(path.stocks[thing]), f"out of {name.text}")
    return found
