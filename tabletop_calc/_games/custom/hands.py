"""The words that make a hand of another, measure one, or work with plain numbers."""

import ast
from dataclasses import replace

from tabletop_calc._games.custom import MAX_CARDS
from tabletop_calc._games.custom.blocks import Call, Subsets
from tabletop_calc._games.custom.building import ONE, VALUE, ZERO, Maker
from tabletop_calc._games.custom.expressions import Reader
from tabletop_calc._games.custom.faces import nth_card, tags_of, words_in
from tabletop_calc._games.custom.lookup import COURTS
from tabletop_calc._games.custom.nodes import (
    CARD,
    EMPTY,
    Cards,
    Drawn,
    Keep,
    Measure,
    MeasureName,
    Only,
    Quantity,
    Trait,
    Without,
    counts_copies,
    tags_in,
)
from tabletop_calc._games.custom.places import Place
from tabletop_calc._games.custom.reader import all_arguments, arguments_of
from tabletop_calc._games.custom.supplies import COMPUTED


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
    hand = reader.with_numbers(reader.hand(given["hand"]), place)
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
    return make.total(nth_card(reader.with_numbers(hand, place), rank, False, make, place), place)


def total(reader: Reader, call: ast.Call) -> Quantity:
    given, place = arguments_of(reader, call, ["hand"], ["each"]), reader.place(call)
    hand = reader.hand(given["hand"])
    if "each" not in given:
        return reader.as_number(hand, place)
    each = reader.in_test(given["each"], CARD, hand)
    meant = "to add two things up, write a + b, and for a number for each card, count(hand) * n"
    reader.must_see(given["each"], each, meant)
    return reader.make.total(hand, place, each)


def count(reader: Reader, call: ast.Call) -> Quantity:
    given, place = arguments_of(reader, call, ["hand"], ["test"]), reader.place(call)
    hand = reader.hand(given["hand"])
    counts = reader.card_test(given["test"], hand) if "test" in given else ONE
    return reader.make.total(hand, place, counts)


def subsets(reader: Reader, call: ast.Call) -> Quantity:
    given, place, make = (
        arguments_of(reader, call, ["hand", "test"]),
        reader.place(call),
        reader.make,
    )
    hand = reader.hand(given["hand"])
    found = reader.part_test(given["test"], Drawn(hand.supplies, hand.most), Subsets)
    assert isinstance(found, Subsets)
    terms = found.routine.terms
    if tags_of(hand) and not (tags_in(terms) or any(isinstance(term, Call) for term in terms)):
        values = make.constant(min(hand.most, MAX_CARDS), place)
        hand = make.term(Keep(hand, values, True, place), place)  # These are far fewer hands.
    return make.term(Subsets(found.routine, (hand, *found.arguments[1:])), place)


def measure(reader: Reader, call: ast.Call, name: MeasureName) -> Quantity:
    optional = {"distinct": [], "run": ["wild", "ace_low"]}.get(name, ["wild"])
    given = arguments_of(reader, call, ["hand"], optional)
    hand, place = reader.hand(given["hand"]), reader.place(call)
    wild = reader.card_test(given["wild"], hand) if "wild" in given else ZERO
    decks = hand.supplies if "wild" in given and name != "group" else ()
    if COMPUTED in decks or (decks and counts_copies(wild)):
        problem = "here a wild card needs plain dice or decks, and a test without 'copies'"
        raise reader.place(given["wild"]).error(problem)
    if hand is EMPTY:
        return ZERO
    if name in ("run", "group_value"):
        reader.with_numbers(hand, place)
    found = _with_words(Measure(name, hand, wild, place, decks), reader.make)
    if "ace_low" not in given or not reader.fixed(given["ace_low"]):
        return found
    if not any(supply.bounds.high >= COURTS["A"] for supply in hand.supplies):
        raise reader.place(given["ace_low"]).error("an ace is 14, and this hand can have none")
    return reader.make.at(place)("max", found, _from_the_ace(hand, wild, reader.make, place))


def _with_words(measure: Measure, make: Maker) -> Quantity:
    """Each word is a value of its own, which is in no run."""
    hand, wild, place = measure.hand, measure.of_card, measure.place
    tags = [make.once(Trait(CARD, word)) for word in words_in(hand, make)]
    if not tags:
        return make.term(measure, place)
    made = make.at(place)
    words = [make.total(hand, place, made("and", tag, made("not", wild))) for tag in tags]
    rest = Only(hand, made("or", wild, made("not", make.chained("or", tags, place))), place)
    found: Quantity = make.term(replace(measure, hand=make.term(rest, place)), place)
    if measure.name == "group":
        largest = make.chained("max", words, place)
        return made("max", found, made("+", largest, make.total(hand, place, wild)))
    others = [made(">", copies, ZERO) for copies in words if measure.name == "distinct"]
    return make.chained("+", [found, *others], place)


def _from_the_ace(hand: Cards, wild: Quantity, make: Maker, place: Place) -> Quantity:
    """The length of the run A, 2, 3 and so on."""
    made = make.at(place)
    wilds: Quantity = ZERO if wild is ZERO else make.total(hand, place, wild)
    length: Quantity = ZERO
    for value in [COURTS["A"], *range(2, COURTS["A"])][: hand.most]:
        is_it = made("and", made("==", VALUE, make.constant(value, place)), made("not", wild))
        lacks = made("not", make.total(hand, place, is_it))
        if wild is not ZERO:
            cards = [card for own in hand.supplies for card in own.cards if card.value == value]
            may_stand_in = make.total(make.listed(cards, place), place, is_it)
            lacks = made("*", lacks, made("if", may_stand_in, ONE, make.constant(MAX_CARDS, place)))
        wilds = made("-", wilds, lacks)
        length = made("+", length, made(">=", wilds, ZERO))
    return length


def extreme(reader: Reader, call: ast.Call, name: str, of_a_hand: str) -> Quantity:
    usage = f"{name}(a, b); for one hand, write {of_a_hand}(hand)"
    numbers = list(map(reader.number, all_arguments(reader, call, 2, usage)))
    return reader.make.chained(name, numbers, reader.place(call))


def absolute(reader: Reader, call: ast.Call) -> Quantity:
    operand = reader.number(arguments_of(reader, call, ["number"])["number"])
    return reader.make.operation("abs", [operand], reader.place(call))
