"""The kernel that plays real decks, against the state machine."""

from collections import defaultdict
from itertools import accumulate
from random import Random

import numpy as np
import pytest
from scipy.stats import binomtest

from tabletop_calc import Document, deck
from tabletop_calc._games.deck.play.bags import listed
from tabletop_calc._games.deck.play.machine import Machine, State
from tabletop_calc._games.deck.play.playbook import Playbook
from tabletop_calc._games.deck.play.referee import STOP
from tabletop_calc._games.deck.play.steps import Decider, Op
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.deck.play import Dealer
from tabletop_calc._montecarlo.deck.play.book import BookPlayer
from tabletop_calc._montecarlo.deck.play.fitting import Network
from tabletop_calc._montecarlo.deck.play.journal import journal_of, name_of
from tabletop_calc._montecarlo.deck.play.practice import LearnedPlayer
from tabletop_calc._runtime.progress import silent
from tests.play_checks import (
    WORDS,
    PlainMachine,
    PlainSearch,
    every_kind_of_game,
    rarer_than,
    shares,
    tally,
    words_of,
    words_of_move,
)
from tests.play_games import Dice, bait_game, card_game, opposed
from tests.play_text import file_text, keywords_of


def random_rule():
    """It goes where best play never would, and seldom stops. A state always gets the same move."""
    random, chosen = Random(0), {}
    return lambda state, moves: chosen.setdefault(
        state, random.choice(moves[moves[0] == STOP and random.random() < 0.8 :])
    )


def book_of(machine, rule):
    return BookPlayer(Playbook(machine, lambda state: rule(state, machine.moves(state))).choice)


def by_the_book(dealer, machine):
    return book_of(machine, random_rule())


def learned(dealer, machine):
    """Its network is random, and so heeds all that it is shown."""
    return LearnedPlayer(machine.playout, Network(dealer.rulebook, np.random.default_rng(0)))


def follow(machine, journal):
    """Each step must be one that the machine allows. Yields the words that are reached."""
    state = machine.start()
    for event in journal.events:
        step = state.position.step
        if step.decider is Decider.CHANCE:
            piles = {seen: pile for seen, weight, pile in machine.sights(*state) if weight}
            assert event.seen in piles
            state = State(event.after, piles[event.seen])
        elif step.op in (Op.CHOOSE, Op.PAY):
            moves = machine.moves(state)
            assert sorted(event.legal) == sorted(map(name_of, moves))
            assert event.move in moves
            state = machine.moved(state, event.move)
            yield from words_of_move(machine.playout, step, event.move)
        else:
            state = State(event.after, machine.pile_after_step(*state))
        yield from words_of(step) if step.op not in (Op.CHOOSE, Op.PAY) else ()
    end, pile = state
    assert journal.failed in {end.failed | guess.prizes for guess, _ in pile.middle}


def check_replays(game, playout):
    machine, dealer = Machine(playout), Dealer(playout)
    for make, deals in [(by_the_book, 8), (learned, 2)]:
        player, board = make(dealer, machine), dealer.new_board()
        for deal in range(deals):
            journal = journal_of(player, board, machine.referee, machine.referee.start(), 1, deal)
            yield from follow(machine, journal)


def test_the_machine_can_follow_each_game_of_the_kernel_and_sees_the_same_moves():
    reached = tally(check_replays, every_kind_of_game(150, 200, cards=6))
    assert rarer_than(1, WORDS, reached) == {}


def test_it_does_so_against_an_opponent_and_neither_side_peeks():
    games = opposed([*(bait_game(Dice(n), 6) for n in range(15)), *every_kind_of_game(12, 15, 6)])
    assert tally(check_replays, games)["stopped"] > 20
    assert tally(check_that_it_cannot_peek, games[:15])["stopped"] > 5


def check_that_it_cannot_peek(game, playout):
    """Games that have shown the same so far go on with the same move, whatever the deck hides.

    Yields the steps at which there was a real choice, with different cards to come.
    """
    machine, futures = Machine(playout), defaultdict(set)
    order = listed(playout.cards.deck)
    player, chosen = learned(Dealer(playout), machine), {}
    for board in (Dealer(playout, order).new_board(), Dealer(playout, order[::-1]).new_board()):
        for seed in range(20):
            events = journal_of(
                player, board, machine.referee, machine.referee.start(), seed, 0
            ).events
            story = tuple((event.seen, event.move) for event in events)
            for place, event in enumerate(events):
                if len(event.legal) > 1:
                    assert chosen.setdefault(story[:place], event.move) == event.move
                    futures[event.before.step.says or event.before.step.op, story[:place]].add(
                        story[place:]
                    )
    return (op for (op, _), stories in futures.items() if len(stories) > 1)


def test_the_learned_player_chooses_the_same_with_the_unseen_cards_in_another_order():
    choices = tally(check_that_it_cannot_peek, every_kind_of_game(200, 30, cards=6))
    assert rarer_than(3, [Op.CHOOSE, "mulligan", "take", Op.PAY, "add"], choices) == {}


def check_chance(game, playout):
    """Of a player whose moves are random but fixed, so that every shuffle must be fair."""
    rule, games = random_rule(), 4_000
    given, wanted, *by_turn = shares(PlainSearch(PlainMachine(playout, rule), 300).payoff)
    player = book_of(Machine(playout), rule)
    results = Dealer(playout).results(player, Sampling(games, 1, 1), silent)
    if playout.goal.soonest:
        hits = accumulate(results.hits_by_turn[turn] for turn in playout.goal.checks)
        pairs = list(zip(hits, [wanted, *by_turn], strict=True))
    else:
        pairs = [(results.games, given), (results.hits, given - wanted if game.avoid else wanted)]
    for seen, chance in pairs:
        assert binomtest(seen, games, float(chance)).pvalue > 1e-6
    return ["uncertain"] * any(0 < chance < 1 for _, chance in pairs)


def test_the_kernel_deals_each_game_as_often_as_the_machine_expects():
    assert tally(check_chance, every_kind_of_game(120, 48, cards=6))["uncertain"] > 50


@pytest.mark.parametrize("play", ["best", "none"])
def test_played_games_agree_with_the_exact_chance(play):
    for seed in range(10):
        game = card_game(Dice(seed), 8)._replace(given=(), soonest=False)
        keywords = keywords_of(game) | {"play": play, "nb_try": 20_000, "alpha": 1e-6}
        assert deck.compare(Document(file_text(game)), **keywords, seed=seed).summary["agrees"]


@pytest.mark.parametrize("play", ["best", "learned"])
def test_a_seed_repeats_the_games_on_any_number_of_threads(play):
    game = card_game(Dice(3), 12)
    keywords = keywords_of(game) | {"play": play, "nb_try": 150_000}
    keywords |= {"practice": 2_000} if play == "learned" else {}
    one, two, other = (
        deck.simulate(Document(file_text(game)), **keywords, seed=seed, threads=threads).rows
        for seed, threads in [(1, 1), (1, 2), (2, 2)]
    )
    assert one == two != other
