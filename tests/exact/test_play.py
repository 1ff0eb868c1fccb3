"""The plain machine against an oracle that plays every order of a tiny deck."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache, partial
from itertools import combinations_with_replacement, product
from operator import itemgetter

from tabletop_calc import Document, InputError, deck
from tabletop_calc._games.deck.costs import letters_of, read_cost
from tabletop_calc._games.deck.play import pile as piles
from tabletop_calc._games.deck.play.bags import BLANKS, bag_of
from tabletop_calc._games.deck.play.referee import STOP
from tabletop_calc._games.deck.play.registers import DAMAGE
from tabletop_calc._games.deck.play.steps import Op, Step
from tests.deck_oracle import mana_text
from tests.play_checks import (
    WORDS_OF_CARDS,
    WORDS_OF_CREATURES,
    PlainMachine,
    PlainSearch,
    rarer_than,
    shares,
    tally,
    words_of,
    words_of_move,
)
from tests.play_creature_games import creature_games
from tests.play_games import random_games
from tests.play_oracle.game import Entry, Game, words_in
from tests.play_oracle.mattering import AMOUNTS, words_that_matter
from tests.play_oracle.reading import LINES, STATS
from tests.play_oracle.search import Oracle
from tests.play_text import file_text, keywords_of

MOST_STATES, MOST_BELIEFS = 300, 2_500


class WatchedMachine(PlainMachine):
    """Notes the words that are `reached`, and each state in which a turn ends."""

    def __init__(self, playout):
        super().__init__(playout)
        self.reached, self.turn_ends = set(), set()

    def sights(self, position, pile):
        self.reached |= words_of(position.step)
        return super().sights(position, pile)

    def pile_after_step(self, position, pile):
        self.reached |= words_of(position.step)
        self.turn_ends |= {(position, pile)} if position.step.op is Op.JUDGE else set()
        return super().pile_after_step(position, pile)

    def moved(self, state, move):
        self.reached |= words_of_move(self.playout, state.position.step, move)
        return super().moved(state, move)


@lru_cache(1 << 10)
def orders_of(pile):
    """The chance of each order in which the cards may be drawn."""
    if not pile.cards:
        return {(): Fraction(1)}
    outcomes = piles.draws(pile, 1)
    total = sum(weight for _, weight, _ in outcomes)
    return {
        (card, *order): chance * weight / total
        for card, weight, rest in outcomes
        for order, chance in orders_of(rest).items()
    }


class TurnEnds:
    """The ways in which a turn can end: the cards, the deck's likely orders, and what can be paid.

    A thrifty machine leaves out each way that could only pay for less than another does. No machine
    wastes mana in the upkeep.
    """

    def __init__(self, game, playout):
        self.playout = playout
        self.kinds = {
            name: kind for kind, names in enumerate(playout.cards.names) for name in names
        }
        self.is_thrifty = playout.mana.palette.is_thrifty or "on upkeep" in words_in(game)
        pips = letters_of(playout.mana.palette.asked) + "1"
        is_late = {"DAMAGE", "on end"} <= words_in(game)  # Then mana is gone when all is judged.
        sizes = (1, 2, 3) if playout.mana.palette.asked and not is_late else ()
        self.costs = [" ".join(c) for n in sizes for c in combinations_with_replacement(pips, n)]
        # Later, the machine has already ended the games that are settled.
        self.last_turn = min(playout.goal.checks.keys() - {0}, default=0) * (
            0 not in playout.goal.checks
        )

    def of_machine(self, machine):
        prices = (
            self.playout.mana.palette.price(read_cost(mana_text(cost))) for cost in self.costs
        )
        payments = [Step(Op.PAY, self.playout.turn.end, price=price) for price in prices]
        for at, pile in machine.turn_ends:
            if at.turn <= self.last_turn:
                payable = [machine.referee.moves(at.at(step)) != [STOP] for step in payments]
                damage = machine.referee.value(self.playout.registers.count(DAMAGE), at)
                yield from self.ends(at, lambda bag: bag, orders_of(pile), payable, damage)

    def of_oracle(self, oracle):
        for at, belief in oracle.turn_ends:
            if at.turn <= self.last_turn:
                orders = Counter()
                for (order, _), chance in belief:
                    orders[tuple(map(self.bag, order))] += chance
                payable = [oracle.can_pay(cost, at) for cost in self.costs]
                damage = min(at.damage, self.playout.cards.enough_damage)
                at = at._replace(field=at.fielded)
                yield from self.ends(at, self.bag, orders, payable, damage)

    def bag(self, cards):
        return bag_of(self.kinds.get(card, BLANKS) for card in cards)

    def ends(self, at, bag, orders, payable, damage):
        discard, orders = bag(at.discard) & self.playout.remembered, frozenset(orders.items())
        cards = at.turn, bag(at.hand), bag(at.field), discard, bag(at.outside), orders
        paid = [cost for cost, can in zip(self.costs, payable, strict=True) if can]
        if self.is_thrifty:
            return product([cards], [None, *paid], range(damage + 1))
        return [(cards, tuple(paid), damage)]


def answer_of(payoff, playout):
    """As the oracle gives it."""
    first, second, *_ = shares(payoff)
    if playout.goal.soonest:
        return playout.goal.last_turn + 1 - first
    return None if not first else 1 - second / first if playout.goal.avoid else second / first


def published_answer(game):
    try:
        table = deck.exact(Document(file_text(game)), **keywords_of(game))
    except InputError as error:
        if "GIVEN" in error.problem:
            return None
        raise
    return Fraction(table.summary["mean_exact"] if game.soonest else table.rows[0]["exact"])


def most_damage(ends):
    return Counter({cards[0]: damage for cards, _, damage in sorted(ends, key=itemgetter(2))})


def check_against_every_order(game, playout, idle=frozenset()):
    """Many a broken rule leaves the answer as it was, so the turns' ends are compared too.

    The words that matter in this game are taken from those that are `idle` so far.
    """
    machine, oracle = WatchedMachine(playout), Oracle(game, MOST_BELIEFS)
    answer, best = answer_of(PlainSearch(machine, MOST_STATES).payoff, playout), oracle.answer()
    is_uncertain = bool(answer and answer % 1)
    assert not is_uncertain or answer == published_answer(game)
    ends = TurnEnds(game, playout)
    mine, every = set(ends.of_machine(machine)), set(ends.of_oracle(oracle))
    if oracle.rough and (answer, mine) != (best, every):
        assert game.given or (answer >= best if game.soonest or game.avoid else answer <= best)
        assert most_damage(mine) <= most_damage(every)
        return {"less"}
    assert answer == best
    assert mine == every
    idle -= set(words_that_matter(oracle, idle))
    return machine.reached | oracle.rough | ({"uncertain"} if is_uncertain else set())


def test_the_machine_agrees_with_every_order_of_a_tiny_deck():
    reached = tally(check_against_every_order, random_games(150, cards=5))
    assert rarer_than(2, WORDS_OF_CARDS, reached) == {}
    assert reached["uncertain"] > 30


def test_the_machine_agrees_with_real_cards_on_creatures_triggers_and_numbers():
    idle = {word for word in WORDS_OF_CREATURES if word.islower() and not word.startswith("to ")}
    idle = idle - {"attack", "lose"} | {*AMOUNTS, *STATS, *LINES} - {"makes", "enters tapped"}
    idle.remove("no draw step")
    idle |= {"self", "it", "attached", "all", "free", "exile", "field tapped attacking"}
    reached = tally(partial(check_against_every_order, idle=idle), creature_games(204, cards=5))
    assert not idle, ", ".join(sorted(idle))
    assert rarer_than(1, WORDS_OF_CREATURES, reached) == {}
    assert reached["uneven copies"] > 10 > reached["less"]


def test_a_card_on_the_field_can_skip_the_draw():
    goal = ("a", 2), (("IN", "FIELD", "f"), 1)
    plain = Game("afxx", (Entry("f", (("stay",),)),), goal, hand=2)
    skipping = plain._replace(effects=(Entry("f", (("stay",), ("no draw step",))),))
    assert list(map(published_answer, (plain, skipping))) == [Fraction(1, 3), Fraction(1, 6)]
    assert tally(check_against_every_order, [skipping])["uncertain"] == 1


def test_the_first_player_of_pokemon_plays_no_supporter_on_the_first_turn():
    supporter = Entry("e", (("once", "Supporter"), ("draw", 1)))
    game = Game("abexxx", (supporter,), (("b", None),), rules="pokemon", keep="a")
    assert tally(check_against_every_order, [game])["uncertain"] == 1
