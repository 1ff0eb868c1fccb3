"""The words that roll: `3d6`, `roll`, `roll_until`, `die`, `explode` and `reroll`."""

import ast
import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from math import inf

from tabletop_calc._games.custom import MAX_CARDS
from tabletop_calc._games.custom.blocks import HighestFace, RoutineDie, Sides
from tabletop_calc._games.custom.building import FALSE, ONE, TRUE, VALUE, ZERO, Rewriter
from tabletop_calc._games.custom.expressions import Reader
from tabletop_calc._games.custom.names import Source, described
from tabletop_calc._games.custom.nodes import (
    CARD,
    EMPTY,
    LAST,
    Cards,
    Constant,
    Die,
    Drawn,
    Keep,
    Listed,
    Pull,
    Quantity,
    Term,
    Trait,
)
from tabletop_calc._games.custom.paths import Loop
from tabletop_calc._games.custom.places import NEVER_ENDS, TOO_MANY_CARDS, Place
from tabletop_calc._games.custom.reader import arguments_of
from tabletop_calc._games.custom.supplies import COMPUTED, Supply, Token
from tabletop_calc._games.custom.syntax import DICE

_FATE = Counter(map(Token, (-1, 0, 1)))
_OWN_FACES = "for a die with those faces, write deck(1, 2, 3) in place of [1, 2, 3]"
_NOT_IN_A_DIE = "a die cannot draw from a deck, nor choose; to put each card back, roll the deck"


def written(
    reader: Reader, dice: re.Match[str], place: Place, times: Quantity | None = None
) -> Cards:
    """Such as `4d6kh3`. `times` stands for its number of dice."""

    def whole(digits: str | None) -> int:
        return int((digits or "1").lstrip("0")[:20] or 0)

    reader.allow("roll", place)
    make, faces = reader.make, dice["faces"].replace("%", "100")
    size = times or make.constant(whole(dice["count"]), place)
    die = make.deck(_FATE, None) if faces in "fF" else make.die(whole(faces), place)
    if dice["explodes"] == "!":
        hand, size = _with_extra_dice(reader, die, size, place)
    else:
        source = _repeated(reader, die, None, None, True, place) if dice["explodes"] else die
        hand = _rolled(reader, source, size, None, place)
    if not dice["keep"]:
        return hand
    kept: Quantity = make.constant(whole(dice["many"]), place)
    if kept.bounds.low > size.bounds.high:
        raise place.error("this keeps or drops more dice than it rolls")
    if dice["keep"][0] == "d":
        kept = make.operation("max", [make.operation("-", [size, kept], place), ZERO], place)
    return make.term(Keep(hand, kept, dice["keep"] in ("k", "kh", "dl"), place), place)


def _with_extra_dice(
    reader: Reader, die: Supply, size: Quantity, place: Place
) -> tuple[Cards, Quantity]:
    """Each die gives some highest faces, and then one that is lower. Also gives their number."""
    make, (*lower, highest) = reader.make, sorted(die.cards)
    if not lower:
        raise place.error(NEVER_ENDS)
    is_highest = make.deck(Counter({Token(0): len(lower), Token(1): 1}), None)
    explosions = _repeated(reader, is_highest, None, None, True, place)
    extra = make.total(_rolled(reader, explosions, size, None, place), place)
    hands = [
        _rolled(reader, make.deck(Counter(faces), None), n, None, place)
        for faces, n in ((lower, size), ([highest], extra))
    ]
    return make.join(hands), make.operation("+", [size, extra], place)


def roll(reader: Reader, call: ast.Call) -> Cards:
    given, place = arguments_of(reader, call, ["n", "source"]), reader.place(call)
    dice = DICE.fullmatch(reader.script.text_of(given["source"]))
    if dice and dice["explodes"] == "!" and dice["count"] in ("", "1") and not dice["keep"]:
        return written(reader, dice, place, reader.size(given["n"]))
    source = source_of(reader, given["source"])
    return _rolled(reader, source, reader.size(given["n"]), None, place)


def roll_until(reader: Reader, call: ast.Call) -> Cards:
    given, place = arguments_of(reader, call, ["source", "test"], ["most"]), reader.place(call)
    source = source_of(reader, given["source"])
    most = reader.size(given["most"]) if "most" in given else None
    longest = int(min(most.bounds.high if most else inf, MAX_CARDS))
    drawn = reader.make.once(Drawn(_supplies(source), longest))
    test = reader.until_test(given["test"], drawn)
    if most and not reader.is_seen(reader.context.audience):
        return _rolled(reader, source, most, test, place)
    roll_one = partial(_rolled, reader, source, ONE, None, place)
    return one_at_a_time(reader, call, roll_one, test, drawn, most)


def one_at_a_time(
    reader: Reader,
    call: ast.Call,
    pull_one: Callable[[], Cards],
    test: Quantity,
    drawn: Drawn,
    most: Quantity | None,
) -> Cards:
    """As a loop: where there is no `most`, or where a player must see the cards in their order."""
    make, so_far, place = reader.make, reader.name("drawn", call), reader.place(call)

    def leave_if(holds: Quantity, loop: Loop) -> None:
        reader.flow.branch(holds, lambda: reader.flow.leave(loop.left), lambda: None, place)

    def one_more(loop: Loop) -> None:
        if most:
            cards = make.total(reader.get(so_far), place, ONE)
            leave_if(make.operation(">=", [cards, most], place), loop)
        last = pull_one()
        reader.set(so_far, hand := make.join([reader.get(so_far), last]))

        def seen(term: Term) -> Term | None:
            if isinstance(term, Trait) and term.card == LAST:
                return make.total(last, place, make.once(Trait(CARD, term.tag)))
            return hand if term is drawn else None if term.sees else term

        leave_if(Rewriter(make, seen)(test), loop)

    reader.set(so_far, EMPTY)
    reader.loop("for" if most else "while", [so_far], one_more, place)
    if not reader.flow.here:
        raise place.error(NEVER_ENDS)
    hand: Cards = reader.get(so_far)
    return hand


def die(reader: Reader, call: ast.Call) -> Cards:
    reader.allow("roll", place := reader.place(call))
    faces = reader.number(arguments_of(reader, call, ["n"])["n"])
    source: Source = reader.make.once(Sides(faces, place))
    if isinstance(faces, Constant) and (faces.value > 0 or reader.outline.is_straight):
        source = reader.make.die(faces.value, place)
    return _rolled(reader, source, ONE, None, place)


def explode(reader: Reader, call: ast.Call) -> Cards:
    given, place = arguments_of(reader, call, ["source"], ["test", "most"]), reader.place(call)
    source, most = source_of(reader, given["source"]), _most(reader, given)
    exploding = _repeated(reader, source, given.get("test"), most, True, place)
    return _rolled(reader, exploding, ONE, None, place)


def reroll(reader: Reader, call: ast.Call) -> Cards:
    given, place = arguments_of(reader, call, ["source", "test"], ["most"]), reader.place(call)
    source, most = source_of(reader, given["source"]), _most(reader, given)
    most = most or reader.make.constant(2, place)
    rerolled = _repeated(reader, source, given["test"], most, False, place)
    return _rolled(reader, rerolled, ONE, None, place)


def _most(reader: Reader, given: dict[str, ast.expr]) -> Quantity | None:
    if "most" not in given:
        return None
    most, place = reader.number(given["most"]), reader.place(given["most"])
    if most.bounds.low < 1:
        too_few = reader.make.operation("<", [most, ONE], place)
        reader.check(too_few, "most counts the first roll too, so it is at least 1", place)
    return most


def _supplies(source: Source) -> tuple[Supply, ...]:
    return (source,) if isinstance(source, Supply) else source.supplies


def _rolled(
    reader: Reader, source: Source, size: Quantity, until: Quantity | None, place: Place
) -> Cards:
    if reader.make.trusts_bounds and MAX_CARDS < size.bounds.high < inf:
        raise place.limit(TOO_MANY_CARDS)
    supply, die = (source, None) if isinstance(source, Supply) else (COMPUTED, source)
    here = reader.flow.path.block.number
    pull = Pull(supply, reader.flow.guarded(size, place), until, True, here, place, die=die)
    if isinstance(size, Constant) and size.value == 1:
        reader.single_dice[pull] = source
    return reader.dealt(reader.make.term(pull, place))


def source_of(reader: Reader, node: ast.expr) -> Source:
    """What is worked out afresh for each roll."""
    reader.allow("roll", place := reader.place(node))
    name = reader.script.text_of(node) if isinstance(node, ast.Name) else ""
    if name and (reader.binding(name) or not DICE.fullmatch(name)):
        thing, binding = reader.named(name, place), reader.binding(name)
        if isinstance(thing, Supply):
            return thing
        if binding and binding.die:
            reader.rolled_again[thing] = name, place
            return binding.die
        meant = f"to roll it afresh each time, make it a function with def, and write {name}()"
        if isinstance(thing, Listed | Constant):
            meant = _OWN_FACES if isinstance(thing, Listed) else f"write die({name})"
        settled = f"'{name}' is {described(thing)} that is already settled"
        raise place.error(f"one die or a deck is wanted here, but {settled}; {meant}")
    with reader.apart(place) as flow, reader.forbidding(("draw", "choose"), _NOT_IN_A_DIE):
        if isinstance(thing := reader.thing(node), Supply):
            return thing
        if isinstance(node, ast.List):
            raise place.error(f"each roll would be the sum of this hand; {_OWN_FACES}")
        if isinstance(node, ast.Constant) and isinstance(node.value, int):
            raise place.error(f"each roll would be {node.value}; did you mean d{node.value}?")
        single, block = reader.single_dice.get(thing), flow.blocks[0]
        is_alone = isinstance(thing, Pull) and thing.home == block.number and not block.checks
        if single and is_alone and not (isinstance(single, Die) and block.number in single.homes):
            return single
        face = thing if isinstance(thing, Cards) else reader.as_number(thing, place)
        return _die_of(reader, face, [], place)


def _die_of(reader: Reader, face: Term, more: list[Term], place: Place) -> RoutineDie:
    """The routine that has been read apart. One card keeps its tags."""
    make, origins = reader.make, [COMPUTED]
    if isinstance(hand := face, Cards):
        face = make.total(hand, place)
        if any(supply.tags for supply in hand.supplies):
            is_one = make.operation("==", [make.total(hand, place, ONE), ONE], place)
            face = make.either(is_one, hand, make.listed([face], place), place)
            origins += hand.supplies
    routine, arguments = reader.closed(reader.routine([face, *more], place), {})
    return RoutineDie(routine, arguments, place, tuple(origins))


def _repeated(
    reader: Reader,
    source: Source,
    test: ast.expr | None,
    most: Quantity | None,
    adds: bool,
    place: Place,
) -> RoutineDie:
    """Rolled again while the last roll passes the test. It `adds` them up, or keeps the last."""
    make = reader.make
    result, rolls, is_cut = (reader.name(text, place) for text in ("total", "rolls", "cut"))

    def leave_cut(loop: Loop) -> None:
        reader.set(is_cut, TRUE)
        flow.leave(loop.left)

    def one_roll(loop: Loop) -> None:
        last = _rolled(reader, source, ONE, None, place)
        total = [reader.get(result), make.total(last, place)]
        reader.set(result, make.operation("+", total, place) if adds else last)
        reader.set(rolls, make.operation("+", [reader.get(rolls), ONE], place))
        again = reader.card_test(test, last) if test else _is_highest(reader, source, place)
        flow.branch(
            make.total(last, place, again), lambda: None, lambda: flow.leave(loop.left), place
        )
        if most and flow.here:
            is_over = make.operation(">=", [reader.get(rolls), most], place)
            flow.branch(is_over, lambda: leave_cut(loop), lambda: None, place)

    with reader.apart(place) as flow:
        for name, first in ((result, ZERO if adds else EMPTY), (rolls, ZERO), (is_cut, FALSE)):
            reader.set(name, first)
        reader.loop("for" if most else "while", [result, rolls], one_roll, place)
        made = _die_of(
            reader, reader.get(result), [reader.get(is_cut)] * bool(adds and most), place
        )
    if not adds:
        made.origins = _supplies(source)
    return made


def _is_highest(reader: Reader, source: Source, place: Place) -> Quantity:
    highest: Quantity
    if isinstance(source, Supply):
        highest = reader.make.constant(int(source.bounds.high), place)
    elif isinstance(source, Sides):
        highest = source.faces
    else:
        assert isinstance(source, RoutineDie)
        highest = reader.make.once(HighestFace(source))
    return reader.make.operation("==", [VALUE, highest], place)
