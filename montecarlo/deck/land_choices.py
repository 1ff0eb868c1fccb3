"""Whether one dealt hand pays a cost, where lands have conditions: by trying what each land can do.

A set of mana pays a set of symbols where every group of symbols has enough mana (Hall's theorem).
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

import numpy as np

from tabletop_calc._games.deck.costs import Cost
from tabletop_calc._games.deck.mana.lands import Asks, Land, Needs, Source, united
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.bits import local_array
from tabletop_calc._runtime.compiled import helper, subroutine

_ROOM = 256
"""More than the lands of a hand, and than the units or groups of symbols that bear on one cost."""
_IN_HAND, _EARLIER, _LAST = range(3)
_WHEN, _NET, _GIVES_UP, _FEW, _IS_RESTRICTED, _COUNTS, _ASKS = range(7)
_NO_MANA = Source(())

Table = Annotated[Array, np.int64, 2]


class Choices(NamedTuple):
    """The rows from `first[land]` up to the next land's are what that land can do.

    For each set of lands that a need names, a row `counts` or not, and `needs` so many others. A
    row of `mana` is some units, and of `prices` pairs of colours and their number; both end in 0.
    The first rows of `prices` are the `payments` of the spell. `best` is each land's most mana.
    """

    first: Annotated[Array, np.int64]
    best: Annotated[Array, np.int64]
    rows: Table
    counts: Table
    needs: Table
    mana: Table
    prices: Table
    payments: int
    fewest: int
    turn: int


class _Choice(NamedTuple):
    when: int
    name: str | None
    source: Source = _NO_MANA
    entering: Needs = ()
    gives_up: int = 0


def choices_of(lands: Sequence[Land], cost: Cost, turn: int) -> Choices:
    sides = [side for land in lands for side in land.sides]
    ways = [needs for s in sides for needs in (*s.untapped, *(each.needs for each in s.sources))]
    sets = list(dict.fromkeys((n.asks, n.names) for needs in ways for n in needs if n.names))
    gives_up = any(side.gives_up for side in sides)
    named = {name for _, names in sets for name in names}
    of_lands = [list(_choices(land, named, gives_up)) for land in lands]
    every, payments = [choice for each in of_lands for choice in each], cost.payments()
    rows, counts, needs = [], [], []
    for when, name, source, entering, given_up in every:
        asked = (*source.needs, *entering)
        few = min([turn, *(need.number for need in asked if need.asks is Asks.FEW_LANDS)])
        is_restricted = source.only_for is not None
        place = Asks.IN_HAND if when == _IN_HAND else Asks.IN_PLAY
        counts.append([asks is place and name in names for asks, names in sets])
        needs.append([max([0, *(n.number for n in asked if (n.asks, n.names) == s)]) for s in sets])
        bits = _bits(counts[-1]), _bits(needs[-1])
        rows.append([when, source.net, given_up, few, is_restricted, *bits])
    prices = [*payments, *(choice.source.price for choice in every)]
    return Choices(
        np.cumsum([0, *map(len, of_lands)], dtype=np.int64),
        np.array([max(choice.source.net for choice in each) for each in of_lands], np.int64),
        _table(rows),
        _table(counts),
        _table(needs),
        _table([choice.source.mana for choice in every]),
        _table([[n for pair in Counter(price).items() for n in pair] for price in prices]),
        len(payments),
        cost.fewest_lands,
        turn,
    )


def _choices(land: Land, named: set[str], gives_up: bool) -> Iterator[_Choice]:
    for side in land.every_side:
        for source in side.sources:
            for entering in side.untapped:
                yield _Choice(_LAST, side.name, source, entering, side.gives_up)
            if not source.when_new:
                yield _Choice(_EARLIER, side.name, source, (), side.gives_up)
        for when in (_EARLIER, _LAST) if side.name in named else ():
            yield _Choice(when, side.name, gives_up=side.gives_up)
    if gives_up and land.can_be_given_up:
        yield _Choice(_EARLIER, None, gives_up=-1)
    yield _Choice(_IN_HAND, land.name)


def _bits(numbers: Sequence[int]) -> int:
    """Which are not 0. Past a word, places share a bit, which only spares fewer tries."""
    return united(1 << at % 63 for at, number in enumerate(numbers) if number)


def _table(rows: Sequence[Sequence[int]]) -> Array:
    width = 1 + max(map(len, rows), default=0)
    return np.array([[*row, *[0] * (width - len(row))] for row in rows], np.int64).reshape(
        -1, width
    )


@subroutine
def can_pay(choices: Choices, held: Array, earlier: int, lands: int) -> bool:
    """The first `earlier` of the lands were in hand before this turn's draw."""
    rows, chosen = choices.rows, local_array(_ROOM, np.int64)
    mana = 0  # Of the choices so far, and at best of the lands after them.
    for at in range(lands):
        mana += choices.best[held[at]]
    if not lands or mana < choices.fewest:
        return choices.fewest == 0
    present = _present(choices, held, lands)
    if not _has_the_colours(choices, held, earlier, lands, present):
        return False
    # This turn's card goes first, since it has the fewest choices.
    played, at = local_array(3, np.int64), lands - 1
    played[_IN_HAND] = played[_EARLIER] = played[_LAST] = 0
    chosen[at] = -1
    while at < lands:
        land = held[at]
        if chosen[at] >= 0:
            played[rows[chosen[at], _WHEN]] -= 1
            mana += choices.best[land] - rows[chosen[at], _NET]
        row = chosen[at] = max(chosen[at] + 1, choices.first[land])
        if row == choices.first[land + 1]:
            at += 1
            continue
        played[rows[row, _WHEN]] += 1
        mana -= choices.best[land] - rows[row, _NET]
        is_too_early = at >= earlier and rows[row, _WHEN] == _EARLIER
        is_too_many = played[_EARLIER] >= choices.turn or played[_LAST] > 1
        if is_too_early or is_too_many or mana < choices.fewest or rows[row, _ASKS] & ~present:
            continue
        if at:
            at -= 1
            chosen[at] = -1
        elif _is_allowed(choices, chosen, lands, played[_EARLIER]) and _pays(
            choices, chosen, lands
        ):
            return True
    return False


@helper
def _present(choices: Choices, held: Array, lands: int) -> int:
    """The named sets that some land of the hand may count for."""
    present = 0
    for at in range(lands):
        for row in range(choices.first[held[at]], choices.first[held[at] + 1]):
            present |= choices.rows[row, _COUNTS]
    return present


@helper
def _has_the_colours(choices: Choices, held: Array, earlier: int, lands: int, present: int) -> bool:
    """A quick look, as if each land made all its colours for any price that can be met at all."""
    units, symbols = local_array(_ROOM, np.int64), local_array(_ROOM, np.int64)
    made, before, number = 0, -1, 0
    while made != before:
        before, number = made, 0
        for at in range(lands):
            colours = most = 0
            for row in range(choices.first[held[at]], choices.first[held[at] + 1]):
                price = choices.prices[choices.payments + row, 0]
                is_in_time = at < earlier or choices.rows[row, _WHEN] == _LAST
                is_met = not choices.rows[row, _ASKS] & ~present
                if is_in_time and is_met and (not price or price & made):
                    size = 0
                    while choices.mana[row, size]:
                        colours, size = colours | choices.mana[row, size], size + 1
                    most = max(most, size)
            made |= colours
            for _ in range(min(most, _ROOM - number)):
                units[number], number = colours, number + 1
    for payment in range(choices.payments):
        groups = _add_groups(choices.prices[payment], 0, symbols, 0)
        if _is_enough(units, number, symbols, groups):
            return True
    return False


@helper
def _is_allowed(choices: Choices, chosen: Array, lands: int, earlier_drops: int) -> bool:
    given_up = 0
    for at in range(lands):
        given_up += choices.rows[chosen[at], _GIVES_UP]
        if choices.rows[chosen[at], _FEW] < earlier_drops:
            return False
        for named in range(choices.needs.shape[1]):
            lacking = choices.needs[chosen[at], named]
            for other in range(lands if lacking else 0):
                lacking -= other != at and choices.counts[chosen[other], named]
            if lacking > 0:
                return False
    return given_up == 0


@helper
def _pays(choices: Choices, chosen: Array, lands: int) -> bool:
    """With the filter lands tapped in some order, after the others."""
    units, symbols = local_array(_ROOM, np.int64), local_array(_ROOM, np.int64)
    filters, tapping = 0, local_array(_ROOM, np.int64)
    for at in range(lands):
        filters += choices.prices[choices.payments + chosen[at], 0] != 0
    orders = 1
    for number in range(filters):
        orders *= number + 1
    for order in range(orders):
        others, placed, rest = filters, 0, order
        for at in range(lands):
            if choices.prices[choices.payments + chosen[at], 0]:
                place, rest = rest % (placed + 1), rest // (placed + 1)
                tapping[placed] = tapping[place]
                tapping[place], placed = chosen[at], placed + 1
            else:
                tapping[others], others = chosen[at], others + 1
        # The filter lands are tapped from the last to the first, and the spell is paid after them.
        number = groups = 0
        for at in range(lands):
            row, size = tapping[at], 0
            groups = _add_groups(choices.prices[choices.payments + row], at + 1, symbols, groups)
            while choices.mana[row, size] and number < _ROOM:
                ready = 0 if choices.rows[row, _IS_RESTRICTED] else at
                units[number], number, size = (
                    choices.mana[row, size] | ready << 8,
                    number + 1,
                    size + 1,
                )
        for payment in range(choices.payments):
            if _is_enough(
                units, number, symbols, _add_groups(choices.prices[payment], 0, symbols, groups)
            ):
                return True
    return False


@helper
def _add_groups(price: Array, step: int, symbols: Array, groups: int) -> int:
    """A group is three cells: colours, their number, and the step at which they are paid."""
    at = 0
    while price[at] and 3 * groups + 2 < _ROOM:
        symbols[3 * groups], symbols[3 * groups + 1], symbols[3 * groups + 2] = (
            price[at],
            price[at + 1],
            step,
        )
        at, groups = at + 2, groups + 1
    return groups


@helper
def _is_enough(units: Array, number: int, symbols: Array, groups: int) -> bool:
    """A unit has its colours in the low byte, and above that the last step that it can pay for."""
    payable = local_array(_ROOM, np.int64)
    for at in range(number):
        payable[at] = 0
        for group in range(groups):
            fits = units[at] & symbols[3 * group] and units[at] >> 8 >= symbols[3 * group + 2]
            payable[at] |= (1 << group) if fits else 0
    for some in range(1, 1 << groups):
        lacking = 0
        for group in range(groups):
            lacking += symbols[3 * group + 1] * (some >> group & 1)
        for at in range(number):
            lacking -= payable[at] & some != 0
        if lacking > 0:
            return False
    return True
