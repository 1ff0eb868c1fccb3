import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import pytest

from tabletop_calc._exact.soleil_noir import chances
from tabletop_calc._games.soleil_noir.cards import JOKER, PACK, Card, Combination
from tabletop_calc._games.soleil_noir.draw import STANDARD_DECK, Deck, Draws
from tabletop_calc._games.soleil_noir.scoring import Strategy, score


def assert_matches(deck, sizes, hands_of):
    goals = tuple(Combination(size, value) for size in range(1, 9) for value in range(13))
    draws, scores = Draws(deck, tuple(Strategy), tuple(sizes), goals), {}
    for size in sizes:
        for hand, ways in hands_of(size):
            for strategy in Strategy:
                scores.setdefault((strategy, size), Counter())[
                    score(hand, strategy, deck.suit)
                ] += ways
    for (strategy, size, goal), chance in zip(draws.cells(), chances(draws), strict=True):
        reaching = sum(ways for best, ways in scores[strategy, size].items() if best >= goal)
        assert chance == Fraction(reaching, comb(len(deck.cards), size)), (strategy, size, goal)


def test_every_hand_of_up_to_four_cards():
    # The three plain suits score alike, so hearts stand for them, weighed by the ways to choose.
    copies = Counter(c if c.suit in ("club", "") else Card(c.value, "heart") for c in STANDARD_DECK)

    def hands_of(size):
        for hand in combinations_with_replacement(copies, size):
            if ways := prod(comb(copies[card], n) for card, n in Counter(hand).items()):
                yield hand, ways

    assert_matches(Deck(STANDARD_DECK, "club"), range(1, 5), hands_of)


@pytest.mark.parametrize("seed", range(12))
def test_every_hand_size_of_small_decks(seed):
    rng = random.Random(seed)
    values = rng.sample(range(12), 2) + [12] * (seed % 2)
    pool = [card for card in PACK if card.value in values and card.suit != "spade"]
    cards = (*rng.choices(pool, k=9 - seed % 4), *[JOKER] * (seed % 4))
    deck = Deck(cards, rng.choice(["club", "heart"]))
    assert_matches(
        deck, range(1, 10), lambda size: ((hand, 1) for hand in combinations(cards, size))
    )


def test_the_whole_deck_is_certain_of_just_its_own_score():
    deck = Deck(STANDARD_DECK, "club")
    goals = (Combination(18, 12), Combination(19, 0))
    assert chances(Draws(deck, (Strategy.ADVANTAGE,), (54,), goals)) == [1, 0]
