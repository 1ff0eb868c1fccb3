"""A plain interpreter that walks every outcome and every choice.

It shares no code with the product. A card is its value and its sorted tags. A game is played again
from the start for each new step.
"""

import ast
import operator
import re
from collections import Counter
from fractions import Fraction
from itertools import chain, combinations

SIGNS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.Lt: operator.lt,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
}


class Deck:
    def __init__(self, cards):
        self.cards, self.left = cards, list(cards)


class Hand(list):
    def __init__(self, cards, decks=()):
        super().__init__(cards)
        self.decks = list(decks)


class IllegalError(Exception):
    """The program's own error."""


class TooLargeError(Exception):
    pass


class ForkError(Exception):
    """The game has come to a step that is not settled yet. A choice has no `chances`."""

    def __init__(self, options, chances):
        self.options, self.chances = options, chances


def total(thing):
    return sum(value for value, _ in thing) if isinstance(thing, Hand) else thing


def without(hand, removed):
    """Also gives the cards that found no match."""
    left, wanted = sorted(hand), sorted(removed)
    for fits in (
        lambda a, b: a == b and b[1],
        lambda a, b: a == (b[0], ()) and b[1],
        lambda a, b: (a[0], ()) == b,
    ):
        for card in list(wanted):
            if match := next((each for each in left if fits(each, card)), None):
                left.remove(match)
                wanted.remove(card)
    return left, wanted


class Game:
    """One game, in which the `steps` settle chance and choices. `used` is all that it ran."""

    def __init__(self, steps, used):
        self.steps, self.used, self.outer, self.functions = iter(steps), used, {}, {}
        self.outputs, self.aim = [], None

    def step(self, options, chances=None):
        if len(options) == 1:
            return options[0]
        for step in self.steps:
            return step
        raise ForkError(options, chances)

    def picked(self, parts):
        return self.step(parts)

    def any_of(self, cards):
        different = sorted(set(cards))
        return self.step(different, [Fraction(cards.count(c), len(cards)) for c in different])

    def run(self, statements, names):
        """Gives how they ended, if by a break, a continue or a return."""
        for statement in statements:
            self.used.add(type(statement).__name__)
            if ended := self.statement(statement, names):
                return ended
        return None

    def statement(self, statement, names):
        match statement:
            case ast.Assign([ast.Name(name)], node):
                names[name] = self.value(node, names)
            case ast.AugAssign(ast.Name(name), sign, node):
                old = total(self.value(statement.target, names))
                names[name] = SIGNS[type(sign)](old, total(self.value(node, names)))
            case ast.Expr(ast.Call(ast.Name("shuffle" | "put_back" | "show"))):
                self.value(statement.value, names)
            case ast.Expr(ast.Call(ast.Name("maximize" | "minimize" as word), [node])):
                self.aim = len(self.outputs), 1 if word == "maximize" else -1
                self.outputs.append(total(self.value(node, names)))
            case ast.Expr(node):
                self.outputs.append(total(self.value(node, names)))
            case ast.If(test, then, otherwise):
                return self.run(then if total(self.value(test, names)) else otherwise, names)
            case ast.While() | ast.For():
                for _ in self.passes(statement, names):
                    if (ended := self.run(statement.body, names)) not in (None, "continue"):
                        return None if ended == "break" else ended
                return self.run(statement.orelse, names)
            case ast.Break() | ast.Continue():
                return type(statement).__name__.lower()
            case ast.FunctionDef(name):
                self.functions[name] = statement
            case ast.Return(node):
                return [self.value(node, names)]
        return None

    def passes(self, loop, names):
        if isinstance(loop, ast.For) and not ast.unparse(loop.iter).startswith("range"):
            self.used.add("for a card")
            hand = self.value(loop.iter, names)
            for card in sorted(hand, reverse=True):
                names[loop.target.id] = Hand([card], hand.decks)
                yield
        elif isinstance(loop, ast.For):
            for number in range(*(self.number(each, names) for each in loop.iter.args)):
                names[loop.target.id] = number
                yield
        while isinstance(loop, ast.While) and total(self.value(loop.test, names)):
            yield

    def number(self, node, names):
        return total(self.value(node, names))

    def value(self, node, names):
        match node:
            case ast.Constant(str(text)):
                return text in names["tags"] if "tags" in names else text
            case ast.Constant(value):
                return value
            case ast.Name(name) if re.fullmatch(r"d\d+", name):
                return self.roll_of(Deck([(face + 1, ()) for face in range(int(name[1:]))]))
            case ast.Name(name):
                self.used.add(name)
                if name not in names and name not in self.outer:
                    raise IllegalError("before it is set|nothing is named")
                return names.get(name, self.outer.get(name))
            case ast.List(entries):
                self.used.add("List")
                cards = (self.value(each, names) for each in entries)
                return Hand(c if isinstance(c, tuple) else (total(c), ()) for c in cards)
            case ast.IfExp(test, then, otherwise):
                sides = (then, otherwise) if self.number(test, names) else (otherwise, then)
                self.used.add("a skipped draw" if "draw(" in ast.unparse(sides[1]) else "")
                return self.value(sides[0], names)
            case ast.BoolOp(word, [first, second]):
                if bool(left := self.number(first, names)) == isinstance(word, ast.And):
                    return self.number(second, names)
                return left
            case ast.Call(ast.Name(word), arguments, keywords):
                self.used.add(word)
                return self.call(word, arguments, {k.arg: k.value for k in keywords}, names)
            case ast.UnaryOp(sign, operand):
                return SIGNS[type(sign)](self.number(operand, names))
            case ast.Compare(left, [ast.In()], [hand]):
                self.used.add("In")
                return self.number(left, names) in [value for value, _ in self.value(hand, names)]
            case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
                return SIGNS[type(sign)](self.number(left, names), self.number(right, names))

    def roll_of(self, source, names=None):
        if not isinstance(source, Deck):
            self.used.add("a die that is worked out" if not isinstance(source, ast.Name) else "")
            source = self.value(source, names)
        if isinstance(source, Deck):
            return Hand([self.any_of(source.cards)], [source])
        is_one_card = isinstance(source, Hand) and len(source) == 1
        return source if is_one_card else Hand([(int(total(source)), ())])

    def pull(self, word, arguments, keywords, names):
        source, *others = arguments[::-1] if word == "roll" else [*arguments, *keywords.values()]
        deck = names.get(source.id, self.outer.get(source.id)) if hasattr(source, "id") else None
        hand, test = Hand([], filter(None, [deck])), others[0] if "until" in word else None
        for _ in range(99 if test and len(others) == 1 else self.number(others[-1], names)):
            if "draw" in word and not deck.left:
                if test:
                    break
                raise IllegalError("more cards than|but the deck has")
            if "draw" in word:
                hand.append(self.any_of(deck.left))
                deck.left.remove(hand[-1])
            else:
                hand += (rolled := self.roll_of(source, names))
                hand.decks += rolled.decks
            seen = {"drawn": hand, "last": hand[-1][0], "tags": hand[-1][1]}
            if test and self.number(test, names | seen):
                break
        return hand

    def repeat(self, word, arguments, keywords, names):
        rolls, most = [], self.number(keywords["most"], names) if keywords else 2
        while len(rolls) < most:
            rolls += self.roll_of(arguments[0], names)
            seen = {"value": rolls[-1][0], "tags": rolls[-1][1], "copies": 1}
            if arguments[1:] and not self.number(arguments[1], names | seen):
                break
            if not arguments[1:] and rolls[-1][0] < self.highest(arguments[0], names):
                break
        return Hand([(total(Hand(rolls)), ())] if word == "explode" else rolls[-1:])

    def highest(self, source, names):
        def roll(steps):
            return {(total(Game(steps, set()).roll_of(source, self.outer | names)),): 1}

        return max(_walk(roll, [], [10_000]))[0]

    def call(self, word, arguments, keywords, names):
        if word in self.functions:
            function, values = self.functions[word], [self.value(a, names) for a in arguments]
            self.used.add("a call in a test" if "tags" in names else "a call")
            own = dict(zip((each.arg for each in function.args.args), values, strict=True))
            return self.run(function.body, own)[0]
        if word.startswith(("roll", "draw")):
            return self.pull(word, arguments, keywords, names)
        match word:
            case "explode" | "reroll":
                return self.repeat(word, arguments, keywords, names)
            case "card":
                return self.number(arguments[0], names), tuple(tag.value for tag in arguments[1:])
            case "deck":
                return Deck([self.value(each, names) for each in arguments])
            case "die":
                return self.value(ast.Name(f"d{self.number(arguments[0], names):d}"), names)
            case "min" | "max" | "abs":
                return {"min": min, "max": max, "abs": abs}[word](
                    *(self.number(a, names) for a in arguments)
                )
            case "choose":
                options = [self.value(each, names) for each in arguments]
                return options[self.step(range(len(options)))]
            case "shuffle":
                deck = self.value(arguments[0], names)
                deck.left = list(deck.cards)
                return None
            case "put_back":
                deck, hand = (self.value(each, names) for each in arguments)
                out, strays = without((Counter(deck.cards) - Counter(deck.left)).elements(), hand)
                if strays:
                    raise IllegalError("not out of that deck")
                deck.left = list((Counter(deck.cards) - Counter(out)).elements())
                return None
        return self.of_a_hand(word, self.value(arguments[0], names), arguments[1:], keywords, names)

    def of_a_hand(self, word, hand, more, keywords, names):
        def passes(test, part):
            return bool(self.number(test, names | {"part": Hand(part, hand.decks)}))

        def of(card, usual=0):
            copies = sum(value == card[0] for value, _ in hand)
            seen = {"value": card[0], "tags": card[1], "copies": copies}
            return self.number(more[0], names | seen) if more else usual

        match word:
            case "join":
                hands = [hand, *(self.value(each, names) for each in more)]
                return Hand(chain(*hands), chain(*(each.decks for each in hands)))
            case "without":
                return Hand(without(hand, self.value(more[0], names))[0], hand.decks)
            case "only":
                return Hand(filter(of, hand), hand.decks)
            case "highest" | "lowest":
                ordered = sorted(((value, ()) for value, _ in hand), reverse=word == "highest")
                return Hand(ordered[: self.number(more[0], names) if more else 1], hand.decks)
            case "nth":
                rank = self.number(more[0], names)
                return sorted(hand)[-rank][0] if 0 < rank <= len(hand) else 0
            case "pick":
                sizes = [self.number(more[0], names)] if more else range(len(hand) + 1)
                parts = {part for n in sizes for part in combinations(sorted(hand), n)}
                if "where" in keywords:
                    self.used.add("where")
                    parts = [part for part in parts if passes(keywords["where"], part)] or [()]
                in_order = sorted(parts, key=lambda p: (len(p), [value for value, _ in p], p))
                return Hand(self.picked(in_order), hand.decks)
            case "subsets":
                sizes = range(len(hand) + 1)
                return sum(passes(more[0], part) for n in sizes for part in combinations(hand, n))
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
        stretches = (range(a, b) for a in {*values, *others} for b in range(a, a + 12))
        lacking = ((len(each), set(each) - set(values)) for each in stretches)
        fitting = (length for length, gaps in lacking if gaps <= others and len(gaps) <= wilds)
        return max(fitting, default=0)
    size, value = max(
        ((n, v) for v, n in Counter(values).items()),
        default=(0, max(others if wilds else (), default=0)),
    )
    return {"distinct": len(set(values)), "group": size + wilds, "group_value": value}[word]


def _walk(play, steps, games_left, aim=None):
    """The chance of each row of outputs after those steps, with best play."""
    games_left[0] -= 1
    if games_left[0] < 0:
        raise TooLargeError
    try:
        return play(steps)
    except ForkError as fork:
        options, chances = fork.options, fork.chances
    after = [_walk(play, [*steps, option], games_left, aim) for option in options]
    if chances is None:
        at, sign = aim[0]
        return max(after, key=lambda odds: sign * sum(row[at] * p for row, p in odds.items()))
    found = Counter()
    for chance, odds in zip(chances, after, strict=True):
        found.update({row: chance * p for row, p in odds.items()})
    return found


def odds_of(text, used=None, most_games=10**6):
    """For each output, the chance of each value. `used` gains all that any game ran."""
    statements, aim = ast.parse(text).body, [None]

    def play(steps):
        game = Game(steps, set() if used is None else used)
        game.run(statements, game.outer)
        aim[0] = game.aim
        return {tuple(game.outputs): Fraction(1)}

    rows = _walk(play, [], [most_games], aim)
    found = [Counter() for _ in next(iter(rows))]
    for row, chance in rows.items():
        for odds, value in zip(found, row, strict=True):
            odds[value if isinstance(value, str) else int(value)] += chance
    return found
