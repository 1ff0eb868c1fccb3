"""Random programs: single rolls and draws, and whole games."""

import random

import pytest

from tabletop_calc._games.custom.slips import Slips


@pytest.fixture
def as_written(monkeypatch):
    """A random program is full of what a person would not have meant."""
    monkeypatch.setattr(Slips, "refuse", lambda *_: None)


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


class FormulaWriter(Writer):
    """Many measures of two pools of mixed dice, or of one deck, in one formula."""

    def program(self):
        pool = ["join(d2, d3)", "join(d3, d2, d2)", "roll(2, d3)", "roll(2, d)", "draw(d, 2)"]
        self.pulls = ["a", "b"]
        lines = [f"d = {self.deck()}", *(f"{name} = {self.choice(pool)}" for name in "ab")]
        self.pulls = self.choice([["a"], ["a", "b"], ["without(a, b)", "without(b, a)"]])
        return "\n".join([*lines, self.number(3)])

    def number(self, depth):
        if not depth:
            hand, n = self.choice(self.pulls), self.choice("123")
            own = [f"nth({hand}, {n})", f"count({hand}, value == {n})", self.measure(hand), n]
            return self.choice([*own, self.measure(f"join({hand}, lowest(a))")])
        a, b, c = (self.number(self.choice([0, depth - 1, depth - 1])) for _ in range(3))
        signs = ["+", "-", "*", "<", ">=", "==", "!=", "and", "or"]
        others = [f"max({a}, {b})", f"min({a}, {b})", f"({a} if {b} else {c})", f"(not {a})"]
        others += [f"({a} > 1 {self.choice(signs[-2:])} {b} < {c})", f"abs({a} // 2 - {b} % 3)"]
        return self.choice([f"({a} {sign} {b})" for sign in signs] + others)

    def card_test(self):
        return self.choice(['"x"', 'not "y"', "value >= 2", '"y" or value == 1'])


class GameWriter:
    """Every loop is short, so that all of a game can be walked."""

    def __init__(self, seed):
        self.random, self.loops = random.Random(seed), 0
        self.choice, self.functions = self.random.choice, []
        self.has_choices, self.chances = self.choice([0, 1]), self.choice([4, 6, 8])
        self.numbers, self.hands = ["x", "y"], ["h", "g"]

    def one_in(self, n):
        return not self.random.randrange(n)

    def program(self):
        tags = ["", "", ', "a"', ', "b"', ', "a", "b"']
        cards = [f"card({self.choice([0, 1, 1, 2, 3])}{self.choice(tags)})" for _ in range(4)]
        lines = [
            f"d = deck({', '.join(cards + cards[:3])})",
            f"x = {self.choice([1, 'd2 + 0'])}",
            "y = 0",
            "s = 0",
        ]
        lines += [f"h = {self.choice(['[]', '[1, 2]', 'draw(d, 2)', 'roll(2, d2)'])}", "g = []"]
        lines += ['m = "p"', "if x > 1:", "    z = 1", *self.definitions()]
        for _ in range(self.choice([2, 2, 3])):
            lines += self.statement(2, False)
        aim = self.choice(
            [self.number(2), f"s + {self.number(1)}", "x - 2 * s", "sum(g) + y", "s >= 2"]
        )
        lines.append(f"{self.choice(['maximize', 'minimize'])}({aim})")
        return "\n".join([*lines, self.choice(["m", "s", "s >= 2", self.measure(), "x"])])

    def definitions(self):
        plain = self.choice(
            [
                ["if v > x:", "    return v - x", "return 2"],
                ["n = 0", "while v > 0:", "    v -= 2", "    n += 1", "return n"],
                ["return count(h, value == v)"],
                ["for i in range(3):", "    if i >= v:", "        return i + y", "return 0"],
            ]
        )
        rolling = self.choice(
            [
                ["r = d2", "if r == 1:", "    return v", "y = r + v", "return y"],
                ["return count(draw(d, 1), value >= v)"],
                [
                    "t = 0",
                    "for _ in range(2):",
                    "    t += d2",
                    "    if t > v:",
                    "        break",
                    "return t",
                ],
                ["return choose(v, 1) * d2"] if self.has_choices else ["return v + d2"],
            ]
        )
        return ["def f(v):", *indented(plain), "def r(v):", *indented(rolling)]

    def block(self, depth, in_loop):
        statements = [self.statement(depth - 1, in_loop) for _ in range(self.choice([1, 2, 2]))]
        return indented([line for lines in statements for line in lines])

    def statement(self, depth, in_loop):
        kind = self.choice(["simple"] * 3 + ["if", "if", "while", "for"] * bool(depth))
        if kind == "if":
            lines = [f"if {self.test()}:", *self.block(depth, in_loop)]
            if self.one_in(3):
                lines += [f"elif {self.test()}:", *self.block(depth, in_loop)]
            return lines + (["else:", *self.block(depth, in_loop)] if self.one_in(2) else [])
        if kind == "simple":
            if in_loop and self.one_in(4):
                return [f"if {self.test()}:", f"    {self.choice(['break', 'continue'])}"]
            return self.simple().split("\n")
        self.loops += 1
        counter = f"k{self.loops}"
        if kind == "while":
            head = [
                f"{counter} = 0",
                f"while {counter} < 2 and {self.test()}:",
                f"    {counter} += 1",
            ]
            lines = head + self.block(depth, True)
        else:
            span = self.choice(["2", "1, 3", "min(x, 2)", "2, 0, -1", "count(h) % 3"])
            self.numbers.append(counter)
            lines = [f"for {counter} in range({span}):", *self.block(depth, True)]
            self.numbers.pop()
        return lines + (["else:", "    y += 1"] if self.one_in(6) else [])

    def simple(self):
        number, hand = self.choice("xy"), self.choice("hg")
        options = [
            lambda: f"{number} = {self.number(2)}",
            lambda: f"{number} {self.choice(['+=', '-='])} {self.number(1)}",
            lambda: f"s += {self.number(1)}",
            lambda: f"s += {self.chance()}",
            lambda: f"{hand} = {self.hand(2)}",
            lambda: f"{hand} = join({hand}, {self.pull()})",
            lambda: f"{hand} = {self.pull()}",
            lambda: f"{hand} = draw(d, 1)\nshuffle(d)",
            lambda: f"s += reroll(d3, {self.card_test()})",
            lambda: f"for c in join(h, {self.pull()}):\n    s = 2 * s + {self.of_one_card()}",
            lambda: f"s += subsets(join(h, {self.pull()}), {self.part_test()})",
            lambda: f"s += ({self.number(0)} in {self.hand(1)}) + count(h, value in g) ** 2",
            lambda: f'm = "q" if {self.test()} else m',
            lambda: self.choice(
                [
                    "shuffle(d)",
                    f"c = draw(d, 1)\ns += c\nput_back(d, only(c, {self.card_test()}))",
                    "put_back(d, lowest(h))",
                    f"z = {self.number(1)}",
                    "y += z",
                ]
            ),
        ]
        choices = [
            lambda: 'm = choose("p", "q")',
            lambda: f"{number} = choose({number}, 2, y + 1)",
            lambda: f"{hand} = pick({self.choice(['h', 'g', self.pull()])})",
            lambda: f"g = pick(join(h, {self.pull()}), where={self.part_test()})",
            lambda: "g = pick(join(h, [2]), 1)\nh = without(h, g)",
        ]
        return self.choice(options + choices * 2 * self.has_choices)()

    def pull(self):
        if self.chances <= 0:
            return self.choice(["[2]", "[x, 1]", '[card(1, "a")]'])
        self.chances -= 1
        size = self.choice(["1", "1", "1", "2", "abs(x) % 2"])
        source = self.choice(
            [
                "d2",
                "d",
                "d2 + x",
                "die(abs(y) % 2 + 1)",
                "d2 > 1",
                "roll(1, d)",
                "highest(roll(2, d2))",
            ]
        )
        return self.choice(
            [
                *[f"draw(d, {size})"] * 4,
                *[f"roll({size}, {source})"] * 3,
                "d3",
                f"explode({self.choice(['d2', 'd2 + d2', 'die(abs(x) % 2 + 2)'])}, most=2)",
                f"explode({source}, value > 1, most=2)",
                f"reroll({source}, {self.card_test()})",
                'draw_until(d, "a" or last > 1, 2)',
                "roll_until(d2, last > x, most=2)",
                "roll_until(d2, sum(drawn) >= 2)",
            ]
        )

    def chance(self):
        if self.chances > 0 and self.one_in(3):
            self.chances -= 1
            return f"r({self.number(0)})"
        return self.pull()

    def card_test(self):
        return self.choice(
            ['"a"', 'not "b"', "value >= 2", "copies > 1", "value > x", "f(value) > 1"]
        )

    def part_test(self):
        tests = ["sum(part) == x", "count(part) > 1", "f(sum(part)) > 1", 'count(part, "a") == 1']
        return self.choice(tests)

    def of_one_card(self):
        return self.choice(["c", 'count(c, "a") - count(c, "b")', "group(join(c, g))"])

    def hand(self, depth):
        if not depth or self.one_in(3):
            return self.choice(self.hands)
        first, second = self.hand(depth - 1), self.choice([self.hand, lambda _: self.pull()])(0)
        return self.choice(
            [
                f"only({first}, {self.card_test()})",
                f"join({first}, {second})",
                f"without({first}, {second})",
                f"without({second}, {first})",
                f"{self.choice(['highest', 'lowest'])}(join({first}, {second}), 2)",
                f"({first} if x > 1 else {second})",
            ]
        )

    def measure(self):
        hand = self.hand(self.choice([0, 1, 2]))
        return self.choice(
            [
                f"sum({hand})",
                f"count({hand})",
                f"count({hand}, {self.card_test()})",
                f"sum({hand}, f(value) + copies)",
                f"nth({hand}, {self.choice(['1', '2', 'x'])})",
                f"{self.choice(['group', 'distinct', 'run', 'group_value'])}({hand})",
            ]
        )

    def number(self, depth):
        if not depth:
            return self.choice([*self.numbers, "2"])
        a, b = self.number(depth - 1), self.number(depth - 1)
        return self.choice(
            [
                self.measure,
                self.measure,
                self.chance,
                lambda: f"f({a})",
                lambda: f"(draw(d, 1) if {self.number(0)} > 1 else 0)",
                lambda: f"({a} {self.choice(['+', '-', '*', 'and', 'or'])} {b})",
                lambda: f"({self.chance()} if {self.test()} else {b})",
                lambda: f"(6 // {a} if {a} else {b})" if a.isalnum() else a,
            ]
        )()

    def test(self):
        options = [
            lambda: f"{self.number(1)} {self.choice(['<', '>=', '=='])} {self.choice('12')}",
            lambda: f"({self.number(0)} < 2 {self.choice(['and', 'or'])} {self.chance()} >= 2)",
            lambda: self.choice(['m == "p"', 'm != "p"', "x > 1", "y < x", "not s", "True"]),
        ]
        return self.choice(options + [lambda: 'choose("p", "q") == "q"'] * self.has_choices)()


def indented(lines):
    return [f"    {line}" for line in lines]
