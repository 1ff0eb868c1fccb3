"""Which kinds the cards that an entry speaks of may be."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import (
    Action,
    Destination,
    Effect,
    Formula,
    Measure,
    Trait,
    Which,
    parts_in,
)
from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import ANY_KIND, NO_KINDS, Kinds, has, mask_of
from tabletop_calc._games.deck.play.cards import Cards
from tabletop_calc._games.deck.play.registers import Registers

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


class One(NamedTuple):
    """One card, with what tells it from the other copies of its kind."""

    kind: int
    zone: Zone = Zone.FIELD
    is_new: bool = False
    is_tapped: bool = False


class About(NamedTuple):
    """The card whose entry it is, and the card of the event."""

    own: One
    it: One | None = None

    def named(self, which: Which[Condition]) -> One | None:
        return {"self": self.own, "it": self.it or self.own}.get(which.scope)


class Meaning:
    """`reach` gives the kinds that some step of a word, or with a keyword, may be about. A number
    is kept only for those. `hosts` are the kinds that a kind may be attached to."""

    def __init__(self, cards: Cards, registers: Registers) -> None:
        self.cards, self.registers = cards, registers
        self.reach = defaultdict[str, Kinds](lambda: NO_KINDS)
        self.hosts = defaultdict[int, Kinds](lambda: NO_KINDS)
        self.effects = [(kind, each) for kind, text in cards.texts.items() for each in text.effects]
        for kind, effect in self.effects:
            for action in (each for each in effect.every_action if each.word == "attach"):
                self.hosts[kind] |= self._reached(action.which, kind, effect) & ~mask_of([kind])
        for kind, effect in self.effects:
            for action in effect.every_action:
                for word in _words_of(action):
                    self.reach[word] |= self._reached(action.which, kind, effect)
            for each in (each for each in parts_in(effect, Measure) if each.which.scope != "all"):
                self.reach[f"last {each.word}"] |= self._reached(each.which, kind, effect)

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
        own = about.own.kind
        if one := about.named(which):
            return mask_of([one.kind])
        if which.scope == "attached":
            return self.hosts[own]
        kinds = self.cards.slots.kinds_of([which.cards]) if which.cards else ANY_KIND
        return kinds & ~mask_of([own] * (which.other and self.is_single(own)))

    def spared(self, which: Which[Condition], about: About, zone: Zone = Zone.FIELD) -> Kinds:
        """The kind, if any, of which one copy in that zone is not meant."""
        is_there = which.other and about.own.zone is zone
        return self.kinds(which, about) & mask_of([about.own.kind] * is_there)

    def _reached(self, which: Which[Condition], kind: int, effect: Effect[Condition]) -> Kinds:
        return self.kinds(effect.of if which.scope == "it" else which, of_kind(kind))


def of_kind(kind: int) -> About:
    """For what holds of each copy on the field."""
    return About(One(kind))


def _words_of(action: Action[Condition]) -> list[str]:
    """Besides its own: where it takes a card, and whether it may lower a power."""
    word, number = action.word, action.number
    is_negative = isinstance(number, int) and number < 0
    may_lower = is_negative or any(each.sign == "-" for each in parts_in(number, Formula))
    others = {
        "leave": word == "sacrifice" or (word, action.origin) == ("move", "field"),
        "weaken": word == "pump" and may_lower,
        "free": action.to == "free",
        "fetch": action.to == "field" and word in ("search", "dig", "dig until", "create"),
    }
    return [word, *action.keywords, *filter(others.get, others)]
