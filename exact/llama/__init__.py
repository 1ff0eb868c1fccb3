"""L.L.A.M.A. after a fair shuffle."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb

from tabletop_calc._games.llama import Deal, LlamaDeck
from tabletop_calc._runtime.progress import Progress, silent


def one_hand(deck: LlamaDeck, cards: int) -> Fraction:
    """The chance that a hand is llamable: a sum over the length of its run."""

    def with_just(kinds: int) -> int:
        """Hands that hold each of so many given kinds and no other, by inclusion and exclusion."""
        return sum(
            (-1) ** absent * comb(kinds, absent) * comb((kinds - absent) * deck.copies, cards)
            for absent in range(kinds + 1)
        )

    shorter = sum(deck.kinds * with_just(length) for length in range(1, deck.kinds))
    return Fraction(shorter + with_just(deck.kinds), comb(deck.size, cards))


def playable(deck: LlamaDeck, cards: int) -> Fraction:
    """The chance that a hand can go onto a discard, which is out of the deck.

    Besides the discard's own kind, which it may or may not hold, it has just the next few kinds.
    """
    hands = sum(
        (-1) ** absent * comb(run, absent) * comb((run - absent + 1) * deck.copies - 1, cards)
        for run in range(deck.kinds)
        for absent in range(run + 1)
    )
    return Fraction(hands, comb(deck.size - 1, cards))


def anyone(
    deck: LlamaDeck, deals: Sequence[Deal], progress: Progress = silent, effort: float = 1
) -> list[Fraction]:
    """For each deal, the chance that at least one hand is llamable.

    Raises `LimitError`, before any work, past that share of the largest `effort` allowed.
    """
    single = {cards: one_hand(deck, cards) for cards in {deal.cards for deal in deals}}
    counted = [deal for deal in deals if deal.players > 1 and single[deal.cards] < 1]
    found: dict[Deal, Fraction] = {}
    if counted:
        from tabletop_calc._exact.llama import deals as counting

        most = {deal.cards: deal.players for deal in sorted(counted, key=lambda d: d.players)}
        counting.check_size(deck, most, effort)
        for cards, players in most.items():
            for dealt, chance in enumerate(counting.nobody(deck, cards, players), start=1):
                progress("Counting", dealt, players)
                found[Deal(dealt, cards)] = 1 - chance
    return [found.get(deal, single[deal.cards]) for deal in deals]
