from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import factorial

import pytest

from tabletop_calc._exact.llama import anyone, deals, one_hand
from tabletop_calc._exact.shuffle import distances
from tabletop_calc._games.llama import Deal, LlamaDeck, is_llamable
from tabletop_calc._inputs.errors import LimitError


def by_every_deal(deck, deal):
    @cache
    def nobody(cards, players):
        if not players:
            return Fraction(1)
        hands = Counter(combinations(cards, deal.cards))
        gapped = (hand for hand in hands if not is_llamable(hand, deck.kinds))
        rests = ((hands[h], tuple((Counter(cards) - Counter(h)).elements())) for h in gapped)
        return Fraction(sum(n * nobody(rest, players - 1) for n, rest in rests), hands.total())

    return 1 - nobody(tuple(deck.sorted()), deal.players)


@pytest.mark.parametrize(
    ("kinds", "copies", "cards"),
    [
        (1, 4, 2),
        (3, 3, 2),
        (4, 3, 2),
        (4, 3, 4),
        (5, 2, 3),
        (6, 2, 4),
        (7, 2, 3),
        (8, 1, 2),
        (5, 2, 1),
        (5, 2, 9),
    ],
)
def test_every_deal_of_tiny_decks(kinds, copies, cards):
    deck = LlamaDeck(kinds, copies)
    tables = [Deal(players, cards) for players in range(1, deck.size // cards + 1)]
    assert anyone(deck, tables) == [by_every_deal(deck, deal) for deal in tables]


def test_the_real_game():
    assert one_hand(LlamaDeck(7, 8), 6) == Fraction(342491, 1159587)
    assert anyone(LlamaDeck(7, 8), [Deal(2, 6), Deal(4, 6)]) == [
        Fraction(330671910557, 658094612175),
        Fraction(16369712151174864077989, 21810901505970108106575),
    ]


def test_counts_cut_into_pieces_equal_whole_integers(monkeypatch):
    deck, tables = LlamaDeck(6, 8), [Deal(players, 6) for players in range(2, 9)]
    in_pieces = anyone(deck, tables)
    monkeypatch.setattr(deals, "_piece_bits", lambda _: 0)
    assert anyone(deck, tables) == in_pieces


def test_a_deck_too_large_to_count_is_refused():
    with pytest.raises(LimitError, match=r"llama\.simulate"):
        anyone(LlamaDeck(20, 20), [Deal(8, 10)])


@pytest.mark.parametrize("riffles", [0, 1, 2, 3])
def test_the_distance_against_every_outcome_of_riffling_four_cards(riffles):
    # Undoing k riffles is a stable sort by k random bits a card.
    labellings = list(product(range(2**riffles), repeat=4))
    orders = Counter(tuple(sorted(range(4), key=labels.__getitem__)) for labels in labellings)
    gaps = (
        Fraction(orders[o], len(labellings)) - Fraction(1, factorial(4))
        for o in permutations(range(4))
    )
    assert distances(4, [riffles]) == [sum(map(abs, gaps)) / 2]


def test_bayer_and_diaconis_table():
    found = [round(float(distance), 3) for distance in distances(52, range(5, 11))]
    assert found == [0.924, 0.614, 0.334, 0.167, 0.085, 0.043]
