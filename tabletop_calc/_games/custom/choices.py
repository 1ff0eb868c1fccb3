"""The words that leave something to a player."""

import ast
from collections.abc import Sequence

from tabletop_calc._games.custom.blocks import Choice
from tabletop_calc._games.custom.bounds import Bounds, covering
from tabletop_calc._games.custom.building import ONE, ZERO
from tabletop_calc._games.custom.expressions import Reader
from tabletop_calc._games.custom.names import Thing
from tabletop_calc._games.custom.nodes import (
    Cards,
    Constant,
    HandVariable,
    Quantity,
    Term,
    Variable,
)
from tabletop_calc._games.custom.outline import word_called
from tabletop_calc._games.custom.places import Place
from tabletop_calc._games.custom.reader import EVERYONE, arguments_of
from tabletop_calc._games.custom.supplies import Supply

_NOT_IN_AN_OPTION = "an option cannot roll or draw; choose a named outcome, and then act on it"
_LIKE_A_CHOICE = 'write this like choose("stay", "hit", player=2), or choose(range(1, 7))'
_TWO_PLAYERS = "a game has two players at most, so this must come to 1 or 2"


def choose(reader: Reader, call: ast.Call) -> Thing:
    reader.allow("choose", place := reader.place(call))
    nodes, text = call.args, reader.script.text_of(call)
    if not nodes or [keyword.arg for keyword in call.keywords] not in ([], ["player"]):
        raise place.error(_LIKE_A_CHOICE)
    player = player_of(reader, call.keywords[0].value) if call.keywords else ONE
    if len(nodes) == 1 and word_called(nodes[0]) in {"range"} - reader.outline.function_names:
        return _one_of_a_range(reader, call, player)
    with reader.forbidding(("roll", "draw"), _NOT_IN_AN_OPTION):
        things = list(map(reader.thing, nodes))
    labels = tuple(
        str(node.value) if isinstance(node, ast.Constant) else reader.script.text_of(node)
        for node in nodes
    )
    values = _values(reader, things, labels, place) if reader.outline.has_secrets else ()
    names = _names(reader)

    def choice(home: int) -> Choice:
        variable = Variable(text, home, Bounds(0, len(nodes) - 1))
        return Choice(variable, text, names, _known(reader), player, labels, values)

    number = reader.flow.choose(choice, place)
    if values:
        _tell(reader, number, reader.flow.among(values, place, number), player, place)
    found: Thing = reader.flow.among(things, place, number)
    return found


def _one_of_a_range(reader: Reader, call: ast.Call, player: Quantity) -> Quantity:
    place, text, make = reader.place(call), reader.script.text_of(call), reader.make
    assert isinstance(call.args[0], ast.Call)
    with reader.forbidding(("roll", "draw"), _NOT_IN_AN_OPTION):
        start, stop, step = span = range_of(reader, call.args[0], _LIKE_A_CHOICE, place)
    length = make.operation("-", [stop, start], place)
    if step is not ONE:
        rises = make.operation(">", [step, ZERO], place)
        length = make.operation("if", [rises, length, make.at(place)("-", start, stop)], place)
    reader.check_defined(length, place)
    reader.check(make.operation("<=", [length, ZERO], place), "this range can be empty", place)
    names, bounds = _names(reader), covering([start.bounds, stop.bounds])
    if step is ONE:
        bounds = Bounds(start.bounds.low, max(start.bounds.low, stop.bounds.high - 1))

    def choice(home: int) -> Choice:
        variable = Variable(text, home, bounds)
        return Choice(variable, text, names, _known(reader), player, span=span)

    number: Quantity = reader.flow.choose(choice, place)
    _tell(reader, number, number, player, place)
    return number


def pick(reader: Reader, call: ast.Call) -> Cards:
    reader.allow("choose", place := reader.place(call))
    given = arguments_of(reader, call, ["hand"], ["n", "where", "player"])
    hand, text = reader.hand(given["hand"]), reader.script.text_of(call)
    size = reader.size(given["n"]) if "n" in given else None
    player = player_of(reader, given["player"]) if "player" in given else ONE
    if size:
        is_short = reader.make.operation(">", [size, reader.make.total(hand, place, ONE)], place)
        reader.check(is_short, "this can pick more cards than there are", place)
    names = _names(reader) | {hand: reader.script.text_of(given["hand"])}

    def choice(home: int) -> Choice:
        variable, known = HandVariable(text, home, hand.supplies), _known(reader)
        where = reader.part_test(given["where"], variable) if "where" in given else None
        return Choice(variable, text, names, known, player, hand=hand, size=size, where=where)

    picked: Cards = reader.flow.choose(choice, place)
    _tell(reader, picked, picked, player, place)
    return picked


def player_of(reader: Reader, node: ast.expr) -> Quantity:
    player, place = reader.number(node), reader.place(node)
    if player.bounds.high < 1 or player.bounds.low > 2:
        raise place.error(_TWO_PLAYERS)
    reader.check_defined(player, place)
    if player.bounds.low < 1 or player.bounds.high > 2:
        make = reader.make.at(place)
        is_other = make("or", make("<", player, ONE), make(">", player, Constant(2)))
        reader.check(is_other, _TWO_PLAYERS, place)
    return player


def range_of(
    reader: Reader, call: ast.Call, usage: str, place: Place
) -> tuple[Quantity, Quantity, Quantity]:
    """Its start, stop and step."""
    if call.keywords or not 1 <= len(nodes := call.args) <= 3:
        raise place.error(usage)
    numbers = [reader.as_number(reader.whole(n, is_head=True), reader.place(n)) for n in nodes]
    start, stop, step = [*([ZERO] if len(nodes) == 1 else []), *numbers, ONE][:3]
    if step.bounds.low <= 0 <= step.bounds.high:
        is_still = reader.make.operation("not", [step], place)
        reader.check(is_still, "the step of this range can be 0", place)
        step = reader.make.operation("or", [step, ONE], place)
    return start, stop, step


def _values(
    reader: Reader, things: Sequence[Thing], labels: Sequence[str], place: Place
) -> tuple[Quantity | Cards, ...]:
    """How the options look to a player. A deck is known by its name."""
    if all(isinstance(each, Cards) for each in things):
        return tuple(each for each in things if isinstance(each, Cards))
    return tuple(
        reader.as_value(thing, place) if isinstance(thing, Term) else reader.outcome(label)
        for thing, label in zip(things, labels, strict=True)
    )


def _tell(reader: Reader, variable: Term, value: Term, player: Quantity, place: Place) -> None:
    """A player always knows its own choices."""
    make, (first, second) = reader.make.at(place), reader.context.audience
    if reader.context.audience != EVERYONE:
        reader.hidden.add(variable)
        first = make("or", first, make("==", player, ONE))
        second = make("or", second, make("!=", player, ONE))
    reader.tell("choice", value, place, (first, second))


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
