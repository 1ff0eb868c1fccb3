"""What a name can stand for, and what it stands for where paths meet."""

import ast
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tabletop_calc._games.custom.building import FALSE, TRUE, Maker
from tabletop_calc._games.custom.faces import value_of
from tabletop_calc._games.custom.nodes import EMPTY, Cards, Constant, Die, Quantity, Term
from tabletop_calc._games.custom.places import Place
from tabletop_calc._games.custom.supplies import Supply, Token
from tabletop_calc._games.custom.syntax import ProgramText


class Decks(NamedTuple):
    """One of several decks. `which` is the number that the `options` have for it."""

    which: Quantity
    options: tuple[tuple[int, Supply], ...]


class Function(NamedTuple):
    node: ast.FunctionDef
    script: ProgramText


class Unclear(NamedTuple):
    """A name that is one kind of thing on one path, and another kind on another."""

    kinds: str


Thing = Quantity | Cards | Supply | Decks | Token | Function | Unclear
Source = Supply | Die
"""What a roll is made with."""


class Binding(NamedTuple):
    """A name's thing, where it `is_set`. If that is always one roll of the same `die`, which.

    It `is_let` where it may still have the value that was given from outside.
    """

    thing: Thing
    is_set: Quantity = TRUE
    die: Source | None = None
    is_let: bool = False


def described(thing: Thing) -> str:
    match thing:
        case Supply() | Decks():
            return "a deck"
        case Token():
            return "a card"
        case Function():
            return "a function"
        case Unclear(kinds):
            return kinds
        case Cards():
            return "a hand"
    return "a number" if None in thing.outcomes else "a named outcome"


Meeting = Callable[[Sequence[Term], str], Any]
"""Makes one term of those of the paths. It is told their role: "value" or "set"."""


class Merger:
    def __init__(self, make: Maker) -> None:
        self._make, self._numbers = make, dict[Supply, int]()

    def merged(self, bindings: Sequence[Binding | None], meet: Meeting, place: Place) -> Binding:
        """None is a path on which the name is not set."""
        flags = [each.is_set if each else FALSE for each in bindings]
        is_set = TRUE if all(flag is TRUE for flag in flags) else meet(flags, "set")
        dice = {each.die for each in bindings if each}
        if is_set is not TRUE and any(isinstance(die, Die) and die.leaves for die in dice):
            dice.clear()  # What that die is made from may not be there on the other paths.
        things = [None if each is None else each.thing for each in bindings]
        thing = self._thing(things, lambda terms: meet(terms, "value"), place)
        is_let = any(each.is_let for each in bindings if each)
        return Binding(thing, is_set, dice.pop() if len(dice) == 1 else None, is_let)

    def _thing(
        self, things: Sequence[Thing | None], meet: Callable[[Sequence[Term]], Any], place: Place
    ) -> Any:
        known = [each for each in things if each is not None]
        if all(isinstance(each, Cards) for each in known):
            return meet([each if isinstance(each, Cards) else EMPTY for each in things])
        if all(isinstance(each, Cards | Quantity) for each in known):
            numbers = [
                value_of(t, self._make, place) if isinstance(t, Cards) else t for t in things
            ]
            like = next(each for each in numbers if isinstance(each, Quantity))
            return meet([n if isinstance(n, Quantity) else self._filler(like) for n in numbers])
        if all(each == known[0] and not isinstance(each, Decks) for each in known):
            return known[0]
        if all(isinstance(each, Supply | Decks) for each in known):
            decks = [self._as_decks(each) for each in things]
            options = sorted({option for each in decks for option in each.options})
            return Decks(meet([each.which for each in decks]), tuple(options))
        kinds = {kind for each in known for kind in described(each).split(" or ")}
        return Unclear(" or ".join(sorted(kinds)))

    def _filler(self, like: Quantity) -> Quantity:
        """A value for a name that is not set, which leaves its kind as it is."""
        outcome = 0 if None in like.outcomes else min(filter(None, like.outcomes))
        return self._make.once(Constant(outcome)) if outcome else FALSE

    def _as_decks(self, thing: Thing | None) -> Decks:
        if not isinstance(thing, Supply):
            return thing if isinstance(thing, Decks) else Decks(FALSE, ())
        number = self._numbers.setdefault(thing, len(self._numbers) + 1)
        return Decks(self._make.once(Constant(number)), ((number, thing),))
