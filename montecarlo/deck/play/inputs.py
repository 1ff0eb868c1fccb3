"""What the network sees of a view.

Each input is on or off: "at least n" for every count and gauge, the turn, the turns that are left,
the known cards on top, and the pending step. An input is a row of the first layer. A move changes
few of them, so only the changes from one view to the next are listed.
"""

import numpy as np

from tabletop_calc._games.deck.play.bags import MAX_KINDS
from tabletop_calc._montecarlo.deck.play.layouts import CELLS, CELLS_AT, GAUGES, PRIZES
from tabletop_calc._montecarlo.deck.play.rules import value_of
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.bits import SHORTS, differing_shorts, lowest_bit, unsigned
from tabletop_calc._runtime.compiled import helper, subroutine
from tabletop_calc._runtime.records import Record, layout
from tabletop_calc._runtime.vectors import WIDTH, everywhere, load, positive, store

_MOST_LEVELS, STEPS = 12 * CELLS, 1 << 12
TURN_ROWS = 1  # Row 0 is not used, so that a row's sign can say on or off.
_LEFT_ROWS = TURN_ROWS + PRIZES
TOP_ROWS = _LEFT_ROWS + PRIZES
LEVEL_ROWS = TOP_ROWS + 2 * (MAX_KINDS + 1)
ROWS = LEVEL_ROWS + _MOST_LEVELS + STEPS
MOST_CHANGES = _MOST_LEVELS + 80

READING = layout(
    counted=("f4", GAUGES),  # The parts of each gauge that are plain counts,
    gauges=("f4", GAUGES),  # and the whole.
    key="i8",  # Views that differ have different ones.
)


@subroutine
def list_changes(
    rules: Record,
    board: Record,
    before: Record,
    after: Record,
    old: Record,
    new: Record,
    rows: Array,
) -> int:
    """The rows that are switched on, and as negative numbers those that are switched off.

    The `new` reading is made from the `old` one.
    """
    found, cells = 0, (rules.view_size - CELLS_AT) >> 1
    low, high, key = load(old.counted, 0), load(old.counted, 1), old.key
    for start in range(0, cells, SHORTS):
        differing = differing_shorts(before.cells, after.cells, start)
        differing &= (1 << min(cells - start, SHORTS)) - 1
        while differing:
            cell, differing = start + lowest_bit(differing), differing & differing - 1
            was, now = before.cells[unsigned(cell)], after.cells[unsigned(cell)]
            more = everywhere(np.float32(now - was))
            low = low + more * load(rules.gauging, 2 * cell)
            high = high + more * load(rules.gauging, 2 * cell + 1)
            key += (now - was) * rules.keys[unsigned(cell)]
            found = _levels_between(rules, rows, found, GAUGES + cell, was, now)
    store(new.counted, 0, low)
    store(new.counted, 1, high)
    store(new.gauges, 0, low)
    store(new.gauges, 1, high)
    for at in range(rules.gauge_terms.start, rules.gauge_terms.end):
        term = rules.terms[unsigned(at)]
        new.gauges[term.cell] += value_of(rules, board, after, term)
    low, high = load(new.gauges, 0) - load(old.gauges, 0), load(new.gauges, 1) - load(old.gauges, 1)
    differing = positive(low * low) | positive(high * high) << WIDTH
    while differing:
        gauge, differing = lowest_bit(differing), differing & differing - 1
        was, now = max(0, int(old.gauges[gauge])), max(0, int(new.gauges[gauge]))
        found = _levels_between(rules, rows, found, gauge, was, now)
    steps, last = LEVEL_ROWS + rules.levels[GAUGES + cells], _LEFT_ROWS + rules.last_turn
    found = _swap(rows, found, steps + (before.step & STEPS - 1), steps + (after.step & STEPS - 1))
    found = _swap(rows, found, TURN_ROWS + before.turn, TURN_ROWS + after.turn)
    found = _swap(rows, found, last - before.turn, last - after.turn)
    key += (after.step - before.step) * rules.keys[CELLS]
    for depth in range(2 if before.tops or after.tops else 0):
        was, now = _on_top(before, depth), _on_top(after, depth)
        found, key = _swap(rows, found, was, now), key + (now - was) * rules.keys[CELLS + 1 + depth]
    new.key = key
    return found


@helper
def _levels_between(rules: Record, rows: Array, found: int, number: int, old: int, new: int) -> int:
    """There is mostly one or none, which a loop would keep guessing wrong."""
    first, sign = rules.levels[unsigned(number)], 1 if new > old else -1
    start = LEVEL_ROWS + first + min(old, new)
    end = LEVEL_ROWS + min(first + max(old, new), rules.levels[unsigned(number + 1)])
    rows[unsigned(found)] = sign * start
    for more in range(1, end - start):
        rows[unsigned(found + more)] = sign * (start + more)
    return found + max(0, end - start)


@helper
def _swap(rows: Array, found: int, old: int, new: int) -> int:
    rows[unsigned(found)], rows[unsigned(found + 1)] = -old, new
    return found + 2 * (old != new)


@helper
def _on_top(view: Record, depth: int) -> int:
    kind = int(view.top[view.tops - 1 - depth]) if depth < view.tops else MAX_KINDS
    return TOP_ROWS + depth * (MAX_KINDS + 1) + kind
