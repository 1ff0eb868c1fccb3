"""Scenarios as nested tuples, matched straight from the definitions, with none of our code."""

from fractions import Fraction
from itertools import combinations

from hypothesis import strategies as st

decks = st.lists(st.sampled_from("abcde"), min_size=1, max_size=7)


def _compound(parts):
    counts = st.integers(0, 2)
    return st.one_of(
        st.tuples(st.sampled_from(["AND", "AND", "OR", "OR", "XOR", "ALSO"]), parts, parts),
        st.tuples(st.just("NOT"), parts),
        st.tuples(st.sampled_from(["AT LEAST", "AT MOST", "EXACTLY"]), counts, parts),
        st.tuples(st.just("BETWEEN"), st.integers(0, 1), st.integers(1, 2), parts),
        st.tuples(st.just("ANY"), st.integers(0, 3), st.lists(parts, min_size=1, max_size=4)).map(
            lambda tree: ("ANY", min(tree[1], len(tree[2])), tree[2])
        ),
    )


trees = st.recursive(st.sampled_from("abcdez"), _compound, max_leaves=9)


def mana_text(symbols):
    return "".join(f"{{{symbol}}}" for symbol in symbols.split())


def written(tree, leftmost=True):
    match tree:
        case str():
            return f"[{tree}]"
        case ("AND" | "OR" | "XOR" as operator, left, right):
            text = f"{written(left)} {operator} {written(right, False)}"
            return text if leftmost else f"({text})"
        case ("ALSO", left, right):
            return f"({written(left)} ALSO {written(right)})"
        case ("ANY", number, parts):
            return f"ANY {number} OF ({', '.join(map(written, parts))})"
        case ("BETWEEN", low, high, part):
            return f"BETWEEN {low} AND {high} {written(part, False)}"
        case ("IN", zone, part):
            return f"({written(part)} IN {zone})"
        case ("CAN PAY", cost):
            return f"CAN PAY {mana_text(cost)}"
        case ("DAMAGE", number):
            return f"AT LEAST {number} DAMAGE"
        case (*words, part):
            return f"{' '.join(map(str, words))} {written(part, False)}"


def leftovers(tree, hand):
    """The hand is a sorted string of cards."""
    match tree:
        case str():
            return {hand.replace(tree, "", 1)} if tree in hand else set()
        case ("AND", *parts):
            left = {hand}
            for part in parts:
                left = {rest for before in left for rest in leftovers(part, before)}
            return left
        case ("OR", *parts):
            return {rest for part in parts for rest in leftovers(part, hand)}
        case ("NOT", part):
            return set() if leftovers(part, hand) else {hand}
        case ("ALSO", a, b):
            return leftovers(a, hand) if leftovers(b, hand) else set()
        case ("XOR", a, b):
            return leftovers(("AND", ("NOT", ("AND", a, b)), ("OR", a, b)), hand)
        case ("AT LEAST", number, part):
            return leftovers(("AND", *[part] * number), hand)
        case ("AT MOST", number, part):
            return leftovers(("NOT", ("AT LEAST", number + 1, part)), hand)
        case ("EXACTLY", number, part):
            return leftovers(("BETWEEN", number, number, part), hand)
        case ("BETWEEN", low, high, part):
            return leftovers(("AND", ("AT MOST", high, part), ("AT LEAST", low, part)), hand)
        case ("ANY", number, parts):
            return leftovers(("OR", *(("AND", *c) for c in combinations(parts, number))), hand)


def hands(deck, size):
    return ["".join(hand) for hand in combinations(sorted(deck), size)]


def chance(tree, deck, size):
    every = hands(deck, size)
    return Fraction(sum(bool(leftovers(tree, hand)) for hand in every), len(every))
