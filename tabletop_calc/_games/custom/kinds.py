"""Cards that nothing in a program tells apart become copies of one card.

A deck that is only asked for its colours then has two kinds, and far fewer states.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from tabletop_calc._games.custom.blocks import Call, Routine, RoutineDie
from tabletop_calc._games.custom.building import VALUE, Maker, Rewriter
from tabletop_calc._games.custom.meaning import Scope, result
from tabletop_calc._games.custom.nodes import (
    CARD,
    DRAWN,
    LAST,
    Cards,
    Copies,
    Keep,
    Measure,
    Only,
    Operation,
    Pull,
    Quantity,
    Term,
    Trait,
    compares_tags,
    terms_in,
)
from tabletop_calc._games.custom.supplies import Supply, Token

_MOST_WORK = 200_000


def with_kinds(
    routine: Routine, make: Maker, spared: Iterable[Supply]
) -> tuple[Routine, dict[Token, str]]:
    """Also gives a label for each card that stands for others."""
    traits, as_it_is = defaultdict[Supply, set[Quantity]](set), set(spared)
    for term in routine.terms:
        for hand, asked in _asked_by(term):
            for supply in hand.supplies:
                traits[supply].update(asked)
        if compares_tags(term) or isinstance(term, Call | RoutineDie):
            as_it_is.update(s for p in term.parts if isinstance(p, Cards) for s in p.supplies)
    for block in routine.blocks.values():
        for supply in block.choice.hand.supplies if block.choice and block.choice.hand else ():
            traits[supply].add(VALUE)
    pulls = (term for term in routine.terms if isinstance(term, Pull))
    merged, labels = dict[Supply, Supply](), dict[Token, str]()
    for supply in {pull.supply for pull in pulls if not pull.rolled or pull.supply.tags} - as_it_is:
        if len(supply.cards) * len(terms_in(traits[supply])) <= _MOST_WORK:
            merged[supply] = _merged(supply, list(traits[supply]), labels)

    def from_merged(term: Term) -> Term:
        if isinstance(term, Pull) and term.supply in merged:
            return replace(term, supply=merged[term.supply])
        return term

    return routine.changed(Rewriter(make, afterwards=from_merged)), labels


def _asked_by(term: Term) -> Iterable[tuple[Cards, list[Quantity]]]:
    match term:
        case Measure(name, hand, of_card):
            yield hand, [*_traits(of_card, CARD), *[VALUE] * (name != "sum")]
        case Only(hand, test):
            yield hand, _traits(test, CARD)
        case Keep(hand):
            yield hand, [VALUE]
        case Pull(until=Quantity() as test):
            yield term, _traits(test, LAST)


def _traits(test: Quantity, card: str) -> list[Quantity]:
    """The largest parts of a test that depend on that card alone."""

    def is_trait(term: Term) -> bool:
        is_plain = all(isinstance(t, Operation | Trait) or not t.sees for t in terms_in([term]))
        return term.sees == {card} and not term.homes and is_plain

    parts = terms_in([test], lambda term: not term.sees - {DRAWN} or is_trait(term))
    found = [each for each in parts if isinstance(each, Quantity) and is_trait(each)]
    return found + [VALUE] * any(isinstance(each, Copies) for each in parts)


def _merged(supply: Supply, traits: Sequence[Quantity], labels: dict[Token, str]) -> Supply:
    kinds: dict[Hashable, list[Token]] = {}
    for card in sorted(supply.cards):
        scope = Scope({}, lambda steps: None, True, last=card, card=card)
        kinds.setdefault(tuple(result(trait, scope) for trait in traits), []).append(card)
    cards = Counter[Token]()
    for alike in kinds.values():
        cards[alike[0]] = sum(map(supply.cards.__getitem__, alike))
        if len(alike) > 1:
            labels[alike[0]] = _label(alike)
    return Supply(cards)


def _label(alike: Sequence[Token]) -> str:
    values = sorted({card.value for card in alike})
    is_span = len(values) > 2 and values[-1] - values[0] == len(values) - 1
    shown = f"{values[0]}..{values[-1]}" if is_span else "/".join(map(str, values))
    shared = [tag for tag in alike[0].tags if all(tag in card.tags for card in alike)]
    return " ".join([shown, *shared])
