"""Lays a program's blocks out while it is read.

The reader follows one path at a time. Both sides of a branch stay in the same block, each under its
tests, and where they meet again a name becomes `x if test else y`. Only a loop or a choice needs a
new block. So most of a game's round is one graph of terms, which an engine can treat as a whole.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any, Literal, NamedTuple

from tabletop_calc._games.custom.blocks import (
    Block,
    Check,
    Choice,
    Event,
    Exit,
    Routine,
    division_in,
)
from tabletop_calc._games.custom.bounds import ZERO_OR_ONE, Bounds, covering, widened
from tabletop_calc._games.custom.building import ZERO, Maker
from tabletop_calc._games.custom.names import Binding, Merger, Thing
from tabletop_calc._games.custom.nodes import (
    EMPTY,
    Cards,
    Constant,
    HandVariable,
    Leaf,
    Pull,
    Quantity,
    Term,
    Variable,
    terms_in,
)
from tabletop_calc._games.custom.places import DIVIDES_BY_ZERO, Place
from tabletop_calc._games.custom.supplies import Supply


class Name(NamedTuple):
    """`frame` counts the calls that it is in. What the reader keeps for itself has an `owner`."""

    frame: int
    text: str
    owner: object = None


Key = Name | Supply
"""Under a deck, a path keeps the cards that are out of it."""

_RESULT = Name(-1, "result")


@dataclass(eq=False)
class Stock:
    """A deck within a block: the cards that were `gone`, and the `last` pull since.

    Paths that part share it. A pull is of no cards on a path that is not taken.
    """

    gone: Cards = EMPTY
    last: Pull | None = None


@dataclass(eq=False)
class Path:
    block: Block
    tests: tuple[Quantity, ...] = ()
    names: dict[Name, Binding] = field(default_factory=dict)
    stocks: dict[Supply, Stock] = field(default_factory=dict)

    def copy(self, *tests: Quantity) -> "Path":
        return Path(self.block, (*self.tests, *tests), dict(self.names), dict(self.stocks))


class Loop(NamedTuple):
    """The paths that have left a pass of a loop: to go round `again`, or for good."""

    again: list[Path]
    left: list[Path]


class Start(NamedTuple):
    """Where some paths parted, and how many exits that block had then."""

    block: Block
    tests: tuple[Quantity, ...]
    exits: int


class Flow:
    """`here` is the path that is being read, or None after one that has left."""

    def __init__(self, make: Maker, place: Place, outer: "Flow | None" = None) -> None:
        self._make = make
        self._numbers: Iterator[int] = outer._numbers if outer else count()
        self._merger: Merger = outer._merger if outer else Merger(make)
        self.blocks: list[Block] = []
        self.here: Path | None = Path(self._block(place))
        if outer:
            self.path.names = dict(outer.path.names)

    @property
    def path(self) -> Path:
        assert self.here
        return self.here

    def start(self) -> Start:
        return Start(self.path.block, self.path.tests, len(self.path.block.exits))

    def leave(self, paths: list[Path]) -> None:
        paths += filter(None, [self.here])
        self.here = None

    def guarded(self, size: Quantity, place: Place) -> Quantity:
        """The size on this path, and 0 on all others."""
        if not self.path.tests:
            return size
        return self._make.operation(
            "if", [self._make.all_of(self.path.tests, place), size, ZERO], place
        )

    def check(
        self, tests: Sequence[Quantity], problem: str, place: Place, about: Pull | None = None
    ) -> None:
        if not any(isinstance(test, Constant) and not test.value for test in tests):
            self.path.block.checks.append(Check((*self.path.tests, *tests), problem, place, about))

    def check_defined(self, number: Quantity, tests: Sequence[Quantity], place: Place) -> None:
        """For a number that decides something, and so cannot wait to be found undefined."""
        if self._make.divides and not number.sees:
            fails = self._make.operation("undefined", [number], place)
            self.check([*tests, fails], DIVIDES_BY_ZERO, division_in(terms_in([number])) or place)

    def out_of(self, stock: Stock) -> Cards:
        return self._make.join([stock.gone, *(stock.last.so_far if stock.last else ())])

    def fork(self, test: Quantity, place: Place) -> tuple[Path | None, Path | None]:
        """The paths where the test holds, and where it does not."""
        if isinstance(test, Constant):
            return (self.path, None) if test.value else (None, self.path)
        self.check_defined(test, (), place)
        return self.path.copy(test), self.path.copy(self._make.operation("not", [test], place))

    def branch(
        self,
        test: Quantity,
        then: Callable[[], Thing | None],
        otherwise: Callable[[], Thing | None],
        place: Place,
    ) -> Any:
        """Read each side on its own path. Gives what they give, as one thing."""
        ends = list[Path]()
        for path, side in zip(self.fork(test, place), (then, otherwise), strict=True):
            if path:
                self.here = path
                self.give(side(), ends)
        return self.gather(ends, place)

    def among(self, things: Sequence[Thing], place: Place, at: Quantity, first: int = 0) -> Any:
        """The thing `at` that place, which is counted from `first`."""
        if len(things) < 2:
            return things[0] if things else ZERO
        half = len(things) // 2
        is_early = self._make.operation("<", [at, Constant(first + half)], place)
        early = partial(self.among, things[:half], place, at, first)
        late = partial(self.among, things[half:], place, at, first + half)
        return self.branch(is_early, early, late, place)

    def give(self, thing: Thing | None, ends: list[Path]) -> None:
        if thing is not None:
            self.path.names[_RESULT] = Binding(thing)
        self.leave(ends)

    def gather(self, paths: Sequence[Path], place: Place, start: Start | None = None) -> Any:
        """Go on where the paths meet, with what they give. They may be all that left a `start`."""
        in_blocks: dict[Block, Path] = {}
        for path in reversed(paths):
            later = in_blocks.get(path.block)
            in_blocks[path.block] = self._as_one(path, later, place) if later else path
        self.here = next(iter(in_blocks.values()), None)
        if len(in_blocks) > 1:
            self.enter(list(in_blocks.values()), self._block(place))
        elif start and self.here and start._replace(tests=self.here.tests) == self.start():
            self.here.tests = start.tests
        result = self.here and self.here.names.pop(_RESULT, None)
        return result.thing if result else None

    def new_block(self, place: Place, afresh: Iterable[Key] = ()) -> Block:
        """Go on in a block of its own, in which those names are variables."""
        self.enter([self.path], self._block(place), afresh)
        return self.path.block

    def choose(self, choice: Callable[[int], Choice], place: Place) -> Any:
        """The choice is made from the number of its block. Gives its variable."""
        block = self.new_block(place)
        block.choice = choice(block.number)
        self.new_block(place)
        return block.choice.variable

    def tell(self, event: Event, place: Place) -> None:
        self.new_block(place).event = event
        self.new_block(place)

    def enter(self, paths: Sequence[Path], block: Block, afresh: Iterable[Key] = ()) -> None:
        bound = [self._bound(path) for path in paths]
        merged, values = self._variables(bound, {*afresh}, block, covering)
        for path, own in zip(paths, values, strict=True):
            path.block.exits.append(Exit(path.tests, block.number, own))
        self.here = self._path_in(block, merged)

    def loop(
        self,
        kind: Literal["while", "for"],
        names: Iterable[Name],
        read_pass: Callable[[Loop], None],
        start_over: Callable[[], None],
        place: Place,
    ) -> list[Path]:
        """Read a pass, in which the `names` are set, until it is clear what each can be.

        Gives the paths that leave the loop.
        """
        entry, blocks, changing = self.path, len(self.blocks), set[Key](names)
        before, earlier = self._bound(entry), list[dict[Key, Binding]]()
        while True:
            del self.blocks[blocks:]
            start_over()
            head, loop = self._block(place), Loop([], [])
            head.loop = kind
            assumed, values = self._at_head([before, *earlier], changing, head)
            self.here = self._path_in(head, assumed)
            read_pass(loop)
            self.leave(loop.again)
            ends = [self._bound(path) for path in loop.again]
            changing |= {
                key
                for end in ends
                for key, binding in end.items()
                if isinstance(key, Supply) and binding != assumed.get(key)
            }
            earlier += ends
            found, values = self._at_head([before, *earlier], changing, head)
            if _forms(found, head) == _forms(assumed, head):
                break
        same = dict[Term, Term](zip(_leaves(found, head), _leaves(assumed, head), strict=True))
        last_values = [values[0], *values[len(values) - len(ends) :]]
        for path, own in zip([entry, *loop.again], last_values, strict=True):
            path.block.exits.append(Exit(path.tests, head.number, {same[v]: own[v] for v in own}))
        return loop.left

    def routine(self, results: Sequence[Term], place: Place) -> Routine:
        if self.path.block.exits:
            self.new_block(place)
        return Routine({b.number: b for b in self.blocks}, self.path.block.number, tuple(results))

    def _block(self, place: Place) -> Block:
        self._make.count(place, 10)
        self.blocks.append(Block(next(self._numbers), place))
        return self.blocks[-1]

    def _bound(self, path: Path) -> dict[Key, Binding]:
        self._make.count(path.block.place, (len(path.names) + len(path.stocks)) // 4)
        decks = [(deck, Binding(self.out_of(stock))) for deck, stock in path.stocks.items()]
        return dict([*path.names.items(), *decks])

    def _path_in(self, block: Block, bound: dict[Key, Binding]) -> Path:
        path = Path(block)
        for key, binding in bound.items():
            if isinstance(key, Name):
                path.names[key] = binding
            elif isinstance(binding.thing, Cards):
                path.stocks[key] = Stock(binding.thing)
        return path

    def _as_one(self, first: Path, second: Path, place: Place) -> Path:
        """Two paths through one block."""
        make, pairs = self._make, zip(first.tests, second.tests, strict=False)
        shared = next((at for at, (a, b) in enumerate(pairs) if a is not b), 0)
        own, other = (make.all_of(path.tests[shared:], place) for path in (first, second))
        is_all = other is make.operation("not", [own], place)
        either = () if is_all else (make.operation("or", [own, other], place),)
        merged = Path(first.block, (*first.tests[:shared], *either))
        # A later test may divide by zero just where an earlier one has failed.
        test = make.all_of(first.tests, place) if make.divides else own
        make.count(place, len(first.names) // 8)
        for name in {**first.names, **second.names}:
            a, b = first.names.get(name), second.names.get(name)
            merged.names[name] = (
                a
                if a and a == b
                else self._merger.merged(
                    [a, b], lambda terms, _: make.either(test, terms[0], terms[1], place), place
                )
            )
        for deck in {**first.stocks, **second.stocks}:
            one, two = first.stocks.get(deck, Stock()), second.stocks.get(deck, Stock())
            merged.stocks[deck] = (
                one
                if one is two
                else Stock(make.either(test, self.out_of(one), self.out_of(two), place))
            )
        return merged

    def _at_head(
        self, bound: list[dict[Key, Binding]], changing: set[Key], head: Block
    ) -> tuple[dict[Key, Binding], list[dict[Term, Term]]]:
        """The first is from before the loop, and the others are from the ends of passes."""
        steady = {key: binding for key, binding in bound[0].items() if key not in changing}
        changed = [{k: b for k, b in each.items() if k in changing} for each in bound]
        found, values = self._variables(
            changed, changing, head, lambda bounds: widened(bounds[0], bounds)
        )
        return steady | found, values

    def _variables(
        self,
        bound: list[dict[Key, Binding]],
        afresh: set[Key],
        block: Block,
        bounds: Callable[[list[Bounds]], Bounds],
    ) -> tuple[dict[Key, Binding], list[dict[Term, Term]]]:
        """What each key is in the block, and the values that each path gives its variables."""
        merged, values = dict[Key, Binding](), [dict[Term, Term]() for _ in bound]
        for key in dict.fromkeys(key for each in bound for key in each):
            unset = Binding(EMPTY) if isinstance(key, Supply) else None
            bindings = [each.get(key, unset) for each in bound]
            if bindings[0] and key not in afresh and all(b == bindings[0] for b in bindings):
                merged[key] = bindings[0]
                continue

            def variable(terms: Sequence[Term], role: str, key: Key = key) -> Leaf:
                name = key.text if isinstance(key, Name) else "cards drawn"
                name += " is set" * (role == "set")
                made = _variable_for(terms, name, block.number, bounds)
                for own, term in zip(values, terms, strict=True):
                    own[made] = term
                return made

            merged[key] = self._merger.merged(bindings, variable, block.place)
        return merged, values


def _variable_for(
    terms: Sequence[Term], name: str, home: int, bounds: Callable[[list[Bounds]], Bounds]
) -> Leaf:
    if hands := [term for term in terms if isinstance(term, Cards)]:
        return HandVariable(name, home, tuple(dict.fromkeys(s for h in hands for s in h.supplies)))
    numbers = [term for term in terms if isinstance(term, Quantity)]
    is_test, outcomes = all(n.is_test for n in numbers), (n.outcomes for n in numbers)
    reach = ZERO_OR_ONE if is_test else bounds([each.bounds for each in numbers])
    return Variable(name, home, reach, is_test, frozenset().union(*outcomes))


def _pieces(bound: dict[Key, Binding]) -> Iterator[object]:
    for key, binding in bound.items():
        thing = binding.thing
        yield from (key, binding.is_set, binding.die)
        yield from thing if isinstance(thing, tuple) else [thing]


def _leaves(bound: dict[Key, Binding], head: Block) -> list[Leaf]:
    return [p for p in _pieces(bound) if isinstance(p, Leaf) and p.home == head.number]


def _forms(bound: dict[Key, Binding], head: Block) -> list[object]:
    """All that is known of the names, with the head's variables told apart only by their kinds."""
    own = set(_leaves(bound, head))
    return [p.fields if isinstance(p, Leaf) and p in own else p for p in _pieces(bound)]
