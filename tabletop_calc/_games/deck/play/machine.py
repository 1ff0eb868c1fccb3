"""The plain interpreter, with the deck. A state is all that the player knows, and no more.

Play halts only where chance decides, where a side has a real choice, and at the end. The opponent
knows just what the player does.
"""

from typing import NamedTuple

from tabletop_calc._games.deck.play import pile as piles
from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import Bag, size
from tabletop_calc._games.deck.play.pile import Outcome, Pile, Spend
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.position import MISSED, VOID, Position
from tabletop_calc._games.deck.play.referee import STOP, Holds, Referee
from tabletop_calc._games.deck.play.steps import Decider, Op, Step
from tabletop_calc._inputs.errors import InputError

Payoff = tuple[int, ...]
"""Numerators over the last number. Play makes the first as high as it can, then the second.

Those are the chance of what is given, and of that with the goal, or without it if it is avoided.
For the soonest turn, they are the sum of the chances by each turn, and then each of those.
"""

_PUTS = {Zone.DECK: piles.shuffled, Zone.MIDDLE: piles.mixed_in, Zone.BOTTOM: piles.below}


class State(NamedTuple):
    position: Position
    pile: Pile


class Machine:
    def __init__(
        self, playout: Playout, matches: Holds | None = None, spend: Spend = piles.for_free
    ) -> None:
        self.playout, self._spend = playout, spend
        self.referee = Referee(playout, matches)
        self.best_payoff: Payoff | None = None if playout.goal.soonest else (1, 1, 1)
        has_given = playout.goal.last_given_turn >= 0 or playout.goal.prizes
        lost = self.payoff_of(0 if playout.goal.avoid else MISSED, 0)
        self.worst_payoff = None if has_given else lost

    def start(self) -> State:
        return State(self.referee.start(), piles.pile_of(self.playout.cards.deck))

    def is_chance(self, state: State) -> bool:
        return state.position.step.decider is Decider.CHANCE

    def is_opponents(self, state: State) -> bool:
        return state.position.step.is_opponents

    def outcomes(self, state: State) -> list[tuple[int, State]]:
        """Where chance decides: each next state, with its weight."""
        position = state.position
        return [
            (weight, self.settled(State(self.referee.having_seen(position, cards), pile)))
            for cards, weight, pile in self.sights(*state)
        ]

    def sights(self, position: Position, pile: Pile) -> list[Outcome]:
        """Where chance decides: all that the player may see."""
        step, referee = position.step, self.referee
        if step.op is Op.LOOK:
            found = piles.searches(pile, step.kinds, self._spend)
            return [(cards, weight, piles.mixed_in(rest, cards)) for cards, weight, rest in found]
        hands = piles.draws(pile, max(0, referee.value(step.amount, position)), self._spend)
        if step.until:
            hands = [h for h in hands if referee.holds(step.until, position.plus(Zone.HAND, h[0]))]
        if not hands:
            raise InputError("no hand meets this, so the mulligans would never end", "keep")
        return hands

    def observe(self, state: State, cards: Bag) -> State:
        """Where chance decides: the state once the player has seen those cards."""
        if state.position.step.op is Op.LOOK or size(cards) == state.pile.cards:
            pile = next(after for seen, _, after in self.sights(*state) if seen == cards)
        else:
            pile = piles.drawn(state.pile, cards)
        return self.settled(State(self.referee.having_seen(state.position, cards), pile))

    def moves(self, state: State) -> list[int]:
        """Where a side decides: the legal moves, with STOP first if it is one."""
        return self.referee.moves(state.position, piles.findable(state.pile))

    def moved(self, state: State, move: int) -> State:
        position, pile = state
        return State(self.referee.moved(position, move), pile_after_move(position.step, pile, move))

    def after(self, state: State, move: int) -> State:
        return self.settled(self.moved(state, move))

    def settled(self, state: State) -> State:
        """Go on through all that needs no decision."""
        while (step := state.position.step).decider is not Decider.CHANCE and step.op is not Op.END:
            if step.decider is Decider.NOBODY:
                state = State(self.referee.happened(state.position), self.pile_after_step(*state))
            elif len(moves := self.moves(state)) == 1:
                state = self.moved(state, moves[0])
            else:
                break
        return state

    def pile_after_step(self, position: Position, pile: Pile) -> Pile:
        """Of a step that nobody decides."""
        step, prizes, referee = position.step, self.playout.goal.prizes, self.referee
        if not step.touches_deck:
            return pile
        if step.op is Op.PUT:
            return _PUTS[step.target](pile, position.cards(step.source))
        if step.op is Op.DO:
            return pile_after_move(step, pile, referee.forced_move(position))
        cards = max(0, referee.value(step.amount, position))
        if step.target is not Zone.PRIZES or not prizes:
            return piles.burnt(pile, cards, self._spend)

        def verdict(aside: Bag) -> int:
            return referee.verdict(prizes, Position(step, hand=aside))

        asked = self.playout.cards.slots.kinds_of(prizes)
        return piles.with_prizes(pile, cards, asked, verdict, self._spend)

    def payoff(self, state: State) -> Payoff | None:
        """None until the end. The prizes may still be unknown then."""
        position, pile = state
        if position.step.op is not Op.END:
            return None
        payoffs = [
            [
                weight * each
                for each in self.payoff_of(position.failed | guess.prizes, position.turn)
            ]
            for guess, weight in pile.middle
        ]
        return tuple(map(sum, zip(*payoffs, strict=True)))

    def payoff_of(self, failed: int, turn: int) -> Payoff:
        """Of a game that ends in that turn."""
        goal = self.playout.goal
        if goal.soonest:
            by_turn = [int(not failed and turn <= each) for each in goal.checks]
            return sum(by_turn), *by_turn, 1
        return (0, 0, 1) if failed & VOID else (1, int(bool(failed) == goal.avoid), 1)


def pile_after_move(step: Step, pile: Pile, move: int) -> Pile:
    if move == STOP or not step.touches_deck:
        return pile
    kind = step.options[move].kind
    pile = piles.found(pile, kind) if step.source is Zone.DECK else pile
    return piles.on_top(pile, kind) if step.target is Zone.TOP else pile
