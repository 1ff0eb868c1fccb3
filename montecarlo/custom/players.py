"""Makes the choices of a batch of games, by a policy or by two strategies."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cache, partial
from itertools import accumulate
from typing import Any

import numpy as np

from tabletop_calc._games.custom.blocks import Block, Choice, Event, Held, Move, Policy
from tabletop_calc._games.custom.knowledge import Strategies, as_seen, of_options
from tabletop_calc._games.custom.meaning import Scope, parts_of, value_of
from tabletop_calc._games.custom.nodes import Leaf, Term, terms_in
from tabletop_calc._montecarlo.custom.dealer import Dealer, Values, of_trials
from tabletop_calc._montecarlo.custom.hands import Hands, no_cards
from tabletop_calc._montecarlo.custom.trials import Trials
from tabletop_calc._runtime.arrays import Array


class Players:
    """They see everything, and follow a policy. Past its far end, they make the first move."""

    def __init__(self, dealer: Dealer, policy: Policy) -> None:
        self._dealer, self._policy = dealer, policy

    def watch(self, event: Event, trials: Trials, games: Array) -> None:
        pass

    def moves(self, block: Block, trials: Trials, games: Array) -> Values:
        assert block.choice
        rule, starts = self._policy[block.number], block.choice.span[:1]
        known = list(map(trials.values, [*rule.terms, *starts]))
        rows, of_each = self._dealer.different(known, len(games))
        first = () if block.choice.hand else 0
        moves = [
            rule.moves.get(row[: len(rule.terms)], row[-1] if starts else first) for row in rows
        ]
        return of_trials(self._as_values(moves, block.choice), of_each)

    def _as_values(self, moves: Sequence[Any], choice: Choice) -> Values:
        return _as_hands(moves, self._dealer) if choice.hand else np.array(moves, np.int64)


class Rivals(Players):
    """Each has a memory of each game. A strategy is given that, and what its player observes."""

    def __init__(
        self, dealer: Dealer, strategies: Strategies, outcomes: Mapping[int, str], games: int
    ) -> None:
        super().__init__(dealer, {})
        self._strategies, self._as_seen = strategies, cache(partial(as_seen, outcomes=outcomes))
        self._memories = np.array([np.full(games, own.start, np.int64) for own in strategies])
        self._options = cache(self._options_of)

    def watch(self, event: Event, trials: Trials, games: Array) -> None:
        value = trials.values(event.value)
        for strategy, memories, sees in zip(
            self._strategies, self._memories, event.audience, strict=True
        ):
            seeing = trials.where([sees])
            if isinstance(value, Hands) and event.kind in ("roll", "draw"):
                seeing &= value.held.any(axis=0)
            if len(own := seeing.nonzero()[0]):
                known = [memories[games[own]], of_trials(value, own)]
                rows, of_each = self._dealer.different(known, len(own))
                after = [strategy.learning(m, (event.kind, self._as_seen(v))) for m, v in rows]
                memories[games[own]] = np.array(after, np.int64)[of_each]

    def moves(self, block: Block, trials: Trials, games: Array) -> Values:
        assert block.choice
        terms, players = (
            _behind_options(block.choice),
            np.asarray(trials.values(block.choice.player)),
        )
        known = [players, self._memories[players - 1, games], *map(trials.values, terms)]
        rows, of_each = self._dealer.different(known, len(games))
        after, moves, ends = list[int](), list[Move](), list[float]()
        for at, (player, memory, *values) in enumerate(rows):
            strategy, options = self._strategies[player - 1], self._options(block, tuple(values))
            after.append(strategy.learning(memory, of_options(options)))
            total = sum((weights := strategy.moves[after[-1]]).values())
            moves += [options[value] for value in weights]
            ends += [at + so_far / total for so_far in accumulate(weights.values())]
        self._memories[players - 1, games] = np.array(after, np.int64)[of_each]
        # Each row's moves share out the stretch from its own number to the next.
        points = np.minimum(
            self._dealer.random.random(len(games)) + of_each, np.nextafter(of_each + 1.0, 0)
        )
        return of_trials(
            self._as_values(moves, block.choice), np.searchsorted(ends, points, "right")
        )

    def _options_of(self, block: Block, values: tuple[Any, ...]) -> dict[Hashable, Move]:
        """The move for the value of each option."""
        choice = block.choice
        assert choice
        if choice.values:
            return {self._as_seen(value): at for at, value in enumerate(values)}
        if choice.span:
            return {number: number for number in range(*values)}
        known = dict(zip(_behind_options(choice), values, strict=True))
        parts = parts_of(values[0], values[1] if choice.size else None, _for_free)
        if where := choice.where:
            scopes = (Scope(known | {choice.variable: part}, _for_free, True) for part in parts)
            parts = [p for p, scope in zip(parts, scopes, strict=True) if value_of(where, scope)]
        return {self._as_seen(part): part for part in parts or [()]}


def _behind_options(choice: Choice) -> list[Term]:
    tested = terms_in(filter(None, [choice.where]), lambda term: isinstance(term, Leaf))
    leaves = [term for term in tested if isinstance(term, Leaf) and term is not choice.variable]
    return [*choice.values, *choice.offered, *leaves]


def _for_free(steps: int) -> None:
    pass


def _as_hands(hands: Sequence[Held], dealer: Dealer) -> Hands:
    cards = [[card for card, copies in hand for _ in range(copies)] for hand in hands]
    found = no_cards(len(hands), max(map(len, cards)))
    found.held[:] = np.arange(len(found.held))[:, np.newaxis] < np.array(list(map(len, cards)))
    found.values.T[found.held.T] = [card.value for own in cards for card in own]
    found.tags.T[found.held.T] = [dealer.tag_sets[card.tags] for own in cards for card in own]
    return found
