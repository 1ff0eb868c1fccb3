"""Tries every choice. Each is made for a whole belief, so none can depend on an unseen card."""

from fractions import Fraction
from functools import reduce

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
from tests.play_oracle.combat import Combat
from tests.play_oracle.game import GAMES, words_in
from tests.play_oracle.letters import minus, orders, picks, plus
from tests.play_oracle.seen import NO_CARD, Card, Seen, Use
from tests.play_oracle.table import stops

KEPT = ("set_aside",), ("judge",), ("new_turn",)
WINDOW = ("forced",), ("optional",)
"""A time at which only triggers are used."""
OF_THE_DECK = ("create", "draw", "dig", "dig until", "search", "burn", "scry", "put back")
OF_THE_DECK += ("discard hand", "shuffle hand")
INTO_THE_DECK = {"top": stacked, "bottom": below, "deck": shuffled}
MOST_CARDS = 6


class TooLargeError(Exception):
    """A random game that would take too long."""


class Oracle(Combat):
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
            if len(self.known) > self.most_beliefs or len(seen.field) > MOST_CARDS + 1:
                raise TooLargeError
            (word, *details), *rest = todo
            self.known[key] = getattr(self, word)(tuple(rest), seen, belief, *details)
        return self.known[key]

    def best(self, values):
        return max(values, key=self.worth)

    def worth(self, value):
        return value[0], -value[1] if self.game.avoid else value[1]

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

    def end_step(self, todo, seen, belief):
        """Cards are judged before it, and damage after it."""
        judge = ("judge", seen._replace(due=()))
        if "DAMAGE" in words_in((self.game.goal, self.game.given)):
            return self.value((("phase", "end"), judge, *todo), seen, belief)
        return self.value((judge, ("phase", "end"), *todo), seen, belief)

    def judge(self, todo, seen, belief, cards=None):
        self.turn_ends.add((seen, belief.total_and_shares[1]))
        judged = (cards or seen)._replace(damage=seen.damage)
        if self.game.soonest and seen.turn and not self.failing(self.last, judged):
            total = sum(belief.values())
            return total, total * (self.last + 1 - seen.turn)
        failed = seen.failed | self.failing(seen.turn, judged)
        if seen.turn == self.last:
            ends = [(failed | self.failing("prizes", Seen(p)), w) for (_, p), w in belief.items()]
            return sum(w for f, w in ends if "given" not in f), sum(w for f, w in ends if not f)
        return self.value(todo, seen._replace(failed=failed), belief)

    def clean_up(self, todo, seen, belief):
        limit = self.game.hand_limit
        if limit is None or any(self.lines(card.name, "no hand limit") for card in seen.field):
            return self.value(todo, seen, belief)
        discard = ("doing", ("discard", len(seen.hand) - limit, None), Use(NO_CARD))
        return self.value((discard, *WINDOW, *todo), seen._replace(due=(), mana=""), belief)

    def new_turn(self, todo, seen, belief):
        rules, is_first = self.game.rules, (seen.turn, self.game.going) == (0, "first")
        seen = seen.changing(seen.field, tapped=False, sick=False, pump=0, keywords=())
        marks = frozenset([("once", "Supporter")] * (is_first and rules == "pokemon"))
        seen = seen._replace(mana="", due=(), marks=marks, events=(), turn=seen.turn + 1)
        draw = ("draw_step", int(not is_first or GAMES[rules][0]))
        main = ("event", "main"), ("forced",), ("play",)
        has_combat = self.words & {"creature", "on combat"}
        combat = (("phase", "combat"), ("attack",), ("play",)) if has_combat else ()
        end = ("end_step",), ("clean_up",), ("new_turn",)
        return self.value(
            (("phase", "upkeep"), draw, *main, *combat, *end), seen.retagged(), belief
        )

    def draw_step(self, todo, seen, belief, number):
        is_skipped = any(self.lines(card.name, "no draw step") for card in seen.field)
        return self.draw(todo, seen, belief, None, 0 if is_skipped else number)

    def event(self, todo, seen, belief, event):
        return self.value(todo, self.happening(seen, event), belief)

    def phase(self, todo, seen, belief, event):
        if event == "end" and "on end" not in self.words:
            return self.value(todo, seen, belief)
        seen = self.happening(seen._replace(due=(), mana=""), event)
        return self.value((*WINDOW, *todo) if seen.due else todo, seen, belief)

    def triggers(self, todo, seen, belief, must):
        """The values of doing each that is due, and then going on with `todo`."""
        tables = self.tappings(seen) if seen.due or seen.free else ()
        plays = {play for each in tables for play in self.plays(each, must)}
        return [self.value((*steps, *todo), paid, belief) for paid, steps in plays]

    def forced(self, todo, seen, belief):
        """Then what has no toughness or no host is lost."""
        if values := self.triggers((("forced",), *todo), seen, belief, True):
            return self.best(values)
        seen = seen._replace(due=tuple(use for use in seen.due if not use.has("must")), free="")
        self.note_uneven_copies(seen)
        lost = [card for card in seen.field if self.is_lost(seen, card)]
        self.rough |= {"lost together"} if len({card.name for card in lost}) > 1 else set()
        return self.best(
            [self.value((("forced",), *todo), self.losing(seen, card), belief) for card in lost]
            or [self.value(todo, seen, belief)]
        )

    def optional(self, todo, seen, belief):
        values = self.triggers((*WINDOW, *todo), seen, belief, False)
        return self.best([*values, self.value(todo, seen._replace(due=(), mana=""), belief)])

    def play(self, todo, seen, belief):
        if (plain := seen.retagged()) != seen:
            return self.value((("play",), *todo), plain, belief)
        tables, then = self.tappings(seen), (("forced",), ("play",), *todo)
        moves = {((*steps, *then), paid) for each in tables for paid, steps in self.plays(each)}
        moves |= {(todo, each.retagged()) for each in tables}
        return self.best(self.value(steps, each, belief) for steps, each in moves)

    def attack(self, todo, seen, belief):
        blows = (*WINDOW, ("strike", True), *WINDOW, ("strike", False), *WINDOW)
        return self.best(self.value((*blows, *todo), each, belief) for each in self.attacks(seen))

    def strike(self, todo, seen, belief, is_first):
        return self.value(todo, self.striking(seen, is_first), belief)

    def answering(self, todo, seen, belief, use, steps):
        """The costs are paid. The opponent lets the steps be done, or spends an answer."""
        values, name = [self.value((*steps, *todo), seen, belief)], use.card.name
        if not use.entry.way:
            seen = self.placing(seen, use.card, "discard")
        elif use.entry.way == "from outside" and use.has("stay") and self.lines(name, "commander"):
            seen = seen.gaining(outside=name)
        for number, answer in enumerate(self.game.answers):
            if number not in seen.spent and stops(answer, name, use.entry.steps):
                values.append(self.value(todo, seen._replace(spent=seen.spent | {number}), belief))
        return min(values, key=self.worth)

    def doing(self, todo, seen, belief, step, use):
        word, *details = step
        if word in ("if", "may", "choose", "repeat"):
            ways = getattr(self, f"ways_of_{word}")(seen, use, *details)
            return self.best(self.value((*steps, *todo), each, belief) for each, steps in ways)
        if word == "move" and step[-1] in INTO_THE_DECK:
            return self.best(
                self.value(todo, after, INTO_THE_DECK[step[-1]](belief, cards))
                for after, cards in self.movings(seen, step, use)
            )
        if word in OF_THE_DECK:
            numbers = (self.counted(each, seen, use) for each in details)
            return getattr(self, word.replace(" ", "_"))(todo, seen, belief, use, *numbers)
        return self.best(self.value(todo, each, belief) for each in self.doings(seen, step, use))

    def counted(self, detail, seen, use):
        return max(0, self.amount(detail, seen, use)) if isinstance(detail, tuple) else detail

    def ways_of_if(self, seen, use, test, steps, otherwise):
        ways = self.started(seen, (("needs", test), *steps), use)
        return ways or self.ways_of_choose(seen, use, otherwise)

    def ways_of_may(self, seen, use, steps, otherwise):
        return self.started(seen, steps, use) + self.ways_of_choose(seen, use, otherwise)

    def ways_of_choose(self, seen, use, *blocks):
        return [way for steps in blocks for way in self.started(seen, steps, use)] or [(seen, ())]

    def ways_of_repeat(self, seen, use, number, steps):
        return [(seen, (("doing", ("choose", steps), use),) * self.amount(number, seen, use))]

    def moving(self, todo, seen, belief, cards, to):
        """The best value once these cards, which are in no zone now, have gone there."""
        if to == "top":
            return self.best(self.value(todo, seen, stacked(belief, o)) for o in orders(cards))
        tables = {
            reduce(lambda table, name: self.placing(table, Card(name), to), order, seen)
            for order in orders(cards)
        }
        return self.best(self.value(todo, each, belief) for each in tables)

    def create(self, todo, seen, belief, use, number, card, to):
        if number > MOST_CARDS:
            raise TooLargeError
        return self.moving(todo, seen, belief, card * number, to)

    def draw(self, todo, seen, belief, use, number):
        return self.added(
            self.value(todo, self.happening(seen.gaining(hand=new), "draw", times=len(new)), rest)
            for new, rest in top(belief, number)
        )

    def dig(self, todo, seen, belief, use, number, take, among, to, place):
        return self.taking(todo, seen, top(belief, number), take, among, to, place)

    def dig_until(self, todo, seen, belief, use, among, to, place):
        def look(order):
            number = next((n for n, card in enumerate(order, 1) if card in among), len(order))
            return order[:number], order[number:]

        return self.taking(todo, seen, split(belief, look), 1, among, to, place)

    def taking(self, todo, seen, sights, take, among, to, place):
        def value(pick, others, rest):
            if place in ("discard", "top"):
                return self.moving((("moving", others, place), *todo), seen, rest, pick, to)
            rest = below(rest, others) if place == "bottom" else shuffled(rest, others)
            return self.moving(todo, seen, rest, pick, to)

        return self.added(
            self.best(
                value(pick, minus(sight, pick), rest)
                for pick in picks(sight, range(take + 1), among)
            )
            for sight, rest in sights
        )

    def search(self, todo, seen, belief, use, take, among, to):
        def look(order):
            found = "".join(card for card in order if among is None or card in among)
            return found, minus(order, found)

        return self.taking(todo, seen, split(belief, look), take, None, to, "shuffle")

    def burn(self, todo, seen, belief, use, number):
        return self.value(todo, seen, changed(belief, lambda order: [order[number:]]))

    def scry(self, todo, seen, belief, use, number):
        return self.taking(todo, seen, top(belief, number), number, None, "top", "bottom")

    def put_back(self, todo, seen, belief, use, number):
        return self.doing(todo, seen, belief, ("move", number, None, "hand", "top"), use)

    def discard_hand(self, todo, seen, belief, use):
        return self.moving(todo, seen._replace(hand=""), belief, seen.hand, "discard")

    def shuffle_hand(self, todo, seen, belief, use):
        return self.value(todo, seen._replace(hand=""), shuffled(belief, seen.hand))
