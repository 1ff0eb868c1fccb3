"""The words that keep something from a player, or tell it."""

import ast
from collections.abc import Collection

from tabletop_calc._games.custom.blocks import Routine, RoutineDie
from tabletop_calc._games.custom.building import FALSE, TRUE
from tabletop_calc._games.custom.choices import player_of
from tabletop_calc._games.custom.expressions import Reader
from tabletop_calc._games.custom.names import Thing
from tabletop_calc._games.custom.nodes import Cards, Constant, Pull, Quantity, Supply, Term
from tabletop_calc._games.custom.reader import EVERYONE, Audience, arguments_of

_APART = "{} cannot stand in a die, or in the test of a card; write {}"
_RESTS_ON_A_SECRET = (
    "this die is seen, but is made from a secret; roll plain dice, and then work with them"
)


def secret(reader: Reader, call: ast.Call) -> Thing:
    given, place = arguments_of(reader, call, ["x"], ["to"]), reader.place(call)
    if reader.context.is_apart or reader.context.sights:
        raise place.error(_APART.format("secret", "it around the whole roll"))
    problem = "nothing is rolled, drawn or chosen in here; write secret(...) where that happens"
    is_empty = not reader.outline.has_chance(given["x"], reader.script)
    reader.slips.judge(place, "secret", is_empty, problem)
    told = _audience(reader, given["to"]) if "to" in given else (FALSE, FALSE)
    first, second = (
        own if outer is TRUE else reader.make.operation("and", [outer, own], place)
        for outer, own in zip(reader.context.audience, told, strict=True)
    )
    with reader.within(audience=(first, second)):
        return reader.thing(given["x"])


def show(reader: Reader, call: ast.Call) -> None:
    given, place = arguments_of(reader, call, ["x"], ["to"]), reader.place(call)
    if reader.context.is_apart:
        raise place.error(_APART.format("show", "it on a line before or after that"))
    thing = reader.thing(given["x"])
    value = thing if isinstance(thing, Cards) else reader.as_value(thing, reader.place(given["x"]))
    if isinstance(value, Quantity):
        reader.check_defined(value, place)
    audience = _audience(reader, given["to"]) if "to" in given else EVERYONE
    reader.tell("show", value, place, audience, reader.script.text_of(given["x"]))


def _audience(reader: Reader, node: ast.expr) -> Audience:
    player, make = player_of(reader, node), reader.make.at(reader.place(node))
    return make("==", player, Constant(1)), make("==", player, Constant(2))


def settle_events(routine: Routine, hidden: Collection[Term], unseen: Collection[object]) -> None:
    """Drops the events that no choice follows, and the `unseen` rolls that only name their die."""
    for number, block in routine.blocks.items():
        if not block.event or number not in routine.before_a_choice or block.event.value in unseen:
            block.event = None
        elif block.event.kind == "roll" and _rests_on(block.event.value, hidden, routine):
            raise block.place.error(_RESTS_ON_A_SECRET)


def told_apart_by_sight(routine: Routine, refills: bool) -> set[Supply]:
    """The very card that is seen can tell which deck it is from, or that it was seen before.

    Not so where all draws are from one deck that never `refills`, and only draws show its cards.
    """
    drawn, shown = list[Term](), list[Term]()
    for block in routine.blocks.values():
        shown += [*block.choice.offered, *block.choice.values] if block.choice else []
        if block.event:
            (drawn if block.event.kind == "draw" else shown).append(block.event.value)
    decks = {term.supply for term in routine.terms if isinstance(term, Pull) and not term.rolled}
    hands = [*shown, *drawn] if refills or len(decks) > 1 else shown
    return {supply for hand in hands if isinstance(hand, Cards) for supply in hand.supplies}


def _rests_on(roll: Term, hidden: Collection[Term], routine: Routine) -> bool:
    """Then its faces would tell more, or less, than the dice that are rolled within it."""
    if not (isinstance(roll, Pull) and isinstance(roll.die, RoutineDie)):
        return False
    behind = routine.behind(roll.die.arguments)
    if any(term in routine.assigned for term in behind):
        exits = (each for block in routine.blocks.values() for each in block.exits)
        behind += routine.behind(test for each in exits for test in each.tests)
    return any(term in hidden for term in behind)
