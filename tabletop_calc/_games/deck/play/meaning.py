"""What the cards and numbers that an entry speaks of come to, as kinds and as amounts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import (
    Action,
    Destination,
    Formula,
    Measure,
    Number,
    Trait,
    Which,
)
from tabletop_calc._games.deck.play.amounts import (
    Amount,
    Count,
    Zone,
    count_of,
    divided,
    greatest,
    least,
    less,
    one_if,
    times,
    total,
)
from tabletop_calc._games.deck.play.bags import ANY_KIND, NO_KINDS, Kinds, has, mask_of
from tabletop_calc._games.deck.play.cards import Cards
from tabletop_calc._games.deck.play.registers import DAMAGE, Register, Registers

ZONES: dict[Destination, Zone] = {
    "hand": Zone.HAND,
    "field": Zone.FIELD,
    "discard": Zone.DISCARD,
    "outside": Zone.OUTSIDE,
    "top": Zone.TOP,
    "bottom": Zone.BOTTOM,
    "deck": Zone.DECK,
    "exile": Zone.NOWHERE,
    "free": Zone.STACK,
}
X = Register("x")


class About(NamedTuple):
    """The kind whose entry it is, that of the event's card, and the one that has just come."""

    kind: int
    it: int | None = None
    newcomer: int | None = None


class Meaning:
    """`reach` gives the kinds that some step of a word, or with a keyword, may be about. A number
    is kept only for those. `hosts` are the kinds that a kind may be attached to."""

    def __init__(self, cards: Cards, registers: Registers) -> None:
        self.cards, self.registers = cards, registers
        self.reach = defaultdict[str, Kinds](lambda: NO_KINDS)
        self.hosts = defaultdict[int, Kinds](lambda: NO_KINDS)
        steps = [
            (kind, effect.of, action)
            for kind, text in cards.texts.items()
            for effect in text.effects
            for action in effect.every_action
        ]
        for kind, of, action in sorted(steps, key=lambda step: step[2].word != "attach"):
            kinds = self.kinds(of if action.which.scope == "it" else action.which, About(kind))
            self.hosts[kind] |= kinds & ~mask_of([kind]) if action.word == "attach" else NO_KINDS
            for word in _words_of(action):
                self.reach[word] |= kinds

    def traits(self, word: str) -> Iterator[tuple[int, Trait[Condition]]]:
        texts = self.cards.texts.items()
        return ((kind, each) for kind, text in texts for each in text.traits if each.word == word)

    def having(self, word: str) -> Kinds:
        return mask_of(kind for kind, _ in self.traits(word))

    def each(self, kinds: Kinds) -> list[int]:
        return [kind for kind in range(self.cards.kinds) if has(kinds, kind)]

    def is_single(self, kind: int) -> bool:
        return self.cards.most_of(mask_of([kind])) <= 1

    def kinds(self, which: Which[Condition], about: About) -> Kinds:
        if which.scope in ("self", "it"):
            return mask_of(
                [about.it if which.scope == "it" and about.it is not None else about.kind]
            )
        if which.scope == "attached":
            return self.hosts[about.kind]
        kinds = self.cards.slots.kinds_of([which.cards]) if which.cards else ANY_KIND
        return kinds & ~mask_of([about.kind] * (which.other and self.is_single(about.kind)))

    def spared(self, which: Which[Condition], about: About) -> Kinds:
        """The kind, if any, of which one copy is not meant."""
        return self.kinds(which, about) & mask_of([about.kind] * which.other)

    def holds(self, tests: Iterable[Condition | Formula[Condition]], about: About) -> Amount:
        """1 or 0."""
        return times(1, *(one_if(self.amount(test, about)) for test in tests))

    def amount(self, number: Number[Condition] | Condition, about: About) -> Amount:
        if isinstance(number, Formula):
            left, right = self.amount(number.left, about), self.amount(number.right, about)
            if number.sign == "*":
                return times(1, left, right)
            ways = {"+": total, "-": less, "/": divided, "min": least, "max": greatest}
            return ways[number.sign](left, right)  # type: ignore[operator,no-any-return]
        return self._measured(number, about) if isinstance(number, Measure) else number

    def size(self, measure: Measure[Condition], about: About) -> Amount:
        """A power, a toughness or counters, which `Creatures` knows."""
        raise NotImplementedError

    def tally(self, measure: Measure[Condition]) -> Register:
        return Register("times", (measure.name, self.kinds(measure.which, About(0))))

    def _measured(self, measure: Measure[Condition], about: About) -> Amount:
        match measure.word:
            case "turn":
                return count_of(Zone.TURN, 0)
            case "x" | "damage":
                return self.registers.count(X if measure.word == "x" else DAMAGE)
            case "$":
                return self.registers.count(named(measure.name))
            case "times":
                return self.registers.count(self.tally(measure))
            case "count":
                counted = Count(Zone[measure.name.upper()], self.kinds(measure.which, about))
                own = Count(counted.zone, self.spared(measure.which, about))
                return less(counted, one_if(own)) if own.kinds else counted
        return self.size(measure, about)


def named(name: str) -> Register:
    return Register("$", name, lasts=True)


def _words_of(action: Action[Condition]) -> list[str]:
    """Besides its own: whether it takes a card from the field, or may lower a power."""
    leaves = action.word == "sacrifice" or (action.word, action.origin) == ("move", "field")
    number = action.number
    lowers = (
        number < 0
        if isinstance(number, int)
        else isinstance(number, Formula) and number.sign == "-"
    )
    others = {
        "leave": leaves,
        "weaken": action.word == "pump" and lowers,
        "free": action.to == "free",
    }
    return [action.word, *action.keywords, *filter(others.get, others)]
