"""Games that differ only in the turn, the seat or a few cards, and what one's network knows of the
other. Each game numbers its inputs in its own way, so they are matched by what they stand for."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import BLANKS, MAX_KINDS, Bag, count, listed, size
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._montecarlo.deck.play.inputs import LEVEL_ROWS, STEPS, TOP_ROWS
from tabletop_calc._montecarlo.deck.play.layouts import GAUGES
from tabletop_calc._montecarlo.deck.play.rulebook import OF_CARDS, Rulebook

_MOST_TURNS_APART, _MOST_SWAPPED = 2, 1 / 8


def are_akin(old: Rulebook, new: Rulebook) -> bool:
    """They must be played for the same scenario. Another turn and other cards are too much."""
    one, other = old.playout, new.playout
    kinds = _kinds_in(one, other)

    def swapped(before: Bag, after: Bag) -> int:
        copies = Counter(listed(before))
        copies.subtract(kinds[kind] for kind in listed(after))
        return max((+copies).total(), (-copies).total())

    seat = {field: getattr(one.situation, field) for field in ("turn", "going", "cards")}
    turns = abs(one.goal.last_turn - other.goal.last_turn)
    return (
        replace(other.situation, **seat) == one.situation
        and abs(one.situation.cards - other.situation.cards) <= 1
        and turns <= _MOST_TURNS_APART
        and len(old.gauges) == len(new.gauges)
        and swapped(one.cards.deck, other.cards.deck)
        <= (0 if turns else _MOST_SWAPPED * size(one.cards.deck))
        and not swapped(one.cards.outside, other.cards.outside)
    )


def shared_rows(old: Rulebook, new: Rulebook) -> tuple[list[int], list[int]]:
    """The inputs that both have: their rows in the old network, and in the new."""
    known = _rows_of(old, range(old.playout.cards.kinds))
    rows = _rows_of(new, _kinds_in(old.playout, new.playout))
    shared = [meaning for meaning in rows if meaning in known]
    return [known[each] for each in shared], [rows[each] for each in shared]


def _kinds_in(old: Playout, new: Playout) -> list[int]:
    """For each kind of the new game, its number in the old one, which is negative for none."""
    kind_of = {name: kind for kind, names in enumerate(old.cards.names) for name in names}
    return [
        next((kind_of[name] for name in names if name in kind_of), -kind) if names else BLANKS
        for kind, names in enumerate(new.cards.names)
    ]


def _rows_of(rulebook: Rulebook, kinds: Sequence[int]) -> dict[Hashable, int]:
    playout, rules = rulebook.playout, rulebook.memory.fields
    starts = (LEVEL_ROWS + rules["levels"][: GAUGES + rulebook.cells + 1]).tolist()
    rows: dict[Hashable, int] = {row: row for row in range(TOP_ROWS)}
    for first in (TOP_ROWS, TOP_ROWS + MAX_KINDS + 1):
        rows |= {(first, name): first + kind for kind, name in enumerate(kinds)}
        rows[first] = first + MAX_KINDS
    counts: dict[int, Hashable] = {number: number for number in range(len(starts) - 1)}
    firsts, offsets = (GAUGES + rules["first"]).tolist(), Counter[int]()
    for zone in OF_CARDS:
        counts |= {firsts[zone] + kind: (zone, name) for kind, name in enumerate(kinds)}
    for kind in range(len(kinds)):  # What it has learnt of the deck is how many copies are gone.
        offsets[firsts[Zone.DECK] + kind] = count(playout.cards.deck, kind)
    triggers = (("due", kinds[use.kind]) for use in playout.uses if use.zone is Zone.DUE)
    counts |= enumerate(_told_apart(triggers), firsts[Zone.DUE])
    counts |= enumerate(_told_apart(_registers(playout, kinds)), firsts[Zone.NUMBERS])
    for number, name in counts.items():
        own = range(starts[number], starts[number + 1])
        rows |= {("count", name, level - offsets[number]): row for level, row in enumerate(own)}
    owners = {step: kinds[use.kind] for use in playout.uses for step in playout.script(use.start)}
    steps = ((owners.get(each), each.op, each.says) for each in playout.steps[:STEPS])
    return rows | {name: row for row, name in enumerate(_told_apart(steps), starts[-1])}


def _registers(playout: Playout, kinds: Sequence[int]) -> Iterator[Hashable]:
    """Most are of a label, of a kind, or of a kind and something more."""
    for what, of, _ in playout.registers.numbers:
        of = of[0] if isinstance(of, tuple) and of else of
        if isinstance(of, int) and of < len(kinds):
            yield what, kinds[of]
        else:
            yield what, of if isinstance(of, str) else None


def _told_apart(names: Iterable[Hashable]) -> Iterator[Hashable]:
    """Those that are the same go by their order."""
    met = Counter[Hashable]()
    for name in names:
        met[name] += 1
        yield name, met[name]
