"""The words that keep something from a player, or tell it."""

import ast

from tabletop_calc._games.custom.building import FALSE, TRUE
from tabletop_calc._games.custom.choices import player_of
from tabletop_calc._games.custom.expressions import Reader
from tabletop_calc._games.custom.names import Thing
from tabletop_calc._games.custom.nodes import (
    Cards,
    Constant,
    Quantity,
)
from tabletop_calc._games.custom.reader import EVERYONE, Audience, arguments_of

_APART = "{} cannot stand in a die, or in the test of a card; write {}"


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
