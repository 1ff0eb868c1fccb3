"""Cards that have a word for a face, and single cards out of a hand.

A word is a card of value 0 with that tag. Where one such card is read, it is a named outcome.
"""

from collections.abc import Callable, Collection

from tabletop_calc._games.custom.building import ONE, ZERO, Maker
from tabletop_calc._games.custom.nodes import (
    CARD,
    Cards,
    Constant,
    Keep,
    Listed,
    Pull,
    Quantity,
    Term,
    Trait,
    terms_in,
)
from tabletop_calc._games.custom.places import Place
from tabletop_calc._games.custom.supplies import Supply, Token

NO_NUMBERS = 'words are no numbers; count them, as in count(hand, "{}")'


def tagged_supplies(hand: Cards) -> list[Supply]:
    """Those whose cards come into it with their tags."""

    def is_first(term: Term) -> bool:
        if isinstance(term, Keep):
            return not term.has_tags
        return isinstance(term, Pull) or not isinstance(term, Cards)

    hands = terms_in([hand], is_first)
    firsts = (each for each in hands if isinstance(each, Cards) and not each.hands)
    return [supply for each in firsts for supply in each.supplies]


def tags_of(hand: Cards) -> frozenset[str]:
    return frozenset().union(*(supply.tags for supply in tagged_supplies(hand)))


def words_in(hand: Cards, make: Maker) -> list[str]:
    supplies = tagged_supplies(hand) if make.words else []
    return [word for word in make.words if any(Token(0, (word,)) in s.cards for s in supplies)]


def has_only_words(hand: Cards, make: Maker) -> bool:
    words = {Token(0, (word,)) for word in words_in(hand, make)}
    return bool(words) and all(s.cards and words.issuperset(s.cards) for s in hand.supplies)


def by_word(
    words: Collection[str],
    has: Callable[[str], Quantity],
    then: Callable[[str], Quantity],
    otherwise: Quantity | None,
    make: Maker,
    place: Place,
) -> Quantity:
    """With nothing for `otherwise`, it has one of the words."""
    for word in words:
        otherwise = make.either(has(word), then(word), otherwise or then(word), place)
    assert otherwise
    return otherwise


def face_of(card: str, hand: Cards, make: Maker, place: Place) -> Quantity:
    """What `value` or `last` is, in a test of that hand."""

    def has(word: str | None) -> Quantity:
        return make.once(Trait(card, word))

    number = None if has_only_words(hand, make) else has(None)
    return by_word(words_in(hand, make), has, make.words.__getitem__, number, make, place)


def value_of(hand: Cards, make: Maker, place: Place) -> Quantity:
    """Its sum, or the word of its one card."""
    total, size = make.total(hand, place), size_of(hand, make, place)
    if not (words := words_in(hand, make)) or size.bounds.low > 1:
        return total

    def has(word: str) -> Quantity:
        return make.total(hand, place, make.once(Trait(CARD, word)))

    number = None if has_only_words(hand, make) else total
    face = by_word(words, has, make.words.__getitem__, number, make, place)
    is_one = make.operation("==", [size, ONE], place)
    found: Quantity = face if size is ONE else make.either(is_one, face, total, place)
    return found


def size_of(hand: Cards, make: Maker, place: Place) -> Quantity:
    if isinstance(hand, Pull) and not hand.until and isinstance(hand.size, Constant):
        return hand.size
    is_sure = isinstance(hand, Listed) or (isinstance(hand, Keep) and hand.has_tags)
    return make.constant(hand.most, place) if is_sure else make.total(hand, place, ONE)


def nth_card(hand: Cards, rank: Quantity, has_tags: bool, make: Maker, place: Place) -> Cards:
    made = make.at(place)
    skip, taken = made("max", made("-", rank, ONE), ZERO), made(">", rank, ZERO)
    return make.term(Keep(hand, taken, True, place, skip, has_tags and bool(tags_of(hand))), place)
