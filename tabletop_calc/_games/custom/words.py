"""The words that take brackets. Each reads its own arguments."""

import ast
from collections import Counter
from collections.abc import Iterator
from functools import partial

from tabletop_calc._games.custom import MAX_CARDS
from tabletop_calc._games.custom.expressions import COURTS, Reader, Word, described
from tabletop_calc._games.custom.meaning import negative_size
from tabletop_calc._games.custom.nodes import (
    CARD,
    LAST,
    Cards,
    Constant,
    Drawn,
    Join,
    Keep,
    Measure,
    MeasureName,
    Only,
    Pull,
    Quantity,
    Supply,
    Token,
)
from tabletop_calc._inputs.names import hint

_SUITS = ("clubs", "diamonds", "hearts", "spades")
_JOKER = Token(15, frozenset(["joker"]))


def _arguments(
    reader: Reader, call: ast.Call, needed: str, optional: str = ""
) -> dict[str, ast.expr]:
    names = [*needed.split(), *optional.split()]
    usage = f"{reader.script.text_of(call.func)}({', '.join(names)})"
    if len(call.args) > len(names):
        raise reader.place(call.args[len(names)]).error(f"this is one too many for {usage}")
    found = dict(zip(names, call.args, strict=False))
    for keyword in call.keywords:
        name, place = keyword.arg or "**", reader.script.place(keyword)
        if name not in names:
            advice = hint(name, names) or "; to compare, write =="
            raise place.error(f"{usage} has no '{name}'{advice}")
        if found.setdefault(name, keyword.value) is not keyword.value:
            raise place.error(f"'{name}' is given twice")
    if lacking := [name for name in needed.split() if name not in found]:
        raise reader.place(call).error(f"{usage} lacks its '{lacking[0]}'")
    return found


def _listed(reader: Reader, call: ast.Call, fewest: int, usage: str) -> list[ast.expr]:
    if call.keywords or len(call.args) < fewest:
        raise reader.place(call).error(f"write this like {usage}")
    return call.args


def _size(reader: Reader, node: ast.expr) -> Quantity:
    size = reader.number(node)
    if isinstance(size, Constant) and size.value < 0:
        raise negative_size(reader.place(node))
    if CARD in size.sees:
        raise reader.place(node).error("a number of cards cannot depend on the card being tested")
    return size


def _copies(reader: Reader, node: ast.expr) -> int:
    if (copies := reader.fixed(node)) < 0:
        raise negative_size(reader.place(node))
    return copies


def _new_deck(reader: Reader, call: ast.Call, cards: Counter[Token]) -> Supply:
    if not cards.total():
        raise reader.place(call).error("this deck has no cards")
    if cards.total() > MAX_CARDS:
        raise reader.place(call).limit(f"this deck is past the limit of {MAX_CARDS:,} cards")
    return Supply(+cards)


def _card(reader: Reader, call: ast.Call) -> Token:
    value, *others = _listed(reader, call, 1, 'card(1, "rolling")')
    tags = set()
    for node in others:
        if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
            raise reader.place(node).error('a tag stands in quotes, as in card(1, "rolling")')
        tags.add(node.value)
    return Token(reader.fixed(value), frozenset(tags))


def _deck(reader: Reader, call: ast.Call) -> Supply:
    cards: Counter[Token] = Counter()
    for argument in _listed(reader, call, 1, "deck(0, 1, 1, 2), or deck({0: 6, 1: 2})"):
        for node, copies in _entries(reader, argument):
            card = reader.thing(node)
            cards[card if isinstance(card, Token) else Token(reader.fixed(node))] += copies
    return _new_deck(reader, call, cards)


def _entries(reader: Reader, argument: ast.expr) -> Iterator[tuple[ast.expr, int]]:
    if not isinstance(argument, ast.Dict):
        yield argument, 1
        return
    for card, copies in zip(argument.keys, argument.values, strict=True):
        if card is None:
            raise reader.place(copies).error("each entry is a card, a colon and its copies")
        yield card, _copies(reader, copies)


def _standard(reader: Reader, call: ast.Call) -> Supply:
    given = {k: _copies(reader, v) for k, v in _arguments(reader, call, "", "jokers packs").items()}
    pack = (
        Token(value, frozenset([suit])) for value in range(2, COURTS["A"] + 1) for suit in _SUITS
    )
    cards = dict.fromkeys(pack, given.get("packs", 1)) | {_JOKER: given.get("jokers", 0)}
    return _new_deck(reader, call, Counter(cards))


def _supply(reader: Reader, node: ast.expr, rolled: bool) -> Supply:
    reader.check_outside_tests(reader.place(node))
    found = reader.thing(node)
    if isinstance(found, Supply):
        return found
    is_one = isinstance(found, Pull) and isinstance(found.size, Constant) and found.size.value == 1
    if isinstance(found, Pull) and found.rolled and is_one:
        if rolled:
            return found.supply
        raise reader.place(node).error("a die is rolled, and a deck is drawn from; write roll")
    wanted = "one die or a deck" if rolled else "a deck"
    raise reader.place(node).error(f"{wanted} is wanted here, but this is {described(found)}")


def _pull(reader: Reader, call: ast.Call, rolled: bool) -> Cards:
    given = _arguments(reader, call, "n source" if rolled else "deck n")
    supply = _supply(reader, given["source" if rolled else "deck"], rolled)
    return reader.make.pull(supply, _size(reader, given["n"]), None, rolled, reader.place(call))


def _pull_until(reader: Reader, call: ast.Call, rolled: bool) -> Cards:
    place, origin = reader.place(call), "source" if rolled else "deck"
    given = _arguments(reader, call, f"{origin} test", "most")
    supply = _supply(reader, given[origin], rolled)
    if rolled and "most" not in given:
        raise place.error("rolling could go on for ever; give the most rolls, such as most=10")
    most = _size(reader, given["most"]) if "most" in given else Constant(supply.size)
    with reader.seeing(
        LAST, Drawn(supply, most.largest if rolled else min(most.largest, supply.size))
    ):
        test = reader.number(given["test"])
    return reader.make.pull(supply, most, test, rolled, place)


def _of_card(reader: Reader, hand: Cards, node: ast.expr) -> Quantity:
    with reader.seeing(CARD, hand):
        return reader.number(node)


def _only(reader: Reader, call: ast.Call) -> Cards:
    given, place = _arguments(reader, call, "hand test"), reader.place(call)
    hand = reader.hand(given["hand"])
    return reader.make.term(Only(hand, _test(reader, hand, given["test"]), place), place)


def _test(reader: Reader, hand: Cards, node: ast.expr) -> Quantity:
    test, place = _of_card(reader, hand, node), reader.place(node)
    if isinstance(test, Constant) and not test.is_test and test.value > 1:
        raise place.error(f"this holds for every card; did you mean value == {test.value}?")
    zero = reader.make.constant(0, place)
    return test if test.is_test else reader.make.operation("!=", [test, zero], place)


def _join(reader: Reader, call: ast.Call) -> Cards:
    hands = map(reader.hand, _listed(reader, call, 2, "join(a, b)"))
    return reader.make.term(Join(tuple(hands)), reader.place(call))


def _keep(reader: Reader, call: ast.Call, highest: bool) -> Cards:
    given, place = _arguments(reader, call, "hand", "k"), reader.place(call)
    hand = reader.hand(given["hand"])
    kept = _size(reader, given["k"]) if "k" in given else reader.make.constant(1, place)
    return reader.make.term(Keep(hand, kept, highest, place), place)


def _sum(reader: Reader, call: ast.Call) -> Quantity:
    given, place = _arguments(reader, call, "hand", "each"), reader.place(call)
    hand = reader.hand(given["hand"])
    if "each" not in given:
        return reader.make.total(hand, place)
    return reader.make.term(
        Measure("sum", hand, _of_card(reader, hand, given["each"]), place), place
    )


def _measure(reader: Reader, call: ast.Call, name: MeasureName, test: str, usual: int) -> Quantity:
    given, place = _arguments(reader, call, "hand", test), reader.place(call)
    hand = reader.hand(given["hand"])
    of_card = (
        _test(reader, hand, given[test]) if test in given else reader.make.constant(usual, place)
    )
    return reader.make.term(Measure(name, hand, of_card, place), place)


def _extreme(reader: Reader, call: ast.Call, name: str, of_a_hand: str) -> Quantity:
    arguments = _listed(reader, call, 2, f"{name}(a, b); for one hand, write {of_a_hand}(hand)")
    return reader.chained(name, list(map(reader.number, arguments)), reader.place(call))


def _abs(reader: Reader, call: ast.Call) -> Quantity:
    operand = reader.number(_arguments(reader, call, "number")["number"])
    return reader.make.operation("abs", [operand], reader.place(call))


WORDS: dict[str, Word] = {
    "card": _card,
    "deck": _deck,
    "standard": _standard,
    "roll": partial(_pull, rolled=True),
    "draw": partial(_pull, rolled=False),
    "roll_until": partial(_pull_until, rolled=True),
    "draw_until": partial(_pull_until, rolled=False),
    "only": _only,
    "join": _join,
    "highest": partial(_keep, highest=True),
    "lowest": partial(_keep, highest=False),
    "sum": _sum,
    "count": partial(_measure, name="sum", test="test", usual=1),
    "distinct": partial(_measure, name="distinct", test="", usual=0),
    "group": partial(_measure, name="group", test="wild", usual=0),
    "group_value": partial(_measure, name="group_value", test="wild", usual=0),
    "run": partial(_measure, name="run", test="wild", usual=0),
    "min": partial(_extreme, name="min", of_a_hand="lowest"),
    "max": partial(_extreme, name="max", of_a_hand="highest"),
    "abs": _abs,
}
