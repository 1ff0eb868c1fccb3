"""The words that make a deck, draw from it, and return cards to it."""

import ast
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tabletop_calc._games.custom import MAX_CARDS
from tabletop_calc._games.custom.building import ONE
from tabletop_calc._games.custom.dice import one_at_a_time
from tabletop_calc._games.custom.expressions import Reader
from tabletop_calc._games.custom.lookup import COURTS
from tabletop_calc._games.custom.names import Decks, described
from tabletop_calc._games.custom.nodes import EMPTY, Cards, Constant, Drawn, Pull, Quantity, Without
from tabletop_calc._games.custom.outline import quoted
from tabletop_calc._games.custom.paths import Stock
from tabletop_calc._games.custom.places import NEGATIVE_SIZE, Place
from tabletop_calc._games.custom.reader import all_arguments, arguments_of
from tabletop_calc._games.custom.supplies import Supply, Token

_SUITS = ("clubs", "diamonds", "hearts", "spades")
_JOKER = Token(15, ("joker",))


def card(reader: Reader, call: ast.Call) -> Token:
    value, *others = all_arguments(reader, call, 1, 'card(1, "rolling")')
    tags = set()
    for node in others:
        if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
            raise reader.place(node).error('a tag stands in quotes, as in card(1, "rolling")')
        tags.add(node.value)
    return Token(reader.fixed(value), tuple(sorted(tags)))


def deck(reader: Reader, call: ast.Call) -> Supply:
    cards: Counter[Token] = Counter()
    for argument in all_arguments(reader, call, 1, "deck(0, 1, 1, 2), or deck({0: 6, 1: 2})"):
        for node, copies in _entries(reader, argument):
            if word := quoted(node):
                reader.make.words[word] = reader.outcome(word)
            found = Token(0, (word,)) if word else reader.thing(node)
            cards[found if isinstance(found, Token) else Token(reader.fixed(node))] += copies
    zeros = [card for card in cards if not card.value]
    if len({len(card.tags) == 1 and card.tags[0] in reader.make.words for card in zeros}) > 1:
        raise reader.place(call).error('beside words, make a 0 a word too, such as "blank"')
    return _new_deck(reader, call, cards)


def standard(reader: Reader, call: ast.Call) -> Supply:
    nodes = arguments_of(reader, call, [], ["jokers", "packs"])
    given = {name: _copies(reader, node) for name, node in nodes.items()}
    pack = (Token(value, (suit,)) for value in range(2, COURTS["A"] + 1) for suit in _SUITS)
    cards = dict.fromkeys(pack, given.get("packs", 1)) | {_JOKER: given.get("jokers", 0)}
    return _new_deck(reader, call, Counter(cards))


def draw(reader: Reader, call: ast.Call) -> Cards:
    given, place = arguments_of(reader, call, ["deck", "n"]), reader.place(call)
    decks, size = _decks(reader, given["deck"]), reader.size(given["n"])
    hand: Cards = _with_each(reader, decks, lambda d: _drawn(reader, d, size, None, place), place)
    return hand


def draw_until(reader: Reader, call: ast.Call) -> Cards:
    given, place = arguments_of(reader, call, ["deck", "test"], ["most"]), reader.place(call)
    decks = _decks(reader, given["deck"])
    limit = reader.size(given["most"]) if "most" in given else None

    def drawn_from(deck: Supply) -> Cards:
        most = limit or reader.make.constant(deck.size, place)
        drawn = reader.make.once(Drawn((deck,), int(min(most.bounds.high, deck.size))))
        test = reader.until_test(given["test"], drawn)
        if not reader.is_seen(reader.context.audience):
            return _drawn(reader, deck, most, test, place)
        make, out = reader.make.at(place), reader.flow.out_of(reader.flow.path.stocks[deck])
        left = make("-", Constant(deck.size), reader.make.total(out, place, ONE))
        draw_one = partial(_drawn, reader, deck, ONE, None, place)
        return one_at_a_time(reader, call, draw_one, test, drawn, make("min", most, left))

    hand: Cards = _with_each(reader, decks, drawn_from, place)
    return hand


def shuffle(reader: Reader, call: ast.Call) -> None:
    def refill(deck: Supply) -> None:
        reader.flow.path.stocks[deck], reader.refills = Stock(), True

    decks = _decks(reader, arguments_of(reader, call, ["deck"])["deck"])
    _with_each(reader, decks, refill, reader.place(call))


def put_back(reader: Reader, call: ast.Call) -> None:
    given, place = arguments_of(reader, call, ["deck", "hand"]), reader.place(call)
    make, decks, hand = reader.make, _decks(reader, given["deck"]), reader.hand(given["hand"])

    def return_to(deck: Supply) -> None:
        out = reader.flow.out_of(reader.flow.path.stocks[deck])
        strays = make.total(make.term(Without(hand, out), place), place, ONE)
        reader.check(strays, "this can return a card that is not out of that deck", place)
        reader.flow.path.stocks[deck] = Stock(make.term(Without(out, hand), place))
        reader.refills = True

    _with_each(reader, decks, return_to, place)


def _entries(reader: Reader, argument: ast.expr) -> Iterator[tuple[ast.expr, int]]:
    if not isinstance(argument, ast.Dict):
        yield argument, 1
        return
    for entry, copies in zip(argument.keys, argument.values, strict=True):
        if entry is None:
            raise reader.place(copies).error("each entry is a card, a colon and its copies")
        yield entry, _copies(reader, copies)


def _copies(reader: Reader, node: ast.expr) -> int:
    if (copies := reader.fixed(node)) < 0:
        raise reader.place(node).error(NEGATIVE_SIZE)
    return copies


def _new_deck(reader: Reader, call: ast.Call, cards: Counter[Token]) -> Supply:
    """Each time that its line runs, it is full again."""
    if not cards.total():
        raise reader.place(call).error("this deck has no cards")
    if cards.total() > MAX_CARDS:
        raise reader.place(call).limit(f"this deck is past the limit of {MAX_CARDS:,} cards")
    made = reader.make.deck(+cards, (call, *reader.context.calls))
    reader.flow.path.stocks[made] = Stock()
    reader.refills |= made in reader.decks or bool(reader.context.loop)
    reader.decks.add(made)
    return made


def _decks(reader: Reader, node: ast.expr) -> Supply | Decks:
    reader.allow("draw", place := reader.place(node))
    if isinstance(found := reader.thing(node), Supply | Decks):
        return found
    if found in reader.single_dice:
        raise place.error("a die is rolled, and a deck is drawn from; write roll")
    raise place.error(f"a deck is wanted here, but this is {described(found)}")


def _with_each(
    reader: Reader, decks: Supply | Decks, act: Callable[[Supply], Cards | None], place: Place
) -> Any:
    """Where a name can be one of several decks, each has its own path."""
    if isinstance(decks, Supply):
        return act(decks)
    (number, first), *others = decks.options
    if not others:
        return act(first)
    is_first = reader.make.operation("==", [decks.which, Constant(number)], place)
    rest = decks._replace(options=tuple(others))
    return reader.flow.branch(
        is_first, lambda: act(first), lambda: _with_each(reader, rest, act, place), place
    )


def _drawn(
    reader: Reader, deck: Supply, size: Quantity, until: Quantity | None, place: Place
) -> Cards:
    make, flow = reader.make, reader.flow
    stock, here = flow.path.stocks[deck], flow.path.block.number
    pull = Pull(deck, flow.guarded(size, place), until, False, here, place, stock.last, stock.gone)
    stock.last = make.term(pull, place)
    if pull.may_run_out:
        _check_that_enough_is_left(reader, pull)
    return reader.dealt(pull)


def _check_that_enough_is_left(reader: Reader, pull: Pull) -> None:
    make, place, cards = reader.make, pull.place, pull.supply.size
    sizes = [make.total(each, place, ONE) if each.until else each.size for each in pull.so_far]
    left = cards - sum(each.value for each in sizes[:-1] if isinstance(each, Constant))
    if not pull.home and isinstance(pull.size, Constant) and pull.size.value > left:
        has = f"has {left}" if left == cards else f"has at most {left} left"
        raise place.error(f"this draws {pull.size.value} cards, but the deck {has}")
    gone = [] if pull.gone is EMPTY else [make.total(pull.gone, place, ONE)]
    wanted = make.chained("+", [*gone, *sizes], place)
    reader.flow.check(
        [make.operation(">", [wanted, make.constant(cards, place)], place)],
        f"this can draw more cards than are left of {cards}",
        place,
        pull if reader.outline.is_straight else None,
    )
