"""The instructions that all play is compiled to. None of them knows a rule of any game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import Action, Way
from tabletop_calc._games.deck.play.amounts import Amount, Change, Changes, Copy, Zone
from tabletop_calc._games.deck.play.bags import ANY_KIND, BLANKS, MAX_CARDS, NO_KINDS, Kinds
from tabletop_calc._games.deck.play.meaning import One


class Op(IntEnum):
    DO = auto()  # The first of the options that is allowed.
    CHOOSE = auto()  # The player takes one of those, or the opponent does.
    PAY = auto()  # The price, with an `amount` more of generic mana, or less.
    DRAW = auto()  # An `amount` of cards, to the target. They are drawn again `until` that holds.
    LOOK = auto()  # Shuffle the deck, and learn how many of those kinds it holds.
    PUT = auto()  # All the cards of the source go to that part of the deck.
    JUDGE = auto()  # The turn's check. Unless that ends the game, go on as DO does.
    END = auto()


class Decider(Enum):
    CHANCE = auto()
    PLAYER = auto()
    OPPONENT = auto()
    NOBODY = auto()


Price = tuple[tuple[int, ...], ...]
"""Each way to pay a cost, as the colours that each of its mana may have."""

DECK_ZONES = frozenset({Zone.DECK, Zone.MIDDLE, Zone.TOP, Zone.BOTTOM})
_UNORDERED = (Zone.HAND, Zone.SEEN, Zone.DISCARD, Zone.UNTAPPED, Zone.OUTSIDE, Zone.NOWHERE)


class Option(NamedTuple):
    """Where all its `needs` are met, it makes its `changes`, and play goes on at `then` if given.

    It concerns a card of that `kind`, which goes from the `source` to the step's target. The
    changes are all that happens on the table; the deck follows the card by itself.
    """

    needs: tuple[Amount, ...] = ()
    changes: Changes = ()
    kind: int = BLANKS
    source: Zone = Zone.NOWHERE
    then: "Step | None" = None
    says: tuple[str, ...] = ()
    """What a replay calls it, before the name of its card, or of so many `copies`."""
    copies: Amount = 1
    words: str = ""
    """Or what a replay has after the step's own words. In either, braces stand for the `amount`."""
    amount: Amount | None = None


@dataclass(eq=False, slots=True)
class Step:
    """Where no option is taken, play goes on at `stop` if given. The player `may_stop` at will.

    A move that leads to a step that `is_cost` is legal only if the cost can be paid.
    """

    op: Op
    next: "Step"
    source: Zone = Zone.NOWHERE
    target: Zone = Zone.NOWHERE
    kinds: Kinds = ANY_KIND
    amount: Amount = 0
    options: tuple[Option, ...] = ()
    stop: "Step | None" = None
    may_stop: bool = False
    until: Condition | None = None
    price: Price = ()
    is_cost: bool = False
    is_opponents: bool = False

    # The interpreters read nothing below.
    cards: int = 1
    """The most that it moves, with the steps that repeat it."""
    times: int = 1
    """The most that a loop around it comes by."""
    tapped: bool = False
    attacking: bool = False
    spared: Kinds = NO_KINDS
    """Of these kinds, one card cannot be moved."""
    one: One | None = None
    wearing: int | None = None
    """Or it moves that very card, or one to which that kind is attached."""
    event: Way | None = None
    """What moving a card is, beyond what its zones say."""
    each: Option | None = None
    """What each option needs and changes besides. After those come the `last` ones."""
    last: tuple[Option, ...] = ()
    says: str = ""
    action: Action[Condition] | None = None
    """What it was written as."""
    after_action: "Step | None" = None
    decider: Decider = field(init=False)
    touches_deck: bool = field(init=False)

    def __post_init__(self) -> None:
        shows_cards = self.op is Op.LOOK or (self.op is Op.DRAW and self.target < Zone.DECK)
        self.decider = Decider.CHANCE if shows_cards else Decider.NOBODY
        self.decider = Decider.PLAYER if self.op in (Op.CHOOSE, Op.PAY) else self.decider
        self.decider = Decider.OPPONENT if self.is_opponents else self.decider
        self.touches_deck = not DECK_ZONES.isdisjoint((self.source, self.target))

    @property
    def shuffles(self) -> bool:
        return self.op is Op.LOOK or self.target in (Zone.DECK, Zone.MIDDLE)

    @property
    def is_repeated(self) -> bool:
        """Whether the next step makes the same choice again."""
        return self.op is Op.CHOOSE and self.cards > 1

    @property
    def order_is_free(self) -> bool:
        return self.is_repeated and self.target in _UNORDERED

    def after(self, option: Option) -> "Step":
        return option.then or self.next

    def amounts(self) -> Iterator[Amount]:
        yield self.amount
        for option in self.options:
            yield from option.needs
            yield from (each.amount for each in option.changes if isinstance(each, Change))


def doing(changes: Iterable[Change | Copy], then: Step) -> Step:
    return Step(Op.DO, then, options=(Option(changes=tuple(changes)),))


def drawing(amount: Amount, then: Step, target: Zone = Zone.HAND) -> Step:
    says = {Zone.HAND: "draw", Zone.SEEN: "see"}.get(target, "lose {} unseen from the deck")
    cards = amount if isinstance(amount, int) else MAX_CARDS
    return Step(Op.DRAW, then, Zone.TOP, target, amount=amount, cards=cards, says=says)


def shuffling_in(source: Zone, then: Step, says: str = "shuffle in") -> Step:
    return Step(Op.PUT, then, source, Zone.DECK, cards=MAX_CARDS, says=says)


def putting_below(then: Step) -> Step:
    return Step(Op.PUT, then, Zone.SEEN, Zone.BOTTOM, says="put on the bottom")


def repeated(cards: int, step: Step) -> Step:
    """Each card has its own step, so that no count of them is needed."""
    then = step.next
    for left in range(1, cards + 1):
        then = replace(step, next=then, cards=left)
    return then


def any_number(choice: Step, then: Step, most: int) -> Step:
    return looping(replace(choice, stop=then, may_stop=True, cards=most))


def every_card(step: Step, most: int = MAX_CARDS, is_ordered: bool = False) -> Step:
    """The step is done again until none of its options is allowed. The player may give an order."""
    return looping(replace(step, op=Op.CHOOSE if is_ordered else Op.DO, stop=step.next, cards=most))


def looping(step: Step) -> Step:
    step.next = step
    return step


def reachable(starts: Iterable[Step], but: Iterable[Step] = ()) -> list[Step]:
    """Each step that follows from these, once, without going through the others."""
    found: dict[Step, None] = {}
    pending, barred = list(starts)[::-1], set(but)
    while pending:
        if (step := pending.pop()) not in found and step not in barred:
            found[step] = None
            pending += filter(
                None, [step.stop, *(o.then for o in step.options + step.last), step.next]
            )
    return list(found)
