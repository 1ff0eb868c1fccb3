"""Conditions on bags of slots, through the diagram: whether they hold, and after how many draws."""

from collections.abc import Iterable, Sequence
from math import comb

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.deck.diagram import ALL, NONE, Diagram
from tabletop_calc._exact.deck.kinds import kinds_in_order
from tabletop_calc._games.deck.language.conditions import ALWAYS, Condition, members, walk
from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import (
    MAX_CARDS,
    Bag,
    Kinds,
    count,
    kinds_in,
    mask_of,
    size,
)
from tabletop_calc._games.deck.play.goal import Checkpoint
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.slots import ZONES, mentioned_by
from tabletop_calc._games.deck.play.steps import Op


class Judge:
    def __init__(self, playout: Playout, budget: Budget) -> None:
        self._slots, self._budget = playout.cards.slots, budget
        last = playout.goal.checks.get(playout.goal.last_turn, Checkpoint(ALWAYS, ALWAYS))
        self.last = Checkpoint(last.given, playout.cards.slots.make.also(last))
        """What is given on the last turn, and that with the goal."""
        conditions = [*playout.goal.conditions, *self.last, *playout.conditions]
        self._room = _most_in_view(playout)
        levels = kinds_in_order(walk(conditions, self._room), budget)
        self._level_of = {slot: level for level, slots in enumerate(levels) for slot in slots}
        copies = [playout.cards.most_in(slot) for slot in range(len(playout.cards.slots))]
        self._diagram = Diagram(levels, copies, budget)
        self._roots = {each: self._diagram.hands_meeting(each, self._room) for each in conditions}
        self._asked = mask_of(members(mentioned_by(conditions)))
        self._by_level: dict[Bag, tuple[int, ...]] = {}
        self._verdicts: dict[tuple[Condition, Bag], bool] = {}
        self._needs: dict[tuple[Condition, Bag, int], int] = {}
        self._ways: dict[tuple[int, Bag, int], int] = {}

    def holds(self, condition: Condition, cards: Bag) -> bool:
        key = condition, cards & self._asked
        verdict = self._verdicts.get(key)
        if verdict is None:
            verdict = self._verdicts[key] = self._need_within(condition, cards, 0) == ALL
        return verdict

    def need(self, condition: Condition, held: Bag) -> int:
        """A number that is the same where the same further cards would make the condition hold."""
        return self._need_within(condition, held, self._room)

    def kinds_behind(self, needs: Iterable[int]) -> Kinds:
        """Those that any of the needs depends on."""
        nodes = self._diagram.nodes_under(needs)
        self._budget.spend(len(nodes))
        levels = {self._diagram.level[node] for node in nodes}
        slots = (slot for level in levels for slot in self._diagram.kinds[level])
        return self._slots.kinds_among(sum(1 << slot for slot in slots))

    def ways(self, condition: Condition, held: Bag, pool: Bag, draws: int) -> int:
        """The ways to draw from the pool so that the condition holds, with the cards held."""
        key = condition, held & self._asked, draws
        need = self._needs.get(key)
        if need is None:
            need = self._needs[key] = self._need_within(condition, held, draws)
        if need == NONE:
            return 0
        if (need, pool, draws) not in self._ways:
            known: dict[tuple[int, int, int], int] = {}
            found = self._count(need, draws, size(pool), self._counts(pool), known)
            self._ways[need, pool, draws] = found
            self._budget.spend(2 * len(known))
        return self._ways[need, pool, draws]

    def _need_within(self, condition: Condition, held: Bag, draws: int) -> int:
        return self._diagram.with_held(self._roots[condition], self._counts(held), draws)

    def _count(
        self,
        node: int,
        draws: int,
        open_cards: int,
        pool: Sequence[int],
        known: dict[tuple[int, int, int], int],
    ) -> int:
        """`open_cards` are those of the pool that no node above has asked about."""
        if node <= ALL:
            return comb(open_cards, draws) if node == ALL else 0
        if (node, draws, open_cards) not in known:
            copies, branches = pool[self._diagram.level[node]], self._diagram.branches[node]
            total = 0
            for drawn in range(min(copies, draws) + 1):
                branch = branches[min(drawn, len(branches) - 1)]
                ways = self._count(branch, draws - drawn, open_cards - copies, pool, known)
                total += comb(copies, drawn) * ways
            known[node, draws, open_cards] = total
        return known[node, draws, open_cards]

    def _counts(self, cards: Bag) -> tuple[int, ...]:
        cards &= self._asked
        if cards not in self._by_level:
            counts = [0] * (len(self._diagram.kinds) + 1)  # The last is for slots of no level.
            for slot in kinds_in(cards):
                counts[self._level_of.get(slot, -1)] += count(cards, slot)
            self._by_level[cards] = tuple(counts[:-1])
        return self._by_level[cards]


def _most_in_view(playout: Playout) -> int:
    """The most slots that can be filled at once. The fewer, the smaller the diagram."""
    cards, situation = playout.cards, playout.situation
    every, costs = cards.deck + cards.holding, len(cards.slots.costs)
    costs += cards.enough_damage + cards.slots.numbers
    scripts = [(use, step) for use in playout.uses for step in playout.script(use.start)]
    comes_back = any(
        step.source is Zone.DISCARD or (step.source is Zone.FIELD and step.target != Zone.DISCARD)
        for _, step in scripts
    )
    if cards.created or comes_back or any(use.zone is not Zone.HAND for use in playout.uses):
        return costs + (MAX_CARDS if cards.created else size(every + cards.outside))
    gains = sum(
        count(every, use.kind)
        * step.times
        * (step.cards if step.op is Op.DRAW or step.next is step else 1)
        for use, step in scripts
        if step.source in (Zone.TOP, Zone.DECK, Zone.SEEN) and step.target in ZONES
    )
    held = size(cards.holding) + situation.cards + playout.goal.last_turn + gains + costs
    return max(held, situation.set_aside)
