"""Simple play: a fixed rule that needs no solving. docs/playing.md states it in words."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tabletop_calc._games.deck.play.bags import (
    ONE,
    Bag,
    Kinds,
    bag_of,
    count,
    kinds_in,
)
from tabletop_calc._games.deck.play.machine import AGAIN, STOP, State
from tabletop_calc._games.deck.play.playout import Playable, Playout, comes_first
from tabletop_calc._games.deck.play.promise import Promise
from tabletop_calc._games.deck.play.steps import ANY, Op, Step

_TRIAL_HANDS = 3_000
_FIRST, _STAYS, _LOOKS, _SEARCHES, _DUMPS = range(5)


class Traits(NamedTuple):
    """What the rule notices of a card: it `dumps` the hand, `finds` cards, or `costs` some."""

    stays: bool
    dumps: bool
    finds: Kinds
    costs: int
    cost_kinds: Kinds
    sees: int


class SimpleRule:
    """`order` holds the kinds that can be played, the first choice first. `ranks` break ties: of
    cards that promise as much, one of a higher rank is worth more. A hand is kept where it
    promises at least the `bars` of its step."""

    def __init__(self, playout: Playout) -> None:
        self.playout = playout
        self.promise = Promise(playout)
        self.traits = {kind: _traits_of(card) for kind, card in playout.playable.items()}
        self.order = sorted(self.traits, key=self._precedence)
        by_worth = sorted(
            self.traits, key=lambda k: (bool(self.traits[k].finds), self.traits[k].sees)
        )
        self.ranks = [int(axis >= 0) for axis in self.promise.axis_of]
        for rank, kind in enumerate(by_worth, start=2):
            self.ranks[kind] = rank
        self._cells: dict[Bag, int] = {}
        self.bars = self._bars() if playout.keep is None else {}

    def move(self, state: State, moves: list[int]) -> int:
        step, cards, turn = state.step, state.hand + state.field, state.turn
        kinds = [move for move in moves if move != STOP]
        match step.op:
            case Op.PLAY:
                return self._play(state, kinds)
            case Op.MULLIGAN:
                return STOP if self._kept_score(cards, step.number) >= self.bars[step] else AGAIN
            case Op.TAKE:
                best = self._most_useful(state, cards, kinds)
                return (
                    best
                    if self._score(turn, cards + ONE[best]) >= self._score(turn, cards)
                    else STOP
                )
            case Op.STACK:
                cards += bag_of(state.pile.top)
                best = self._most_useful(state, cards, kinds)
                return (
                    best
                    if self._score(turn, cards + ONE[best]) > self._score(turn, cards)
                    else STOP
                )
            case Op.TAP:
                return kinds[0]
            case Op.LIFT if step.stop:
                spare = (k for k in kinds if k not in self.traits and self._is_spare(0, cards, k))
                return next(spare, STOP)
        return self._least_useful(turn, cards, kinds)

    def _play(self, state: State, kinds: list[int]) -> int:
        cards, turn = state.hand + state.field, state.turn
        if self.promise.met[turn, self._cell(cards)]:
            return STOP
        ready = [kind for kind in self.order if kind in kinds]
        harmless = [kind for kind in ready if self._is_harmless(state, kind)]
        for kind in harmless:
            found = (cards + ONE[k] for k in kinds_in(self.playout.deck & self.traits[kind].finds))
            if any(self.promise.met[turn, self._cell(more)] for more in found):
                return kind
        is_last_chance = self.promise.lacking[turn, self._cell(cards)]
        return (harmless or (ready if is_last_chance else []) or [STOP])[0]

    def _is_harmless(self, state: State, kind: int) -> bool:
        """Whether playing it takes no card that the goal has a use for."""
        traits, turn, cards = self.traits[kind], state.turn, state.hand + state.field
        hand, before = state.hand - ONE[kind], self._score(turn, cards)
        for _ in range(traits.costs):
            held = hand + state.field + ONE[kind] * traits.stays
            hand -= ONE[self._least_useful(turn, held, kinds_in(hand & traits.cost_kinds))]
        left = state.field + ONE[kind] * traits.stays + (0 if traits.dumps else hand)
        return self._score(turn, left) >= before

    def _is_spare(self, turn: int, cards: Bag, kind: int) -> bool:
        return self._score(turn, cards - ONE[kind]) >= self._score(turn, cards)

    def _most_useful(self, state: State, cards: Bag, kinds: list[int]) -> int:
        def worth(kind: int) -> tuple[int, int]:
            card = self.playout.playable.get(kind)
            is_dead = card and state.turn == self.playout.last_turn and state.marks & card.barred_by
            return self._score(state.turn, cards + ONE[kind]), 0 if is_dead else self.ranks[kind]

        return max(kinds, key=worth)

    def _least_useful(self, turn: int, cards: Bag, kinds: Sequence[int]) -> int:
        return max(
            kinds, key=lambda kind: (self._score(turn, cards - ONE[kind]), -self.ranks[kind])
        )

    def _kept_score(self, hand: Bag, to_bottom: int) -> int:
        for _ in range(to_bottom):
            hand -= ONE[self._least_useful(0, hand, kinds_in(hand))]
        return self._score(0, hand)

    def _bars(self) -> dict[Step, int]:
        """What the next hand promises on average, over trial hands that are always the same."""
        deals, deck = self.playout.deals, self.playout.deck
        if len(deals) == 1:
            return {}
        cards = [kind for kind in kinds_in(deck) for _ in range(count(deck, kind))]
        picker = Random(0)
        hands = Counter(bag_of(picker.sample(cards, deals[0].number)) for _ in range(_TRIAL_HANDS))
        bars, bar = {}, 0
        for deal in reversed(deals):
            bars[deal.next] = bar
            scores = (
                n * max(bar, self._kept_score(hand, _to_bottom(deal))) for hand, n in hands.items()
            )
            bar = sum(scores) // _TRIAL_HANDS
        return bars

    def _precedence(self, kind: int) -> tuple[int, int]:
        traits = self.traits[kind]
        if traits.dumps:
            return _DUMPS, -traits.sees
        if comes_first(self.playout.playable[kind]):
            return _FIRST, -traits.sees
        return _SEARCHES if traits.finds else _LOOKS if traits.sees else _STAYS, -traits.sees

    def _score(self, turn: int, cards: Bag) -> int:
        return int(self.promise.scores[turn, self._cell(cards)])

    def _cell(self, cards: Bag) -> int:
        if cards not in self._cells:
            self._cells[cards] = self.promise.cell(cards)
        return self._cells[cards]


def _to_bottom(deal: Step) -> int:
    step, cards = deal.next.stop or deal.next, 0
    while step.op is Op.LIFT:
        step, cards = step.next, cards + 1
    return cards


def _traits_of(card: Playable) -> Traits:
    words = {action.word for action in card.actions}
    finds = 0
    for action in (action for action in card.actions if action.word == "search"):
        finds |= ANY if action.cards is None else action.cards
    # The largest of the needs is that of all the costs together.
    cost_kinds, costs = max(card.script.hand_needs, key=lambda need: need[1], default=(0, 0))
    sees = sum(action.number for action in card.actions if action.word in ("draw", "dig", "scry"))
    dumps = bool(words & {"discard hand", "shuffle hand"})
    return Traits("stay" in words, dumps, finds, costs, cost_kinds, sees)
