"""The words that make a hand of another, measure one, or work with plain numbers."""

import ast

from tabletop_calc._games.custom.building import ONE, VALUE, ZERO
from tabletop_calc._games.custom.expressions import Reader
from tabletop_calc._games.custom.nodes import (
    CARD,
    COMPUTED,
    EMPTY,
    Cards,
    Keep,
    Measure,
    MeasureName,
    Only,
    Quantity,
    Without,
    counts_copies,
)
from tabletop_calc._games.custom.reader import all_arguments, arguments_of


def only(reader: Reader, call: ast.Call) -> Cards:
    given, place = arguments_of(reader, call, ["hand", "test"]), reader.place(call)
    hand = reader.hand(given["hand"])
    return reader.make.term(Only(hand, reader.card_test(given["test"], hand), place), place)


def join(reader: Reader, call: ast.Call) -> Cards:
    hands = map(reader.hand, all_arguments(reader, call, 2, "join(a, b)"))
    return reader.make.term(reader.make.join(hands), reader.place(call))


def without(reader: Reader, call: ast.Call) -> Cards:
    given = arguments_of(reader, call, ["a", "b"])
    hand, removed = reader.hand(given["a"]), reader.hand(given["b"])
    return reader.make.term(Without(hand, removed), reader.place(call))


def keep(reader: Reader, call: ast.Call, highest: bool) -> Cards:
    given, place = arguments_of(reader, call, ["hand"], ["k"]), reader.place(call)
    hand = reader.hand(given["hand"])
    kept = reader.size(given["k"]) if "k" in given else ONE
    if "k" in given:
        both = ", ".join(reader.script.text_of(given[name]) for name in ("hand", "k"))
        meant = f"the higher of two, write max({both})"
        meant = meant if highest else f"the lower of two, write min({both})"
        is_slip = _looks_like_a_rival(reader, hand, kept, given["k"])
        problem = f"this is the number of dice to keep, and there are not so many; for {meant}"
        reader.slips.judge(reader.place(given["k"]), "keep", is_slip, problem)
    return reader.make.term(Keep(hand, kept, highest, place), place)


def _looks_like_a_rival(reader: Reader, hand: Cards, kept: Quantity, node: ast.expr) -> bool:
    """Whether k always passes the hand, or is itself a roll that can."""
    is_dice = isinstance(kept, Measure) and kept.of_card is VALUE and kept.name == "sum"
    is_dice = is_dice and isinstance(node, ast.Name) and kept.bounds.high > hand.most
    is_one = hand in reader.single_dice and kept.bounds.high > 1
    return is_dice or is_one or kept.bounds.low > hand.most


def nth(reader: Reader, call: ast.Call) -> Quantity:
    given, place, make = arguments_of(reader, call, ["hand", "k"]), reader.place(call), reader.make
    hand, rank = reader.hand(given["hand"]), reader.number(given["k"])
    if CARD in rank.sees:
        raise reader.place(given["k"]).error("k cannot depend on the card being tested")
    skip = make.operation("max", [make.operation("-", [rank, ONE], place), ZERO], place)
    taken = make.operation(">", [rank, ZERO], place)
    return make.total(make.term(Keep(hand, taken, True, place, skip), place), place)


def total(reader: Reader, call: ast.Call) -> Quantity:
    given, place = arguments_of(reader, call, ["hand"], ["each"]), reader.place(call)
    hand = reader.hand(given["hand"])
    if "each" not in given:
        return reader.make.total(hand, place)
    each = reader.in_test(given["each"], CARD, hand)
    meant = "to add two things up, write a + b, and for a number for each card, count(hand) * n"
    reader.must_see(given["each"], each, meant)
    return reader.make.total(hand, place, each)


def count(reader: Reader, call: ast.Call) -> Quantity:
    given, place = arguments_of(reader, call, ["hand"], ["test"]), reader.place(call)
    hand = reader.hand(given["hand"])
    counts = reader.card_test(given["test"], hand) if "test" in given else ONE
    return reader.make.total(hand, place, counts)


def measure(reader: Reader, call: ast.Call, name: MeasureName) -> Quantity:
    given = arguments_of(reader, call, ["hand"], [] if name == "distinct" else ["wild"])
    hand, place = reader.hand(given["hand"]), reader.place(call)
    wild = reader.card_test(given["wild"], hand) if "wild" in given else ZERO
    decks = hand.supplies if "wild" in given and name != "group" else ()
    if COMPUTED in decks or (decks and counts_copies(wild)):
        problem = "here a wild card needs plain dice or decks, and a test without 'copies'"
        raise reader.place(given["wild"]).error(problem)
    if hand is EMPTY:
        return ZERO
    return reader.make.term(Measure(name, hand, wild, place, decks), place)


def extreme(reader: Reader, call: ast.Call, name: str, of_a_hand: str) -> Quantity:
    usage = f"{name}(a, b); for one hand, write {of_a_hand}(hand)"
    numbers = list(map(reader.number, all_arguments(reader, call, 2, usage)))
    return reader.make.chained(name, numbers, reader.place(call))


def absolute(reader: Reader, call: ast.Call) -> Quantity:
    operand = reader.number(arguments_of(reader, call, ["number"])["number"])
    return reader.make.operation("abs", [operand], reader.place(call))
