"""The kernel that matches dealt hands.

What is left of a hand is a bit for each of its positions, in as many words as that takes. Matching
a node against such a remainder pushes onto `ways` what each way of matching leaves. The search
keeps its own stack, so depth costs nothing, and remembers its longer results for the hand, so a
scenario that is used many times over is not searched again.
"""

from typing import Annotated, NamedTuple

import numpy as np

from tabletop_calc._games.deck.language.conditions import Kind
from tabletop_calc._montecarlo.deck.program import END, FIRST, GROUP, KIND, LEAST, Indices, Program
from tabletop_calc._runtime.arrays import Array, Integers, Integers2
from tabletop_calc._runtime.bits import count_bits, is_raised, lowest_bit, signed, unsigned
from tabletop_calc._runtime.compiled import helper, subroutine

OVERFLOW, STOPPED = -1, -2
TOO_MANY_WAYS = "a hand can be matched in too many ways to follow; ask for smaller hands"

_TAKE, _THEN, _EITHER = int(Kind.TAKE), int(Kind.THEN), int(Kind.EITHER)
_WAYS_WORDS = 1 << 21
_MEMORY_SLOTS = 1 << 17
_WORTH_REMEMBERING = 48  # Steps of search.
_SCRAMBLE = 0x2545F4914F6CDD1D
# A frame: match NODE against the remainder in row AT. Its results start at row MARK.
_NODE, _AT, _EVERY, _MARK, _CURSOR, _MIDDLE, _BEGAN = range(7)
# A memory slot. In `kept`, row START is the remainder, and the COUNT rows after it the results.
_ERA, _QUESTION, _START, _COUNT = range(4)
_NOW, _KEPT = range(2)


class Workspace(NamedTuple):
    """One batch's scratch memory. `clock` holds the era (a new one for each hand) and rows kept."""

    holding: Integers  # For each group, the hand's positions that hold one of its cards.
    twins: Indices  # For each position, the group of its kind.
    ways: Integers
    frames: Integers2
    seen: Annotated[Array, np.int32]
    memory: Integers2
    kept: Integers
    remembered: Integers  # For each node, the last era in which it was remembered.
    clock: Integers
    stop: Integers


def new_workspace(program: Program, words: int, stop: Array) -> Workspace:
    rows = _WAYS_WORDS // words + 64 * words
    return Workspace(
        holding=np.zeros((int(program.groups.max()) + 2) * words, np.int64),
        twins=np.zeros(64 * words, np.uint32),
        ways=np.empty(rows * words, np.int64),
        frames=np.empty((len(program.nodes) + 1, 8), np.int64),
        seen=np.empty(4 * rows, np.int32),
        memory=np.zeros((_MEMORY_SLOTS, 4), np.int64),
        kept=np.empty((rows + 1) * words, np.int64),
        remembered=np.zeros(len(program.nodes), np.int64),
        clock=np.zeros(2, np.int64),
        stop=stop,
    )


@helper
def match_hands(
    program: Program,
    space: Workspace,
    decks: Array,
    lanes: int,
    sizes: Array,
    counts: Array,
    words: int,
) -> int:
    """Add to `counts[root, size]`; smaller hands are prefixes of the largest."""
    for lane in range(lanes):
        _pick_up(program, space, decks, lane, sizes[-1], words)
        for size in range(len(sizes)):
            _hold_first(space, sizes[size], words)
            for root in range(len(program.roots)):
                outcome = _holds(program, space, program.roots[root], words)
                if outcome < 0:
                    return outcome
                counts[root, size] += outcome
    return 0


@subroutine
def hand_holds(
    program: Program, space: Workspace, hand: Array, cards: int, root: int, words: int
) -> int:
    """Of one hand, `hand[:cards, 0]`: 1 or 0, or why the search gave up."""
    _pick_up(program, space, hand, 0, cards, words)
    _hold_first(space, cards, words)
    return _holds(program, space, root, words)


@helper
def _hold_first(space: Workspace, cards: int, words: int) -> None:
    for word in range(words):
        held = min(64, max(0, cards - 64 * word))
        space.ways[word] = -1 if held == 64 else (1 << held) - 1


@helper
def _pick_up(
    program: Program, space: Workspace, decks: Array, lane: int, cards: int, words: int
) -> None:
    for word in range(len(space.holding)):
        space.holding[word] = 0
    for position in range(cards):
        kind = decks[position, lane]
        first, end = program.group_starts[kind], program.group_starts[kind + 1]
        space.twins[position] = program.groups[first]
        for entry in range(first, end):
            space.holding[_cell(program.groups[entry], position >> 6, words)] |= 1 << (
                position & 63
            )
    space.clock[_NOW] += 1
    space.clock[_KEPT] = 0


@helper
def _holds(program: Program, space: Workspace, root: int, words: int) -> int:
    """1 if the root can be matched against row 0 of `ways`, and else 0."""
    if not _may_match(program, space, root, 0, words):
        return 0
    nodes, parts, frames = program.nodes, program.parts, space.frames
    node, at, every, mark, cursor, middle, began = unsigned(root), 0, 0, 1, 0, 0, 0
    depth, top, steps = 0, 1, 0
    while True:
        steps += 1
        if (top + 64 * words) * words > len(space.ways):
            return OVERFLOW
        if is_raised(space.stop):
            return STOPPED

        # Choose the next part to match, if there is one: `part`, against row `row`.
        kind, first = nodes[node, KIND], signed(nodes[node, FIRST])
        part, row, part_every, descend = node, at, every, False
        if kind == _TAKE:
            top = _take(space, nodes[node, GROUP], at, top, every, words)
        elif kind == _EITHER:
            while not descend and first + cursor < nodes[node, END] and (every or top == mark):
                part = unsigned(parts[unsigned(first + cursor)])
                descend = _may_match(program, space, part, at, words)
                cursor += 1
        elif kind == _THEN:
            part = unsigned(parts[unsigned(first)])
            if cursor == 0 and nodes[part, KIND] != _TAKE:
                cursor, part_every, descend = 1, 1, True
            else:
                if cursor == 0:
                    cursor, top = 1, _take(space, nodes[part, GROUP], at, top, 1, words)
                middle = top if cursor == 1 else middle
                part = unsigned(parts[unsigned(first + 1)])
                while not descend and mark + cursor <= middle and (every or top == middle):
                    row = mark + cursor - 1
                    descend = _may_match(program, space, part, row, words)
                    cursor += 1
                if not descend:
                    _copy(space.ways, middle, space.ways, mark, top - middle, words)
                    top -= middle - mark
        else:
            part, part_every = unsigned(parts[unsigned(first)]), 0
            descend = cursor == 0 and _may_match(program, space, part, at, words)
            cursor = 1
            if not descend:
                top = mark + (top == mark)
                _copy(space.ways, at, space.ways, mark, 1, words)

        if descend:
            recalled = _recall(space, part, part_every, row, top, words)
            if recalled >= 0:
                top += recalled
                continue
            frames[depth, _NODE], frames[depth, _AT], frames[depth, _EVERY] = node, at, every
            frames[depth, _MARK], frames[depth, _CURSOR] = mark, cursor
            frames[depth, _MIDDLE], frames[depth, _BEGAN] = middle, began
            node, at, every, mark, cursor, began = part, row, part_every, top, 0, steps
            depth += 1
            continue

        if depth == 0:
            return int(top > mark)
        if top - mark > 1 and kind != _TAKE:
            top = _drop_repeats(space, mark, top, words)
        if steps - began > _WORTH_REMEMBERING:
            _remember(space, node, every, at, mark, top, words)
        depth -= 1
        node, at, every = unsigned(frames[depth, _NODE]), frames[depth, _AT], frames[depth, _EVERY]
        mark, cursor = frames[depth, _MARK], frames[depth, _CURSOR]
        middle, began = frames[depth, _MIDDLE], frames[depth, _BEGAN]


@helper
def _cell(row: int, word: int, words: int) -> int:
    return unsigned(signed(row) * words + word)


@helper
def _may_match(program: Program, space: Workspace, node: int, row: int, words: int) -> bool:
    group, available = program.nodes[node, GROUP], 0
    for word in range(words):
        left = space.ways[_cell(row, word, words)]
        available += count_bits(left & space.holding[_cell(group, word, words)])
    return bool(available >= program.nodes[node, LEAST])


@helper
def _take(space: Workspace, group: int, row: int, top: int, every: int, words: int) -> int:
    """Push the remainder less one card of the group: once for each kind, not for each copy."""
    ways, holding = space.ways, space.holding
    for word in range(words):
        choices = ways[_cell(row, word, words)] & holding[_cell(group, word, words)]
        while choices:
            bit = lowest_bit(choices)
            twins = space.twins[unsigned(64 * word + bit)]
            choices &= ~holding[_cell(twins, word, words)]
            earlier = 0
            for lower in range(word):
                earlier |= ways[_cell(row, lower, words)] & holding[_cell(twins, lower, words)]
            if not earlier:
                _copy(ways, row, ways, top, 1, words)
                ways[_cell(top, word, words)] ^= 1 << bit
                top += 1
                if not every:
                    return top
    return top


@helper
def _copy(source: Array, start: int, target: Array, to: int, rows: int, words: int) -> None:
    for word in range(rows * words):
        target[_cell(to, word, words)] = source[_cell(start, word, words)]


@helper
def _same(left: Array, left_row: int, right: Array, right_row: int, words: int) -> bool:
    different = 0
    for word in range(words):
        different |= left[_cell(left_row, word, words)] ^ right[_cell(right_row, word, words)]
    return different == 0


@helper
def _hash(ways: Array, row: int, salt: int, words: int) -> int:
    mixed = salt * _SCRAMBLE
    for word in range(words):
        mixed = (mixed ^ ways[_cell(row, word, words)]) * _SCRAMBLE
        mixed ^= mixed >> 32
    return mixed * _SCRAMBLE >> 32


@helper
def _drop_repeats(space: Workspace, mark: int, top: int, words: int) -> int:
    slots = 4
    while slots < 2 * (top - mark):
        slots *= 2
    for slot in range(slots):
        space.seen[slot] = 0
    end = mark
    for row in range(mark, top):
        slot = _hash(space.ways, row, 0, words) & (slots - 1)
        while space.seen[slot] and not _same(space.ways, space.seen[slot], space.ways, row, words):
            slot = (slot + 1) & (slots - 1)
        if not space.seen[slot]:
            _copy(space.ways, row, space.ways, end, 1, words)
            space.seen[slot] = end
            end += 1
    return end


@helper
def _remember(
    space: Workspace, node: int, every: int, row: int, mark: int, top: int, words: int
) -> None:
    if (space.clock[_KEPT] + 1 + top - mark) * words > len(space.kept):
        space.clock[_NOW] += 1  # Full: forget all, which costs time and changes no answer.
        space.clock[_KEPT] = 0
    question, start = 2 * signed(node) + every, space.clock[_KEPT]
    slot = _hash(space.ways, row, question, words) & (_MEMORY_SLOTS - 1)
    space.memory[slot, _ERA] = space.remembered[node] = space.clock[_NOW]
    space.memory[slot, _QUESTION] = question
    space.memory[slot, _START], space.memory[slot, _COUNT] = start, top - mark
    _copy(space.ways, row, space.kept, start, 1, words)
    _copy(space.ways, mark, space.kept, start + 1, top - mark, words)
    space.clock[_KEPT] += 1 + top - mark


@helper
def _recall(space: Workspace, node: int, every: int, row: int, top: int, words: int) -> int:
    """Push the remembered results and return their number, or -1 where there are none to recall."""
    if space.remembered[node] != space.clock[_NOW]:
        return -1
    question = 2 * signed(node) + every
    slot = _hash(space.ways, row, question, words) & (_MEMORY_SLOTS - 1)
    start, count = space.memory[slot, _START], space.memory[slot, _COUNT]
    if space.memory[slot, _ERA] != space.clock[_NOW] or space.memory[slot, _QUESTION] != question:
        return -1
    if (top + count) * words > len(space.ways) or not _same(
        space.kept, start, space.ways, row, words
    ):
        return -1
    _copy(space.kept, start + 1, space.ways, top, count, words)
    return int(count)
