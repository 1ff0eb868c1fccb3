from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations
from math import comb

import numpy as np
import pytest
from scipy import stats

from tabletop_calc._games.shuffle import Riffle
from tabletop_calc._montecarlo.dealing import (
    LANES,
    STREAM_CELLS,
    _wide_product,
    deal,
    deal_few,
    fill_fair_words,
    next_word,
    pick_below,
    random_state,
    seed_streams,
    side_by_side,
)
from tabletop_calc._montecarlo.riffling import Riffler, riffle_once
from tabletop_calc._runtime.compiled import load_numba
from tests.support import compiled, fits


def seeded():
    return random_state(np.random.SeedSequence(1))


def test_the_generator_is_xoshiro256_plus_plus():
    state = np.array([1, 2, 3, 4], np.uint64)
    words = [int(compiled(next_word)(state)) for _ in range(4)]
    assert words == [41943041, 58720359, 3588806011781223, 3591011842654386]


def test_words_that_would_favour_some_outcomes_are_rejected():
    # Without rejection, every third of these outcomes would come twice as often as the others.
    outcomes, words = 3 << 62, np.empty(30_000, np.uint64)
    compiled(fill_fair_words)(words, len(words), np.uint64(outcomes), seeded())
    counts = Counter((int(word) * outcomes >> 64) % 3 for word in words)
    assert fits(counts, dict.fromkeys(range(3), Fraction(1, 3)))


@pytest.mark.parametrize("bound", [1, 2, 54, 10_000])
def test_the_wide_product_against_pythons_integers(bound):
    for word in [
        0,
        2**64 - 1,
        *np.random.default_rng(1).integers(0, 2**64, 200, np.uint64).tolist(),
    ]:
        assert _wide_product(np.uint64(word), bound) == divmod(word * bound, 2**64)


def dealt(size, cards, rounds):
    state, hands = seeded(), []
    for _ in range(rounds):
        decks = side_by_side(np.arange(size, dtype=np.uint8))
        compiled(deal)(decks, cards, LANES, state)
        hands += map(tuple, decks[:cards].T.tolist())
    return hands


def test_every_ordered_deal_is_as_likely():
    assert fits(
        Counter(dealt(5, 3, 400)), dict.fromkeys(permutations(range(5), 3), Fraction(1, 60))
    )


def test_every_card_is_as_likely_in_every_place_of_a_deal_of_many_words():
    hands = dealt(54, 54, 200)
    assert all(len(set(hand)) == 54 for hand in hands)
    for place in zip(*hands, strict=True):
        assert fits(Counter(place), dict.fromkeys(range(54), Fraction(1, 54)), risk=1e-5)


def seeded_streams():
    streams = np.empty(STREAM_CELLS, np.uint64)
    compiled(seed_streams)(streams, state := seeded())
    return streams, state


def dealt_few(size, cards, rounds):
    """By round, place and lane."""
    hands, sources = np.empty((rounds, cards, LANES), np.uint8), seeded_streams()
    for each in hands:
        compiled(deal_few)(np.arange(size, dtype=np.uint8), each, *sources)
    return hands


def test_few_cards_are_those_that_the_picks_take_out_of_a_list():
    picks, sources = np.empty((15, LANES), np.int16), seeded_streams()
    for dealt, row in enumerate(picks):
        compiled(pick_below)(54 - dealt, row, *sources)
    for hand, own_picks in zip(dealt_few(54, 15, 1)[0].T, picks.T, strict=True):
        assert hand.tolist() == list(map(list(range(54)).pop, own_picks))


def test_every_order_of_few_cards_is_as_likely_and_tells_nothing_of_other_lanes():
    hands = dealt_few(5, 5, 400)
    orders = Counter(map(tuple, np.hstack(hands).T.tolist()))
    assert fits(orders, dict.fromkeys(permutations(range(5)), Fraction(1, 120)))
    for apart in (1, 2, 4, 64):  # Four lanes share a word.
        pairs = hands[:, 0].reshape(-1, 2, apart)
        counts = Counter((5 * pairs[:, 0] + pairs[:, 1]).ravel().tolist())
        assert fits(counts, dict.fromkeys(range(25), Fraction(1, 25)))


def test_sixteen_bits_that_would_favour_some_picks_are_drawn_again():
    # Of these picks, two in three would have three of the 65,536 numbers, and the third only two.
    picks, sources = np.empty((100, LANES), np.int16), seeded_streams()
    for row in picks:
        compiled(pick_below)(3 << 13, row, *sources)
    assert fits(Counter((picks % 3).ravel().tolist()), dict.fromkeys(range(3), Fraction(1, 3)))


@load_numba().njit
def riffled(order, hands, state, decks):
    for deck in decks:
        deck[:] = order
        riffle_once(deck, hands, state)


def sample(size, hands, count):
    order, decks = np.arange(size, dtype=np.uint8), np.empty((count, size), np.uint8)
    riffled(order, Riffler.of(hands, size), seeded(), decks)
    return decks


def exact_riffle(size, hands):
    """Straight from the models' definitions."""
    chances, cards = defaultdict(Fraction), tuple(np.roll(range(size), -hands.cut).tolist())

    def fall(done, left, right, chance):
        if not left or not right:
            chances[done + left + right] += chance
            return
        share = Fraction(len(left), len(left + right)) if hands.model == "gsr" else Fraction(1, 2)
        fall(done + left[:1], left[1:], right, chance * share)
        fall(done + right[:1], left, right[1:], chance * (1 - share))

    edges = stats.norm(size // 2, hands.spread or 1).cdf([-np.inf, *range(1, size + 1), np.inf])
    for split in range(size + 1):
        chance = (
            Fraction(comb(size, split), 2**size)
            if hands.model == "gsr"
            else Fraction(edges[split + 1] - edges[split])
        )
        fall((), cards[:split], cards[split:], chance)
    return chances


@pytest.mark.parametrize(
    "hands",
    [
        Riffle("gsr", 0.0, 0),
        Riffle("gsr", 0.0, 3),
        Riffle("coin", 0.17, 0),
        Riffle("coin", 2.0, 1),
    ],
)
def test_each_riffle_against_its_exact_distribution(hands):
    counts = Counter(map(tuple, sample(5, hands, 100_000).tolist()))
    assert fits(counts, exact_riffle(5, hands))


@pytest.mark.parametrize("model", ["gsr", "coin"])
@pytest.mark.parametrize("size", [1, 63, 64, 65, 200])
def test_a_riffle_keeps_every_card_in_at_most_two_rising_sequences(size, model):
    decks = sample(size, Riffle(model, size / 30, 0), 200)
    assert (np.sort(decks) == np.arange(size)).all()
    assert (np.diff(np.argsort(decks)) < 0).sum(axis=1).max() == min(1, size - 1)
