"""Best play: the search over the game with its cuts, and two cuts that sum over chance at once."""

from collections.abc import Collection
from dataclasses import replace
from functools import reduce
from math import comb
from random import Random

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.deck.play.cuts import Cut, proved_cuts
from tabletop_calc._exact.deck.play.game import CutGame, CutState, Move
from tabletop_calc._exact.expectimax import Search, is_better, mean_of, steps_for
from tabletop_calc._games.deck.language.conditions import ALWAYS
from tabletop_calc._games.deck.play import pile as piles
from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import (
    EMPTY,
    ONE,
    Bag,
    bag_of,
    count,
    kinds_in,
    mask_of,
    random_part,
    size,
)
from tabletop_calc._games.deck.play.machine import Payoff, State
from tabletop_calc._games.deck.play.pile import Pile
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.position import Position
from tabletop_calc._games.deck.play.referee import STOP
from tabletop_calc._games.deck.play.steps import Decider, Op, Step
from tabletop_calc._runtime.recursion import Deep


class Solver(Search[CutState, Move]):
    game: CutGame

    def __init__(
        self, playout: Playout, budget: Budget, cuts: Collection[Cut] = tuple(Cut)
    ) -> None:
        self.cuts = set(cuts) & proved_cuts(playout)
        super().__init__(CutGame(playout, budget, self.cuts), budget)
        self.machine, self._playout, idle = self.game.machine, playout, self.game.facts.idle
        active = [use for number, use in enumerate(playout.uses) if number not in idle]
        self._active = mask_of(use.kind for use in active)
        counts_draws = Cut.LAST_DRAWS in self.cuts and all(u.zone is Zone.HAND for u in active)
        self._draws_ahead = _last_draws(playout) if counts_draws else {}

    def payoff(self, state: State | None = None) -> Payoff:
        """From the start, unless a state is given."""
        return self.value(self.game.state_of(state or self.machine.start()))

    def best_move(self, state: State, favoured: Collection[int] = ()) -> int:
        """Where moves are as good, no card is played without need, but by a `favoured` use. The
        opponent answers as soon as waiting gains nothing."""
        moves = self.machine.moves(state)
        if state.position.step.is_opponents:
            worth = self.payoff(state)
            return next(m for m in moves[::-1] if not is_better(self._after(state, m), worth))
        if favoured and state.position.step is self._playout.turn.play:
            moves = sorted(moves, key=lambda move: move not in favoured)
        worth, unopposed = self.payoff(state), self._unopposed(state)
        best = (move for move in moves if not is_better(worth, self._after(state, move)))
        if unopposed == state or not is_better(self.payoff(unopposed), worth):
            return next(best)
        # What only an answer can stop is still tried, so the opponent has to spend it.
        return _best_of({move: self._after(unopposed, move) for move in best})

    def _after(self, state: State, move: int) -> Payoff:
        return self.payoff(self.machine.moved(state, move))

    def _unopposed(self, state: State) -> State:
        answers, position = self._playout.answers.kinds, state.position
        left = bag_of(kinds_in(Bag(answers))) - (position.numbers & answers)
        return state._replace(position=position.plus(Zone.NUMBERS, left))

    def stride(self, state: CutState, random: Random) -> CutState | None:
        """One of the states that the search would visit next, each as likely."""
        game, position, pile = self.game, state[0].position, state[1]
        if not game.is_chance(state):
            return game.after(state, random.choice(game.moves(state)))
        if self._by_last_draws(position, pile):
            return None
        if position.step.action and (then := self._after_a_rankable_dig(position, pile)):
            move = random.choice(self._takes_of_dig(position, pile))
            return self._after_dig(position, pile, then, move)
        step, guess = position.step, pile.plain
        if step.op is Op.DRAW and not step.until and guess and step.cards <= guess.cards:
            cards = random_part(guess.pool, step.cards, random)
            return game.after_seeing(state[0], cards, piles.drawn(pile, cards))
        cards, _, pile = random.choice(game.sights(state))
        return game.after_seeing(state[0], cards, pile)

    def _average(self, state: CutState) -> Deep[Payoff]:
        position, pile = state[0].position, state[1]
        if value := self._by_last_draws(position, pile):
            self.game.fired[Cut.LAST_DRAWS] += 1
            return value
        if position.step.action and (then := self._after_a_rankable_dig(position, pile)):
            self.game.fired[Cut.RANKED_DIG] += 1
            return (yield from self._ranked_dig(position, pile, then))
        return (yield from super()._average(state))

    def _by_last_draws(self, position: Position, pile: Pile) -> Payoff | None:
        guess, ahead = pile.plain, self._draws_ahead.get((position.step, position.turn))
        if not (guess and ahead) or (position.hand + guess.pool) & self._active:
            return None
        (draws, unseen), judge = ahead, self.game.judge
        if draws + unseen > guess.cards:
            return None
        self.budget.spend(steps_for(0))
        held, (given, both) = self.machine.referee.slots(position), judge.last
        hits = 0 if position.failed else judge.ways(both, held, guess.pool, draws)
        cases = comb(size(guess.pool), draws)
        ways = cases if given is ALWAYS else judge.ways(given, held, guess.pool, draws)
        return ways, ways - hits if self._playout.goal.avoid else hits, cases

    def _after_a_rankable_dig(self, position: Position, pile: Pile) -> Step | None:
        """The step that follows a dig for one card, if its rest cannot matter."""
        step, guess, facts = position.step, pile.plain, self.game.facts
        dig, then = step.action, step.after_action
        if not (dig and then and dig.word == "dig" and dig.take == 1 and dig.to != "top"):
            return None
        if Cut.RANKED_DIG not in self.cuts or self._playout.goal.prizes:
            return None
        if guess is None or step.cards > guess.cards:
            return None
        if dig.rest == "shuffle" and not guess.hidden:
            return then
        is_discarded = dig.rest == "discard"
        if is_discarded and not facts.ignores_discards:
            return None
        at_most = position.at(then).plus(Zone.HAND, guess.pool & step.next.kinds)
        prospect = self.game.prospects.of(at_most)
        return (
            then
            if prospect and not (prospect.findable and (guess.hidden or is_discarded))
            else None
        )

    def _ranked_dig(self, position: Position, pile: Pile, then: Step) -> Deep[Payoff]:
        """Rank the kinds by worth, and sum the chance that each is the best one seen."""
        game, step, pool = self.game, position.step, pile.middle[0][0].pool
        worths = dict[int, Payoff]()
        for move in self._takes_of_dig(position, pile):
            after = self._after_dig(position, pile, then, move)
            worths[move] = game.payoff(after) or self.known.get(after) or (yield self._solve(after))
        self.budget.spend(steps_for(len(worths)))
        values, others = list[tuple[Payoff, int]](), size(pool)
        while (best := _best_of(worths)) != STOP:
            ways = comb(others, step.cards)
            others -= count(pool, step.next.options[best].kind)
            values.append((worths.pop(best), ways - comb(others, step.cards)))
        return mean_of([*values, (worths[STOP], comb(others, step.cards))])

    def _takes_of_dig(self, position: Position, pile: Pile) -> list[int]:
        referee = self.machine.referee
        return referee.moves(referee.having_seen(position, pile.middle[0][0].pool))

    def _after_dig(self, position: Position, pile: Pile, then: Step, move: int) -> CutState:
        card = EMPTY if move == STOP else ONE[position.step.next.options[move].kind]
        taken = self.machine.referee.moved(self.machine.referee.having_seen(position, card), move)
        return self.game.state_of(State(taken.at(then), piles.shuffled(piles.drawn(pile, card))))


def _last_draws(playout: Playout) -> dict[tuple[Step, int], tuple[int, int]]:
    """For each draw and turn with only one check to come: the cards still drawn, and set aside."""
    goal, deal = playout.goal, playout.deals[-1]
    if goal.prizes or goal.soonest or playout.cards.slots.costs:
        return {}
    first = max((turn + 1 for turn in goal.checks if turn < goal.last_turn), default=0)
    turns = range(first, goal.last_turn + 1)
    found = {(playout.turn.draw, turn): (goal.last_turn - turn + 1, 0) for turn in turns}
    if not first and not deal.until and deal.next.decider is Decider.NOBODY:
        situation = replace(playout.situation, turn=goal.last_turn)
        found[deal, 0] = situation.cards + situation.draws, situation.set_aside
    return found


def _best_of(worths: dict[int, Payoff]) -> int:
    """Of those that are as good, the first."""
    return reduce(lambda a, b: b if is_better(worths[b], worths[a]) else a, worths)
