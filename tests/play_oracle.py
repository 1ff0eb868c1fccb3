"""Best play over every order of a tiny deck, with none of our code.

A belief holds each (order, prizes) that fits what the player has seen, with its weight. A choice is
made for a whole belief at once, so none can depend on an unseen card.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

from tests.deck_oracle import leftovers

# Whether the first player draws on turn 1, and the mulligan.
GAMES = {
    "magic": (False, "london"),
    "commander": (True, "london"),
    "yugioh": (False, None),
    "pokemon": (True, "until"),
    "lorcana": (False, "swap"),
    "one-piece": (False, "redraw"),
}


class Game(NamedTuple):
    """`goal` and `given` are (tree, time) pairs. An effect is a tuple of steps."""

    deck: str
    effects: tuple
    goal: tuple
    given: tuple
    avoid: bool
    rules: str
    hand: int
    turn: int
    going: str
    mulligans: int
    aside: int
    keep: object


class Seen(NamedTuple):
    hand: str = ""
    field: str = ""
    untapped: str = ""
    played: tuple = ()
    turn: int = 0
    failed: frozenset = frozenset()


def plus(cards, more):
    return "".join(sorted(cards + more))


def minus(cards, fewer):
    return "".join(sorted((Counter(cards) - Counter(fewer)).elements()))


def picks(cards, sizes, among=None):
    cards = sorted(card for card in cards if among is None or card in among)
    return sorted({"".join(pick) for size in sizes for pick in combinations(cards, size)})


@cache
def orders(cards):
    return sorted(set(map("".join, permutations(cards))))


def changed(belief, change):
    """`change` gives the equally likely orders that an order turns into."""
    after = Counter()
    for (order, prizes), weight in belief.items():
        results = change(order)
        for result in results:
            after[result, prizes] += weight / len(results)
    return after


def shuffled(belief, more=""):
    return changed(belief, lambda order: orders(plus(order, more)))


def below(belief, cards):
    return changed(belief, lambda order: [order + each for each in orders(cards)])


def split(belief, look):
    """`look` gives what the player sees of an order, and the order without those cards."""
    parts = {}
    for (order, prizes), weight in belief.items():
        sight, rest = look(order)
        parts.setdefault(plus(sight, ""), Counter())[rest, prizes] += weight
    return parts.items()


def top(belief, cards):
    return split(belief, lambda order: (order[:cards], order[cards:]))


def holds(tree, cards):
    return bool(leftovers(tree, plus(cards, "")))


class Oracle:
    """A value is the weight that meets what is given, and the weight that meets the goal too."""

    def __init__(self, game):
        self.game, self.effects, self.known = game, dict(game.effects), {}
        self.parts = {
            side: [(tree, game.turn if time is None else time) for tree, time in parts]
            for side, parts in {"goal": game.goal, "given": game.given}.items()
        }
        times = [time for parts in self.parts.values() for _, time in parts]
        self.last = max((time for time in times if time != "prizes"), default=0)

    def chance(self):
        given, hits = self.value(
            (("open", 0),), Seen(), shuffled({("", ""): Fraction(1)}, self.game.deck)
        )
        return hits / given if given else None

    def value(self, todo, seen, belief):
        total = sum(belief.values())
        key = todo, seen, frozenset((world, weight / total) for world, weight in belief.items())
        if key not in self.known:
            (word, *details), *rest = todo
            self.known[key] = getattr(self, word)(tuple(rest), seen, dict(key[2]), *details)
        return tuple(total * part for part in self.known[key])

    def best(self, values):
        return max(values, key=lambda value: (value[0], -value[1] if self.game.avoid else value[1]))

    def added(self, values):
        return tuple(map(sum, zip(*values, strict=True)))

    def open(self, todo, seen, belief, taken):
        game, mulligan = self.game, GAMES[self.game.rules][1]
        kept, values = (("set_aside",), ("end_turn",)), []
        hands = list(top(belief, game.hand))
        if mulligan == "until":
            hands = [(hand, rest) for hand, rest in hands if holds(game.keep, hand)]
        for hand, rest in hands:
            paid = max(0, taken - (game.rules == "commander")) if mulligan == "london" else 0
            keeps = [
                self.value(kept, Seen(minus(hand, out)), below(rest, out))
                for out in picks(hand, [paid])
            ]
            others = []
            if taken < game.mulligans and mulligan == "swap":
                others = [
                    self.added(
                        self.value(
                            kept,
                            Seen(plus(minus(hand, out), new)),
                            shuffled(left, out) if out else left,
                        )
                        for new, left in top(rest, len(out))
                    )
                    for out in picks(hand, range(len(hand) + 1))
                ]
            elif taken < game.mulligans:
                others = [self.value((("open", taken + 1),), Seen(), shuffled(rest, hand))]
            if others and game.keep:
                keeps, others = (keeps, []) if holds(game.keep, hand) else ([], others)
            values.append(self.best(keeps + others))
        return self.added(values)

    def set_aside(self, todo, seen, belief):
        after, cards = Counter(), self.game.aside
        for (order, _), weight in belief.items():
            after[order[cards:], plus(order[:cards], "")] += weight
        return self.value(todo, seen, after)

    def failing(self, time, cards):
        return {
            side
            for side, parts in self.parts.items()
            if any(at == time and not holds(tree, cards) for tree, at in parts)
        }

    def end_turn(self, todo, seen, belief):
        failed = seen.failed | self.failing(seen.turn, seen.hand + seen.field)
        if seen.turn == self.last:
            ends = [(failed | self.failing("prizes", p), w) for (_, p), w in belief.items()]
            return sum(w for f, w in ends if "given" not in f), sum(w for f, w in ends if not f)
        draws = seen.turn > 0 or self.game.going == "second" or GAMES[self.game.rules][0]
        seen = Seen(seen.hand, seen.field, seen.field, (), seen.turn + 1, failed)
        return self.value((("draw", int(draws)), ("play",)), seen, belief)

    def may_play(self, card, seen):
        def has(card, *start):
            return any(step[: len(start)] == start for step in self.effects[card])

        labels = [step for step in self.effects[card] if step[0] == "once"]
        is_first_turn = (self.game.rules, self.game.going, seen.turn) == ("pokemon", "first", 1)
        return not (
            (has(card, "first") and seen.played)
            or (is_first_turn and has(card, "once", "Supporter"))
            or any(
                (has(card, "draw") and has(other, "no draws"))
                or (has(card, "no draws") and has(other, "draw"))
                or any(has(other, *label) if label[1] else other == card for label in labels)
                for other in seen.played
            )
        )

    def play(self, todo, seen, belief):
        values = [self.value((("end_turn",),), seen, belief)]
        for card in sorted(set(seen.hand) & self.effects.keys()):
            if not self.may_play(card, seen):
                continue
            steps = [s for s in self.effects[card] if s[0] not in ("once", "first", "no draws")]
            states = [seen._replace(hand=minus(seen.hand, card), played=(*seen.played, card))]
            for _, number, among in (step for step in steps if step[0] == "tap"):
                states = [
                    each._replace(untapped=minus(each.untapped, out))
                    for each in states
                    for out in picks(each.untapped, [number], among)
                ]
            stays = card * (("stay",) in steps)
            steps = [step for step in steps if step[0] not in ("tap", "stay")]
            while steps and steps[0][0] == "discard":
                _, number, among = steps.pop(0)
                states = [
                    each._replace(hand=minus(each.hand, out))
                    for each in states
                    for out in picks(each.hand, [number], among)
                ]
            for each in states:
                each = each._replace(
                    field=plus(each.field, stays), untapped=plus(each.untapped, stays)
                )
                values.append(self.value((*steps, ("play",)), each, belief))
        return self.best(values)

    def holding(self, seen, more="", fewer=""):
        return seen._replace(hand=minus(seen.hand + more, fewer))

    def draw(self, todo, seen, belief, number):
        return self.added(
            self.value(todo, self.holding(seen, new), rest) for new, rest in top(belief, number)
        )

    def dig(self, todo, seen, belief, number, take, among, place):
        put = {"bottom": below, "shuffle": shuffled, "discard": lambda rest, _: rest}[place]
        return self.added(
            self.best(
                self.value(todo, self.holding(seen, pick), put(rest, minus(sight, pick)))
                for pick in picks(sight, range(take + 1), among)
            )
            for sight, rest in top(belief, number)
        )

    def search(self, todo, seen, belief, take, among):
        def look(order):
            found = "".join(card for card in order if among is None or card in among)
            return found, minus(order, found)

        return self.added(
            self.best(
                self.value(todo, self.holding(seen, pick), shuffled(rest, minus(sight, pick)))
                for pick in picks(sight, range(take + 1))
            )
            for sight, rest in split(belief, look)
        )

    def burn(self, todo, seen, belief, number):
        return self.value(todo, seen, changed(belief, lambda order: [order[number:]]))

    def stacked(self, belief, cards):
        return changed(belief, lambda order: [cards + order])

    def scry(self, todo, seen, belief, number):
        return self.added(
            self.best(
                self.value(todo, seen, self.stacked(below(rest, minus(sight, pick)), order))
                for pick in picks(sight, range(number + 1))
                for order in orders(pick)
            )
            for sight, rest in top(belief, number)
        )

    def put_back(self, todo, seen, belief, number):
        return self.best(
            self.value(todo, self.holding(seen, fewer=pick), self.stacked(belief, order))
            for pick in picks(seen.hand, [min(number, len(seen.hand))])
            for order in orders(pick)
        )

    def discard(self, todo, seen, belief, number, among):
        most = min(number, sum(among is None or card in among for card in seen.hand))
        return self.best(
            self.value(todo, self.holding(seen, fewer=pick), belief)
            for pick in picks(seen.hand, [most], among)
        )

    def discard_hand(self, todo, seen, belief):
        return self.value(todo, seen._replace(hand=""), belief)

    def shuffle_hand(self, todo, seen, belief):
        return self.value(todo, seen._replace(hand=""), shuffled(belief, seen.hand))
