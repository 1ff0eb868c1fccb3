"""One stage as the linear program of Koller, Megiddo and von Stengel.

HiGHS finds the best basis in floats, and its equations then give the fractions. Nothing rests on
either: each player's exact best response says what the strategies are worth.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from math import lcm
from typing import NamedTuple

from tabletop_calc._exact.custom.ledger import Ledger
from tabletop_calc._exact.custom.secrets import highs
from tabletop_calc._exact.custom.secrets.equations import ONE, Equation, solved
from tabletop_calc._exact.custom.secrets.stages import Turn
from tabletop_calc._inputs.errors import LimitError

Weights = list[int]
"""For each of a player's sequences. At a turn, it shares its chance out by those."""

_TREMBLE, _ZERO, _UNIT = 1e-5, 1e-14, 2**52
_CELLS_IN_A_STEP = 400


class Plan(NamedTuple):
    """For each sequence, the chance that the player makes all its moves: `parts` of the `whole`."""

    parts: list[int]
    whole: int


class Solution(NamedTuple):
    """The first player's weights secure it `low`, and the second's hold it to `high`."""

    weights: Sequence[Weights]
    low: Fraction
    high: Fraction

    @property
    def gap(self) -> Fraction:
        return self.high - self.low


class SequenceForm:
    """The `payoffs` go to the first player, for each pair of sequences."""

    def __init__(
        self,
        turns: Sequence[Sequence[Turn]],
        payoffs: Mapping[tuple[int, int], int],
        ledger: Ledger,
    ) -> None:
        self._turns, self._payoffs, self._ledger = turns, payoffs, ledger
        self._sizes = [own[-1].sequences.stop if own else 1 for own in turns]

    def solution(self) -> Solution:
        """Proved, or else the nearest that was found."""
        found = list[Solution]()
        for weights in self._candidates():
            found.append(self._judged(weights))
            if not found[-1].gap:
                break
        return min(found, key=lambda each: each.gap)

    def plan(self, player: int, weights: Weights) -> Plan:
        chances = {0: Fraction(1)}
        for turn in self._turns[player]:
            if chance := chances.get(turn.parent):
                own = {each: weights[each] for each in turn.sequences if weights[each]}
                total = sum(own.values())
                for each, weight in own.items():
                    chances[each] = chance if weight == total else chance * weight / total
        whole, parts = lcm(*{c.denominator for c in chances.values()}), [0] * self._sizes[player]
        for each, chance in chances.items():
            parts[each] = chance.numerator * (whole // chance.denominator)
        return Plan(parts, whole)

    def worths(self, player: int, other: Plan) -> list[int]:
        """All that is paid from each sequence on, if the player then answers that plan best."""
        found, parts, best = [0] * self._sizes[player], other.parts, (max, min)[player]
        self._ledger.spend(10 + (len(self._payoffs) + 4 * len(found)) // 4)
        for pair, payoff in self._payoffs.items():
            if part := parts[pair[1 - player]]:
                found[pair[player]] += payoff * part
        for turn in reversed(self._turns[player]):
            found[turn.parent] += best(found[turn.sequences.start : turn.sequences.stop])
        return found

    def _judged(self, weights: Sequence[Weights]) -> Solution:
        """At a turn that has no weights, as where it never comes, a player answers best."""
        bounds = list[Fraction]()
        for player, own in enumerate(weights):
            self._fill(player, own, self.worths(player, self.plan(1 - player, weights[1 - player])))
        for player, own in enumerate(weights):
            plan = self.plan(player, own)
            bounds.append(Fraction(self.worths(1 - player, plan)[0], plan.whole))
        return Solution(weights, *bounds)

    def _fill(self, player: int, weights: Weights, worths: Sequence[int]) -> None:
        for turn in self._turns[player]:
            if not any(weights[turn.sequences.start : turn.sequences.stop]):
                weights[(max, min)[player](turn.sequences, key=worths.__getitem__)] = 1

    def _candidates(self) -> Iterator[list[Weights]]:
        """First as if each player slipped now and then, which rules out moves that only lose."""
        is_bound = [all(len(turn.sequences) == 1 for turn in own) for own in self._turns]
        if any(is_bound) or not any(self._payoffs.values()):
            yield [[int(bound)] * size for bound, size in zip(is_bound, self._sizes, strict=True)]
            return
        rows = self._rows()
        for tremble in (_TREMBLE, 0):
            if (found := self._optimum(rows, tremble)).is_found:
                yield from filter(None, [self._recovered(rows, found)])
        floats = (found.values, found.prices) if found.is_found else map(self._at_random, (0, 1))
        yield [self._rounded(player, chances) for player, chances in enumerate(floats)]

    def _rows(self) -> list[Equation]:
        """The columns are the first player's sequences, and then what the stage and each turn of
        the second are worth. The rows are the second's sequences, and then the first's turns."""
        first, second = self._turns
        rows: list[Equation] = [{} for _ in range(self._sizes[1])]
        for (own, other), payoff in self._payoffs.items():
            if payoff:
                rows[other][own] = -payoff
        rows[0][self._sizes[0]] = 1
        for column, turn in enumerate(second, start=self._sizes[0] + 1):
            rows[turn.parent][column] = -1
            for each in turn.sequences:
                rows[each][column] = 1
        return [*rows, {0: 1}, *({t.parent: -1} | dict.fromkeys(t.sequences, 1) for t in first)]

    def _optimum(self, rows: Sequence[Equation], tremble: float) -> highs.Optimum:
        (plain, slack), largest = self._sizes, max(map(abs, self._payoffs.values()))
        costs, limits = [0.0] * (plain + 1 + len(self._turns[1])), [0.0] * len(rows)
        costs[plain] = limits[slack] = 1.0
        first, second = map(self._at_random, (0, 1))
        for (own, other), payoff in self._payoffs.items() if tremble else ():
            costs[own] += (slip := tremble * (payoff / largest)) * second[other]
            limits[other] += slip * first[own]
        columns = [column for row in rows for column in row]
        values = [
            factor / largest if at < slack and column < plain else float(factor)
            for at, row in enumerate(rows)
            for column, factor in row.items()
        ]
        starts = list(accumulate(map(len, rows), initial=0))
        program = highs.LinearProgram(costs, plain, limits, slack, starts, columns, values)
        self._ledger.spend(500 + 2 * len(values))
        each = 1 + len(values) // _CELLS_IN_A_STEP
        found = highs.optimum(program, int(min(self._ledger.left, 10**12) // each) + 1)
        self._ledger.spend(found.iterations * each)
        return found

    def _at_random(self, player: int) -> list[float]:
        found = [1.0]
        for turn in self._turns[player]:
            found += [found[turn.parent] / len(turn.sequences)] * len(turn.sequences)
        return found

    def _recovered(self, rows: Sequence[Equation], found: highs.Optimum) -> list[Weights] | None:
        """None if that takes too long. The equations leave out all that is 0 in floats."""
        plain, slack = self._sizes
        basic = {at: Equation() for at, is_basic in enumerate(found.basic_columns) if is_basic}
        basic.setdefault(plain, {})[ONE] = -1
        used, tight = {at for at in basic if abs(found.values[at]) > _ZERO}, list[Equation]()
        for at in (at for at, is_basic in enumerate(found.basic_rows) if not is_basic):
            tight.append({column: factor for column, factor in rows[at].items() if column in used})
            tight[-1] |= {ONE: -1} if at == slack else {}
            for column in basic.keys() & rows[at] if abs(found.prices[at]) > _ZERO else ():
                basic[column][at] = rows[at][column]
        with suppress(LimitError), self._ledger.attempt():
            both = [solved(each, self._ledger.spend) for each in (tight, list(basic.values()))]
            return [self._weights(player, chances) for player, chances in enumerate(both)]
        return None

    def _weights(self, player: int, chances: Mapping[int, Fraction]) -> Weights:
        found = [0] * self._sizes[player]
        for turn in self._turns[player]:
            own = {each: chances[each] for each in turn.sequences if chances.get(each, 0) > 0}
            whole = lcm(*(chance.denominator for chance in own.values()))
            for each, chance in own.items():
                found[each] = chance.numerator * (whole // chance.denominator)
        return found

    def _rounded(self, player: int, chances: Sequence[float]) -> Weights:
        """Each turn's add up to one power of two, which keeps the plan's numbers short."""
        found = [0] * self._sizes[player]
        for turn in self._turns[player]:
            if own := {each: chances[each] for each in turn.sequences if chances[each] > _ZERO}:
                total = sum(own.values())
                for each, chance in own.items():
                    found[each] = round(chance / total * _UNIT)
                found[max(own, key=own.__getitem__)] += _UNIT - sum(map(found.__getitem__, own))
        return found
