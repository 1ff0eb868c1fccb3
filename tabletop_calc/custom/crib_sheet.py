"""A choice's best moves, as briefly as they can be put: a rule, ranges, or a grid."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tabletop_calc._games.custom.nodes import Quantity
from tabletop_calc._results.layout import Chart, Column, Layout, looked_up
from tabletop_calc._results.report import Section
from tabletop_calc.custom.situations import Situations, rank

Key = tuple[Any, ...]
Cells = dict[Any, str]
Run = tuple[Any, Any, Cells]
"""From one value to another, and the moves that they share."""

MOVE = Column("move", "Best move")
_LONGEST_RULE, _WIDEST_GRID, _FEW_VALUES, _MOST_DRAWN = 4, 16, 3, 10_000


class CribSheet:
    """`moves` has the best one for each value of the `terms`, which are all that it turns on."""

    def __init__(self, situations: Situations) -> None:
        self._of, self.terms = situations, list(situations.names)
        free = [each for each in situations.decisions if len(each.moves) > 1]
        self.moves: dict[Key, str] = {
            tuple(map(each.situation.get, self.terms)): situations.move(each.moves[each.best])
            for each in free or situations.decisions
        }
        while fewer := list(filter(None, map(self._without, range(len(self.terms))))):
            at, self.moves = min(reversed(fewer), key=lambda each: len(each[1]))
            del self.terms[at]
        self._values = [{key[at] for key in self.moves} for at in range(len(self.terms))]
        self._blocks, self._down, self._across = self._arranged()

    def rule(self) -> str | None:
        if len(moves := set(self.moves.values())) == 1:
            return f"always {moves.pop()}"
        (term, *others), name = self.terms, self._heading(0)
        if others or not isinstance(term, Quantity) or None in self._values[0]:
            return None
        if term.is_test:
            return f"{self.moves[1,]} where {name} holds, and otherwise {self.moves[0,]}"
        runs = self._runs({value: {0: move} for (value,), move in self.moves.items()}, 0)
        if not self._is_number(0) or len(runs) > _LONGEST_RULE:
            return None
        (_, most, first), *middle, (_, _, last) = runs
        between = "".join(
            f", {own[0]} {f'from {low} to {high}' if low < high else f'at {low}'}"
            for low, high, own in middle
        )
        return f"{first[0]} while {name} is at most {most}{between}, and otherwise {last[0]}"

    def sections(self, title: str) -> Iterator[Section]:
        """The first is led by the rule, or else by what the move turns on."""
        names = ", ".join(map(self._heading, range(len(self.terms))))
        lead = f"{title}: {self.rule() or f'{self._of.choice.text} turns on {names}'}."
        for block, moves in self._by(self._blocks, self.moves).items():
            where = self._caption(block)
            records, layout = self._grid(moves) or self._listing(moves, self._down + self._across)
            yield Section(records, replace(layout, title=f"{lead} {where}".strip()))
            lead = ""

    def charts(self, title: str) -> Iterator[Chart]:
        """Where it turns on one number or two."""
        axes = [*self._across, *self._down]
        is_flat = self._across or len(axes) == 1
        if is_flat and all(map(self._is_number, axes)) and len(self.moves) <= _MOST_DRAWN:
            x, y, *_ = *(Column(str(at), self._heading(at)) for at in axes), Column("none", "")
            for block, moves in self._by(self._blocks, self.moves).items():
                cells = [{**{str(at): k[at] for at in axes}, "move": m} for k, m in moves.items()]
                caption = f"{title}. {self._caption(block)}".strip(" .:")
                yield Chart("grid", x, y, value=MOVE, caption=caption, records=cells)

    def _without(self, at: int) -> tuple[int, dict[Key, str]] | None:
        """None if the move turns on that term. A pick's own hand always stays."""
        found: dict[Key, str] = {}
        for key, move in self.moves.items():
            if found.setdefault(key[:at] + key[at + 1 :], move) != move:
                return None
        return None if self.terms[at] is self._of.choice.hand else (at, found)

    def _arranged(self) -> tuple[list[int], list[int], list[int]]:
        """The terms that make a grid each, those down its side, and the one across it, if any."""
        places = sorted(range(len(self.terms)), key=lambda at: len(self._values[at]))
        blocks, axes = places[:-2], places[-2:]
        across = list(filter(self._is_number, axes))[:1]
        are_few = len(blocks) < 3 and all(len(self._values[at]) <= _FEW_VALUES for at in blocks)
        if len(axes) == 2 and across and are_few:
            return blocks, [at for at in axes if at not in across], across
        return [], places, []

    def _grid(self, moves: Mapping[Key, str]) -> Section | None:
        if not self._across:
            return None
        (down,), (across,) = self._down, self._across
        lines, columns = defaultdict[Any, Cells](dict), defaultdict[Any, Cells](dict)
        for key, move in moves.items():
            lines[key[down]][key[across]] = move
        sides = {self._label(down, run): run[2] for run in self._runs(lines, down)}
        for side, cells in sides.items():
            for value, move in cells.items():
                columns[value][side] = move
        tops = self._runs(columns, across)
        if len(tops) > _WIDEST_GRID:
            return None
        records = [
            {"side": side, "top": low, "move": cells[side]}
            for side in sides
            for low, _, cells in tops
            if side in cells
        ]
        labels = partial(looked_up, {run[0]: self._label(across, run) for run in tops}, "top")
        top = Column("top", self._heading(across), show=labels)
        side_column = Column("side", self._heading(down))
        return Section(records, Layout("", (side_column,), top, columns=(MOVE,)))

    def _listing(self, moves: Mapping[Key, str], down: list[int]) -> Section:
        """The last column has the ranges."""
        down = sorted(down, key=lambda at: (self._is_number(at), len(self._values[at])))
        records: list[dict[str, str]] = [] if down else [{"move": moves[()]}]
        for start, own in self._by(down[:-1], moves).items() if down else ():
            last, pairs = down[-1], zip(down, start, strict=False)
            first = {str(at): self._label(at, (value, value, {})) for at, value in pairs}
            runs = self._runs({key[last]: {0: move} for key, move in own.items()}, last)
            records += ({**first, str(last): self._label(last, r), "move": r[2][0]} for r in runs)
        columns = tuple(Column(str(at), self._heading(at)) for at in down)
        return Section(records, Layout("", columns, columns=(MOVE,)))

    def _runs(self, cells: Mapping[Any, Cells], at: int) -> list[Run]:
        """Numbers share a line where no move differs. For a pick, no cell may be lacking either."""
        runs: list[Run] = []
        for value in sorted(cells, key=rank):
            own, (low, _, shared) = cells[value], runs[-1] if runs else (value, value, {})
            agrees = all(shared.get(key, move) == move for key, move in own.items())
            agrees = own == shared if self._of.choice.hand else agrees
            if runs and agrees and self._is_number(at):
                runs[-1] = low, value, shared | own
            else:
                runs.append((value, value, own))
        return runs

    def _by(self, places: Sequence[int], moves: Mapping[Key, str]) -> dict[Key, dict[Key, str]]:
        found = defaultdict[Key, dict[Key, str]](dict)
        for key, move in moves.items():
            found[tuple(key[at] for at in places)][key] = move
        return {key: found[key] for key in sorted(found, key=lambda key: list(map(rank, key)))}

    def _caption(self, block: Key) -> str:
        pairs = zip(self._blocks, block, strict=True)
        parts = [f"{self._heading(at)} is {self._label(at, (v, v, {}))}" for at, v in pairs]
        return f"Where {' and '.join(parts)}:" if parts else ""

    def _is_number(self, at: int) -> bool:
        term = self.terms[at]
        is_plain = isinstance(term, Quantity) and term.outcomes == {None} and not term.is_test
        return is_plain and None not in self._values[at]

    def _heading(self, at: int) -> str:
        return self._of.heading(self.terms[at])

    def _label(self, at: int, run: Run) -> str:
        return self._of.label(self.terms[at], run[0], run[1])
