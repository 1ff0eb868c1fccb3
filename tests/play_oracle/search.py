"""Tries every choice. Each is made for a whole belief, so none can depend on an unseen card."""

from fractions import Fraction

from tests.play_oracle.beliefs import (
    Belief,
    belief_of,
    below,
    changed,
    shuffled,
    split,
    stacked,
    top,
)
from tests.play_oracle.game import GAMES
from tests.play_oracle.letters import minus, orders, picks, plus
from tests.play_oracle.table import Seen, Table, made

KEPT = ("set_aside",), ("end_turn",)


class TooLargeError(Exception):
    """A random game that would take too long."""


class Oracle(Table):
    """A value is the weight that meets what is given, and the weight that meets the goal too.

    For `soonest`, a game that meets the goal counts once for each turn from then on.
    """

    def __init__(self, game, most_beliefs):
        super().__init__(game)
        self.known, self.turn_ends, self.most_beliefs = {}, set(), most_beliefs
        self.parts = {
            side: [(tree, game.turn if time is None else time) for tree, time in parts]
            for side, parts in {"goal": game.goal, "given": game.given}.items()
        }
        times = [time for parts in self.parts.values() for _, time in parts]
        self.last = max((time for time in times if time != "prizes"), default=0)

    def answer(self):
        """The chance, or for `soonest` the mean turn."""
        deck = shuffled({("", ""): Fraction(1)}, self.game.deck)
        given, hits = self.value((("open", 0),), Seen(), deck)
        if self.game.soonest:
            return self.last + 1 - hits / given
        return hits / given if given else None

    def value(self, todo, seen, belief):
        total, shares = belief.total_and_shares
        if total != 1:
            return tuple(total * part for part in self.value(todo, seen, belief_of(shares)))
        key = todo, seen, shares
        if key not in self.known:
            if len(self.known) > self.most_beliefs:
                raise TooLargeError
            (word, *details), *rest = todo
            method = getattr(self, "bring_back" if word == "return" else word.replace(" ", "_"))
            self.known[key] = method(tuple(rest), seen, belief, *details)
        return self.known[key]

    def best(self, values):
        return max(values, key=lambda value: (value[0], -value[1] if self.game.avoid else value[1]))

    def added(self, values):
        return tuple(map(sum, zip(*values, strict=True)))

    def open(self, todo, seen, belief, taken):
        game, mulligan = self.game, GAMES[self.game.rules][1]
        hands, values = list(top(belief, game.hand)), []
        if mulligan == "until":
            hands = [(hand, rest) for hand, rest in hands if self.holds(game.keep, Seen(hand))]
        for hand, rest in hands:
            paid = max(0, taken - (game.rules == "commander")) if mulligan == "london" else 0
            may_mulligan = taken < game.mulligans
            is_ruled = may_mulligan and game.keep
            choices = []
            if not is_ruled or self.holds(game.keep, Seen(hand)):
                choices += [
                    self.value(KEPT, Seen(minus(hand, out)), below(rest, out))
                    for out in picks(hand, [paid])
                ]
            if may_mulligan and not (is_ruled and choices):
                choices += self.mulligans(hand, rest, taken)
            values.append(self.best(choices))
        return self.added(values)

    def mulligans(self, hand, rest, taken):
        if GAMES[self.game.rules][1] != "swap":
            return [self.value((("open", taken + 1),), Seen(), shuffled(rest, hand))]
        return [
            self.added(
                self.value(KEPT, Seen(plus(minus(hand, out), new)), shuffled(left, out))
                for new, left in top(rest, len(out))
            )
            for out in picks(hand, range(len(hand) + 1))
        ]

    def set_aside(self, todo, seen, belief):
        after, cards = Belief(), self.game.aside
        for (order, _), weight in belief.items():
            after[order[cards:], plus(order[:cards], "")] += weight
        return self.value(todo, seen._replace(outside=self.game.outside), after)

    def failing(self, time, seen):
        return {
            side
            for side, parts in self.parts.items()
            if any(at == time and not self.holds(tree, seen) for tree, at in parts)
        }

    def end_turn(self, todo, seen, belief):
        self.turn_ends.add((seen, belief.total_and_shares[1]))
        if self.game.soonest and seen.turn and not self.failing(self.last, seen):
            total = sum(belief.values())
            return total, total * (self.last + 1 - seen.turn)
        failed = seen.failed | self.failing(seen.turn, seen)
        if seen.turn == self.last:
            ends = [(failed | self.failing("prizes", Seen(p)), w) for (_, p), w in belief.items()]
            return sum(w for f, w in ends if "given" not in f), sum(w for f, w in ends if not f)
        draws = seen.turn > 0 or self.game.going == "second" or GAMES[self.game.rules][0]
        seen = seen._replace(untapped=seen.field, mana="", due=(), played=frozenset())
        seen = seen._replace(turn=seen.turn + 1, failed=failed)
        seen = self.triggered(seen, seen.field, "on upkeep")
        return self.value((("forced",), ("upkeep",), ("draw", int(draws)), ("play",)), seen, belief)

    def triggers(self, todo, seen, belief, must):
        """The values of doing each that is due, and then going on with `todo`."""
        plays = {play for each in self.tappings(seen) for play in self.plays(each, must)}
        return [self.value((*steps, *todo), paid, belief) for steps, paid in plays]

    def forced(self, todo, seen, belief):
        values = self.triggers((("forced",), *todo), seen, belief, True)
        unpaid = seen._replace(due=tuple(use for use in seen.due if not use.has("must")))
        return self.best(values or [self.value(todo, unpaid, belief)])

    def upkeep(self, todo, seen, belief):
        values = self.triggers((("forced",), ("upkeep",), *todo), seen, belief, False)
        return self.best([*values, self.value(todo, seen._replace(due=(), mana=""), belief)])

    def play(self, todo, seen, belief):
        tables, then = self.tappings(seen), (("forced",), ("play",))
        moves = {((*steps, *then), paid) for each in tables for steps, paid in self.plays(each)}
        moves |= {((("end_turn",),), each) for each in tables}
        return self.best(self.value(steps, each, belief) for steps, each in moves)

    def moving(self, todo, seen, belief, cards, to):
        """The best value once these cards, which are in no zone now, have gone there."""
        if to == "hand":
            return self.value(todo, seen.gaining(hand=cards), belief)
        if to == "discard":
            return self.value(todo, self.discarding(seen, cards), belief)
        if to == "top":
            return self.best(self.value(todo, seen, stacked(belief, o)) for o in orders(cards))
        return self.best(
            self.value(todo, self.entering(seen, order, to == "field tapped"), belief)
            for order in orders(cards)
        )

    def stay(self, todo, seen, belief, card, tapped):
        return self.value(todo, self.entering(seen, card, tapped), belief)

    def spend(self, todo, seen, belief, card):
        return self.moving(todo, seen, belief, card, "discard")

    def add(self, todo, seen, belief, mana):
        return self.best(self.value(todo, seen.gaining(mana=lot), belief) for lot in made(mana))

    def create(self, todo, seen, belief, number, card, to):
        return self.moving(todo, seen, belief, card * number, to)

    def put(self, todo, seen, belief, number, among, to):
        return self.best(
            self.moving(todo, seen.losing(hand=pick), belief, pick, to)
            for pick in picks(seen.hand, range(number + 1), among)
        )

    def bring_back(self, todo, seen, belief, number, among, to):
        return self.best(
            self.moving(todo, seen.losing(discard=pick), belief, pick, to)
            for pick in picks(seen.discard, range(number + 1), among)
        )

    def draw(self, todo, seen, belief, number):
        return self.added(
            self.value(todo, seen.gaining(hand=new), rest) for new, rest in top(belief, number)
        )

    def dig(self, todo, seen, belief, number, take, among, to, place):
        def taking(pick, others, rest):
            if place == "discard":
                return self.moving((("spend", others), *todo), seen, rest, pick, to)
            rest = below(rest, others) if place == "bottom" else shuffled(rest, others)
            return self.moving(todo, seen, rest, pick, to)

        return self.added(
            self.best(
                taking(pick, minus(sight, pick), rest)
                for pick in picks(sight, range(take + 1), among)
            )
            for sight, rest in top(belief, number)
        )

    def search(self, todo, seen, belief, take, among, to):
        def look(order):
            found = "".join(card for card in order if among is None or card in among)
            return found, minus(order, found)

        return self.added(
            self.best(
                self.moving(todo, seen, shuffled(rest, minus(sight, pick)), pick, to)
                for pick in picks(sight, range(take + 1))
            )
            for sight, rest in split(belief, look)
        )

    def burn(self, todo, seen, belief, number):
        return self.value(todo, seen, changed(belief, lambda order: [order[number:]]))

    def scry(self, todo, seen, belief, number):
        return self.added(
            self.best(
                self.moving(todo, seen, below(rest, minus(sight, pick)), pick, "top")
                for pick in picks(sight, range(number + 1))
            )
            for sight, rest in top(belief, number)
        )

    def put_back(self, todo, seen, belief, number):
        return self.best(
            self.moving(todo, seen.losing(hand=pick), belief, pick, "top")
            for pick in picks(seen.hand, [min(number, len(seen.hand))])
        )

    def discard(self, todo, seen, belief, number, among):
        most = min(number, sum(among is None or card in among for card in seen.hand))
        return self.best(
            self.moving(todo, seen.losing(hand=pick), belief, pick, "discard")
            for pick in picks(seen.hand, [most], among)
        )

    def discard_hand(self, todo, seen, belief):
        return self.moving(todo, seen._replace(hand=""), belief, seen.hand, "discard")

    def shuffle_hand(self, todo, seen, belief):
        return self.value(todo, seen._replace(hand=""), shuffled(belief, seen.hand))
