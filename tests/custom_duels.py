"""Random games for two, and their values from a plain walk of the whole tree.

The walk keeps every history apart, with all that each player has seen of it.
"""

import ast
import random
from collections import Counter

import numpy as np
from scipy.optimize import linprog

from tests.custom_oracle import ForkError, Game, Hand, TooLargeError


def looks(thing):
    if not isinstance(thing, Hand | tuple):
        return thing
    return thing[0][0] if len(thing) == 1 and not thing[0][1] else tuple(sorted(thing))


class WatchedGame(Game):
    """`moves` has each player's last one, as all that it had seen then and what it took."""

    def __init__(self, steps, used):
        super().__init__(steps, used)
        self.seen, self.moves, self.audience = {1: (), 2: ()}, {1: None, 2: None}, {1, 2}
        self.player, self.is_dealing = 1, False

    def tell(self, kind, thing, audience):
        for player in audience:
            self.seen[player] += ((kind, looks(thing)),)

    def picked(self, options):
        self.seen[self.player] += (frozenset(map(looks, options)),)
        option = self.step(list({looks(each): each for each in options}.values()))
        self.moves[self.player] = self.seen[self.player], looks(option)
        self.tell("choice", option, self.audience | {self.player})
        return option

    def roll_of(self, source, names=None):
        hand = super().roll_of(source, names)
        self.tell("roll", hand, () if self.is_dealing else self.audience)
        return hand

    def pull(self, word, arguments, keywords, names):
        self.is_dealing = True
        hand = super().pull(word, arguments, keywords, names)
        self.is_dealing = False
        for each in [Hand([card]) for card in hand] if "until" in word else filter(None, [hand]):
            self.tell(word[:4], each, self.audience)
        return hand

    def call(self, word, arguments, keywords, names):
        told = {self.number(keywords["to"], names)} if "to" in keywords else None
        if word == "secret":
            self.used.add("a secret of one" if told else "a secret of none")
            outer, self.audience = self.audience, self.audience & (told or set())
            found, self.audience = self.value(arguments[0], names), outer
            return found
        if word == "show":
            self.used.add("shown to one" if told else "shown to both")
            return self.tell("show", self.value(arguments[0], names), told or {1, 2})
        if word in ("choose", "pick"):
            self.player = self.number(keywords["player"], names) if "player" in keywords else 1
        if word != "choose":
            return super().call(word, arguments, keywords, names)
        if ast.unparse(arguments[0]).startswith("range"):
            self.used.add("range")
            return self.picked(range(*(self.number(each, names) for each in arguments[0].args)))
        return self.picked([self.value(each, names) for each in arguments])


def value_of(text, used, most_games):
    """The mean of the aim at an equilibrium."""
    statements, payoffs, waiting = ast.parse(text).body, Counter(), [([], 1)]
    turns = {1: {}, 2: {}}

    class Noting(WatchedGame):
        def picked(self, options):
            before, player = self.moves[self.player], self.player
            found = super().picked(options)
            turn = turns[player].setdefault(self.moves[player][0], (before, set()))
            assert turn[0] == before
            turn[1].add(self.moves[player])
            return found

    while waiting:
        if (most_games := most_games - 1) < 0:
            raise TooLargeError
        steps, chance = waiting.pop()
        try:
            (game := Noting(steps, used)).run(statements, game.outer)
        except ForkError as fork:
            chances = fork.chances or [1] * len(fork.options)
            waiting += [
                ([*steps, o], chance * p) for o, p in zip(fork.options, chances, strict=True)
            ]
        else:
            at, sign = game.aim
            payoffs[game.moves[1], game.moves[2]] += chance * sign * game.outputs[at]
    return sign * _minimax(turns[1].values(), turns[2].values(), payoffs)


def _rules(turns):
    """The number of each move, and the equations of a plan, of which only the first equals 1."""
    numbers = {m: at for at, m in enumerate([None, *(m for _, moves in turns for m in moves)])}
    equations = np.zeros((1 + len(turns), len(numbers)))
    equations[0, 0] = 1
    for row, (before, moves) in enumerate(turns, start=1):
        equations[row, numbers[before]] = -1
        equations[row, [numbers[move] for move in moves]] = 1
    return numbers, equations


def _minimax(first, second, payoffs):
    """The least that the second player can hold the first to."""
    (ours, own_rules), (theirs, their_rules) = _rules(first), _rules(second)
    table = np.zeros((len(ours), len(theirs)))
    for (own, other), payoff in payoffs.items():
        table[ours[own], theirs[other]] = payoff
    return linprog(
        np.eye(1, len(theirs) + len(own_rules), len(theirs))[0],
        np.hstack([table, -own_rules.T]),
        np.zeros(len(ours)),
        np.hstack([their_rules, np.zeros((len(their_rules), len(own_rules)))]),
        np.eye(1, len(their_rules))[0],
        [(0, None)] * len(theirs) + [(None, None)] * len(own_rules),
    ).fun


class DuelWriter:
    """Small games in which a, b and c are set in secret or in the open, and then scored."""

    def __init__(self, seed, has_secrets=True):
        self.random, self.has_secrets = random.Random(seed), has_secrets
        self.one = self.random.choice

    def name(self):
        return self.one("abc")

    def player(self):
        return self.one(["1", "2", "1", "2", "2", f"1 + {self.name()} % 2"])

    def choice(self):
        a, b, player = self.name(), self.name(), f"player={self.player()}"
        usual = [f"choose(0, 1, {player})", f"choose(1, 0, {player})", f"choose(0, 1, 2, {player})"]
        return self.one(
            [
                *usual * 2,
                f"choose({a}, {b} + 1, {player})",
                f"choose(range({a} % 2, 3), {player})",
                f"sum(pick([1, 2], where=part != {a}, {player}))",
                f"sum(pick(draw(cards, 2), 1, {player}))",
                f"either({self.player()})",
            ]
        )

    def chance(self):
        usual = ["d2 + 0", "d3 - 1", "d2 + 0", "sum(draw(cards, 1))", "sum(roll(2, d2))"]
        return self.one(
            [
                *usual,
                self.one(
                    ["count(roll(2, d2), value > 1)", "sum(roll(2, d3))", "nth(roll(3, d2), 2)"]
                ),
                *[f"sum(draw_until(cards, last > {self.name()}, most=2))"] * 3,
                f"count(roll_until(d2, last == {self.name()}, most=2))",
                f"(d2 + 0 if {self.name()} else 1)",
                'count(draw(cards, 1), "red")',
            ]
        )

    def hidden(self, text):
        forms = ["{}", "secret({})", "secret({})", f"secret({{}}, to={self.player()})"]
        return self.one(forms if self.has_secrets else forms[:1]).format(text)

    def score(self):
        a, b = self.random.sample("abc", 2)
        return self.one(
            [f"({a} == {b})", f"({a} - {b}) % 3", f"2 * ({a} % 2 != {b} % 2)", f"({a} > {b})"]
        )

    def lines(self, count, depth):
        found = []
        for _ in range(count):
            a, b = self.random.sample("abc", 2)
            kind = self.one("rrccccsgxifo" if depth else "rccsgx")
            if kind in "rc":
                found.append(
                    f"{a} = {self.hidden(self.chance() if kind == 'r' else self.choice())}"
                )
            elif kind == "s":
                found.append(
                    f"show({self.one([a, a + ' > ' + b])}{self.one(['', ', to=1', ', to=2'])})"
                )
            elif kind == "g":
                found.append(f"paid += {self.score()}")
            elif kind == "x":
                found.append(self.one([f"{a} = 0", f"{a} = {b}", "shuffle(cards)"]))
            elif kind == "i":
                then, otherwise = (self.block(depth) for _ in range(2))
                found += [
                    f"if {a} {self.one(['> 0', '== 1', '> ' + b])}:",
                    *then,
                    "else:",
                    *otherwise,
                ]
            elif kind == "f":
                found += ["for _ in range(2):", *self.block(depth)]
            else:
                found += [f"{a} = {self.hidden('choose(0, 1)')}", f"{b} = choose(0, 1, player=2)"]
                found += [
                    f"show({a})",
                    f"paid += ({a} == {b}) * (1 + {a} + {'abc'.strip(a + b)[0]})",
                ]
        return found

    def block(self, depth):
        return [f"    {line}" for line in self.lines(self.one([1, 2]), depth - 1)]

    def program(self):
        return "\n".join(
            [
                f'cards = deck({3 * "card(1), card(2), "}card(1, "red"), card(2, "red"))',
                "def either(who): return choose(0, 1, player=who)",
                "a = 0; b = 1; c = 2; paid = 0",
                f"a = {self.hidden(self.one([self.chance, self.choice])())}",
                *self.lines(self.one([2, 3, 4]), 1),
                f"b = {self.hidden(self.choice())}",
                f"{self.one(['maximize', 'minimize'])}(paid + {self.score()} + {self.score()})",
                self.one(["", "a + b"]),
            ]
        )
