"""Each kernel's scoring against the plain rules, hand by hand."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from scipy import stats

from tabletop_calc._games import llama as llama_rules
from tabletop_calc._games.blackjack.game import OUTCOMES, Game, Rules
from tabletop_calc._games.blackjack.policies import IMPROVED, MEDIAN, NEVER_DRAW, Policy
from tabletop_calc._games.deck.language.matcher import leftover
from tabletop_calc._games.soleil_noir.draw import build_deck
from tabletop_calc._games.soleil_noir.scoring import Strategy, score
from tabletop_calc._montecarlo import blackjack, llama, shuffle, soleil_noir
from tabletop_calc._montecarlo.dealing import LANES
from tabletop_calc._montecarlo.deck import program as programs
from tabletop_calc._montecarlo.deck import search
from tests import blackjack_oracle, deck_oracle
from tests.support import compiled, scenario_text, study_of


@pytest.mark.parametrize("strategy", Strategy)
@pytest.mark.parametrize(
    ("jokers", "packs", "sizes", "kind"),
    [
        (2, 1, range(1, 55), np.int16),
        (100, 20, [1, 9, 70, 300, 1140], np.int16),
        (2, 1, range(1, 16), np.uint8),
        (100, 1, range(1, 16), np.uint8),
    ],
)
def test_soleil_noir_scores(strategy, jokers, packs, sizes, kind):
    deck, rng = build_deck(jokers, packs, [], "heart"), np.random.default_rng(packs)
    orders = np.array([rng.permutation(len(deck.cards)) for _ in range(LANES)])
    dealt = np.ascontiguousarray(soleil_noir.encode(deck)[orders].T)
    hands, rule = np.empty(soleil_noir.STATE_ROWS * LANES, kind), soleil_noir.RULES[strategy]
    compiled(soleil_noir.empty_hands)(hands)
    for size, cards in enumerate(dealt[: max(sizes)], start=1):
        compiled(soleil_noir.add_cards)(hands, cards, rule)
        compiled(soleil_noir.score_hands)(hands, rule)
        for lane in range(0, LANES, 1 + size // 4) if size in sizes else ():
            plain = score([deck.cards[at] for at in orders[lane, :size]], strategy, "heart")
            assert divmod(hands[soleil_noir.SCORE * LANES + lane], soleil_noir.ONE_CARD) == plain


def matches(study, hands, words=1):
    """For each hand, whether the kernel finds each scenario."""
    conditions, size = [scenario.condition for scenario in study.shown], len(hands[0])
    program, kinds = programs.compile_program(conditions, len(study.mentioned), size)
    kind_of = dict(zip(study.mentioned, kinds, strict=False))
    space, found = search.new_workspace(program, words, np.zeros(1, np.int64)), []
    for hand in hands:
        cards = np.array([[kind_of.get(card, kinds[-1])] for card in hand], np.uint16)
        counts = np.zeros((len(conditions), 1), np.int64)
        assert (
            compiled(search.match_hands)(program, space, cards, 1, np.array([size]), counts, words)
            == 0
        )
        found.append(counts[:, 0].tolist())
    return found


@settings(max_examples=300)
@pytest.mark.usefixtures("overlaps_allowed")
@given(deck_oracle.decks, deck_oracle.trees, deck_oracle.trees)
def test_deck_matching(deck, first, second):
    tree = ("AND", first, second)
    study = study_of(scenario_text(deck, s=deck_oracle.written(tree)))
    hands = sorted({hand for size in range(1, 8) for hand in deck_oracle.hands(deck, size)})
    expected = [[bool(deck_oracle.leftovers(tree, hand))] for hand in hands]
    padded = [hand.ljust(7, ".")[::-1] for hand in hands]
    assert matches(study, padded) == expected
    assert matches(study, ["." * 60 + hand for hand in padded], words=2) == expected
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(programs, "_depth_first", list)
        assert matches(study, padded) == expected

    for hand, (holds,) in zip(hands, expected, strict=True):
        numbers = sorted(study.mentioned.index(card) for card in hand if card in study.mentioned)
        left = leftover(study.shown[0].condition, tuple(numbers))
        assert (left is not None) == holds
        if holds:
            used = Counter(
                study.mentioned[n] for n in (Counter(numbers) - Counter(left)).elements()
            )
            assert "".join((Counter(hand) - used).elements()) in deck_oracle.leftovers(tree, hand)


def test_deck_matching_remembers_scenarios_that_are_used_many_times_over():
    layers = {f"s{n + 1}": f"(<s{n}> AND NOT [b]) OR (<s{n}> AND NOT [c])" for n in range(300)}
    study = study_of(scenario_text("abcd", s0="[a] OR [d]", **layers, end="<s300> AND [a]"))
    assert [found[-2:] for found in matches(study, ["abd", "abc", "bd."])] == [
        [1, 1],
        [0, 0],
        [1, 0],
    ]


def test_deck_matching_where_long_searches_are_recalled():
    rng, cards = np.random.default_rng(1), "abcdefghij"
    choices = [("OR", *rng.choice(list(cards), 2).tolist()) for _ in range(8)]
    tree = ("AND", ("ANY", 4, choices), ("AND", ("EXACTLY", 1, choices[0]), ("NOT", choices[1])))
    study = study_of(scenario_text(cards * 2, s=deck_oracle.written(tree)))
    hands = ["".join(rng.permutation(list(cards * 2))[:9]) for _ in range(150)]
    expected = [[bool(deck_oracle.leftovers(tree, "".join(sorted(hand))))] for hand in hands]
    assert 10 < expected.count([True]) < 140
    assert matches(study, hands) == expected


@pytest.mark.parametrize("kinds", [1, 2, 4, 7, 60])
def test_llama_runs(kinds):
    edges = sorted({*range(min(kinds, 6)), *range(max(0, kinds - 4), kinds)})
    for picks in list(product([0, 1], repeat=len(edges)))[1:]:
        hand = [kind for kind, picked in zip(edges, picks, strict=True) if picked]
        held = sum(1 << kind for kind in hand)
        assert compiled(llama.is_one_run)(held, kinds) == llama_rules.is_llamable(hand, kinds)


def test_entropies():
    rng, sums = np.random.default_rng(1), np.zeros((2, 2))
    deck, moved = (rng.permutation(52).astype(np.int16) for _ in range(2))
    compiled(shuffle.measure)(deck, moved, shuffle.Gauge.of(52), sums)
    differences = (deck - np.roll(deck, 1), np.arange(52) - moved)
    assert sums[:, 0] == pytest.approx([stats.entropy(np.bincount(d % 52)) for d in differences])


@pytest.mark.parametrize("rules", [Rules(11, 21), Rules(4, 6), Rules(60, 200)])
def test_blackjack_games(rules):
    rng, state = np.random.default_rng(1), np.ones(4, np.uint64)
    policies = [MEDIAN, IMPROVED, NEVER_DRAW, Policy("threshold", rules.target - 3)]
    for match in product(policies, repeat=2):
        seats = [blackjack.Seat.of(policy) for policy in match]
        for _ in range(100):
            game, counts = Game(rules, rng.permutation(rules.cards).tolist()), np.zeros(3, np.int64)
            order = np.array(game.order, np.uint8).reshape(-1, 1)
            compiled(blackjack.play_lanes)(*seats, rules.target, order, 1, state, counts)
            while not game.is_over:
                game = game.after(blackjack_oracle.chance_of_drawing(match[game.seat], game) == 1)
            assert OUTCOMES[counts.argmax()] == game.outcome()
