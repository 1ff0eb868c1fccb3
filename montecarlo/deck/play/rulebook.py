"""A game's program, written into the kernel's records."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, product
from random import Random
from typing import Any

import numpy as np

from tabletop_calc._games.deck.language.conditions import Condition, Kind, members, walk
from tabletop_calc._games.deck.play.amounts import (
    Amount,
    Arithmetic,
    Change,
    Copy,
    Count,
    Worked,
    Zone,
    count_of,
    times,
)
from tabletop_calc._games.deck.play.bags import (
    ANY_KIND,
    EMPTY,
    MAX_CARDS,
    Bag,
    Kinds,
    count,
    first_kinds,
    has,
    joined,
    kinds_in,
    mask_of,
)
from tabletop_calc._games.deck.play.gauges import gauges_of, operands_of
from tabletop_calc._games.deck.play.mana import GENERIC, POOL
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.position import Position
from tabletop_calc._games.deck.play.referee import Referee
from tabletop_calc._games.deck.play.registers import DAMAGE, USES_SO_FAR, Register
from tabletop_calc._games.deck.play.slots import ZONES, reach_of
from tabletop_calc._games.deck.play.steps import Op, Option, Price, Step
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._montecarlo.deck.play import layouts
from tabletop_calc._montecarlo.deck.play.layouts import MANA_CELLS, NAMES_BELOW, NONE, UNIT
from tabletop_calc._montecarlo.deck.program import compile_program
from tabletop_calc._montecarlo.deck.search import new_workspace
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.records import Memory, Record
from tabletop_calc._runtime.recursion import unwind

Span = tuple[int, int]
Row = dict[str, object]

_LARGEST = 2 * MAX_CARDS
_LEVELS, _MANY_KINDS = 12, 24
OF_CARDS = Zone.UNTAPPED, Zone.HAND, Zone.SEEN, Zone.FIELD, Zone.DISCARD, Zone.OUTSIDE, Zone.DECK


class Rulebook:
    """`worths` gives what each use adds to the score, in a game that is played for one."""

    def __init__(self, playout: Playout, worths: Mapping[int, float] | None = None) -> None:
        self.playout, self.memory = playout, Memory(layouts.RULES)
        self.steps = {step: number for number, step in enumerate(playout.steps)}
        self._sizes = _sizes_of_zones(playout)
        firsts = accumulate(self._sizes.values(), initial=MANA_CELLS)
        self._first = dict(zip(self._sizes, firsts, strict=False)) | {Zone.TURN: layouts.TURN_CELL}
        self._tests = {None: NONE} | {test: n for n, test in enumerate(playout.conditions)}
        self._lists, self._options, self._terms = list[int](), list[Row](), list[Row]()
        self._spans: dict[object, Span] = {}
        self._longest_hand, self.gauges = 1, list(gauges_of(playout))
        self._write(worths)

    @property
    def cells(self) -> int:
        """Those of a view that this game uses, in whole words."""
        return -(-(MANA_CELLS + sum(self._sizes.values())) // 4) * 4

    def cell_of(self, register: Register) -> int:
        return self._first[Zone.NUMBERS] + self.playout.registers.numbers[register]

    def write_view(self, view: Record, position: Position, deck: Bag) -> None:
        """Of a position in the opening."""
        view["step"], view["cells"] = self.steps[position.step], 0
        view["cells"][UNIT] = 1
        for zone in OF_CARDS:
            cards = deck if zone is Zone.DECK else position.cards(zone)
            for kind in kinds_in(cards):
                view["cells"][self._first[zone] + kind] = count(cards, kind)

    def matcher_arrays(self, stop: Array) -> list[Array]:
        """New ones, in the order in which the kernel expects them."""
        words = -(-self._longest_hand // 64)
        hand = np.zeros((64 * words, 1), np.uint16)
        return [*self._program, *new_workspace(self._program, words, stop), hand]

    def _write(self, worths: Mapping[int, float] | None) -> None:
        playout, rules = self.playout, self.memory.fields
        self._fill("tests", self._test_rows(playout.conditions))
        self._fill("steps", list(map(self._step_row, playout.steps)))
        for number, worth in (worths or {}).items():
            self._options[number]["worth"] = worth
        self._write_mana()
        self._write_goal()
        self.write_view(rules["start"], Referee(playout).start(), playout.cards.deck)
        self._write_inputs()
        self._fill("options", self._options)
        self._fill("terms", self._terms)
        self._fill("lists", self._lists)
        for zone, first in self._first.items():
            rules["first"][zone] = first
        rules["is_scored"], rules["kinds_used"] = worths is not None, playout.cards.kinds
        rules["view_size"] = layouts.CELLS_AT + 2 * self.cells
        rules["play_step"] = self.steps[playout.turn.play]
        rules["end_step"] = self.steps[playout.turn.end]

    def _fill(self, field: str, rows: Sequence[Row | int]) -> None:
        room = self.memory.fields[field]
        if len(rows) > len(room):
            problem = f"to simulate these effects takes over {len(room):,} {field}, the limit"
            raise LimitError(problem)
        room[: len(rows)] = [_in_order(row, room.dtype) for row in rows]

    def _span(self, numbers: Iterable[int]) -> Span:
        key = tuple(numbers)
        if key not in self._spans:
            self._spans[key] = len(self._lists), len(self._lists) + len(key)
            self._lists += key
        return self._spans[key]

    def _price(self, price: Price) -> Span:
        return self._span(number for pips in price for number in (len(pips), *pips))

    def _cell(self, slot: int) -> int:
        if (number := slot - self.playout.cards.slots.first_number) >= 0:
            return self._first[Zone.NUMBERS] + number
        place, kind = divmod(slot, self.playout.cards.kinds)
        return self._first[ZONES[place]] + kind

    def _test_rows(self, conditions: list[Condition]) -> list[Row]:
        """Slots that a test treats alike get one weight, so that more hands share a verdict."""
        playout, slots, random = self.playout, self.playout.cards.slots, Random(0)
        largest = playout.cards.most_of(ANY_KIND) + playout.cards.enough_damage + slots.numbers
        self._program, matched_as = compile_program(
            conditions, len(slots), largest + len(slots.costs)
        )
        rows, reaches = list[Row](), dict[Condition, int]()
        for condition, root in zip(conditions, self._program.roots.tolist(), strict=True):
            takes = [part.uses for part in walk([condition]) if part.kind is Kind.TAKE]
            weights, cards, costs = dict[object, int](), list[int](), list[int]()
            for slot in members(condition.mentions):
                alike = tuple(take >> slot & 1 for take in takes)
                described = weights.setdefault(alike, random.getrandbits(62)), int(matched_as[slot])
                if slot < slots.first_cost:
                    cards += self._cell(slot), *described
                else:
                    price = playout.mana.palette.price(slots.costs[slot - slots.first_cost])
                    costs += *self._price(price), *described
            most = min(MAX_CARDS, unwind(reach_of(condition, reaches)))
            held = sum(
                min(most, playout.cards.most_in(slot)) for slot in members(condition.mentions)
            )
            self._longest_hand = max(self._longest_hand, min(held, largest + len(slots.costs)))
            spans = {"slots": self._span(cards), "costs": self._span(costs)}
            rows.append({"root": root, "most": most, **spans})
        return rows

    def _step_row(self, step: Step) -> Row:
        followers = [step.after(option) for option in step.options] or [step.next]
        return {
            "op": step.op,
            "next": self.steps[step.next],
            "stop": self.steps[step.stop or step.next],
            "source": step.source,
            "target": step.target,
            "until": self._tests[step.until],
            "amount": self._term(step.amount),
            "options": self._option_span(step.options),
            "kinds": self._span(self._kinds(Zone.DECK, step.kinds) if step.op is Op.LOOK else ()),
            "price": self._price(step.price),
            "may_stop": step.may_stop,
            "is_cost": step.is_cost,
            "is_opponents": step.is_opponents,
            "more_costs": any(each.is_cost for each in followers),
            "is_repeated": step.is_repeated,
            "order_is_free": step.order_is_free,
        }

    def _option_span(self, options: tuple[Option, ...]) -> Span:
        """Steps that move cards alike share their options."""
        if id(options) not in self._spans:
            self._spans[id(options)] = _appended(self._options, map(self._option_row, options))
        return self._spans[id(options)]

    def _option_row(self, option: Option) -> Row:
        cell, needs = self._lone_cell(option.needs[0] if option.needs else 0), option.needs
        changes = (self._change_row(c) for each in option.changes for c in self._one_by_one(each))
        return {
            "cell": UNIT if cell is None else cell,
            "kind": option.kind,
            "then": self.steps[option.then] if option.then else NONE,
            "least_mana": _least_mana(option.then),
            "needs": _appended(self._terms, map(self._term, needs[cell is not None :])),
            "changes": _appended(self._terms, changes),
        }

    def _one_by_one(self, change: Change | Copy) -> Iterator[Change]:
        if isinstance(change, Change):
            yield change
            return
        zone, kinds, source = change
        for kind in self._kinds(zone, kinds):
            yield Change(zone, kind, count_of(source, kind) if source else 0, replaces=True)

    def _change_row(self, change: Change) -> Row:
        cell = self._first[change.zone] + change.kind
        return {**self._term(change.amount), "cell": cell, "kept": not change.replaces}

    def _term(self, amount: Amount) -> Row:
        """A first factor that is one count is looked at first, since it is mostly 0."""
        per, amount = self._factored(amount)
        row: Row = {"per": per}
        if isinstance(amount, int):
            return {**row, "constant": max(-_LARGEST, min(amount, _LARGEST))}
        start, end = self._span(self._code(amount))
        return {**row, "start": start, "end": end}

    def _factored(self, amount: Amount) -> tuple[int, Amount]:
        is_product = isinstance(amount, Worked) and amount.how is Arithmetic.PRODUCT
        first, *others = amount.parts if isinstance(amount, Worked) and is_product else [amount]
        per = self._lone_cell(first)
        return (UNIT, amount) if per is None else (per, times(1, *others))

    def _code(self, amount: Amount) -> list[int]:
        if isinstance(amount, int):
            return [layouts.CONSTANT, amount, 0]
        if isinstance(amount, Count):
            return [layouts.COUNT, *self._span(self._cells(amount))]
        if isinstance(amount, Condition):
            return [layouts.TEST_HOLDS, self._tests[amount], 0]
        code = self._code(amount.parts[0])
        for part in amount.parts[1:]:
            more, per = [*self._code(part), amount.how, 0, 0], self._factored(part)[0]
            is_idle = amount.how is Arithmetic.SUM and isinstance(part, Worked) and per != UNIT
            code += [layouts.SKIP, per, len(more)] * is_idle + more
        return code

    def _lone_cell(self, amount: Amount) -> int | None:
        cells = self._cells(amount) if isinstance(amount, Count) else []
        return cells[0] if len(cells) == 1 else None

    def _cells(self, counted: Count) -> list[int]:
        return [self._first[counted.zone] + kind for kind in self._kinds(*counted)]

    def _kinds(self, zone: Zone, kinds: Kinds) -> tuple[int, ...]:
        return kinds_in(Bag(kinds & first_kinds(self._sizes.get(zone, 1))))

    def _write_mana(self) -> None:
        playout, rules, mana = self.playout, self.memory.fields, self.playout.mana
        cells = range(POOL + playout.cards.kinds)
        names = [joined(EMPTY, cell, Bag(1)) % NAMES_BELOW for cell in cells]
        self._fill("names", names)
        sources: list[Row] = []
        for number, (cell, colours, rest, only_if) in enumerate(mana.sources):
            left = [count(rest, colour) for colour in range(POOL)]
            name = sum(n * names[colour] for colour, n in enumerate(left)) - names[cell]
            row = {"name": name, "rest": left, "cell": cell, "colours": colours}
            sources.append({**row, "only_if": self._tests[only_if]})
            rules["cheaper"][number, list(mana.cheaper[number])] = True
        self._fill("sources", sources)
        rules["sources_used"] = len(sources)
        rules["makers"] = self._span(
            number
            for kind in kinds_in(Bag(mana.makers))
            for number in (kind, max(len(line.mana) for line in playout.cards.texts[kind].makes))
        )

    def _write_inputs(self) -> None:
        """For a player that learns. It need not count its uses."""
        playout, rules, terms = self.playout, self.memory.fields, list[Row]()
        for number, gauge in enumerate(self.gauges):
            for part in filter(None, gauge.parts):
                per, rest = self._factored(part)
                if isinstance(rest, int) or (isinstance(rest, Count) and per == UNIT):
                    cells = [per] if isinstance(rest, int) else self._cells(rest)
                    rules["gauging"][cells, number] += rest if isinstance(rest, int) else 1
                else:
                    terms.append({**self._term(part), "cell": number})
        rules["gauge_terms"] = _appended(self._terms, terms)
        rules["first_gauges"] = rules["start"]["cells"] @ rules["gauging"]
        rules["keys"] = np.random.default_rng(0).integers(1 << 62, size=len(rules["keys"]))
        cards, levels = playout.cards, [_LEVELS] * self.cells
        is_many = cards.kinds > _MANY_KINDS
        sought = playout.picked_from(Zone.DECK) | cards.slots.kinds_of(playout.goal.conditions)
        for zone, kind in product(OF_CARDS, range(cards.kinds)):
            is_idle = zone is Zone.DECK and is_many and not has(sought, kind)
            most = 0 if is_idle else cards.most_of(mask_of([kind]))
            levels[self._first[zone] + kind] = min(_LEVELS, most)
        for register, number in playout.registers.numbers.items():
            cell = self._first[Zone.NUMBERS] + number
            levels[cell] = 0 if register in (DAMAGE, USES_SO_FAR) else _LEVELS
            rules["keys"][cell] *= register != USES_SO_FAR
        of_gauges = [gauge.levels for gauge in self.gauges]
        of_gauges += [0] * (layouts.GAUGES - len(of_gauges))
        self._fill("levels", list(accumulate([*of_gauges, *levels], initial=0)))

    def _write_goal(self) -> None:
        goal, rules = self.playout.goal, self.memory.fields
        rules["checks"], rules["operands"] = (NONE, NONE), len(operands_of(self.playout))
        for turn, check in (*goal.checks.items(), (layouts.PRIZES, goal.prizes)):
            if check:
                rules["checks"][turn] = tuple(self._tests[side] for side in check)
        for field in ("last_turn", "last_given_turn", "avoid", "soonest"):
            rules[field] = getattr(goal, field)


def _sizes_of_zones(playout: Playout) -> dict[Zone, int]:
    sizes = {Zone.MANA: POOL} | dict.fromkeys(OF_CARDS, playout.cards.kinds)
    triggers = sum(use.zone is Zone.DUE for use in playout.uses)
    return sizes | {Zone.DUE: triggers, Zone.NUMBERS: len(playout.registers.numbers)}


def _least_mana(step: Step | None) -> int:
    """For the costs that start there."""
    least = 0
    while step and step.is_cost:
        if step.next is step:
            break
        if step.price:
            least += min(len(way) - bool(step.amount) * way.count(GENERIC) for way in step.price)
        step = step.next
    return least


def _appended(table: list[Row], rows: Iterable[Row]) -> Span:
    new = list(rows)
    table += new
    return len(table) - len(new), len(table)


def _in_order(row: object, kind: np.dtype[Any]) -> object:
    """As numpy takes a record. A field that is left out is 0."""
    if not isinstance(row, dict):
        return row
    return tuple(_in_order(row.get(name, 0), kind[name]) for name in kind.names or ())
