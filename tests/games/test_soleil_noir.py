from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop_calc._games.soleil_noir.cards import (
    JOKER,
    PACK,
    read_cards,
    read_combinations,
    read_suit,
)
from tabletop_calc._games.soleil_noir.draw import build_deck
from tabletop_calc._games.soleil_noir.scoring import Strategy, score
from tabletop_calc._inputs.errors import InputError


@pytest.mark.parametrize(
    ("hand", "scores"),
    [
        ("Kh Jc 2c joker", "2[K] 2[K] 4[K] 3[A] 3[J]"),
        ("9♠ 9♦ 9♣ J♣", "3[9] 2[9] 2[J] 3[9] 3[9]"),
        ("10c Jc", "1[J] 0[A] 2[J] 2[J] 2[J]"),
        ("joker joker", "2[A] 2[A] 2[A] 2[A] 2[A]"),
        ("Ac 2c", "1[A] 1[A] 2[A] 2[A] 2[A]"),
        ("9s 9d Jc joker", "3[9] 3[9] 3[9] 3[9] 3[9]"),
    ],
)
def test_hands_score_as_the_rules_say(hand, scores):
    cards = read_cards(hand, None)
    assert " ".join(str(score(cards, strategy, "club")) for strategy in Strategy) == scores


def without_jokers(hand, strategy):
    values = [card.value for card in hand]
    if strategy is Strategy.DISADVANTAGE:
        values = [card.value for card in hand if card.suit != "club" or card.value == 12]
    if strategy is Strategy.ADVANTAGE:
        top = max((card.value for card in hand if card.suit == "club"), default=None)
        values = [top if card.suit == "club" else card.value for card in hand]
    return max(((size, value) for value, size in Counter(values).items()), default=(0, 12))


@given(
    st.lists(st.sampled_from(PACK), max_size=6),
    st.integers(0, 2),
    st.sampled_from(list(Strategy)[:3]),
)
def test_jokers_are_the_best_of_every_substitution(real, jokers, strategy):
    stand_ins = [card for card in PACK if card.suit in ("club", "heart")]
    hands = ([*real, *chosen] for chosen in product(stand_ins, repeat=jokers))
    best = max(without_jokers(hand, strategy) for hand in hands)
    assert score([*real, *[JOKER] * jokers], strategy, "club") == best


@pytest.mark.parametrize("text", ["2[0]", "2[10]", "2[t]", " 2 [ T ] ", "2x10", "2XT", "2 x 0"])
def test_a_pair_of_tens_as_people_type_it(text):
    assert list(map(str, read_combinations(text))) == ["2[0]"]


def test_difficulties_are_put_in_order_whatever_parts_them():
    assert list(map(str, read_combinations("3x2 2[2];1[a], 1xA"))) == ["1[A]", "2[2]", "3[2]"]


@pytest.mark.parametrize("text", ["2[1]", "0[A]", "2A", "[A]", "2[A", "-1[A]", "2[11]"])
def test_a_malformed_difficulty_is_quoted(text):
    with pytest.raises(InputError) as caught:
        read_combinations(text)
    assert f"'{text}'" in str(caught.value)


def test_cards_and_suits_as_people_type_them():
    assert list(map(str, read_cards("K♥\ufe0f, 10C 0c,t c, JOKER", None))) == [
        "Kh",
        "0c",
        "0c",
        "0c",
        "joker",
    ]
    assert {read_suit(name) for name in ("Spades", "spade", "s", "♠")} == {"spade"}


def test_a_decks_hash_follows_its_cards_and_never_changes():
    def fingerprint(jokers=2, without="", suit="club"):
        return build_deck(
            jokers, 1, read_cards(without, None) if without else [], suit
        ).fingerprint()

    assert fingerprint() is fingerprint(3, "joker") is fingerprint(suit="heart") is None
    assert fingerprint(0) == fingerprint(2, "joker joker", "heart") == "8707d9dc"
    assert fingerprint(without="Ac") == "297cf2c6" != fingerprint(without="Ac", suit="heart")
