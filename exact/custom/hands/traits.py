"""What a measure or a test can tell about a card. Cards with the same traits count as one kind."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import inf

from tabletop_calc._games.custom.blocks import Call
from tabletop_calc._games.custom.meaning import Scope, chosen, result
from tabletop_calc._games.custom.nodes import (
    DRAWN,
    LAST,
    Cards,
    Different,
    Drawn,
    Either,
    Join,
    Keep,
    Measure,
    Only,
    Operation,
    Pull,
    Quantity,
    Term,
    compares_tags,
    counts_copies,
    tags_in,
    terms_in,
)
from tabletop_calc._games.custom.supplies import Supply, Token


def hands_in(hand: Cards, scope: Scope) -> list[Cards]:
    """Each one once, after those that it is made from. Of a choice, only the side that is taken."""
    found: dict[Cards, None] = {}

    def visit(each: Cards) -> None:
        if each not in found:
            for inner in [chosen(each, scope)] if isinstance(each, Either) else each.hands:
                visit(inner)
            found[each] = None

    visit(hand)
    return list(found)


def pulls_in(hand: Cards, scope: Scope) -> list[Pull]:
    return [each for each in hands_in(hand, scope) if isinstance(each, Pull)]


def measures_behind(formulas: Iterable[Quantity]) -> list[Measure]:
    terms = terms_in(formulas, lambda term: not isinstance(term, Operation))
    return [term for term in terms if isinstance(term, Measure)]


def is_descending(measures: Sequence[Measure], are_in_order: bool, scope: Scope) -> bool:
    """Kept cards are best met first. A loop over the faces is best followed in its own order."""
    hands = (hand for each in measures for hand in hands_in(each.hand, scope))
    keeps = [hand for hand in hands if isinstance(hand, Keep)]
    if keeps or not are_in_order:
        return 2 * sum(k.highest for k in keeps) >= len(keeps) or any(k.skip for k in keeps)

    def highest_counted(measure: Measure) -> float:
        cards = (card for supply in measure.hand.supplies for card in supply.cards)
        return max((c.value for c in cards if result(measure.of_card, scope.of(c))), default=inf)

    tops = [top for each in measures if (top := highest_counted(each)) < inf]
    return sum(a > b for a, b in pairwise(tops)) >= sum(a < b for a, b in pairwise(tops))


def pools_in(measures: Sequence[Measure], scope: Scope) -> dict[Pull, tuple[Term, ...]]:
    """The plain rolls that are only ever joined with others, each with those joins."""
    users = defaultdict[Cards, list[Term]](list)
    for hand in dict.fromkeys(hand for each in measures for hand in hands_in(each.hand, scope)):
        for inner in hand.hands:
            users[inner].append(hand)
    for measure in measures:
        users[measure.hand].append(measure)
    return {
        hand: tuple(own)
        for hand, own in users.items()
        if isinstance(hand, Pull) and hand.rolled and not hand.until
        if all(isinstance(user, Join) for user in own)
    }


def is_additive(measure: Measure, scope: Scope) -> bool:
    """Whether each card adds the same to it, whatever the other cards are."""
    is_kept = any(isinstance(hand, Keep) for hand in hands_in(measure.hand, scope))
    return measure.name == "sum" and not is_kept and not _compares_cards(measure)


@lru_cache(maxsize=1_024)
def _compares_cards(measure: Measure) -> bool:
    """Whether it matches cards with each other, or counts their copies."""
    hands = terms_in([measure.hand], lambda t: isinstance(t, Pull) or not isinstance(t, Cards))
    tests = [measure.of_card, *(hand.test for hand in hands if isinstance(hand, Only))]
    is_matched = any(compares_tags(hand) or isinstance(hand, Different) for hand in hands)
    return is_matched or any(map(counts_copies, tests))


def measure_traits(measure: Measure, card: Token, supply: Supply, scope: Scope) -> Hashable:
    """In the test of a pull, only a card that is `drawn` counts."""
    if _compares_cards(measure):
        return card.with_only(tags_in([measure]))
    reaches: dict[Cards, bool] = {}
    traits: list[Hashable] = []
    for hand in hands_in(measure.hand, scope):
        match hand:
            case Pull():
                reaches[hand] = hand.supply is supply and not measure.sees
            case Drawn():
                reaches[hand] = True
            case Only(inner, test):
                traits.append(passes := reaches[inner] and result(test, scope.of(card)))
                reaches[hand] = bool(passes)
            case Keep(inner):
                # From here on it is just a value.
                traits.append((card.value,) if reaches[inner] else None)
                reaches[hand] = False
            case _:
                reaches[hand] = any(reaches.get(inner) for inner in hand.hands)
    if reaches[measure.hand]:
        own = result(measure.of_card, scope.of(card))
        traits += [own, None if own or measure.name == "sum" else card.value]
    return tuple(traits)


def measures_in(test: Quantity) -> list[Measure]:
    """Those of the cards that are drawn."""
    return [term for term in terms_in([test]) if isinstance(term, Measure) and term.sees]


def is_tangled(test: Quantity) -> bool:
    """Whether the drawn cards decide how they are themselves measured, as in `value == last`."""
    within = terms_in(part for measure in measures_in(test) for part in measure.parts)
    given = (part for term in terms_in([test]) if isinstance(term, Call) for part in term.parts)
    if any(isinstance(part, Cards) and part.sees for part in given):
        return True
    return any(isinstance(term, Quantity) and term.sees & {LAST, DRAWN} for term in within)


def until_traits(test: Quantity, card: Token, supply: Supply, scope: Scope) -> Hashable:
    if is_tangled(test):
        return card.with_only(tags_in([test]))
    scope.spend(len(terms := terms_in([test])))
    users = [term for term in terms if isinstance(term, Operation | Call) and DRAWN in term.sees]
    of_last = [
        each
        for each in (test, *(o for user in users for o in user.parts))
        if each.sees == {LAST} and isinstance(each, Quantity)
    ]
    return (
        *(result(each, scope._replace(last=card)) for each in of_last),
        *(measure_traits(measure, card, supply, scope) for measure in measures_in(test)),
    )


def merged(cards: Iterable[Token], traits: Callable[[Token], Hashable]) -> dict[Token, list[Token]]:
    """The cards that are alike, under the first of them."""
    kinds: dict[Hashable, list[Token]] = {}
    for card in cards:
        kinds.setdefault(traits(card), []).append(card)
    return {alike[0]: alike for alike in kinds.values()}
