"""What scenarios mean, in four words: take a card, this then that, either, and lacking.

Equal conditions are one object. So scenarios that refer to each other many times over, and
`ANY n OF`, make a small graph where a tree would be exponential. Sets of cards are bit masks.

A scenario may also name the place of a card, ask whether a cost can be paid, or count damage. Only
play knows those, and it turns them into the four words too, by giving each its own card number.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from math import inf

from tabletop_calc._games.deck.costs import Cost
from tabletop_calc._games.deck.language.expressions import Place
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._runtime.recursion import Deep, each

MAX_CONDITIONS = 500_000


class Kind(IntEnum):
    TAKE = 0
    THEN = 1
    EITHER = 2
    LACKING = 3
    CAN_PAY = 4
    DAMAGE = 5


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Condition:
    """A match uses up at least `least` cards, all among `uses`. It looks only at `mentions`."""

    kind: Kind
    parts: tuple["Condition", ...]
    uses: int
    mentions: int
    least: int
    place: Place | None = None
    cost: Cost | None = None
    needs_play: bool = False


NEVER = Condition(Kind.TAKE, (), 0, 0, 1)
ALWAYS = Condition(Kind.LACKING, (NEVER,), 0, 0, 0)
ONE_DAMAGE = Condition(Kind.DAMAGE, (), 0, 0, 0, needs_play=True)


class Conditions:
    """Makes conditions, each only once."""

    def __init__(self, limit: int = MAX_CONDITIONS) -> None:
        self._limit = limit
        self._made: dict[object, Condition] = {}
        self._repeats: dict[Condition, list[Condition]] = {}

    def take(self, cards: int, place: Place | None = None) -> Condition:
        """Any one of those cards."""
        if not cards:
            return NEVER
        return self._made.get((cards, place)) or self._keep(
            (cards, place), Condition(Kind.TAKE, (), cards, cards, 1, place, None, bool(place))
        )

    def can_pay(self, cost: Cost) -> Condition:
        made = Condition(Kind.CAN_PAY, (), 0, 0, 0, cost=cost, needs_play=True)
        return self._made.get(cost) or self._keep(cost, made)

    def rewritten(
        self,
        condition: Condition,
        leaf: Callable[[Condition], Condition],
        known: dict[Condition, Condition],
    ) -> Deep[Condition]:
        """With what `leaf` gives in the place of each TAKE, CAN_PAY and DAMAGE."""
        if condition not in known:
            parts = yield each(self.rewritten(part, leaf, known) for part in condition.parts)
            if condition.kind is Kind.THEN:
                known[condition] = self.then(*parts)
            elif condition.kind is Kind.EITHER:
                known[condition] = self.either(parts)
            else:
                known[condition] = self.lacking(*parts) if parts else leaf(condition)
        return known[condition]

    def then(self, first: Condition, second: Condition) -> Condition:
        if NEVER in (first, second):
            return NEVER
        if ALWAYS in (first, second):
            return second if first is ALWAYS else first
        return self._compound(Kind.THEN, (first, second), first.least + second.least)

    def all_of(self, parts: Sequence[Condition]) -> Condition:
        result = ALWAYS
        for part in reversed(parts):
            result = self.then(part, result)
        return result

    def either(self, parts: Sequence[Condition]) -> Condition:
        cards: dict[Place | None, int] = {}
        for part in (part for part in parts if part.kind is Kind.TAKE and part.uses):
            cards[part.place] = cards.get(part.place, 0) | part.uses
        others = dict.fromkeys(part for part in parts if part.kind is not Kind.TAKE)
        choices = (*(self.take(uses, place) for place, uses in cards.items()), *others)
        if len(choices) < 2:
            return choices[0] if choices else NEVER
        return self._compound(Kind.EITHER, choices, min(choice.least for choice in choices))

    def lacking(self, part: Condition) -> Condition:
        if part in (NEVER, ALWAYS):
            return ALWAYS if part is NEVER else NEVER
        return self._compound(Kind.LACKING, (part,), 0)

    def also(self, parts: Sequence[Condition]) -> Condition:
        """All hold on the same cards, and only the first uses any."""
        first, *others = parts
        return self.all_of([*(self.lacking(self.lacking(other)) for other in others), first])

    def one_of(self, left: Condition, right: Condition) -> Condition:
        """XOR."""
        return self.then(self.lacking(self.then(left, right)), self.either([left, right]))

    def between(self, least: int | None, most: int | None, part: Condition) -> Condition:
        ceiling = ALWAYS if most is None else self.lacking(self._repeated(part, most + 1))
        return self.then(ceiling, self._repeated(part, least or 0))

    def _repeated(self, part: Condition, times: int) -> Condition:
        repeats = self._repeats.setdefault(part, [ALWAYS])
        while len(repeats) <= times:
            repeats.append(self.then(part, repeats[-1]))
        return repeats[times]

    def any_of(self, number: int, parts: Sequence[Condition]) -> Condition:
        """So many different parts, matched in the order given."""
        if number > len(parts):
            return NEVER
        of_the_rest = [ALWAYS] + [NEVER] * number
        for seen, part in enumerate(reversed(parts), start=1):
            fewest = max(1, number - (len(parts) - seen))
            for count in range(min(number, seen), fewest - 1, -1):
                with_part = self.then(part, of_the_rest[count - 1])
                of_the_rest[count] = self.either([with_part, of_the_rest[count]])
        return of_the_rest[number]

    def _compound(self, kind: Kind, parts: tuple[Condition, ...], least: int) -> Condition:
        if known := self._made.get((kind, parts)):
            return known
        uses = 0 if kind is Kind.LACKING else _union(part.uses for part in parts)
        mentions = _union(part.mentions for part in parts)
        # Doubling references make this astronomical, and no hand is anywhere near the cap.
        least, mentions = min(least, 1 << 30), uses if uses == mentions else mentions
        needs_play = any(part.needs_play for part in parts)
        made = Condition(kind, parts, uses, mentions, least, needs_play=needs_play)
        return self._keep((kind, parts), made)

    def _keep(self, key: object, condition: Condition) -> Condition:
        if len(self._made) >= self._limit:
            raise LimitError(f"the scenarios are past the limit of {self._limit:,} steps")
        self._made[key] = condition
        return condition


def _union(masks: Iterable[int]) -> int:
    union = 0
    for mask in masks:
        union |= mask
    return union


def members(cards: int) -> Iterator[int]:
    """The numbers of the cards in a mask."""
    while cards:
        yield (cards & -cards).bit_length() - 1
        cards &= cards - 1


def counts_damage(roots: Iterable[Condition]) -> bool:
    return ONE_DAMAGE in walk(roots)


def walk(roots: Iterable[Condition], most_cards: float = inf) -> list[Condition]:
    """Each condition under the roots that so many cards could meet, once, in reading order."""
    found: dict[Condition, None] = {}
    pending = list(roots)[::-1]
    while pending:
        condition = pending.pop()
        if condition not in found and condition.least <= most_cards:
            found[condition] = None
            pending += reversed(condition.parts)
    return list(found)
