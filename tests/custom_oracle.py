"""Random programs, and their odds from every deal. This shares no code with the product."""

import ast
import random
from collections import Counter
from fractions import Fraction


class Deck:
    def __init__(self, cards):
        self.cards, self.left = cards, list(cards)


class Hand(list):
    def __init__(self, cards, decks):
        super().__init__(cards)
        self.decks = decks


class Run:
    """One run, which makes the given choices and then the first of any others."""

    def __init__(self, choices):
        self.choices, self.options, self.chance = choices, [], Fraction(1)

    def pick(self, cards):
        different = sorted(set(cards))
        if len(self.options) == len(self.choices):
            self.choices.append(0)
        card = different[self.choices[len(self.options)]]
        self.options.append(len(different))
        self.chance *= Fraction(cards.count(card), len(cards))
        return card

    def number(self, node, names):
        found = self.value(node, names)
        return sum(value for value, _ in found) if isinstance(found, Hand) else found

    def value(self, node, names):
        match node:
            case ast.Constant(str(tag)):
                return tag in names["tags"]
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return names[name]
            case ast.IfExp(test, then, otherwise):
                return self.value(then if self.number(test, names) else otherwise, names)
            case ast.BoolOp(word, [first, second]):
                left = self.number(first, names)
                return (
                    self.number(second, names) if bool(left) == isinstance(word, ast.And) else left
                )
            case ast.Call(ast.Name(word), arguments):
                return self.call(word, arguments, names)
            case ast.UnaryOp(sign, operand):
                return SIGNS[type(sign)](self.number(operand, names))
            case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
                return SIGNS[type(sign)](self.number(left, names), self.number(right, names))

    def pull(self, word, arguments, names):
        source, *others = arguments[::-1] if word == "roll" else arguments
        deck = self.value(source, names)
        hand, test = Hand([], [deck]), others[0] if "until" in word else None
        for _ in range(99 if test and len(others) == 1 else self.number(others[-1], names)):
            if "draw" in word and test and not deck.left:
                break
            if "draw" in word and not deck.left:
                raise OverflowError
            hand.append(self.pick(deck.left if "draw" in word else deck.cards))
            if "draw" in word:
                deck.left.remove(hand[-1])
            seen = {"drawn": hand, "last": hand[-1][0], "tags": hand[-1][1]}
            if test and self.number(test, names | seen):
                break
        return hand

    def call(self, word, arguments, names):
        if word.startswith(("roll", "draw")):
            return self.pull(word, arguments, names)
        if word == "card":
            return self.number(arguments[0], names), tuple(tag.value for tag in arguments[1:])
        if word == "deck":
            return Deck([self.value(each, names) for each in arguments])
        if word in ("min", "max", "abs"):
            return {"min": min, "max": max, "abs": abs}[word](
                *(self.number(a, names) for a in arguments)
            )
        hand = self.value(arguments[0], names)

        def of(card, usual=0):
            seen = {"value": card[0], "tags": card[1]}
            return self.number(arguments[1], names | seen) if arguments[1:] else usual

        match word:
            case "join":
                other = self.value(arguments[1], names)
                return Hand(hand + other, hand.decks + other.decks)
            case "only":
                return Hand(filter(of, hand), hand.decks)
            case "highest" | "lowest":
                ordered = sorted(((value, ()) for value, _ in hand), reverse=word == "highest")
                return Hand(ordered[: self.number(arguments[1], names)], hand.decks)
            case "sum":
                return sum(of(card, card[0]) for card in hand)
            case "count":
                return sum(bool(of(card, 1)) for card in hand)
        others = {card[0] for deck in hand.decks for card in deck.cards if not of(card)}
        return best_with_wilds(
            word, [c[0] for c in hand if not of(c)], sum(bool(of(c)) for c in hand), others
        )


def best_with_wilds(word, values, wilds, others):
    if word == "run":
        stretches = (range(a, b) for a in range(-3, 7) for b in range(a, 8))
        lacking = ((len(each), set(each) - set(values)) for each in stretches)
        return max(length for length, gaps in lacking if gaps <= others and len(gaps) <= wilds)
    size, value = max(
        ((n, v) for v, n in Counter(values).items()),
        default=(0, max(others if wilds else (), default=0)),
    )
    return {"distinct": len(set(values)), "group": size + wilds, "group_value": value}[word]


SIGNS = {
    ast.Add: lambda a, b: a + b,
    ast.Sub: lambda a, b: a - b,
    ast.Mult: lambda a, b: a * b,
    ast.FloorDiv: lambda a, b: a // b,
    ast.Mod: lambda a, b: a % b,
    ast.Lt: lambda a, b: a < b,
    ast.GtE: lambda a, b: a >= b,
    ast.Eq: lambda a, b: a == b,
    ast.USub: lambda a: -a,
    ast.Not: lambda a: not a,
}


def odds_of(text):
    """Of the last statement. Raises OverflowError where a deck runs out."""
    *bindings, output = ast.parse(text).body
    odds, choices = Counter(), []
    while True:
        run, names = Run(choices), {}
        for each in bindings:
            names[each.targets[0].id] = run.value(each.value, names)
        odds[int(run.number(output.value, names))] += run.chance
        while choices and choices[-1] + 1 == run.options[len(choices) - 1]:
            choices.pop()
        if not choices:
            return odds
        choices[-1] += 1


class Writer:
    def __init__(self, seed):
        self.random, self.pulls = random.Random(seed), []
        self.choice = self.random.choice

    def program(self):
        lines = [f"{name} = {self.deck()}" for name in "de"]
        for name in "abc"[: self.choice([1, 2, 2, 3])]:
            lines.append(f"{name} = {self.pull()}")
            self.pulls.append(name)
        # Every pull is used, so that any that overdraws its deck is met.
        unused = " + ".join(f"0 * count({name})" for name in self.pulls)
        return "\n".join(
            [*lines, f"{self.number(3)} + ({unused})" if self.choice([0, 1]) else self.number(3)]
        )

    def deck(self):
        tags = ["", "", ', "x"', ', "y"', ', "x", "y"']
        cards = [f"card({self.choice([-1, 0, 1, 2, 3, 5])}{self.choice(tags)})" for _ in range(4)]
        return f"deck({', '.join(cards + cards[: self.choice([0, 1, 2])])})"

    def pull(self):
        deck, size = self.choice("dde"), self.size()
        return self.choice(
            [f"draw({deck}, {size})"] * 3
            + [
                f"roll({size}, {deck})",
                f"draw_until({deck}, {self.until()}, 3)",
                f"draw_until({deck}, {self.until()})",
                f"roll_until({deck}, {self.until()}, {size})",
            ]
        )

    def size(self):
        return (
            f"abs({self.number(0)}) % 3"
            if self.pulls and not self.choice(range(6))
            else self.choice([0, 1, 2, 2, 3])
        )

    def until(self):
        outer = self.choice(self.pulls or ["drawn"])
        return self.choice(
            [
                '"x"',
                "last >= 2",
                f"{self.measure(self.hand(1, ['drawn']))} >= 2",
                "count(drawn, value == last) >= 2",
                f"sum(join(drawn, {outer})) >= 3",
                f'last < {outer} or "y"',
            ]
        )

    def card_test(self):
        outer = [f"value >= {self.number(0)}"] if self.pulls and not self.choice(range(3)) else []
        return self.choice(['"x"', 'not "y"', "value >= 2", '"y" or value == 1', *outer])

    def hand(self, depth, pulls):
        if not depth or not self.choice(range(3)):
            return self.choice(pulls)
        first, second = self.hand(depth - 1, pulls), self.hand(depth - 1, pulls)
        return self.choice(
            [
                f"only({first}, {self.card_test()})",
                f"join({first}, {second})",
                f"highest({first}, {self.choice([1, 2, self.size()])})",
                f"lowest({first}, {self.choice([1, 2])})",
                f"({first} if {second} >= 2 else highest({first}, 1))",
            ]
        )

    def measure(self, hand):
        wild = self.choice(["", f", {self.card_test()}"])
        each = self.choice(["", ", value * value - 2", ', 3 if "x" else value'])
        return self.choice(
            [
                f"sum({hand}{each})",
                f"count({hand}{wild})",
                f"distinct({hand})",
                f"group({hand}{wild})",
                f"group_value({hand}{wild})",
                f"run({hand}{wild})",
            ]
        )

    def number(self, depth):
        if not depth:
            return self.choice(
                [f"sum({name})" for name in self.pulls] + [f"count({name})" for name in self.pulls]
            )
        if depth == 1 or not self.choice(range(3)):
            return self.measure(self.hand(3, self.pulls))
        a, b = self.number(depth - 1), self.number(depth - 1)
        sign = self.choice(["+", "-", "*", "<", "==", "and", "or"])
        return self.choice(
            [f"({a} {sign} {b})"] * 4
            + [f"max({a}, -{b})", f"({a} // {b} if {b} else 7)", f"({a} % 3)"]
        )
