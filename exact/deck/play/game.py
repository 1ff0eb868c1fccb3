"""The machine's game with the cuts made, as the search sees it.

Many states differ only in the deck. So all that can be known from a position alone is worked out
once, and kept in its node. A state is a node and a pile.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.deck.play.cuts import Cut
from tabletop_calc._exact.deck.play.dominance import Dominance
from tabletop_calc._exact.deck.play.facts import Facts
from tabletop_calc._exact.deck.play.judge import Judge
from tabletop_calc._exact.deck.play.prospects import Prospects
from tabletop_calc._exact.deck.play.surplus import Surplus
from tabletop_calc._exact.expectimax import is_better
from tabletop_calc._games.deck.play import pile as piles
from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import (
    ANY_KIND,
    BLANKS,
    EMPTY,
    ONE,
    Bag,
    Kinds,
    blanked,
    count,
    kinds_in,
)
from tabletop_calc._games.deck.play.machine import Machine, Payoff, State, pile_after_move
from tabletop_calc._games.deck.play.pile import Outcome, Pile
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.position import MISSED, Position
from tabletop_calc._games.deck.play.referee import STOP
from tabletop_calc._games.deck.play.steps import Decider, Op, Step
from tabletop_calc._runtime.recursion import Deep, unwind

_STEPS_PER_POSITION = 20
_STEPS_PER_FORCED_MOVE = 4
_STEPS_TO_HOPE = 10_000  # After so many, one look ahead gives up.
_HOPE_LOOKS_AHEAD = 2  # Turns. Further from the end, there is nearly always hope.


@dataclass(eq=False, slots=True)
class Node:
    """Its `payoff` is known where no deck could change that.

    `plans` are the nodes that the player can reach before the deck is next touched. In the deck,
    only the kinds of `telling` differ from blanks, and if it `is_blind` their order is of no use.
    """

    position: Position
    telling: Kinds = ANY_KIND
    is_blind: bool = False
    payoff: Payoff | None = None
    is_ready: bool = False
    plans: Sequence["Node"] = ()
    moves: Sequence[int] = ()
    """The sensible ones, once they are known, unless they depend on the deck."""
    children: dict[int, "Node"] = field(default_factory=dict)
    """By the move that is made, or the bag that is seen."""


CutState = tuple[Node, Pile]
Move = Node | int


class CutGame:
    def __init__(self, playout: Playout, budget: Budget, cuts: Collection[Cut]) -> None:
        self.judge, self.facts = Judge(playout, budget), Facts(playout)
        self.machine = Machine(playout, self.judge.holds, budget.spend)
        self.prospects, self.best_payoff = Prospects(self.facts), self.machine.best_payoff
        self.cuts, self.fired = cuts, Counter[Cut]()
        self._playout, self._referee, self._budget = playout, self.machine.referee, budget
        self._surplus, self._dominance = Surplus(self.judge, self.facts), Dominance(self.facts)
        self._nodes: dict[Position, Node] = {}
        self._draws = lru_cache(1 << 12)(partial(piles.draws, spend=budget.spend))
        self._sights = lru_cache(1 << 10)(self.machine.sights)
        self._relabelled = lru_cache(1 << 14)(_relabelled)
        self._finds: dict[object, list[Outcome]] = {}
        self._idle = self.facts.idle if Cut.IDLE in cuts else set()
        self._eager = self._dominance.eager - self._idle if Cut.EAGER in cuts else set()
        self._has_plays = len(self._idle) < len(playout.uses)
        self._drops_bottom = Cut.FORGETTING in cuts and self.facts.bottom_is_out_of_reach
        self._bottoming = {step for step in playout.steps if _only_bottoms(step)}
        self.worst_payoff = self.machine.worst_payoff

    def state_of(self, state: State) -> CutState:
        return self._arrive(self._node(state.position), state.pile)

    def payoff(self, state: CutState) -> Payoff | None:
        node, pile = state
        if node.payoff or not self._playout.goal.prizes:
            return node.payoff
        return self.machine.payoff(State(node.position, pile))

    def is_chance(self, state: CutState) -> bool:
        return state[0].position.step.decider is Decider.CHANCE

    def is_opponents(self, state: CutState) -> bool:
        return state[0].position.step.is_opponents

    def outcomes(self, state: CutState) -> list[tuple[int, CutState]]:
        node, arrive = state[0], self._arrive
        return [
            (weight, arrive(node.children.get(cards) or self._seeing(node, cards), pile))
            for cards, weight, pile in self.sights(state)
        ]

    def sights(self, state: CutState) -> list[Outcome]:
        position, pile = state[0].position, state[1]
        if position.step.op is Op.DRAW and not position.step.until:
            return self._draws(pile, max(0, self._referee.value(position.step.amount, position)))
        is_cut = position.step.op is Op.LOOK and Cut.ENOUGH_FOUND in self.cuts
        left = (
            self.prospects.takes_left(position)
            if is_cut and not self._playout.goal.prizes
            else None
        )
        if left is None:
            return self._sights(
                position if position.step.op is not Op.LOOK else Position(position.step), pile
            )
        key = pile, position.step.kinds, left[0], bool(left[1] & ~position.step.kinds)
        if key not in self._finds:
            self._finds[key] = self._capped_finds(*key)
        return self._finds[key]

    def after_seeing(self, node: Node, cards: Bag, pile: Pile) -> CutState:
        return self._arrive(self._seeing(node, cards), pile)

    def moves(self, state: CutState) -> Sequence[Move]:
        return state[0].plans or self._moves_at(*state)

    def _moves_at(self, node: Node, pile: Pile) -> Sequence[int]:
        if node.position.step.source is Zone.DECK:
            return self._sensible_moves(node.position, piles.findable(pile))
        node.moves = node.moves or self._sensible_moves(node.position)
        return node.moves

    def after(self, state: CutState, move: Move) -> CutState:
        node, pile = state
        if isinstance(move, Node):
            return self._arrive(move, pile)
        return self._arrive(
            self._moving(node, move), pile_after_move(node.position.step, pile, move)
        )

    def _arrive(self, node: Node, pile: Pile) -> CutState:
        """Go on through all that needs no decision."""
        while True:
            if not node.is_ready:
                unwind(self._prepare(node))
            if node.payoff:
                return node, pile
            if node.is_blind or node.telling != ANY_KIND:
                pile = self._relabelled(pile, node.telling, node.is_blind)
            position, step = node.position, node.position.step
            if node.plans:
                if len(node.plans) > 1:
                    return node, pile
                node = node.plans[0]
            elif step.decider is Decider.CHANCE or step.op is Op.END:
                return node, pile
            elif step.decider is Decider.NOBODY:
                node, pile = self._following(node), self.machine.pile_after_step(position, pile)
            else:
                moves = self._moves_at(node, pile)
                if len(moves) > 1:
                    return node, pile
                self._budget.spend(_STEPS_PER_FORCED_MOVE)
                node, pile = self._moving(node, moves[0]), pile_after_move(step, pile, moves[0])

    def _seeing(self, node: Node, cards: Bag) -> Node:
        key = EMPTY if node.position.step.op is Op.LOOK else cards
        return self._child(node, key, self._referee.having_seen, key)

    def _moving(self, node: Node, move: int) -> Node:
        return self._child(node, move, self._referee.moved, move)

    def _following(self, node: Node) -> Node:
        return self._child(node, STOP, self._referee.happened)

    def _child(self, node: Node, key: int, advance: Callable[..., Position], *how: int) -> Node:
        child = node.children.get(key)
        if child is None:
            child = node.children[key] = self._node(advance(node.position, *how))
        return child

    def _node(self, position: Position) -> Node:
        if position.seen and self._drops_bottom and position.step in self._bottoming:
            position = position.plus(Zone.SEEN, -position.seen)
            self.fired[Cut.FORGETTING] += 1
        node = self._nodes.get(position)
        if node is None:
            node = self._nodes[position] = self._next_halt(position)
        return node

    def _next_halt(self, position: Position) -> Node:
        referee, play = self._referee, self._playout.turn.play
        while (step := position.step).op is not Op.END:
            if self._drops_bottom and step.target is Zone.BOTTOM:
                self.fired[Cut.FORGETTING] += 1
            elif step.touches_deck or (step is play and self._has_plays):
                break
            if step.decider is Decider.NOBODY:
                position = referee.happened(position)
            elif len(moves := self._sensible_moves(position)) == 1:
                position = referee.moved(position, moves[0])
            else:
                break
        node = self._nodes.get(position)
        if node is None:
            self._budget.spend(_STEPS_PER_POSITION)
            new = self._simplified(position) if step in self._playout.turn else Node(position)
            node = self._nodes[position] = self._nodes.setdefault(new.position, new)
        return node

    def _simplified(self, position: Position) -> Node:
        """Between uses, and so with no card half played."""
        playout, start, telling = self._playout, position, ANY_KIND
        if position.step.op is Op.END:
            payoff = (
                None
                if playout.goal.prizes
                else self.machine.payoff_of(position.failed, position.turn)
            )
            return Node(position, payoff=payoff)
        if Cut.SPARE_COPIES in self.cuts and self.facts.rationed:
            position, telling = self._surplus.without_spare_copies(position)
            self.fired[Cut.SPARE_COPIES] += position != start
        has_room = playout.cards.hand_limit is None or position.turn == playout.goal.last_turn
        is_cut = Cut.SURPLUS in self.cuts and playout.uses and has_room
        if is_cut and self.facts.taken_from_hand != ANY_KIND:
            simpler, needed = self._surplus.without_unneeded(position)
            self.fired[Cut.SURPLUS] += simpler != position
            position, telling = simpler, telling & needed
        is_cut = Cut.FORGETTING in self.cuts and position.step is playout.turn.play
        if is_cut and (prospect := self.prospects.of(position)):
            self.fired[Cut.FORGETTING] += 1
            if self.facts.taken_from_hand == ANY_KIND:
                position = position._replace(hand=blanked(position.hand, but=prospect.telling))
            else:
                position = position._replace(hand=position.hand & prospect.telling)
            return Node(position, prospect.findable, is_blind=True)
        # Where cards are lost unseen, even a useless card can tell which those were.
        return Node(position, ANY_KIND if playout.loses_cards_unseen else telling)

    def _sensible_moves(self, position: Position, findable: Bag = EMPTY) -> list[int]:
        moves, step, facts = self._referee.moves(position, findable), position.step, self.facts
        fewer = moves
        if step is self._playout.turn.play and (self._eager or self._idle):
            eager = [move for move in moves if move in self._eager and not position.due]
            fewer = eager[:1] or [move for move in moves if move not in self._idle]
            self.fired[Cut.EAGER if eager else Cut.IDLE] += len(fewer) < len(moves)
        elif Cut.BLANKS_FIRST in self.cuts and facts.gives_up_blanks_first(step):
            blank = [move for move in moves if move != STOP and step.options[move].kind == BLANKS]
            fewer = blank or moves
            self.fired[Cut.BLANKS_FIRST] += len(fewer) < len(moves)
        return fewer

    def _prepare(self, node: Node, hope_until: int = 0) -> Deep[None]:
        """A look for hope starts at a turn's draw, and goes on until so many steps are spent."""
        position, step = node.position, node.position.step
        node.is_ready = True
        if node.payoff or not position.turn:
            return
        if (
            Cut.LAST_DRAWS in self.cuts
            and not self._has_plays
            and len(self._playout.goal.checks) == 1
        ):
            return  # The draws that are left are counted faster than any cut is tried.
        if step is self._playout.turn.draw and not hope_until:
            hope_until = self._budget.spent + _STEPS_TO_HOPE
        if Cut.SECURED in self.cuts and step in self._playout.turn and self._is_secured(position):
            self.fired[Cut.SECURED] += 1
            node.payoff = self.best_payoff
        elif step.decider is Decider.PLAYER and not step.touches_deck and Cut.PLANS in self.cuts:
            yield from self._plan(node, hope_until)
        elif (
            Cut.HOPELESS in self.cuts
            and self._budget.spent < hope_until
            and (luckiest := self._luckiest(node))
        ):
            for child in luckiest:
                if not child.is_ready:
                    yield self._prepare(child, hope_until)
                if child.payoff != self.worst_payoff:
                    return
            self.fired[Cut.HOPELESS] += 1
            node.payoff = self.worst_payoff

    def _plan(self, node: Node, hope_until: int) -> Deep[None]:
        position, plans, settled = node.position, dict[Node, None](), None
        best = self.machine.payoff_of(MISSED if self._playout.goal.avoid else 0, position.turn)
        for move in self._sensible_moves(position):
            child = self._node(self._referee.moved(position, move))
            if not child.is_ready:
                yield self._prepare(child, hope_until)
            if child.payoff == best:
                node.payoff = best
                return
            for plan in child.plans or [child]:
                if not plan.payoff:
                    plans[plan] = None
                elif not (settled and settled.payoff) or is_better(plan.payoff, settled.payoff):
                    settled = plan
        self._budget.spend(len(plans))
        self.fired[Cut.PLANS] += 1
        if not plans:
            node.payoff = settled.payoff if settled else None
            return
        is_cut = len(plans) > 1 and Cut.BETTER_PLANS in self.cuts
        node.plans = self._undominated(plans, position.turn) if is_cut else list(plans)
        if settled and settled.payoff != self.worst_payoff:
            node.plans = [settled, *node.plans]

    def _undominated(self, plans: Collection[Node], turn: int) -> list[Node]:
        ends = [plan for plan in plans if plan.position.turn > turn]
        outdone = {ends[at] for at in self._dominance.outdone([end.position for end in ends])}
        self.fired[Cut.BETTER_PLANS] += len(outdone)
        return [plan for plan in plans if plan not in outdone]

    def _is_secured(self, position: Position) -> bool:
        if not self.facts.goal_lasts:
            return False
        playout, holds = self._playout, self._referee.holds
        later = position._replace(untapped=position.field & playout.tappable, mana=EMPTY)
        to_come = [
            (check, position if turn == position.turn else later)
            for turn, check in playout.goal.checks.items()
            if turn >= position.turn
        ]
        is_hit = not position.failed and all(holds(check.goal, at) for check, at in to_come)
        return is_hit != playout.goal.avoid and all(holds(check.given, at) for check, at in to_come)

    def _luckiest(self, node: Node) -> Iterable[Node] | None:
        """All that may follow, with any deck. None where that is too much, or of no use."""
        position, step = node.position, node.position.step
        if (
            not self.worst_payoff
            or position.turn + _HOPE_LOOKS_AHEAD <= self._playout.goal.last_turn
        ):
            return None
        every = self.facts.may_be_in_deck(position)
        if step is self._playout.turn.draw:
            return (self._seeing(node, cards) for cards in (*(ONE[kind] for kind in every), EMPTY))
        if step.op is Op.LOOK:
            return [self._seeing(node, EMPTY)]
        if step.decider is Decider.PLAYER:
            moves = self._referee.moves(position, sum((ONE[kind] for kind in every), EMPTY))
            return (self._moving(node, move) for move in moves)
        return [self._following(node)] if step.decider is Decider.NOBODY else None

    def _capped_finds(
        self, pile: Pile, kinds: Kinds, most: int, rest_matters: bool
    ) -> list[Outcome]:
        outcomes, merged = piles.searches(pile, kinds, self._budget.spend), Counter[Pile]()
        for seen, weight, rest in outcomes:
            capped = sum(
                (ONE[kind] * min(most, count(seen, kind)) for kind in kinds_in(seen)), EMPTY
            )
            merged[piles.mixed_in(rest, capped) if rest_matters else piles.pile_of(capped)] += (
                weight
            )
        self.fired[Cut.ENOUGH_FOUND] += len(merged) < len(outcomes)
        return [(EMPTY, weight, after) for after, weight in merged.items()]


def _only_bottoms(step: Step) -> bool:
    """Whether all that is being looked at goes to the bottom, whatever is chosen."""
    while step.target is Zone.SEEN and step.source is Zone.HAND and not step.stop:
        step = step.next
    return step.target is Zone.BOTTOM


def _relabelled(pile: Pile, telling: Kinds, is_blind: bool) -> Pile:
    return piles.relabelled(
        piles.shuffled(pile) if is_blind else pile, partial(blanked, but=telling)
    )
